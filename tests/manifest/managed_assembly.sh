# shellcheck shell=bash
# -managedassemblyname lists an assembly's identity and the classes that COM can create.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need mcs sn

cat >server.cs <<END
using System.Runtime.InteropServices;
[assembly: System.Reflection.AssemblyVersion("1.2.3.4")]
[assembly: ComVisible(false)]
namespace N {
    [ComVisible(true), Guid("${guid//[\{\}]/}")] public class Server {
        [ComVisible(true), ProgId("A&B"), Guid("aaaaaaaa-2222-3333-4444-555555555555")]
        public class Inner {}
    }
    [ComVisible(true), Guid("bbbbbbbb-2222-3333-4444-555555555555")] public struct Point {}
    public class NotVisible {}
    [ComVisible(true)] class NotPublic { [ComVisible(true)] public class NotReachable {} }
    [ComVisible(true)] public abstract class NotConcrete { public NotConcrete() {} }
    [ComVisible(true)] public class NotCreatable { public NotCreatable(int x) {} }
    [ComVisible(true)] public class NotClosed<T> {}
    [ComVisible(true)] public interface NotAClass {}
}
END
sn -q -k key.snk >/dev/null
mcs -target:library -keyfile:key.snk server.cs -out:Server.dll
token=$(sn -q -T Server.dll | grep -oE '[0-9a-f]{16}')
expect_status 0 clrmt -managedassemblyname:Server.dll -nodependency -out:out.xml
expect_equal "$(cat stderr)" ""
expect_text out.xml '<file name="Server.dll"/>' \
    "name=\"Server\" version=\"1.2.3.4\" publicKeyToken=\"$token\" processorArchitecture=\"msil\"" \
    "<clrClass clsid=\"$guid\" progid=\"N.Server\" threadingModel=\"Both\" name=\"N.Server\" runtimeVersion=\"v4.0.30319\"/>" \
    'progid="A&amp;B" threadingModel="Both" name="N.Server+Inner"' \
    '<clrSurrogate clsid="{BBBBBBBB-2222-3333-4444-555555555555}" name="N.Point"'
expect_no_text out.xml N.Not '<dependency'

mcs -target:library -platform:x64 server.cs -out:Server.dll
expect_status 0 clrmt -managedassemblyname:Server.dll -out:out.xml
expect_text out.xml '"amd64"' 'name="mscorlib" version="4.0.0.0" publicKeyToken="b77a5c561934e089"'
expect_text stderr 'use -nodependency'

echo 'class C {}' >module.cs
mcs -target:module module.cs
expect_status 1 clrmt -managedassemblyname:module.netmodule -out:out.xml
expect_text stderr 'module.netmodule: error' 'not an assembly'

echo '[assembly: System.Reflection.AssemblyCulture("de-CH")]' >text.cs
mcs -target:library -platform:arm text.cs
expect_status 0 clrmt -managedassemblyname:text.dll -nodependency -out:-
expect_text stdout 'language="de-CH" processorArchitecture="arm"'
