# shellcheck shell=bash
# Builds corlib in some other way than the build did. Source this after test.sh.
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"

# check_corlib_from COMPILER...: builds corlib.dll, and runs the test programs that mcs compiles on it.
check_corlib_from() {
    local source
    local -a lists=("$CLRKIT_SOURCE"/corlib/allowed/*.allowed)
    "$@" -noconfig -nostdlib -unsafe -warnaserror "@$CLRKIT_SOURCE/corlib/options.rsp" -target:library \
        -out:corlib.dll "${lists[@]/#/-resource:}" "-recurse:$CLRKIT_SOURCE/corlib/*.cs" \
        "$CLRKIT_BUILD"/corlib/shared/*.cs
    for source in "$CLRKIT_SOURCE"/tests/{corlib,engine}/programs/*.cs; do
        if [[ -z $(directive compiler "$source") ]]; then
            build_program "$source" program.exe
            check_program "$source" program.exe clrrun --corlib corlib.dll
        fi
    done
}
