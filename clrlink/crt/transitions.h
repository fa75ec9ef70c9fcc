/* The rows and chunks through which managed and native code call each other. */
#ifndef CLRLINK_TRANSITIONS_H
#define CLRLINK_TRANSITIONS_H

#include "merge/rows.h"

/* Makes a MethodDef a call to native code in the image. On x86, the decoration of symbol_name gives
 * the calling convention if the signature does not. */
void bind_to_code(linker *link, md_token method, link_symbol *code, const char *symbol_name);

/* Makes a MethodDef a call to a DLL: a P/Invoke, or in a mixed image a jump through its slot. */
void bind_to_import(linker *link, md_token method, const link_import *import);

/* Gives a static Field its place in the image. */
void bind_to_data(linker *link, md_token field, link_symbol *data);

/* Applies /CLRSUPPORTLASTERROR to the P/Invokes that the inputs declare. */
void apply_last_error(linker *link);

/* Returns the method that runs when a managed definition is called by its C name. */
md_token named_entry_target(linker *link, md_token method);

/* Returns code that native callers can use, under symbol_name, to reach a managed method. */
link_symbol *make_native_entry(linker *link, md_token method, const char *symbol_name);

/* Returns a constant that holds the address of target. */
link_symbol *make_pointer(linker *link, link_symbol *target);

/* Lets code that the linker puts in <Module> call a method, which may be private. */
void open_method_to_assembly(linker *link, md_token method);

#endif
