# shellcheck shell=bash
# Builds wide.dll, whose types have hundreds of members, and app.exe, which uses some.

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
