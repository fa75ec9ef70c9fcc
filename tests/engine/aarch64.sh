#!/usr/bin/env bash
# Cross-built for AArch64, the engine passes its programs under qemu, and runs a linked image.
# CLRKIT_AARCH64_ROOT holds that processor's libffi and utf8proc; .ci/run makes one.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"
# shellcheck source=tests/support/signatures.sh
source "$CLRKIT_SOURCE/tests/support/signatures.sh"

need qemu-aarch64 aarch64-linux-gnu-gcc ninja
need_dotnet
root=${CLRKIT_AARCH64_ROOT:-}
[[ -d $root ]] || skip "CLRKIT_AARCH64_ROOT is not set"
libraries=$root/usr/lib/aarch64-linux-gnu
export TARGET_CC=aarch64-linux-gnu-gcc

PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig \
    cmake -S "$CLRKIT_SOURCE" -B build -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    "-DCMAKE_C_COMPILER=$TARGET_CC" -DCLRKIT_BUILD_ENGINE=ON "-DCLRKIT_HOST_TOOLS=$CLRKIT_BUILD/bin" \
    "-DCMAKE_FIND_ROOT_PATH=$root" -DCMAKE_C_FLAGS_RELEASE=-O1 \
    "-DCMAKE_C_FLAGS=-isystem $root/usr/include -isystem $root/usr/include/aarch64-linux-gnu" >configure.log
ninja -C build clrrun clrkit_engine_static >build.log || fail "$(tail -n 30 build.log)"
declare -a emulate=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$libraries")

for source in "$here"/programs/*.cs "$here"/programs/*.il; do
    build_program "$source" program.exe
    check_program "$source" program.exe "${emulate[@]}" build/bin/clrrun
done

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
