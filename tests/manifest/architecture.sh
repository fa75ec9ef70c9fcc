# shellcheck shell=bash
# A dependency for another processor is not embedded, since Windows would not start the program.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need clang lld-link mcs

for architecture in x86 amd64; do
    manifest $architecture.xml "$(dependency Part 1.0.0.0 "processorArchitecture='$architecture'")"
done
native_image app.exe
cp app.exe before.exe
expect_status 1 clrmt -manifest x86.xml -outputresource:app.exe
expect_text stderr 'Part has the architecture x86, but app.exe is for amd64'
cmp app.exe before.exe
expect_status 0 clrmt -manifest amd64.xml -outputresource:app.exe
expect_status 1 clrmt -inputresource:app.exe -manifest x86.xml -validate_manifest

echo 'class App { static void Main() { } }' >any.cs
mcs any.cs
expect_status 0 clrmt -manifest amd64.xml -outputresource:any.exe
mcs -platform:x86 any.cs
expect_status 1 clrmt -manifest amd64.xml -outputresource:any.exe
