# shellcheck shell=bash
# The .deb and the archive each hold the whole SDK: their own examples build and run from them.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need_everything
need dpkg-deb dpkg-shlibdeps file

# The manual's own command, with its output in this folder.
mkdir build
ln -s "$CLRKIT_BUILD" build/release
read -ra command < <(grep '^cpack ' "$CLRKIT_SOURCE/docs/packaging.md")
expect_status 0 "${command[@]}" -B "$PWD"
rm build/release

dpkg-deb --field clrkit_*.deb Depends | tr , '\n' | awk '{ print $1 }' | sort >depends
expect_text depends libc6 libffi libgmp libhogweed libnettle libutf8proc libxml2
expect_no_text depends mono -dev
expect_equal "$(uniq --repeated depends)" ""

# serves_examples NAME: the examples that $prefix holds build and run, in the folder NAME.
serves_examples() {
    examples_project "$1.source" "$prefix/share/doc/clrkit/examples"
    configure "$1.source" "$1" -G Ninja
    builds "$1"
    examples_run "$1" "$prefix/bin"
}

dpkg-deb --extract clrkit_*.deb root
prefix=$PWD/root/usr
serves_examples deb

prefix="$PWD/any földer"
mkdir "$prefix"
tar -xf clrkit-*.tar.gz -C "$prefix" --strip-components=1
diff -r root/usr "$prefix"

# A build for /usr puts the libraries one folder deeper, and they still find corlib.
deeper=$PWD/root/usr/lib/any-linux-gnu
mkdir "$deeper"
mv root/usr/lib*/libclrkit-engine.so* "$deeper"
expect_equal "$(echo | LD_LIBRARY_PATH=$deeper deb/game_host/game deb/game_host/Rules.dll)" 'frame 1: walking, at 1'

rm -r root
serves_examples archive

# Nothing leads back to the machine that built it.
readelf --dynamic "$prefix"/bin/* "$prefix"/lib*/*.so >dynamic
expect_no_text dynamic RPATH RUNPATH
expect_status 1 grep -rIP "(^|[^\w.}]|-[IL])(\Q$CLRKIT_SOURCE\E|\Q$CLRKIT_BUILD\E)/" "$prefix"

for program in "$prefix"/bin/*; do
    ls "$prefix/share/man/man1/${program##*/}.1" "$prefix/share/bash-completion/completions/${program##*/}"
done
