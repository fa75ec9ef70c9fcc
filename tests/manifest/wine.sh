# shellcheck shell=bash
# Wine's CreateActCtxW reads back what we write, from files and from resources.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
source "$CLRKIT_SOURCE/tests/support/wine.sh"
need x86_64-w64-mingw32-gcc mcs clang lld-link
need_wine

x86_64-w64-mingw32-gcc -municode -x c "$CLRKIT_SOURCE/tests/manifest/support/probe.c.in" \
    -o probe.exe -lole32
# probe FILE RESOURCE-ID
probe() { wine probe.exe "Z:$PWD/$1" "$2" "$guid" | tr -d '\r' | paste -sd' '; }

echo "[System.Runtime.InteropServices.Guid(\"${guid//[\{\}]/}\")] public class Server {}" >server.cs
mcs -target:library server.cs -out:Server.dll
manifest a.xml "$(level highestAvailable v1)" "$(setting 2005 dpiAware true/pm)"
large_manifest b.xml
manifest c.xml "$(setting 2016 longPathAware true)" "$(supported_os "$windows10")" \
    "$(dependency Microsoft.VC90.CRT 9.0.21022.8 "processorArchitecture='amd64' publicKeyToken='1fc8b3b9a1e18e3b'")"
inputs=(-managedassemblyname:Server.dll -nodependency -manifest a.xml b.xml c.xml)
expected='level=2 dpiAware=true/pm longPathAware=true class=Server'

clrmt "${inputs[@]}" -out:merged.manifest
expect_equal "$(probe merged.manifest 0)" "$expected"
clrmt "${inputs[@]}" -canonicalize -out:canonical.manifest
expect_equal "$(probe canonical.manifest 0)" "$expected"

native_image plain.exe
native_image grown.exe /manifest:embed
native_image flat.exe /align:512 /driver
cp probe.exe mingw.exe
for image in plain.exe grown.exe flat.exe mingw.exe Server.dll; do
    clrmt -manifest merged.manifest "-outputresource:$image"
    expect_equal "$(probe $image 1)" "$expected"
done
expect_status 42 wine plain.exe
expect_status 42 wine grown.exe
expect_status 1 wine mingw.exe missing.manifest
expect_text stdout refused=

# Wine and -resolve agree on a private assembly.
manifest app.xml "$(dependency Private 1.0.0.0 "processorArchitecture='amd64'")"
expect_status 1 clrmt -manifest app.xml -resolve:.
expect_equal "$(probe app.xml 0 || true)" refused=14001
mkdir Private
manifest Private/Private.manifest "$(identity Private 1.0.0.0 "processorArchitecture='amd64'")"
clrmt -manifest app.xml -resolve:.
expect_equal "$(probe app.xml 0)" level=0
