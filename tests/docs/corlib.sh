# shellcheck shell=bash
# Mono's compiler runs as the page says.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrrun
need mcs

echo 'class Hello { static int Main() => 42; }' >hello.cs
runs mcs.exe
expect_status 42 clrrun hello.exe
