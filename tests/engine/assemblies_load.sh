#!/usr/bin/env bash
# Assemblies beside the program load when they are first needed, with modules and forwarded types.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

mkdir 'my app'
cd 'my app'
echo 'public class Moved { public static string Name => typeof(Moved).Assembly.GetName().Name; }' >Moved.cs
echo 'public class Inner { public static int Answer() => 42; }' >Inner.cs
echo 'public class Unused { public static void Call() { } }' >Unused.cs
cat >app.cs <<'END'
class P
{
    static void Main(string[] args)
    {
        if (args.Length > 0) Unused.Call();
        System.Console.WriteLine(Moved.Name + Inner.Answer());
    }
}
END
mcs -target:module Inner.cs
mcs -target:library Unused.cs
mcs -target:library -out:Old.dll -addmodule:Inner.netmodule Moved.cs
mcs -r:Old.dll -r:Unused.dll app.cs
rm Unused.dll

mcs -target:library -out:New.dll Moved.cs
echo '[assembly: System.Runtime.CompilerServices.TypeForwardedTo(typeof(Moved))]' >forward.cs
mcs -target:library -out:Old.dll -addmodule:Inner.netmodule -r:New.dll forward.cs
mv New.dll new.DLL
cd ..

expect_equal "$(clrrun 'my app/app.exe')" New42
expect_equal "$(clrrun --interpret 'my app/app.exe')" New42

# An image that was made without an assembly must not hide it once it is there.
clrngen install 'my app/app.exe' -o 'my app/app.exe.ni.so'
mcs -target:library -out:'my app/Unused.dll' 'my app/Unused.cs'
expect_status 0 clrrun --trace=ngen 'my app/app.exe' again
expect_text stdout New42
expect_text stderr 'using ./my app/app.exe.ni.so'

# A module's initialiser runs before reflection makes or reads anything of the module's.
cat >Plugin.il <<'END'
.assembly extern mscorlib { }
.assembly Plugin { }
.method private static specialname rtspecialname void .cctor() {
    ldstr "initialised"
    call void [mscorlib]System.Console::WriteLine(string)
    ret
}
.class public sequential Value extends [mscorlib]System.ValueType {
    .field public static int32 Count
    .method public static void Run() { ret }
}
END
cat >reflect.cs <<'END'
using System;
class Program
{
    static void Main(string[] args)
    {
        Type type = System.Reflection.Assembly.Load("Plugin").GetType("Value");
        if (args[0] == "field") type.GetField("Count").GetValue(null);
        if (args[0] == "method") type.GetMethod("Run").Invoke(null, null);
        if (args[0] == "instance") Activator.CreateInstance(type);
        if (args[0] == "class") System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(type.TypeHandle);
    }
}
END
ilasm /quiet /dll Plugin.il
mcs reflect.cs
for use in field method instance class; do
    expect_equal "$(clrrun reflect.exe "$use")" initialised
done
