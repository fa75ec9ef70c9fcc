# shellcheck shell=bash
# The /MANIFEST switches, and the dependency on Visual C++'s runtime.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need xmllint llvm-readobj

cs app.netmodule <<<'class App { static void Main() { } }'
value() {
    xmllint --xpath "string(//*[local-name()='$2']/@$3)" "$1"
}
controls="type='win32' name='Microsoft.Windows.Common-Controls' version='6.0.0.0' processorArchitecture='*' \
publicKeyToken='6595b64144ccf1df' language='*'"

links app.netmodule /CLRIMAGETYPE:PURE /MANIFEST:NO
[[ ! -e app.exe.manifest ]] || fail "/MANIFEST:NO wrote a manifest"
links app.netmodule /MANIFEST
expect_equal "$(value app.exe.manifest requestedExecutionLevel level)" asInvoker
links app.netmodule /MANIFESTFILE:own.xml "/MANIFESTUAC:level='highestAvailable' uiAccess='true'"
expect_equal "$(value own.xml requestedExecutionLevel level) $(value own.xml requestedExecutionLevel uiAccess)" \
    'highestAvailable true'
links app.netmodule /MANIFEST /MANIFESTUAC:NO
expect_no_text app.exe.manifest trustInfo
links app.netmodule /DLL /MANIFEST
expect_no_text app.dll.manifest trustInfo

links /RELOCATABLE app.netmodule "/MANIFESTDEPENDENCY:$controls"
links app.obj "/MANIFESTDEPENDENCY:$controls"
expect_equal "$(grep -c Common-Controls app.exe.manifest)" 1
links app.netmodule "/MANIFESTDEPENDENCY:type='win32' name='R&D <\"x\">' version='1.0.0.0'"
expect_equal "$(value app.exe.manifest assemblyIdentity name)" 'R&D <"x">'

cp app.exe before.exe
for switch in "/MANIFESTDEPENDENCY:type='win32' name='A' version='1.0'" "/MANIFESTDEPENDENCY:name='A'/><file" \
    "/MANIFESTUAC:level='root'"; do
    expect_status 1 clrlink app.netmodule /ASSEMBLYDEBUG "$switch"
    expect_text stderr "${switch%%:*}"
    cmp app.exe before.exe
done

cat >admin.manifest <<'EOF'
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3"><security><requestedPrivileges>
    <requestedExecutionLevel level="requireAdministrator"/>
  </requestedPrivileges></security></trustInfo>
</assembly>
EOF
expect_status 1 clrlink app.obj /MANIFEST:EMBED /MANIFESTINPUT:admin.manifest "/MANIFESTUAC:level='asInvoker'"
expect_text stderr admin.manifest /MANIFESTUAC:NO
warns 4075 app.netmodule /MANIFEST:NO /MANIFESTINPUT:admin.manifest "/MANIFESTDEPENDENCY:$controls"
expect_text stderr '/MANIFESTINPUT is ignored, since /MANIFEST:NO' '/MANIFESTDEPENDENCY is ignored'
warns 4075 app.obj /NOASSEMBLY /OUT:part.netmodule /MANIFEST:EMBED
expect_text stderr '/MANIFEST is ignored, since a netmodule'
links app.obj /MANIFEST:NO # An object's own dependency draws no warning.
rm app.exe.manifest
links app.obj /MANIFEST:EMBED /MANIFESTINPUT:admin.manifest
[[ ! -e app.exe.manifest ]] || fail "an embedded manifest was also written beside the image"
clrmt '-inputresource:app.exe;#1' -out:embedded.xml
expect_text embedded.xml requireAdministrator Common-Controls
links app.obj /DLL /MANIFEST:EMBED
clrmt '-inputresource:app.dll;#2' -out:embedded.xml
links app.obj /MANIFEST:EMBED,ID=3 /ALLOWISOLATION:NO
llvm-readobj --file-headers --coff-resources app.exe >seen
expect_text seen NO_ISOLATION 'Name: (ID 3)'

il c.netmodule <<'EOF'
.method assembly static int32 CDECL rand() forwardref { }
.method assembly static int32 main() { call int32 CDECL rand() ret }
EOF
while read -r dll type assembly; do
    import_library crt.lib x86 "$dll" rand
    links c.netmodule crt.lib "/CLRIMAGETYPE:$type"
    expect_equal "$(value c.exe.manifest assemblyIdentity name)" "$assembly"
done <<'EOF'
MSVCR80.dll PURE Microsoft.VC80.CRT
msvcm90d.dll IJW Microsoft.VC90.DebugCRT
MSVCR100.dll PURE
EOF

# A manifest that this link does not write is pointed out, and neither removed nor a warning.
cs relinked.netmodule <<<'class App { static void Main() { } }'
links /CLRIMAGETYPE:PURE relinked.netmodule
cp relinked.exe.manifest kept.manifest
expect_status 0 clrlink /WX relinked.netmodule
expect_text stderr 'relinked.exe.manifest: note: a SAFE image gets no manifest'
links /MANIFEST:NO relinked.netmodule
expect_no_text stderr note
cmp relinked.exe.manifest kept.manifest
