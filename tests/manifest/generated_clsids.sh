# shellcheck shell=bash
# A class with no [Guid] gets the CLSID that .NET gives it.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need mcs sn
need_dotnet

sn -q -k key.snk >/dev/null
# compare NAME ASSEMBLY-ATTRIBUTE MCS-ARGUMENT...
compare() {
    cat >program.cs <<END
[assembly: $2]
namespace Café { public class Outer { public class Inner {} } }
static class Program {
    static void Main() {
        foreach (var type in new[] { typeof(Café.Outer), typeof(Café.Outer.Inner) })
            System.Console.WriteLine(type.GUID.ToString("B").ToUpperInvariant());
    }
}
END
    mcs -codepage:utf8 program.cs "-out:$1.exe" "${@:3}"
    write_runtimeconfig "$1.exe"
    clrmt "-managedassemblyname:$1.exe" -nodependency -out:out.xml
    expect_equal "$(grep -o '{.*}' out.xml)" "$(dotnet "$1.exe")"
}
compare Plain 'System.Reflection.AssemblyVersion("1.0.3.4")'
compare 'My.Signed App' 'System.Reflection.AssemblyVersion("1.2.3.4")' -keyfile:key.snk
