#!/usr/bin/env bash
# Cross-built for 32-bit MIPS, the engine passes its programs under qemu. This is what keeps it from
# assuming that a pointer has 64 bits.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/emulation.sh
source "$CLRKIT_SOURCE/tests/support/emulation.sh"

cross_build mipsel clrrun
check_emulated_programs
