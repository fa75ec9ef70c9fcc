# shellcheck shell=bash
# A wrong call is status 2; a bad input is status 1, in one line, with no output.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

player 'ICALL void Jump();'
expect_status 0 icallgen --help
expect_text stdout Examples: --stubs
expect_status 0 icallgen --version
expect_text stdout 'icallgen 0.'
icallgen --na=game --list -- Game.dll | grep -q Jump
cmp <(icallgen Game.dll -o -) <(icallgen Game.dll)

while IFS='|' read -r arguments message; do
    read -ra words <<<"$arguments"
    expect_status 2 icallgen "${words[@]}"
    expect_text stderr "$message"
done <<'END'
|no assembly
Game.dll Other.dll|more than one
Game.dll --heder x|did you mean --header
Game.dll -x|unknown option '-x'
Game.dll --abi|--abi needs a value
Game.dll --abi sparc|unknown ABI
Game.dll --target jvm|clrkit or mono
Game.dll --format json|needs --list
Game.dll --list=yes|takes no value
Game.dll --name 1x|C identifier
Game.dll --verify|needs the files
Game.dll --depfile x.d|needs a file
Game.dll --header -|only -o takes
Game.dll -o - --verify|needs the files
Game.dll -o - --depfile x.d|needs a file
Game.dll -o a.c -o b.c|given twice
END

: >empty.dll
head -c 700 Game.dll >cut.dll
echo text >text.dll
mkdir folder.dll
for input in empty.dll cut.dll text.dll folder.dll absent.dll; do
    expect_status 1 icallgen "$input" -o out.c --header out.h
    expect_equal "$(wc -l <stderr)" 1
    expect_text stderr "$input: error ICG1001: "
    expect_equal "$(find . -name 'out.*')" ""
done

# Seeded damage gives a result or a diagnostic, and never a crash.
assembly Layouts.dll <"$here/support/Layouts.cs"
start=$(grep -abo BSJB Layouts.dll | cut -d : -f 1)
RANDOM=1
for ((i = 0; i < 300; i++)); do
    cp Layouts.dll damaged.dll
    printf -v byte '\\x%02x' $((RANDOM % 64))
    offset=$((start + RANDOM % 3000))
    printf %b "$byte" | dd of=damaged.dll bs=1 seek=$offset conv=notrunc status=none
    status=0
    icallgen damaged.dll -L "$framework" --target "$( ((i % 2)) && echo mono || echo clrkit)" >/dev/null 2>stderr ||
        status=$?
    ((status <= 1)) || fail "$byte at $offset gave status $status: $(cat stderr)"
done
