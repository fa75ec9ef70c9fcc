# shellcheck shell=bash
# Builds corlib in some other way than the build did. Source this after test.sh.
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"

# check_corlib_from COMPILER...: builds corlib.dll, and runs the test programs that mcs compiles on it.
check_corlib_from() {
    local source
    "$@" -noconfig -nostdlib -unsafe -warnaserror "@$CLRKIT_SOURCE/corlib/options.rsp" -target:library \
        -out:corlib.dll "-recurse:$CLRKIT_SOURCE/corlib/*.cs"
    for source in "$CLRKIT_SOURCE"/tests/corlib/programs/*.cs; do
        if [[ -z $(directive compiler "$source") ]]; then
            build_program "$source" program.exe
            check_program "$source" program.exe clrrun --corlib corlib.dll
        fi
    done
}
