# shellcheck shell=bash
# Each program's installed manual page has every word of its --help, in order, and no roff fault.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need groff
install_and_move

for program in "$prefix"/bin/*; do
    name=${program##*/}
    expect_status 0 groff -man -ww -Tutf8 -P-cbou "$prefix/share/man/man1/$name.1"
    expect_equal "$(cat stderr)" ""
    expect_text stdout SYNOPSIS DESCRIPTION EXAMPLES 'EXIT STATUS'

    # Headings aside, the lines are the same, so the examples that tests/docs runs are these too.
    "$program" --help | sed -E 's/^(Usage|Exit status): //; s/^ +//; /^([A-Z][a-z, ]*:)?$/d' >help.txt
    sed -E '1,/^SYNOPSIS/d; /^SEE ALSO/,$d; /^( {3})?[A-Z]/d; s/^ +//; /^$/d' stdout | diff help.txt -
done
