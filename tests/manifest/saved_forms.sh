# shellcheck shell=bash
# A manifest gives the same result however it was saved.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"

manifest clean.xml "$(identity Café 1.0.0.0)" "$(setting 2005 dpiAware true)"
clrmt -manifest clean.xml -out:expected.xml
expect_text expected.xml 'name="Café"'
# declared ENCODING
declared() { printf '<?xml version="1.0" encoding="%s"?>\n' "$1" | cat - clean.xml; }

printf '\xEF\xBB\xBF' | cat - clean.xml >bom.in
sed 's/$/\r/' clean.xml >crlf.in
iconv -f UTF-8 -t UTF-16LE bom.in >utf16le.in
iconv -f UTF-8 -t UTF-16BE bom.in >utf16be.in
declared UTF-16 | iconv -f UTF-8 -t UTF-16 >declared16.in
declared UTF-8 | iconv -f UTF-8 -t UTF-16 >resaved_as_utf16.in
declared windows-1252 | iconv -f UTF-8 -t WINDOWS-1252 >ansi.in
printf '\0\0' | cat clean.xml - >padded.in
cat >'prefixes and ü.in' <<END
<!DOCTYPE assembly [<!ENTITY name "Caf&#233;"> <!ENTITY yes "tr">]>
<!-- A comment. -->
<a:assembly xmlns:a="$asm.v1" xmlns:b="$asm.v3" manifestVersion="1.0"
    xmlns="http://schemas.microsoft.com/SMI/2005/WindowsSettings">
  <a:assemblyIdentity type="win32" name="&name;" version="1.0.0.0"></a:assemblyIdentity>
  <b:application><a:windowsSettings><dpiAware>
     &yes;<!-- - --><![CDATA[ue]]>
  </dpiAware></a:windowsSettings></b:application>
</a:assembly>
END
for file in *.in; do
    clrmt -manifest "$file" -out:actual.xml
    cmp expected.xml actual.xml
done

iconv -f UTF-8 -t WINDOWS-1252 clean.xml >undeclared.xml
expect_status 1 clrmt -manifest undeclared.xml -out:actual.xml
expect_text stderr 'undeclared.xml:2: error c1010070' 'save the file as UTF-8'
declared utf-16 >mislabelled.xml
expect_status 1 clrmt -manifest mislabelled.xml -out:actual.xml
expect_text stderr 'mislabelled.xml:1: error c1010070' 'declare no other encoding'
