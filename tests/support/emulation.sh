# shellcheck shell=bash
# Cross-builds the engine, and runs it under qemu. Source this after test.sh.
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"

# cross_build PROCESSOR TARGET...: builds into ./build. CLRKIT_PROCESSOR_ROOT holds that processor's
# libffi and utf8proc; .ci/run makes one. Afterwards "${emulate[@]}" runs what TARGET_CC makes, and
# $libraries is the folder of those two.
cross_build() {
    local -r processor=$1 triple=$1-linux-gnu variable=CLRKIT_${1^^}_ROOT
    local -r root=${!variable:-}
    need "qemu-$processor" "$triple-gcc" ninja
    need_dotnet
    [[ -d $root ]] || skip "$variable is not set"
    libraries=$root/usr/lib/$triple
    emulate=("qemu-$processor" -L "/usr/$triple" -E "LD_LIBRARY_PATH=$libraries")
    export TARGET_CC=$triple-gcc

    PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig \
        cmake -S "$CLRKIT_SOURCE" -B build -G Ninja -DCMAKE_SYSTEM_NAME=Linux "-DCMAKE_SYSTEM_PROCESSOR=$processor" \
        "-DCMAKE_C_COMPILER=$TARGET_CC" -DCLRKIT_BUILD_ENGINE=ON "-DCLRKIT_HOST_TOOLS=$CLRKIT_BUILD/bin" \
        "-DCMAKE_FIND_ROOT_PATH=$root" -DCMAKE_C_FLAGS_RELEASE=-O1 -DCLRKIT_WERROR=ON \
        "-DCMAKE_C_FLAGS=-isystem $root/usr/include -isystem $root/usr/include/$triple" >configure.log
    ninja -C build "${@:2}" >build.log || fail "$(tail -n 30 build.log)"
}

# Runs each of the engine's test programs on that build.
check_emulated_programs() {
    local source
    for source in "$CLRKIT_SOURCE"/tests/engine/programs/*.{cs,il}; do
        [[ -z $(directive not-emulated "$source") ]] || continue
        build_program "$source" program.exe
        check_program "$source" program.exe "${emulate[@]}" build/bin/clrrun
    done
}
