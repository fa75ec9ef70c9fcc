#!/usr/bin/env bash
# SharpZipLib packs and unpacks archives, and Cecil rewrites an assembly, as they do under Mono.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need mono

cache=$(dirname "$(command -v mcs)")/../lib/mono/gac
libraries=("$cache"/ICSharpCode.SharpZipLib/4.*/*.dll "$cache"/Mono.Cecil/0.11*/*.dll)
for library in "${libraries[@]}"; do
    [[ -f $library ]] || skip "$library is not installed"
done
cp "${libraries[@]}" .
mcs -warn:0 -r:ICSharpCode.SharpZipLib.dll "$here/peers/archives.cs" -out:archives.exe
mcs -r:Mono.Cecil.dll "$here/peers/rewrite.cs" -out:rewrite.exe

for engine in mono clrrun; do
    mkdir "$engine"
    "$engine" archives.exe "$CLRKIT_SOURCE/docs" "$PWD/$engine" >"$engine/archives.txt"
    "$engine" rewrite.exe ICSharpCode.SharpZipLib.dll "$engine/rewritten.dll" >"$engine/rewrite.txt"
    diff -r "$CLRKIT_SOURCE/docs" "$engine/unpacked"
done
expect_text clrrun/archives.txt "corlib.md" "password: True"
expect_text clrrun/rewrite.txt "ZipFile"
diff -r mono clrrun
