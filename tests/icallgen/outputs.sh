# shellcheck shell=bash
# Outputs are reproducible, left alone when unchanged, verified on request, and listed for Make.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"

mkdir 'my libs' elsewhere
echo 'public struct Vec { public float x; }' | assembly 'my libs/Maths.dll'
echo 'class C { ICALL static void F(Vec v); }' | assembly Game.dll '-r:my libs/Maths.dll'
: >'port#1.txt'
declare -ra command=(icallgen Game.dll -L 'my libs' --exclude 'port#1.txt' -o game.c --header game.h)

expect_status 1 "${command[@]}" --verify
expect_text stderr 'game.c: error ICG1006: it does not exist'
"${command[@]}" --depfile game.d
expect_text game.d 'game.c:' Game.dll 'my\ libs/Maths.dll' 'port\#1.txt'
expect_status 0 "${command[@]}" --verify

sed -i 's/$/\r/' game.h
expect_status 0 "${command[@]}" --verify
"${command[@]}"
expect_status 1 icallgen Game.dll -L 'my libs' -o $'two\nlines.c' --depfile game.d
expect_text stderr 'a Make rule cannot hold'

touch -d 2001-01-01 game.c game.h
"${command[@]}"
expect_equal "$(find game.c game.h -newermt 2002-01-01)" ""

(cd elsewhere && LC_ALL=C.UTF-8 icallgen "$PWD/../Game.dll" -L '../my libs' -o other.c --header other.h)
cmp game.c elsewhere/other.c
cmp game.h elsewhere/other.h

# A new method moves the rows, which only the dispatcher holds.
echo 'class C { void New() { } ICALL static void F(Vec v); }' | assembly Game.dll '-r:my libs/Maths.dll'
expect_status 1 "${command[@]}" --verify
expect_text stderr 'game.c: error ICG1006: it is stale'
expect_no_text stderr game.h
cmp game.c elsewhere/other.c

expect_status 1 icallgen Game.dll -L 'my libs' -o game.c --header missing/game.h
cmp game.c elsewhere/other.c

# No name of an input is written to.
cp Game.dll kept.dll
ln Game.dll hard.dll
ln -s Game.dll soft.dll
ln 'my libs/Maths.dll' maths.h
ln 'port#1.txt' port.c
for output in --output=./Game.dll --output=hard.dll --header=soft.dll --header=maths.h --stubs=port.c; do
    expect_status 2 icallgen Game.dll -L 'my libs' --exclude 'port#1.txt' "$output"
    expect_text stderr 'is named as an output and as an input'
done
expect_status 2 bash -c 'icallgen Game.dll --list >>hard.dll'
cmp Game.dll kept.dll
expect_status 1 bash -c 'icallgen Game.dll --list >/dev/full'
