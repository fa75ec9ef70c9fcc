# shellcheck shell=bash
# Every assembly that Mono and .NET install reads as it does with System.Reflection.Metadata: all
# rows, decoded signatures, bodies, attribute arguments, resources and string literals.
source "$CLRKIT_SOURCE/tests/support/test.sh"
need_dotnet

roslyn -unsafe -optimize -out:Summary.exe "$here/support/Summary.cs"
write_runtimeconfig Summary.exe
find /usr/lib/mono "$dotnet_root" -type f \( -name '*.dll' -o -name '*.exe' \) | sort >paths

declare -i stride=1
if grep -q '^CLRKIT_SANITIZE:BOOL=ON' "$CLRKIT_BUILD/CMakeCache.txt"; then
    stride=10 # The whole set takes many minutes under ASan.
fi

dotnet Summary.exe <paths | sed -n "1~${stride}p" >expected &
sed -n "1~${stride}p" paths |
    "$CLRKIT_BUILD/tests/lib/metadata_api/metadata_summarise" "$dotnet_runtime" /usr/lib/mono/4.5 >actual
wait $!
diff expected actual | head -n 20

count=$(grep -vc ' refused$' actual)
echo "$count assemblies agree"
((count * stride > 1000)) || fail "too few assemblies were found"
