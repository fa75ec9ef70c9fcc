# shellcheck shell=bash
# mt.exe's options, as people and build tools write them.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"

manifest a.xml "$(level asInvoker)"
manifest 'b é.xml' "$(setting 2005 dpiAware true)"
clrmt -manifest a.xml 'b é.xml' -out:expected.xml
printf '/NOLOGO ; no banner\r\n/manifest a.xml\r\n"b é.xml"\r\n/out:"actual.xml"\r\n' >utf8.rsp
iconv -f UTF-8 -t UTF-16 utf8.rsp >utf16.rsp
# same ARGUMENT...
same() {
    rm -f actual.xml
    expect_status 0 clrmt "$@"
    cmp expected.xml actual.xml
}
same /NoLogo /MANIFEST "$PWD/a.xml" "$PWD/b é.xml" "/Out:$PWD/actual.xml"
same /manifest a.xml /manifest 'b é.xml' /out:actual.xml
same @utf8.rsp
same @utf16.rsp -verbose
expect_text stderr 'a.xml: note: merging' 'actual.xml: note: wrote'

expect_status 187 clrmt -manifest a.xml -out:notified.xml -notify_update
touch -d 2001-01-01 notified.xml
expect_status 0 clrmt -manifest a.xml -out:notified.xml -notify_update
expect_equal "$(date -r notified.xml +%Y)" 2001
expect_status 187 clrmt -manifest expected.xml -out:notified.xml -notify_update

# A lone input is edited in place.
clrmt -manifest a.xml '-identity:R&D <"x">, type=win32, Version=1.2.3.4, Culture=neutral'
expect_text a.xml '<assemblyIdentity name="R&amp;D &lt;&quot;x&quot;&gt;" type="win32" version="1.2.3.4"/>' asInvoker
clrmt -manifest a.xml '-identity:New, version=2.0.0.0' -canonicalize
expect_text a.xml '"1.0"><assemblyIdentity name="New" type="win32" version="2.0.0.0"></assemblyIdentity><trustInfo'
expect_no_text a.xml '<?xml'
expect_status 1 clrmt -manifest a.xml '-identity:New, version=2' -out:out.xml
expect_text stderr '-identity: error SXS14001: version="2"'

# wrong MESSAGE ARGUMENT...
wrong() {
    expect_status 2 clrmt "${@:2}"
    expect_text stderr "$1"
}
for option in -rgs:a.rgs -tlb:a.tlb -makecdfs; do
    wrong "${option%:*} is not supported" -manifest a.xml "$option" -out:out.xml
done
wrong 'no input' -nologo
wrong 'no output' -manifest a.xml expected.xml
wrong 'put -manifest before' a.xml -out:out.xml
wrong 'did you mean -outputresource?' -manifest a.xml -outputresorce:a.exe
wrong 'from 1 to 65535' -manifest a.xml '-outputresource:a.exe;#x'
wrong 'give only one' -manifest a.xml -out:out.xml -out:other.xml
wrong 'needs -managedassemblyname' -manifest a.xml -nodependency -out:out.xml
wrong 'give only one' -manifest a.xml -outputresource:a.exe -updateresource:b.exe
[[ ! -e out.xml ]]

echo earlier >log
for output in - /dev/stdout; do
    clrmt -manifest expected.xml -out:$output >>log
done
echo earlier | cat - expected.xml expected.xml | cmp - log

expect_status 1 clrmt -manifest a.xml '-identity:New, 2.0.0.0' -out:out.xml
expect_text stderr 'expected key=value at "2.0.0.0"'
expect_status 1 clrmt @absent.rsp
expect_text stderr absent.rsp
expect_status 1 clrmt -inputresource:a.xml -out:-
expect_text stderr 'a.xml: error c101008c'
expect_status 1 clrmt -manifest a.xml -out:/dev/full
expect_status 0 clrmt --help
expect_text stdout Examples: -validate_file_hashes:DIR
expect_status 0 clrmt --version
expect_text stdout 'clrmt '
