# shellcheck shell=bash
# Every target survives its seeds, damaged copies of them, and the cases that once broke it.
source "$CLRKIT_SOURCE/tests/fuzz/support/seeds.sh"
shopt -s nullglob

for source in "$here"/targets/*.c; do
    name=$(basename "$source" .c)
    program=$CLRKIT_BUILD/tests/fuzz/fuzz_$name
    mkdir -p "cases/$name"
    for case in "$here/cases/$name"/*.hex; do
        sed '/^#/d' "$case" | basenc --base16 --decode >"cases/$name/${case##*/}"
    done
    "$program" 40 "seeds/$name"/* "cases/$name"/* 2>log ||
        fail "'$program 0 $PWD/last-input' fails: $(tail -n 40 log)"
done
