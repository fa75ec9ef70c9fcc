/* What clrlink supplies in place of Microsoft's C runtime. An input or a library that defines one
 * of these things takes precedence, and none is in the output unless something uses it. */
#ifndef CLRLINK_CRT_H
#define CLRLINK_CRT_H

#include "crt/emit.h"

#define INTEROP_SERVICES "System.Runtime.InteropServices"

/* Every C++/CLI object asks for this symbol with /INCLUDE. */
#define MODULE_CONSTRUCTOR_SYMBOL "?.cctor@@$$FYMXXZ"

/* The start of the section that holds the thread-local variables, from which their offsets count.
 */
#define TLS_START_SYMBOL "<crt>tls_start"

/* Returns what the runtime DLLs export that the missing default libraries stand for. */
import_list runtime_imports(linker *link);

/* Has each new thread run the constructors of thread-local variables, if there are any, and sets
 * link->crt.thread_constructors for the thread that loads the image. */
void supply_thread_constructors(linker *link);

/* Keeps a load configuration in the output, if a switch has something to store in it. */
void supply_load_configuration(linker *link);

/* Has the imports from the DLLs that /DELAYLOAD names bound at their first call. */
void delay_imports(linker *link);

/* Says whether supply_function can define a function of this link name and signature. */
bool can_supply_function(linker *link, const char *link_name, md_token declaration);

/* Gives a MethodDef for which can_supply_function holds its body. */
void supply_function(linker *link, const char *link_name, md_token method);

/* unwinding.c: the same two for the helpers of C++ exceptions. The second says whether it is one.
 */
bool can_supply_unwinder(linker *link, const char *link_name, md_token declaration);
bool supply_unwinder(linker *link, const char *link_name, md_token method);

/* Returns the C name of the runtime DLL's function that a managed helper such as
 * ___CxxExceptionFilter only passes its arguments to, or NULL. */
const char *wrapped_runtime_function(const char *link_name);

/* Appends code that has a static method with no parameters run at exit, as atexit would. */
void emit_call_at_exit(il_writer *writer, md_token function);

/* Returns a definition for a symbol that native code uses, or NULL. */
link_symbol *supply_symbol(linker *link, const char *name);

/* Returns a symbol for the first byte of the image. */
link_symbol *image_base_symbol(linker *link);

/* Gives <Module> the one constructor that runs those of the inputs and the initialiser tables. */
void add_module_constructor(linker *link);

/* Says whether a method has one of the forms that ECMA-335 II.15.4.1.2 allows an entry point. */
bool is_valid_entry_point(linker *link, md_token method);

/* Says whether a function is main, wmain, WinMain or wWinMain with parameters that C allows. */
bool is_c_main(linker *link, md_token method);

/* Returns an entry point that calls function, which is one or is a C main, and then atexit's. */
md_token make_start_up(linker *link, md_token function);

#endif
