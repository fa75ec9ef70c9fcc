# shellcheck shell=bash
# clrlink reports a file that does not fit in the memory that it may use.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs app.netmodule <<<'class App { static void Main() { } }'
truncate -s 200M large.bin
(ulimit -v 400000 && refuses 1102 app.netmodule /ASSEMBLYRESOURCE:large.bin)
rm large.bin
