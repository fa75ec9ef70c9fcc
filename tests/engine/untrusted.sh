#!/usr/bin/env bash
# Under --untrusted, safe code runs and each way out is closed. The same code runs when trusted.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

cat >app.cs <<'END'
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

class P
{
    static int secret = 1;
    [DllImport("libc")] static extern int getpid();
    [MethodImpl(MethodImplOptions.InternalCall)] static extern void Ungranted();

    static void Try(string name, Action work)
    {
        try { work(); Console.WriteLine(name + " ran"); }
        catch (Exception error) { Console.WriteLine(name + " " + error.GetType().Name); }
    }

    static void Main()
    {
        Try("linq", () => Enumerable.Range(1, 9).Where(n => n % 2 == 0).ToDictionary(n => $"{n:D2}"));
        Try("stream", () => new StreamReader(new MemoryStream(new byte[] { 65 })).ReadToEnd());
        Try("file", () => File.Exists("app.cs"));
        Try("overload", () => new StreamReader("app.cs").ReadLine());
        Try("environment", () => Environment.GetEnvironmentVariable("HOME"));
        Try("marshal", () => Marshal.FreeHGlobal(IntPtr.Zero));
        Try("delegate", () => new Func<string, bool>(File.Exists)("app.cs"));
        Try("reflection", () => typeof(P).GetField("secret", (System.Reflection.BindingFlags)40).GetValue(null));
        Try("domain", () => AppDomain.CreateDomain("free"));
        Try("pinvoke", () => getpid());
        Try("icall", Ungranted);
        Try("forge", () => Forge.Inlined(new object()));
    }
}
END
cat >Forge.il <<'END'
.assembly extern mscorlib {}
.assembly Forge {}
.class public Forge extends [mscorlib]System.Object
{
    .method public static string Inlined(object) { ldarg.0  ret }
}
END
ilasm /quiet /dll Forge.il
mcs -r:Forge.dll app.cs

expect_status 0 clrrun app.exe
expect_equal "$(grep -v ' ran$' stdout)" "icall MissingMethodException"
for back_end in --no-native-images --interpret; do
    expect_status 0 clrrun --untrusted "$back_end" app.exe
    expect_text stdout 'linq ran' 'stream ran' 'icall MissingMethodException' 'forge VerificationException' \
        {file,overload,environment,marshal,delegate,reflection,domain,pinvoke}' SecurityException'
done

echo 'class P { static unsafe void Main() { System.Console.WriteLine("started"); } }' >pure.cs
mcs -unsafe pure.cs
expect_status 1 clrrun --untrusted pure.exe
expect_text stderr pure.exe SkipVerification
expect_no_text stdout started
