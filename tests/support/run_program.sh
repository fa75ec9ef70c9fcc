#!/usr/bin/env bash
# Usage: run_program.sh FILE
# Runs a test program on every back end, and with the collector under stress.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"

build_program "$1" program.exe
check_program "$1" program.exe clrrun
check_program "$1" program.exe clrrun --interpret --gc-stress=256K
check_program "$1" program.exe clrrun --optimize-all --gc-stress=64K

# The verifier must know the shapes of a Debug build too.
if [[ $(directive compiler "$1") == roslyn && $(directive options "$1") == *--untrusted* ]]; then
    build_program "$1" debug.exe -optimize-
    check_program "$1" debug.exe clrrun
fi

# The engine's own tests also run from a native image, whose C must have no undefined behaviour.
# Other tests give such C to GCC, and optimise it.
if [[ $1 == */tests/engine/* && $(directive options "$1") != *--untrusted* ]]; then
    need clang
    clrngen install program.exe -o program.exe.ni.so --cc=clang --cflag=-O0 --cflag=-fsanitize=undefined \
        --cflag=-fsanitize-undefined-trap-on-error --interruptible
    check_program "$1" program.exe clrrun --trace=ngen --gc-stress=64K
    expect_text stderr "using ./program.exe.ni.so"
    check_program "$1" program.exe clrrun --interpret --gc-stress=64K
fi
