#!/usr/bin/env bash
# Cross-built for AArch64, the engine passes its programs under qemu, and runs a linked image.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/emulation.sh
source "$CLRKIT_SOURCE/tests/support/emulation.sh"
# shellcheck source=tests/support/signatures.sh
source "$CLRKIT_SOURCE/tests/support/signatures.sh"

cross_build aarch64 clrrun clrkit_engine_static
check_emulated_programs

declare -a compile=("$TARGET_CC") link=(build/lib/libclrkit-engine.a -L"$libraries" -lffi -lutf8proc -lm)
for seed in $(seq "${CLRKIT_SEEDS:-2}"); do
    build_signatures "$seed" aarch64 build/share/clrkit/corlib.dll build/bin/calls
    check_signatures build/bin/calls interpreter
done
build_signatures 0 aarch64 build/share/clrkit/corlib.dll build/bin/calls image
check_signatures build/bin/calls image

# The image is generated on this machine, and no code is generated on that one.
build_program "$here/programs/structs.cs" program.exe
clrngen --emit-c --name=program_image --corlib=build/share/clrkit/corlib.dll program.exe -o image.c
"$TARGET_CC" -O1 -o build/bin/host "$here/inputs/image_host.c" image.c \
    -I"$CLRKIT_SOURCE"/{engine,lib/base,lib/types}/include "${link[@]}"
check_program "$here/programs/structs.cs" program.exe "${emulate[@]}" build/bin/host
expect_text stderr "using the host's image"
