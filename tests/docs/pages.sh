# shellcheck shell=bash
# The manual holds together: its links lead somewhere, the files that it names exist, the README lists
# every page, no code block is without a test, and a program's page has the options of its --help.
source "$CLRKIT_SOURCE/tests/support/test.sh"
source "$CLRKIT_SOURCE/tests/docs/support/blocks.sh"

# anchors PAGE: prints what a link may have after its "#".
anchors() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' a-z- | tr -cd 'a-z0-9_\n-'
}

check_links() {
    local link target
    while read -r link; do
        target=$CLRKIT_SOURCE/$page
        [[ $link == '#'* ]] || target=$(realpath -m "${target%/*}/${link%#*}")
        [[ -e $target ]] || fail "$page links to $link, which does not exist"
        [[ ${target#"$(realpath "$CLRKIT_SOURCE")/"} =~ ^(docs/|examples/|LICENSE|CHANGELOG.md) || $link == '#'* ]] ||
            fail "$page links to $link, which a package does not hold"
        [[ $link != *'#'* ]] || grep -qxF -- "${link#*#}" <(anchors "$target") ||
            fail "$page links to $link, which is no heading"
    done < <(grep -oP '\]\(\K[^): ]+(?=\))' "$CLRKIT_SOURCE/$page" || true)
}

# Such a name may also be that of a test, or have a word in capitals that stands for any.
check_paths() {
    local -r folders='\.ci|cmake|clrlink|corlib|engine|examples|icallgen|manifest|tests'
    local path
    while read -r path; do
        [[ -e $CLRKIT_SOURCE/tests/$path.sh || $path =~ [A-Z]{4} ]] || compgen -G "$CLRKIT_SOURCE/$path" >/dev/null ||
            fail "$page names $path, which does not exist"
    done < <(grep -oP "\`\K($folders)/[\w./*-]+(?=[\` ])" "$CLRKIT_SOURCE/$page" || true)
}

for file in "$CLRKIT_SOURCE"/{README.md,docs/*.md}; do
    open_page "${file#"$CLRKIT_SOURCE/"}"
    check_links
    check_paths
    [[ $page == README.md ]] || expect_text "$CLRKIT_SOURCE/README.md" "]($page)"
    grep -qs support/page.sh "$here/$(basename "$page" .md).sh" || close_page
done

for program in "$CLRKIT_BUILD"/bin/*; do
    mapfile -t options < <("$program" --help | sed -nE 's|^  +(-\w, )?([-/]+[A-Za-z_-]{2,}).*|\2|p' |
        grep -vx -e --help -e --version)
    ((${#options[@]} > 1)) || fail "$program --help has no options"
    expect_text "$CLRKIT_SOURCE/docs/${program##*/}.md" "${options[@]}"
done

# A block that nothing takes is noticed.
open_page docs/clrrun.md
! (close_page) 2>stderr || fail "a page passed with no block taken"
expect_text stderr 'no test takes this block'
