# shellcheck shell=bash
# The page's commands build and run examples/mixed.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrlink clrrun
need clang ilasm mcs

cp "$CLRKIT_SOURCE"/examples/mixed/* .
runs Mixed.exe
expect_text stdout 'The shared total is 1213'
