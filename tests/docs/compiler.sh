# shellcheck shell=bash
# The listings on the compiler's page are what its example gives.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrrun
need mcs ikdasm
[[ $(uname -m) == x86_64 ]] || skip "the listings are for x86-64"

block 'struct Tally' >sum.cs
runs --dump-after
ikdasm sum.exe | tr -d '\r' | sed 's/^ *//' >sum.il
is_output 'IL_0000:' sum.il

# A pass may run several times. The page shows the first.
for pass in import tidy promote propagate sweep lower; do
    awk -v title="after $pass: Example::Sum" '/^after / { is_wanted = index($0, title) == 1 && !seen++ } is_wanted' \
        dump.txt >"$pass.ir"
    is_output "after $pass:" "$pass.ir"
done
