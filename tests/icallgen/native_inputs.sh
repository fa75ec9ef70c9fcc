# shellcheck shell=bash
# An object or a library with no metadata is refused in one line, with no output.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need clang lld-link

echo 'int x;' | clang --target=x86_64-pc-windows-msvc -c -x c -o native.obj -
lld-link /dll /noentry native.obj
for input in native.obj native.dll; do
    expect_status 1 icallgen "$input" -o out.c --header out.h
    expect_equal "$(wc -l <stderr)" 1
    expect_text stderr "$input: error ICG1001: "
    expect_equal "$(find . -name 'out.*')" ""
done
