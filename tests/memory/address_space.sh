# shellcheck shell=bash
# clrlink reports a file that does not fit in the memory that it may use.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
(ulimit -v 300000 && clrlink --version) &>/dev/null || skip "a sanitizer cannot start under a limit on memory"

cs app.netmodule <<<'class App { static void Main() { } }'
truncate -s 200M large.bin
(ulimit -v 400000 && refuses 1102 app.netmodule /ASSEMBLYRESOURCE:large.bin)
rm large.bin
