# shellcheck shell=bash
# A type with enough members to have their names indexed resolves as a small one does.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs wide.dll <<EOF
public class Wide<T> {
    $(printf 'public static int f%d; ' {1..600})
    $(for i in {1..300}; do echo "public static int M$i(int x) => $i; public static int M$i(string x) => -$i;"; done)
    public class Inner { public static int Id() => 1; }
}
public class Other { public class Inner { public static int Id() => 2; } }
public interface IWide { $(printf 'int N%d(); ' {1..600}) }
EOF
cs app.exe -r:wide.dll <<EOF
class App : IWide {
    $(for i in {1..600}; do echo "int IWide.N$i() => $i;"; done)
    static void Main() {
        Wide<int>.f77 = 5;
        Console.WriteLine(Wide<int>.f77 + " " + Wide<int>.f7 + " " + Wide<int>.M30(0) + " " + Wide<int>.M300(""));
        Console.WriteLine(((IWide)new App()).N59() + " " + Wide<int>.Inner.Id() + " " + Other.Inner.Id());
    }
}
EOF
links /OUT:one.exe /CLRIMAGETYPE:SAFE app.exe wide.dll
if [[ -x $CLRKIT_BUILD/bin/clrrun ]]; then
    expect_equal "$(clrrun app.exe)" $'5 0 30 -300\n59 1 2'
fi
sed -i 's/ f77;/ gone;/' wide.dll.cs
mcs -warn:0 -target:library -out:wide.dll wide.dll.cs
expect_status 1 clrverify -L "$LIB" app.exe
expect_text stderr VER1001 f77
