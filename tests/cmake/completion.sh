# shellcheck shell=bash
# Installed completion offers the options of each program's --help, and the program takes each.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
install_and_move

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
expect_equal "$(completes clrngen un)" 'uninstall'
