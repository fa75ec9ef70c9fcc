# shellcheck shell=bash
# A type with enough members to have their names indexed resolves as a small one does.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
source "$support/large_types.sh"

links /OUT:one.exe /CLRIMAGETYPE:SAFE app.exe wide.dll
prints one.exe '5 0 30 -300' '59 1 2'
sed -i 's/ f77;/ gone;/' wide.dll.cs
mcs -warn:0 -target:library -out:wide.dll wide.dll.cs
expect_status 1 clrverify -L "$LIB" app.exe
expect_text stderr VER1001 f77
