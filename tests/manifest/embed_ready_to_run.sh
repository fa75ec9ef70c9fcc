# shellcheck shell=bash
# .NET still loads a precompiled library, whose file is mapped flat, after embedding.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need mcs
need_dotnet

large_manifest large.xml
cp "$dotnet_runtime/System.Web.HttpUtility.dll" library.dll
clrmt -manifest large.xml '-outputresource:library.dll;#2'
cat >program.cs <<'END'
class P {
    static void Main(string[] paths) {
        var type = System.Reflection.Assembly.LoadFile(paths[0]).GetType("System.Web.HttpUtility");
        var encode = type.GetMethod("HtmlEncode", new[] { typeof(string) });
        System.Console.Write(type.Assembly.Location + encode.Invoke(null, new[] { "<" }));
    }
}
END
mcs program.cs
write_runtimeconfig program.exe
expect_equal "$(dotnet program.exe "$PWD/library.dll")" "$PWD/library.dll&lt;"
clrmt '-inputresource:library.dll;#2' -out:out.xml
expect_text out.xml part900.dll
