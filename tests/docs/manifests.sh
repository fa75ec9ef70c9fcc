# shellcheck shell=bash
# The page's messages are clrmt's own.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
source "$CLRKIT_SOURCE/tests/manifest/support/writers.sh"
need_programs clrmt

manifest app.manifest "$(setting 2005 dpiAwre true)"
expect_status 1 clrmt -manifest app.manifest
is_output SXS14106 stderr

manifest a.manifest '' "$(setting 2005 dpiAware true)"
manifest b.manifest '' "$(setting 2005 dpiAware false)"
expect_status 1 clrmt -manifest a.manifest b.manifest -out:-
is_output c1010001 stderr
