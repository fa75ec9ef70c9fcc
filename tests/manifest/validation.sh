# shellcheck shell=bash
# What Windows refuses is an error, and the rest a warning, each with a line and a fix.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"

# check STATUS MESSAGE ENTRY...: the last entry is at fault.
check() {
    local status=$1 message=$2 kind=warning
    shift 2
    ((status == 0)) || kind=error
    manifest m.xml "$@"
    expect_status "$status" clrmt -manifest m.xml -validate_manifest
    expect_text stderr "m.xml:$(($# + 1)): $kind" "$message" '  fix: '
}
token="publicKeyToken='1fc8b3b9a1e18e3b'"
other='{11111111-2222-3333-4444-666666666666}'
# in_file NAME ENTRY
in_file() { echo "<file name='$1'>$2</file>"; }
# redirect OLD NEW
redirect() {
    echo "<dependency><dependentAssembly><assemblyIdentity name='A'/>" \
        "<bindingRedirect oldVersion='$1' newVersion='$2'/></dependentAssembly></dependency>"
}

for version in 1.0.0 1.0.0.0.0 70000.0.0.0 a.b.c.d 1..0.0 '1.0.0.0 ' -1.0.0.0 ''; do
    check 1 'four numbers from 0 to 65535' "$(identity A "$version")"
done
check 1 '16 hexadecimal digits' "$(dependency A 1.0.0.0 "publicKeyToken='12'")"
check 1 "'x64' is not a known value" "$(identity A 1.0.0.0 "processorArchitecture='x64'")"
check 1 "did you mean 'publicKeyToken'?" "$(identity A 1.0.0.0 "publickeytoken='12'")"
check 1 "lacks 'version'" "<assemblyIdentity name='A'/>"
check 1 "lacks 'name'" '<file/>'
check 1 "lacks 'clsid'" "$(in_file a '<comClass/>')"
check 1 "lacks 'helpdir'" "$(in_file a "<typelib tlbid='$guid' version='1.0'/>")"
check 1 'a GUID in braces' "<clrClass name='A' clsid='${guid//[\{\}]/}'/>"
check 1 'names no assembly' '<dependency><dependentAssembly/></dependency>'
check 1 "did you mean 'dependency'?" '<dependancy/>'
check 1 'move it into <assembly>' "$(in_file a "<clrClass name='A' clsid='$guid'/>")"
check 1 'move it into <windowsSettings>' '<dpiAware>true</dpiAware>'
check 1 'xmlns="urn:schemas-microsoft-com:compatibility.v1"' '<compatibility/>'
check 1 'stray text' "$(in_file a oops)"
check 1 "did you mean 'requireAdministrator'?" "$(level requireAdmistrator)"
check 1 "write 'level' with no prefix" "$(level asInvoker | sed "s/ level/ xmlns:p='$asm.v1' p:level/")"
check 1 "SXS14106: unknown setting <dpiAwre>; did you mean 'dpiAware'?" "$(setting 2005 dpiAwre true)"
check 1 "did you mean 'longPathAware'?" "$(setting 2016 longpathaware true)"
check 1 SMI/2016/WindowsSettings "$(setting 2005 dpiAwareness system)"
check 1 'low-high with no spaces' "$(redirect '1.0.0.0 - 1.0.1.0' 1.0.2.0)"
check 1 'cannot list files' "<assemblyIdentity type='win32-policy' name='policy.1.0.A' version='1.0.0.0'/>" \
    "$(in_file a '')"

check 1 'duplicate <assemblyIdentity>' "$(identity A 1.0.0.0)" "$(identity A 1.0.0.0)"
check 1 'duplicate <requestedExecutionLevel>' "$(level asInvoker)" "$(level asInvoker)"
check 1 'duplicate <dpiAware>' "$(setting 2005 dpiAware true)" "$(setting 2005 dpiAware true)"
check 1 SXS14021 "$(in_file a '')" "$(in_file A '')"
for entry in '14022 <windowClass>W</windowClass>' "14023 <comClass clsid='$guid'/>" \
    "14024 <comInterfaceProxyStub iid='$guid' name='I'/>" \
    "14025 <typelib tlbid='$guid' version='1.0' helpdir=''/>"; do
    check 1 "SXS${entry%% *}" "$(in_file a "${entry#* }")" "$(in_file b "${entry#* }")"
done
check 1 SXS14026 "$(in_file a "<comClass clsid='$guid' progid='P'/>")" \
    "<clrClass name='A' clsid='$other'><progid>p</progid></clrClass>"
check 1 SXS14027 "$(dependency A 1.0.0.0)" "$(dependency A 1.0.0.1)"
check 1 SXS14027 "$(dependency A 1.0.0.0 "$token")" "$(dependency A 2.0.0.0 "$token")"

check 0 'two different dependencies' "$(dependency A 8.0.1.0 "$token")" "$(dependency A 8.0.2.0 "$token")"
check 0 '<trustInfo> is not in its own namespace' "$(identity A 1.0.0.0)" "$(level asInvoker v1)"
expect_count stderr warning 1
check 0 'in lower case' "$(identity A 1.0.0.0 | sed s/win32/Win32/)"
check 0 'out of order' "$(level asInvoker)" "$(identity A 1.0.0.0)"
check 0 'unknown element <future>' "<future xmlns='urn:example'/>"
check 0 'unknown setting <teleport>' "$(setting 2031 teleport true)"
check 0 "did you mean 'PerMonitorV2'?" "$(setting 2016 dpiAwareness 'PerMonitrV2, system')"
check 0 "did you mean 'UTF-8'?" "$(setting 2019 activeCodePage UTF8)"
check 0 'not a known value of Id' "$(supported_os "$guid")"
check 0 'major or minor' "$(redirect 1.0.0.0-1.0.1.0 2.0.0.0)"
check 0 'policy.MAJOR.MINOR' "<assemblyIdentity type='win32-policy' name='A' version='1.0.0.0'/>"
check 0 '<dependency> is empty' '<dependency/>'
check 0 'no identity' "<clrClass name='A' clsid='$guid'/>"
check 0 'duplicate <dependency>' "$(dependency A 1.0.0.0)" "$(dependency A 1.0.0.0)"
expect_status 1 clrmt -manifest m.xml -check_for_duplicates
expect_text stderr 'm.xml:3: error: duplicate <dependency>; the first is at m.xml:2'
manifest m.xml "$(setting 2019 activeCodePage ja-JP)"
expect_status 0 clrmt -manifest m.xml -validate_manifest
expect_text stderr 'm.xml:1: warning: the manifest has no <assemblyIdentity>'
expect_count stderr warning 1

for root in '<assembly manifestVersion="1.0"/>' "<app xmlns='$asm.v1' manifestVersion='1.0'/>" \
    "<assembly xmlns='$asm.v1'/>" "<assembly xmlns='$asm.v1' manifestVersion='2.0'/>"; do
    echo "$root" >root.xml
    expect_status 1 clrmt -manifest root.xml -out:never.xml
    expect_text stderr 'root.xml:1: error SXS140' '  fix: '
done
[[ ! -e never.xml ]]

# Checking changes nothing, and a good manifest draws no comment.
manifest good.xml '<!-- kept -->' "$(identity A 1.0.0.0)" \
    "$(setting 2016 dpiAwareness 'PerMonitorV2, PerMonitor')" "$(redirect 1.0.0.0-1.0.1.0 1.0.2.0)"
expect_status 0 clrmt -manifest good.xml -validate_manifest -check_for_duplicates
expect_equal "$(cat stdout stderr)" ""
expect_text good.xml '<!-- kept -->'
