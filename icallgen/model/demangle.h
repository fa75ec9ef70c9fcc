/* Reads a symbol back into C# terms, for methods that an assembly no longer declares. */
#ifndef ICALLGEN_DEMANGLE_H
#define ICALLGEN_DEMANGLE_H

#include "base/arena.h"

typedef struct {
    const char *type;       /* "Game.Player::", or "" for a global function. */
    const char *name;       /* "Jump". */
    const char *parameters; /* "(float, ref int)". */
} demangled_method;

/* symbol has no hash. False means that it is not one of ours, or that memory ran out. */
bool demangle(arena *memory, const char *symbol, demangled_method *out);

#endif
