#!/usr/bin/env bash
# Usage: tests/bench/clraudit.sh BUILD-FOLDER
# Shows clraudit's own time beside that of clang's parser, as the number of functions grows. Half
# are internal calls behind a wrapper and half are imports, and each has a struct of its own.
set -euo pipefail

clraudit=$(realpath "${1:?give the build folder}")/bin/clraudit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for count in 1000 10000; do
    {
        echo 'using System.Runtime.CompilerServices; using System.Runtime.InteropServices; class C {'
        seq $((count / 2)) | sed 's/.*/struct A& { float x, y; } struct B& { int n; A& a; }\
            [MethodImpl(MethodImplOptions.InternalCall)] static extern int Call&(ref A& a, ulong id);\
            [DllImport("lib")] static extern double import&(ref B& b, string name, out int n);/'
        echo '}'
    } >Many.cs
    {
        printf '#include <%s>\n' cstdint string
        echo 'extern "C" void mono_add_internal_call(const char *, const void *);'
        echo 'template <class F> void add(std::string name, F f) { mono_add_internal_call(("C::" + name).c_str(), (void *)f); }'
        seq $((count / 2)) | sed 's/.*/struct a& { float x, y; }; struct b& { int n; a& a; };\
            static int call&(a& *, uint64_t) { return 0; } extern "C" double import&(b& *, const char *, int *);/'
        echo 'void start() {'
        seq $((count / 2)) | sed 's/.*/add("Call&", call&);/'
        echo '}'
    } >many.cpp
    mcs -target:library -warn:0 Many.cs
    "$clraudit" Many.dll many.cpp --times
done
