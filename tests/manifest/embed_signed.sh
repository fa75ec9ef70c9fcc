# shellcheck shell=bash
# A voided Authenticode signature is reported and removed, and the checksum is right.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need clang lld-link openssl osslsigncode

large_manifest large.xml
native_image plain.exe
printf 'trailer!' >>plain.exe
openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -keyout key.pem -out cert.pem 2>/dev/null
osslsigncode sign -certs cert.pem -key key.pem -in plain.exe -out signed.exe

expect_status 0 clrmt -manifest large.xml -outputresource:signed.exe
expect_text stderr 'signed.exe: warning' 'voids the Authenticode signature'
expect_equal "$(tail -c 8 signed.exe)" 'trailer!'
expect_status 1 osslsigncode verify -in signed.exe
cat stdout stderr >report.txt
expect_text report.txt 'No signature found' 'PE checksum'
expect_no_text report.txt MISMATCH 'invalid PE checksum' 00000000
