# shellcheck shell=bash
# File hashes agree with coreutils, and a changed file is named.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"

mkdir -p dist/Sub
echo one >dist/a.dll
echo two >dist/Sub/B.dat
manifest m.xml "<file name='a.dll' size='0'><hash xmlns='$asm.v2' xmlns:d='http://www.w3.org/2000/09/xmldsig#'>" \
    "<d:DigestMethod Algorithm='http://www.w3.org/2000/09/xmldsig#sha1'/><d:DigestValue/></hash></file>" \
    "<file name='sub\\b.dat' hashalg='SHA256'/>"
expect_status 1 clrmt -manifest m.xml -validate_file_hashes:dist
expect_text stderr 'has no hash to check'

clrmt -manifest m.xml -hashupdate -out:dist/m.xml
sha1=$(sha1sum <dist/a.dll | cut -d' ' -f1)
expect_text dist/m.xml "size=\"4\" hashalg=\"SHA1\" hash=\"$sha1\"" \
    "$(sha256sum <dist/Sub/B.dat | cut -d' ' -f1)" ">$(basenc -d --base16 <<<"${sha1^^}" | base64)<"
clrmt -manifest m.xml -hashupdate:dist
cmp m.xml dist/m.xml
clrmt -manifest m.xml -validate_file_hashes:dist

echo changed >dist/Sub/B.dat
rm dist/a.dll
expect_status 1 clrmt -manifest m.xml -validate_file_hashes:dist
expect_text stderr "the hash of 'sub\\b.dat'" "cannot hash 'a.dll'"

manifest md5.xml "<file name='m.xml' hashalg='MD5' hash='00'/>"
expect_status 1 clrmt -manifest md5.xml -validate_file_hashes:dist
expect_text stderr "'MD5' is not supported"

# No file can hold its own hash, under whichever path it is named.
need mcs
echo 'public class Server { }' >Server.cs
mcs -target:library -out:dist/Server.dll Server.cs
ln -s dist link
manifest own.xml "<file name='server.DLL' hash='00' size='1'><hash xmlns='$asm.v2'/></file>" "<file name='Sub/B.dat'/>"
expect_status 0 clrmt -manifest own.xml -hashupdate:link -outputresource:dist/Server.dll
expect_text stderr "own.xml:2: warning: 'server.DLL' gets no hash"
expect_status 0 clrmt -inputresource:dist/Server.dll -validate_file_hashes:dist -out:-
expect_text stdout '<file name="server.DLL"/>' "$(sha1sum <dist/Sub/B.dat | cut -d' ' -f1)"
[[ ! -e - ]] || fail "-out:- made a file"

# In a file of its own, the same manifest can.
clrmt -inputresource:dist/Server.dll -hashupdate -out:dist/apart.xml
expect_text dist/apart.xml "$(sha1sum <dist/Server.dll | cut -d' ' -f1)"
