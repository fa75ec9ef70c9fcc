#!/usr/bin/env bash
# Main keeps what it has made alive, but not the first node of a queue that has moved on. This is no
# program test, because an unoptimised native image keeps every temporary in its frame.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"

build_program "$here/inputs/QueueInMain.cs" program.exe
check_program "$here/inputs/QueueInMain.cs" program.exe clrrun
