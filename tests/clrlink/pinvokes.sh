# shellcheck shell=bash
# In a PURE image, a call that an import library resolves becomes a P/Invoke.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

il beep.netmodule <<'EOF'
.method assembly static int32 STDCALL MessageBeep(uint32) forwardref { }
.method assembly static int32 CDECL abs(int32) forwardref { }
.method private static pinvokeimpl("KERNEL32.dll" winapi) void Sleep(int32) preservesig { }
.method private static pinvokeimpl("game.dll" cdecl) void Jump() preservesig { }
.method assembly static void main() {
    ldc.i4.0 call int32 STDCALL MessageBeep(uint32) call int32 CDECL abs(int32) pop ret
}
EOF
import_library user32.lib x86 USER32.dll MessageBeep@4 MessageBoxA@16
import_library c.lib x86 tiny.dll abs

links beep.netmodule user32.lib c.lib /MACHINE:X86
expect_type beep.exe PURE
dump /METADATA beep.exe
expect_text dump 'pinvokeimpl("USER32.dll" lasterr stdcall)' 'pinvokeimpl("tiny.dll" lasterr cdecl)' \
    SuppressUnmanagedCodeSecurity
dump /IMPORTS beep.exe
expect_text dump _CorExeMain
expect_no_text dump MessageBeep
refuses 1309 beep.netmodule user32.lib c.lib /CLRIMAGETYPE:SAFE

links beep.netmodule user32.lib c.lib /CLRIMAGETYPE:IJW
dump /IMPORTS beep.exe
expect_text dump USER32.dll MessageBeep
expect_no_text dump MessageBoxA

# The mapping flags of Jump, MessageBeep, Sleep and abs; 0x40 keeps the last error.
while read -r switch flags; do
    links beep.netmodule user32.lib c.lib "$switch"
    describe beep.exe | awk '$1 == "pinvoke"' >seen
    expect_equal "$(LC_ALL=C sort -k 3 seen | awk '{ print $4 }' | xargs)" "$flags"
done <<'EOF'
/NOLOGO 200 340 100 240
/CLRSUPPORTLASTERROR 240 340 140 240
/CLRSUPPORTLASTERROR:NO 200 300 100 200
/CLRSUPPORTLASTERROR:SYSTEMDLL 200 340 140 200
EOF
links beep.netmodule user32.lib c.lib /CLRUNMANAGEDCODECHECK
expect_no_text beep.exe SuppressUnmanagedCodeSecurity

cs call.netmodule <<'EOF'
class App {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int abs(int n);
    static void Main() { Console.WriteLine(abs(-7)); }
}
EOF
import_library libc6.lib x64 libc.so.6 abs
links call.netmodule libc6.lib
prints call.exe 7

need x86_64-w64-mingw32-gcc
folder=$(dirname "$(x86_64-w64-mingw32-gcc -print-file-name=libuser32.a)")
rm user32.lib
links beep.netmodule user32.lib "$folder/libmsvcrt.a" "/LIBPATH:$folder"
describe beep.exe >seen
expect_text seen 'pinvoke USER32.dll MessageBeep 340' 'pinvoke msvcrt.dll abs 240'
