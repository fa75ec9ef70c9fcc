# shellcheck shell=bash
# The .deb and the archive each hold the whole SDK: their own examples build and run from them.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
[[ -e $CLRKIT_BUILD/bin/clrrun && -e $CLRKIT_BUILD/bin/clrlink ]] || skip "a product is not built"
need dpkg-deb dpkg-shlibdeps file groff ilasm

expect_status 0 cpack --config "$CLRKIT_BUILD/CPackConfig.cmake" -B "$PWD"

dpkg-deb --field clrkit_*.deb Depends >depends
expect_text depends libc6 libffi libgc1 libhogweed libnettle libunistring libxml2
expect_no_text depends mono -dev
dpkg-deb --extract clrkit_*.deb root
prefix=$PWD/root/usr
configure "$prefix/share/doc/clrkit/examples/game_host" game -G Ninja
builds game
expect_equal "$(echo | game/game game/Rules.dll)" 'frame 1: walking, at 1'
(cd "$prefix" && find . | sort) >deb.list

# A build for /usr puts the libraries one folder deeper, and they still find corlib.
mkdir -p "$prefix/lib/any-linux-gnu"
find "$prefix" -name 'libclrkit-engine.so*' -exec mv -t "$prefix/lib/any-linux-gnu" {} +
expect_equal "$(echo | LD_LIBRARY_PATH=$prefix/lib/any-linux-gnu game/game game/Rules.dll)" \
    'frame 1: walking, at 1'

prefix="$PWD/any földer"
mkdir "$prefix"
tar -xf clrkit-*.tar.gz -C "$prefix" --strip-components=1
(cd "$prefix" && find . | sort) | diff - deb.list
configure "$prefix/share/doc/clrkit/examples/squares" squares -G Ninja
builds squares
expect_status 0 "$prefix/bin/clrrun" squares/Squares.exe
expect_equal "$(cat stdout)" "$(mono squares/Squares.exe)"
expect_text stdout 25

# Nothing leads back to the machine that built it.
readelf --dynamic "$prefix"/bin/* "$prefix"/lib*/*.so >dynamic
expect_no_text dynamic RPATH RUNPATH
expect_status 1 grep -rIF -e "$CLRKIT_SOURCE/" -e "$CLRKIT_BUILD/" "$prefix"

for program in "$prefix"/bin/*; do
    name=${program##*/}
    expect_status 0 groff -man -ww -Tutf8 -P-cbou "$prefix/share/man/man1/$name.1"
    expect_equal "$(cat stderr)" ""
    expect_text stdout SYNOPSIS DESCRIPTION EXAMPLES
    mapfile -t lines < <("$program" --help | sed -n 's/^  \+//p')
    expect_text stdout "${lines[@]}"

    # shellcheck source=cmake/completion.bash
    source "$prefix/share/bash-completion/completions/$name"
    expect_equal "$(complete -p "$name")" "complete -o default -F _clrkit_complete $name"
done

# completes PROGRAM WORD: prints what the first argument may become.
completes() {
    COMP_CWORD=1 _clrkit_complete "$prefix/bin/$1" "$2"
    echo "${COMPREPLY[*]}"
}
expect_equal "$(completes icallgen --he)" '--header --help'
expect_equal "$(completes clrlink /clri)" '/CLRIMAGETYPE:'
expect_equal "$(completes clrlink -DU)" '-DUMP'
expect_equal "$(completes clrlink /usr/)" ''
expect_equal "$(completes clrmt -val)" '-validate_manifest -validate_file_hashes:'
expect_equal "$(completes clrngen un)" 'uninstall'
