# shellcheck shell=bash
# Completion offers the switches of clrlink and clrmt with either sign, in any letter case.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
[[ -x $CLRKIT_BUILD/bin/clrlink ]] || skip "clrlink is not built"
install_and_move

# shellcheck source=cmake/completion.bash
source "$prefix/share/bash-completion/completions/clrlink"
expect_equal "$(completes clrlink /clri)" '/CLRIMAGETYPE:'
expect_equal "$(completes clrlink -DU)" '-DUMP'
expect_equal "$(completes clrlink /usr/)" ''
expect_equal "$(completes clrmt -val)" '-validate_manifest -validate_file_hashes:'
