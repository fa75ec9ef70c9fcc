#!/usr/bin/env bash
# Usage: run_program.sh FILE
# Runs a test program on every back end, and with the collector under stress.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"

build_program "$1" program.exe
check_program "$1" program.exe clrrun
check_program "$1" program.exe clrrun --interpret
check_program "$1" program.exe clrrun --gc-stress=64K
