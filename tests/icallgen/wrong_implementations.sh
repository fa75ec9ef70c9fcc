# shellcheck shell=bash
# An implementation that is missing, mistyped or stale never makes a program.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need clang

symbol=internalCall_Game_Player_Move_taking_Game_Player_nested_Vec_ref
# generate FIELDS RESULT
generate() {
    player "public struct Vec { public Deep d; } public struct Deep { $1 } ICALL static $2 Move(ref Vec v);"
    icallgen Game.dll --header game.h -o game.c
}
# natives BEFORE RESULT PARAMETER AFTER
natives() {
    printf '#include "game.h"\n%s %s %s(clr_thread *t, %s v) { (void)t; (void)v; return 0; } %s\n' \
        "$1" "$2" $symbol "$3" "$4" >natives.c
}
fails_to_link() {
    expect_status 1 c -o program main.c game.c "$@"
    expect_text stderr 'undefined reference' $symbol
}

write_main
generate 'float x; int y;' int
fails_to_link
natives '' int32_t 'Game_Player_nested_Vec *' ''
c -c natives.c
c -o program main.c game.c natives.o

for change in 'int y; float x;|int' 'float x; int y; byte z;|int' 'int x; int y;|int' 'float x; int y;|uint'; do
    generate "${change%|*}" "${change#*|}"
    fails_to_link natives.o
done
generate 'float x; int y; static int unrelated; void Method() { }' int
c -o program main.c game.c natives.o

echo "int $symbol(void) { return 0; }" >headerless.c
fails_to_link headerless.c
icallgen Game.dll >plain.c
c -o program main.c plain.c headerless.c

for compiler in "gcc -x c" "clang -x c" "g++ -x c++" "clang -x c++"; do
    read -ra compile <<<"$compiler -c natives.c"
    wrappers=('|')
    [[ $compiler != *++ ]] || wrappers+=('extern "C"|' 'namespace game { extern "C"|}')
    for wrapper in "${wrappers[@]}"; do
        natives "${wrapper%|*}" int32_t 'Game_Player_nested_Vec *' "${wrapper#*|}"
        "${compile[@]}" "${strict[@]}"
        c -o program main.c game.c natives.o
        for wrong in 'int64_t|Game_Player_nested_Vec *' 'int32_t|float *'; do
            natives "${wrapper%|*}" "${wrong%|*}" "${wrong#*|}" "${wrapper#*|}"
            if [[ $compiler == *++ && $wrapper == '|' && $wrong == *float* ]]; then
                "${compile[@]}" # To C++ this is an overload, which leaves the real one missing.
                fails_to_link natives.o
            else
                expect_status 1 "${compile[@]}"
            fi
        done
    done
done
