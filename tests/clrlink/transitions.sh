# shellcheck shell=bash
# How managed and native code reach each other in a mixed image.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule <<'EOF'
namespace System.Runtime.InteropServices {
    class UnmanagedCallersOnlyAttribute : Attribute { public string EntryPoint; }
}
class App {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int from_c(int n);
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int from_il(int n);
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int from_cs(int n);
    [UnmanagedCallersOnly(EntryPoint = "from_cs")] static int Callback(int n) => n;
    static int Main() => from_c(1) + from_il(2) + from_cs(3);
}
EOF
il glue.netmodule <<<'.method assembly static int32 CDECL from_il(int32) { ldarg.0 ret }'
while read -r machine type; do
    native code.obj "$machine" \
        <<<'int from_il(int), from_cs(int); int from_c(int n) { return from_il(n) * from_cs(n); }'
    links app.netmodule glue.netmodule code.obj
    dump /CLRHEADER app.exe
    expect_equal "$(grep -c "vtable fixup.*type $type" dump)" 2
    describe app.exe >seen
    expect_text seen '<Module>::from_c(System.Int32) 6013 85'
    expect_equal "$(grep -c '^method.* 85$' seen)" 1
    expect_no_text seen pinvoke
    dump /IL app.exe
    expect_text dump 'call from_il(int)' 'call App::<entry>Callback(int)'
done <<'EOF'
x86 0x09
x64 0x0a
EOF

# MSVC's own thunks are laid out as they are.
while read -r machine prefix; do
    cpp thunks.obj <<EOF
//! machine $machine
//! mixed
//! function main ?main@@\$\$HYAHXZ
//! function from_cpp ?from_cpp@@\$\$J0YAHH@Z
//! thunk from_cpp ${prefix}from_cpp
//! function managed_only ?managed_only@@\$\$FYMHXZ
//! extern from_c ?from_c@@\$\$J0YAHH@Z
.method assembly static int32 CDECL from_c(int32) forwardref { }
.method assembly static int32 CDECL from_cpp(int32) { ldarg.0 ret }
.method assembly static int32 managed_only() { ldc.i4.0 ret }
.method assembly static int32 CDECL main() { ldc.i4.1 call int32 CDECL from_c(int32) ret }
EOF
    native code.obj "$machine" <<<'int from_cpp(int); int from_c(int n) { return from_cpp(n) + 1; }'
    links thunks.obj code.obj
    dump /CLRHEADER thunks.exe
    expect_equal "$(grep -c 'vtable fixup' dump) $(grep -c 'vtable fixup.*from_cpp(int)' dump)" '1 1'
    describe thunks.exe >seen
    expect_text seen 'from_c(System.Int32) 6013 85'

    native wrong.obj "$machine" -x c++ <<<'int managed_only(); int wrong() { return managed_only(); }'
    refuses 2019 thunks.obj code.obj wrong.obj
    expect_text stderr 'managed_only() is a __clrcall function' 'referenced by wrong'
done <<'EOF'
x86 _
x64
EOF

# Exports, by every way of asking, and an import library that another linker accepts.
need lld-link llvm-readobj
native code.obj x64 \
    <<<'int one(void) { return 1; } int two(void) { return 2; } int level = 3; int DllMain(void) { return 1; }'
printf '\xEF\xBB\xBFLIBRARY glue ; a comment\r\nEXPORTS\r\n  first=one @5\r\n  level DATA\r\n' >glue.def
links /DLL glue.netmodule code.obj /DEF:glue.def /EXPORT:two,@9,NONAME /EXPORT:from_il
llvm-readobj --coff-exports glue.dll | awk '/Ordinal|Name/ { printf "%s ", $2 } /RVA/ { print "" }' >seen
expect_text seen '1 from_il' '2 level' '5 first'
expect_no_text seen two
dump /CLRHEADER glue.dll
expect_text dump 0x00000010
native user.obj x64 \
    <<<'__declspec(dllimport) extern int level; int first(void), two(void);
        int start(void) { return first() + two() + level; }'
lld-link /nologo /entry:start /subsystem:console user.obj glue.lib
dump /IMPORTS user.exe
expect_text dump glue.dll first level
refuses 2001 /DLL glue.netmodule code.obj /EXPORT:three
echo 'EXPORTS one @x' >bad.def
refuses 1118 /DLL glue.netmodule code.obj /DEF:bad.def
