# shellcheck shell=bash
# Managed images still run after embedding, and a voided strong name is reported.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need mcs mono sn peverify llvm-readobj

large_manifest large.xml
echo 'class P { static void Main() { System.Console.Write("ran"); } }' >program.cs
sn -q -k key.snk >/dev/null
mcs program.cs -keyfile:key.snk
expect_status 0 clrmt -manifest large.xml -outputresource:program.exe
expect_text stderr 'program.exe: warning' 'voids the strong-name signature'
expect_equal "$(mono program.exe)" ran
peverify program.exe
sn -q -R program.exe key.snk
sn -q -v program.exe

# The same manifest again changes nothing, so the new signature stands.
expect_status 0 clrmt -manifest large.xml -outputresource:program.exe
expect_equal "$(cat stderr)" ""
sn -q -v program.exe

# Three sections fill the headers, so with its resource directory cleared the image must grow them.
mcs program.cs -out:full.exe
directory=$(($(od -An -tu4 -j60 -N4 full.exe) + 24 + 96 + 2 * 8))
dd if=/dev/zero of=full.exe bs=1 seek=$directory count=8 conv=notrunc status=none
llvm-readobj --file-headers full.exe >headers.txt
expect_text headers.txt 'SizeOfHeaders: 512'
clrmt -manifest large.xml -outputresource:full.exe
llvm-readobj --file-headers --coff-resources full.exe >headers.txt
expect_text headers.txt 'SizeOfHeaders: 1024' 'SectionCount: 4' 'Type: MANIFEST'
expect_equal "$(mono full.exe)" ran
