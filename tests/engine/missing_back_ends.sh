#!/usr/bin/env bash
# An engine that lacks any one back end links, runs programs with the others, and says what it lacks.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"
[[ -x $CLRKIT_BUILD/tests/engine/clrrun_without_jit ]] || skip "this build lacks a back end itself"

# without BACK-END ARGUMENT...
without() {
    "$CLRKIT_BUILD/tests/engine/clrrun_without_$1" "--corlib=$CLRKIT_BUILD/share/clrkit/corlib.dll" "${@:2}"
}

build_program "$here/programs/exception_order.cs" program.exe
for name in images jit interpreter; do
    check_program "$here/programs/exception_order.cs" program.exe without "$name"
done

echo 'class P { static int Main() => 7; }' >seven.cs
mcs seven.cs
expect_status 7 without interpreter --trace=jit seven.exe
expect_text stderr 'P::Main'
expect_status 7 without jit --trace=jit seven.exe
expect_no_text stderr bytes
expect_status 1 without interpreter --interpret seven.exe
expect_text stderr 'built without the interpreter' CLRKIT_BACK_ENDS

clrngen install seven.exe -o seven.exe.ni.so
expect_status 7 without jit --trace=ngen seven.exe
expect_text stderr seven.exe.ni.so
expect_status 7 without images --trace=ngen seven.exe
expect_no_text stderr seven.exe.ni.so
