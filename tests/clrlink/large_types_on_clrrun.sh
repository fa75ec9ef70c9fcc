# shellcheck shell=bash
# The engine resolves the members of a type that has enough to have their names indexed.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need_engine
source "$support/large_types.sh"

expect_equal "$(clrrun app.exe)" $'5 0 30 -300\n59 1 2'
