# shellcheck shell=bash
# Takes a page's fenced code blocks apart, and keeps count of those that a test has taken.

# open_page PATH: PATH is from the top of the sources.
open_page() {
    page=$1
    blocks=$CLRKIT_WORK/blocks
    rm -rf "$blocks"
    mkdir -p "$blocks/taken"
    awk -v folder="$blocks" '/^ *```/ { file = file == "" ? folder "/line" NR : ""; next }
                             file != "" { print >file }' "$CLRKIT_SOURCE/$page"
}

# block TEXT: prints the one block that holds TEXT.
block() {
    local -a found
    mapfile -t found < <(find "$blocks" -maxdepth 1 -type f -exec grep -lF -- "$1" {} +)
    ((${#found[@]} == 1)) || fail "$page has ${#found[@]} blocks with '$1'"
    touch "$blocks/taken/${found[0]##*/}"
    cat "${found[0]}"
}

# Fails if a block was not taken, and is not listed in not_run.txt.
close_page() {
    local name text file
    while IFS='|' read -r name text _; do
        if [[ $name == "$page" && $text == '*' ]]; then
            return
        elif [[ $name == "$page" ]]; then
            block "$text" >/dev/null
        fi
    done < <(sed 's/ *| */|/g' "$CLRKIT_SOURCE/tests/docs/support/not_run.txt")

    while read -r file; do
        [[ -e $blocks/taken/$file ]] ||
            fail "$page:${file#line}: no test takes this block; see tests/docs/support/page.sh"
    done < <(find "$blocks" -maxdepth 1 -type f -printf '%f\n')
}
