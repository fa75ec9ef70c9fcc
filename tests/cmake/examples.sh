# shellcheck shell=bash
# The examples build and run against a prefix that was installed and then moved.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
install_and_move

configure "$CLRKIT_SOURCE/examples/list_methods" lister -G Ninja
builds lister
expect_status 0 lister/list_methods "$framework/mscorlib.dll" System.Math
expect_text stdout 'System.Math::Sin(double)'

library=$(find "$prefix" -name libclrkit-metadata.so)
expect_equal "$(nm -D --defined-only "$library" | grep -v ' clr_\| __odr_asan' || true)" ""
for header in "$prefix"/include/clrkit/*.h; do
    cxx -fsyntax-only -I"$prefix/include" -x c++ "$header"
    c -fsyntax-only -I"$prefix/include" -x c "$header"
done

ln -s "$prefix" plain
export PKG_CONFIG_PATH=${library/"$prefix"/$PWD/plain}
PKG_CONFIG_PATH=${PKG_CONFIG_PATH%/*}/pkgconfig
read -ra flags < <(pkg-config --cflags --libs clrkit-metadata)
c -o by_pkg_config "$CLRKIT_SOURCE/examples/list_methods/list_methods.c" "${flags[@]}"
expect_status 0 "$(pkg-config --variable=icallgen clrkit-metadata)" --version

need_libmono
configure "$CLRKIT_SOURCE/examples/mono_host" mono -G Ninja
builds mono
expect_equal "$(mono/host mono/Game.exe)" 'height: 80'
