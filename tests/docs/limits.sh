# shellcheck shell=bash
# Each figure in docs/limits.md that names a constant is that constant's value in the source.
source "$CLRKIT_SOURCE/tests/support/test.sh"

grep -rhE '^(#define| +(private const int)?) [A-Z]\w+ =? ?[0-9(]' \
    "$CLRKIT_SOURCE"/{lib,icallgen,clrlink,manifest,engine,corlib} |
    sed -E 's/#define|private const int|\(size_t\)|=|[,;].*|\/\*.*//g; s/INT32_MAX/0x7FFFFFFF/' >constants

declare -i count=0
while IFS='|' read -r _ _ figure name _; do
    name=${name//[\` ]/}
    stated=$(sed 's/,//g; s/\^/**/; s/KiB/<< 10/; s/MiB/<< 20/' <<<"$figure")
    found=false
    while read -r _ value; do
        if (((value) == (stated))); then
            found=true
        fi
    done < <(grep -E "^ *$name " constants)
    $found || fail "docs/limits.md gives$figure for $name; the source has: $(grep -w "$name" constants)"
    count+=1
done < <(grep -E '\| `\w+` \|$' "$CLRKIT_SOURCE/docs/limits.md")
((count > 40)) || fail "only $count rows were checked"
