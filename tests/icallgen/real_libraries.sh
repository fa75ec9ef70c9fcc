# shellcheck shell=bash
# Mono's and .NET's own libraries give C that compiles cleanly, and no two methods share a symbol.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

# check ASSEMBLY
check() {
    icallgen "$1" --header icalls.h --stubs stubs.c -L "$framework" >icalls.c
    compiles_everywhere icalls.c stubs.c
    write_main
    c -o program main.c icalls.c stubs.c
    rm stubs.c

    icallgen "$1" --list >list
    "$CLRKIT_BUILD/tests/icallgen/icallgen_all_symbols" "$1" | cut -f 1 | sort >symbols
    expect_equal "$(uniq -d symbols)" ""
    (($(wc -l <symbols) > 15000)) || fail "too few methods in $1"
}

check "$framework/System.dll"
expect_equal "$(wc -l <list)" "$(monodis --method "$framework/System.dll" | grep -c ' internalcall *)')"

check "$framework/mscorlib.dll"
expect_equal "$(wc -l <list)" "$(monodis --method "$framework/mscorlib.dll" | grep -c ' internalcall *)')"
grep -qx internalCall_System_Console_Write_taking_Int32 symbols
grep -qP '^06[0-9a-f]{6}\tinternalCall_System_Math_Sin_taking_Double\tdouble System.Math::Sin\(double\)$' list
expect_text icalls.h 'clr_string *internalCall_System_String_ctor_taking_Char_and_Int32(clr_thread *thread, uint16_t c,'
expect_text list IErrorInfo
expect_no_text icalls.h IErrorInfo

need_dotnet
check "$dotnet_runtime/System.Private.CoreLib.dll"
(($(wc -l <list) > 150)) || fail "too few internal calls in CoreLib"
