# shellcheck shell=bash
# What a merged library said of itself, and each place where metadata names it, after the merge.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs lib.dll <<'EOF'
using System.Security; using System.Security.Permissions;
[assembly: InternalsVisibleTo("app"), InternalsVisibleTo("tests"), One("lib"), Many("lib")]
public class One : Attribute { public One(string text) { } }
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public class Many : Attribute { public Many(string text) { } }
public class Marshaler { }
public class Guard : CodeAccessSecurityAttribute {
    public Guard(SecurityAction action) : base(action) { }
    public string Subject { get; set; }
    public override IPermission CreatePermission() => null;
}
EOF
cs app.exe -r:lib.dll <<'EOF'
using System.Reflection; using System.Linq;
[assembly: One("app"), Many("app")]
[One("Marshaler, lib")] class App {
    [MarshalAs(UnmanagedType.CustomMarshaler, MarshalTypeRef = typeof(Marshaler), MarshalCookie = "crumb")]
    public object field;
    [Guard(System.Security.Permissions.SecurityAction.Demand, Subject = "door")] static void Guarded() { }
    static void Main() {
        var how = typeof(App).GetField("field").GetCustomAttribute<MarshalAsAttribute>();
        Console.WriteLine(how.MarshalType + " " + how.MarshalCookie);
        // The linker does not trace this assembly, so these are the attributes of the output itself.
        foreach (string line in new App().GetType().Assembly.GetCustomAttributesData()
                     .Where(data => data.ConstructorArguments.Count == 1)
                     .Select(data => data.AttributeType.Name + " " + data.ConstructorArguments[0].Value)
                     .OrderBy(x => x))
            Console.WriteLine(line);
    }
}
EOF
mkdir out
warns 4300 /OUT:out/app.exe app.exe lib.dll
expect_text stderr 'a string in the One of App names the assembly lib'
prints out/app.exe 'Marshaler crumb' 'InternalsVisibleToAttribute tests' 'Many app' 'Many lib' 'One app'
expect_text app.exe 'Guard, lib, Version'
expect_no_text out/app.exe ', lib, Version'
monodis out/app.exe >listing
expect_text listing .permissionset Subject

# A module's attributes give the assembly its identity, and the first of two that differ is kept.
cs first.netmodule <<<'using System.Reflection;
    [assembly: AssemblyCulture("fr"), AssemblyFlags(AssemblyNameFlags.Retargetable), AssemblyTitle("first")]'
cs second.netmodule <<<'[assembly: System.Reflection.AssemblyTitle("second")]'
warns 4227 /OUT:named.dll first.netmodule second.netmodule
expect_text stderr 'AssemblyTitleAttribute differs from that of first.netmodule, which is kept'
monodis --assembly named.dll >listing
grep -qE 'Culture: +fr' listing
grep -qE 'Flags: +0x00000100' listing

# An assembly of several files keeps them, unless they are inputs too.
cs part.netmodule <<<'public class Part { public class Inner { public static string Name => "inner"; } }'
echo text >notes.txt
cs whole.dll -addmodule:part.netmodule -linkresource:notes.txt <<<'public class Whole { }'
cs user.exe -r:whole.dll <<<'class User { static void Main() => Console.WriteLine(Part.Inner.Name); }'
mkdir apart together
cp part.netmodule apart
links /OUT:apart/user.exe user.exe whole.dll
prints apart/user.exe inner
dump /METADATA apart/user.exe
expect_text dump 'File (2)' 'ExportedType (2)' 'ManifestResource (1)'
links /OUT:together/user.exe user.exe whole.dll part.netmodule
prints together/user.exe inner
dump /METADATA together/user.exe
expect_text dump 'File (1)'
expect_no_text dump ExportedType
links /OUT:apart/added.dll second.netmodule /ASSEMBLYMODULE:part.netmodule
dump /METADATA apart/added.dll
expect_text dump 'ExportedType (2)' '{Part}'
