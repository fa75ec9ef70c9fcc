# shellcheck shell=bash
# Installed completion offers the options of each program's --help, and the program takes each.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
install_and_move

# completes PROGRAM WORD: prints what the first argument may become.
completes() {
    COMP_CWORD=1 _clrkit_complete "$prefix/bin/$1" "$2"
    echo "${COMPREPLY[*]}"
}

for program in "$prefix"/bin/*; do
    name=${program##*/}
    # shellcheck source=cmake/completion.bash
    source "$prefix/share/bash-completion/completions/$name"
    expect_equal "$(complete -p "$name")" "complete -o default -F _clrkit_complete $name"

    offered=" $(completes "$name" - | tr -d :) "
    while read -r option; do
        [[ $offered == *" $option"[\ =]* ]] || fail "$name: $option is not among$offered"
    done < <("$program" --help | sed -nE 's|^  +(-\w, )?[-/]([A-Za-z_-]{2,}).*|-\2|p')

    # None may be unknown. clrlink's /DUMP has switches of its own.
    for option in $offered; do
        "$program" "$option" </dev/null >said 2>&1 || "$program" /DUMP "$option" >dump 2>&1 || true
        if grep -q "unknown .*'$option'" said; then
            expect_equal "$name" clrlink
            expect_no_text dump unknown
        fi
    done
done

expect_equal "$(completes icallgen --he)" '--header --help'
if [[ -x $prefix/bin/clrlink ]]; then
    expect_equal "$(completes clrlink /clri)" '/CLRIMAGETYPE:'
    expect_equal "$(completes clrlink -DU)" '-DUMP'
    expect_equal "$(completes clrlink /usr/)" ''
    expect_equal "$(completes clrmt -val)" '-validate_manifest -validate_file_hashes:'
fi
expect_equal "$(completes clrngen un)" 'uninstall'
