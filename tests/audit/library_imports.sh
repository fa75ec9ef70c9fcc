# shellcheck shell=bash
# LibraryImport is compared as its generated code marshals it, under the name that people wrote.
source "$CLRKIT_SOURCE/tests/audit/support/audit.sh"
need_dotnet

# modern FIRST-LINE < ROWS
modern() {
    read_rows
    {
        echo "using System; using System.Runtime.InteropServices; $1 unsafe partial class C {"
        sed -E 's/IMPORT\(([^)]*)\)/[LibraryImport("lib", \1)] private static partial/; s/IMPORT/[LibraryImport("lib")] private static partial/' managed
        echo '}'
    } >Modern.cs
    local -a generators=("${dotnet_references%/ref/*}"/analyzers/dotnet/cs/Microsoft.Interop.{LibraryImportGenerator,SourceGeneration}.dll)
    roslyn -target:library -unsafe -warn:0 "${generators[@]/#/-analyzer:}" Modern.cs
    printf '#include <%s.h>\n' stdbool stddef stdint | cat - native >lib.h
    expect_verdicts Modern.dll lib.h --abi x86-64
}

modern '' <<'END'
ok      | IMPORT nuint @(int a, CLong b, NFloat c); | size_t @(int a, long b, double c);
AUD3002 | IMPORT void @(CLong a); | void @(int64_t a);
AUD2005 | IMPORT void @(float a); | void @(double a);
ok      | IMPORT(StringMarshalling = StringMarshalling.Utf8) string @(string a, ReadOnlySpan<float> b, out int c); | char *@(const char *a, const float *b, int *c);
AUD2007 | IMPORT(StringMarshalling = StringMarshalling.Utf16) void @(string a); | void @(const char *a);
AUD2007 | IMPORT(StringMarshalling = StringMarshalling.Utf8) void @(string a); | void @(const wchar_t *a);
AUD2005 | [return: MarshalAs(UnmanagedType.Bool)] IMPORT bool @(); | bool @(void);
ok      | [return: MarshalAs(UnmanagedType.U1)] IMPORT bool @(Microsoft.Win32.SafeHandles.SafeFileHandle a); | bool @(void *a);
AUD2005 | IMPORT void @(out int a); | void @(uint8_t *a);
AUD2006 | struct @s { int a; } IMPORT void @(in @s a); | struct @s { int a, b; }; void @(const struct @s *a);
AUD2008 | delegate void @d(int a); IMPORT void @(@d a); | void @(void (*a)(double));
AUD2008 | IMPORT void @(delegate* unmanaged[Cdecl]<int, void> a); | void @(void (*a)(double));
ok      | [System.Runtime.CompilerServices.InlineArray(3)] struct @s { float a; } IMPORT void @(@s a, delegate* unmanaged<int, void> b); | struct @s { float x, y, z; }; void @(struct @s a, void (*b)(int));
END
expect_no_text stdout __PInvoke

modern '[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]' <<'END'
ok      | struct @s { bool a; char b; } [DllImport("lib")] static extern bool @(@s a); | struct @s { bool a; uint16_t b; }; bool @(struct @s a);
AUD2005 | [DllImport("lib")] static extern bool @(); | int @(void);
END
