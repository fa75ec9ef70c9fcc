# shellcheck shell=bash
# g++'s code links with Debian's stripped libstdc++.a, and runs on Microsoft's runtime.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$CLRKIT_SOURCE/tests/support/wine.sh"
[[ -f ${CLRKIT_WINDOWS_DOTNET:-}/dotnet.exe ]] || skip "CLRKIT_WINDOWS_DOTNET does not name .NET 8 for Windows"
need x86_64-w64-mingw32-g++
need_wine

cs mixed.netmodule <<<'public class Mixed { [MethodImpl(MethodImplOptions.ForwardRef)] public static extern int probe(int n); }'
x86_64-w64-mingw32-g++ -O1 -c -x c++ -o code.obj - <<'EOF'
#include <sstream>
#include <stdexcept>
struct Base { virtual ~Base() { } };
struct Derived : Base { int value = 300; };
Base *volatile object = new Derived;
volatile int forty = 40;
thread_local int count = forty;
extern "C" int probe(int n)
{
    static std::ostringstream text;
    text << n << 1.5;
    try {
        return text.str().at(100);
    } catch (std::out_of_range &) {
        return text.str().size() * 1000 + dynamic_cast<Derived *>(object)->value + count++;
    }
}
EOF
folder_of() { dirname "$(x86_64-w64-mingw32-g++ "-print-file-name=$1")"; }
links /DLL /NOENTRY mixed.netmodule code.obj "/LIBPATH:$(folder_of libgcc.a)" "/LIBPATH:$(folder_of libmsvcrt.a)" \
    stdc++.lib mingw32.lib gcc.lib gcc_eh.lib mingwex.lib msvcrt.lib kernel32.lib

cs user.exe -r:mixed.dll <<'EOF'
class User {
    static void Show() { Console.Write(Mixed.probe(2) + " "); }
    static void Main() {
        Show();
        Show();
        var other = new System.Threading.Thread(Show);
        other.Start();
        other.Join();
    }
}
EOF
echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"8.0.0"}}}' >user.runtimeconfig.json
expect_status 0 wine "$CLRKIT_WINDOWS_DOTNET/dotnet.exe" user.exe
expect_equal "$(cat stdout)" '4340 8341 12340 '
