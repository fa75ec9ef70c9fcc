# shellcheck shell=bash
# The examples that use clrlink build as CMake projects, and run under both back ends.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need_engine
need clang ninja

cmake --install "$CLRKIT_BUILD" --prefix "$PWD/prefix" >install.log
for name in squares mixed; do
    expect_status 0 cmake -S "$CLRKIT_SOURCE/examples/$name" -B $name -G Ninja "-DCMAKE_PREFIX_PATH=$PWD/prefix"
    expect_status 0 cmake --build $name
done
expect_type squares/Squares.exe PURE
expect_type mixed/Mixed.exe IJW

rows=('1 squared is 1' '2 squared is 4' '3 squared is 9' '4 squared is 16' '5 squared is 25')
prints squares/Squares.exe 'From a managed array:' "${rows[@]}" 'From the C heap:' "${rows[@]}"
squares=$(cat stdout)
mixed=$'16 8 4 2 1 in 5 steps\n3 10 5 16 8 4 2 1 in 8 steps\nThe shared total is 1213'
for back_end in -- --interpret; do
    expect_equal "$(clrrun $back_end squares/Squares.exe)" "$squares"
    expect_equal "$(clrrun $back_end mixed/Mixed.exe)" "$mixed"
done

expect_status 0 bash "$CLRKIT_SOURCE/examples/squares/demo.sh" "$CLRKIT_BUILD" demo
expect_text stdout LNK1309 asInvoker '5 squared is 25' 'The shared total is 1213' \
    "undefined reference to \`internalCall_Speaker_Beep_taking_Int32'"
