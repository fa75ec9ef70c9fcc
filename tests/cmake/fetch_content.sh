# shellcheck shell=bash
# Every example builds and runs with a clrkit that FetchContent takes from a git URL.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need_everything

# Someone who ports a runtime has a corlib of their own.
examples_project source "$CLRKIT_SOURCE/examples" "$(fetch_content)" 'find_package(ClrKit REQUIRED)' \
    'add_custom_target(corlib)'

# This is the one other build of all six programs, so it also tries gnulib's getopt_long.
gnulib=/usr/share/gnulib
[[ -d $gnulib ]] || gnulib=
configure source build -G Ninja "-DCLRKIT_GNULIB_DIR=$gnulib"
builds build
bin=build/_deps/clrkit-build/bin
examples_run build $bin

[[ -n $gnulib ]] || skip "gnulib is not installed"
for program in icallgen clrverify clrrun clrngen; do
    nm $bin/$program >symbols
    expect_text symbols rpl_getopt_long
    expect_status 2 $bin/$program --hlep
    expect_text stderr "'--hlep'"
done
