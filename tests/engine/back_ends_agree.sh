#!/usr/bin/env bash
# Seeded random programs print the same under the JIT and the interpreter. CLRKIT_SEEDS sets how many.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

for seed in $(seq "${CLRKIT_SEEDS:-8}"); do
    "$CLRKIT_BUILD/tests/engine/random_il" "$seed" 30 >random.il
    ilasm /quiet random.il
    clrrun --interpret random.exe >interpreted
    clrrun random.exe >compiled
    expect_equal "$(sort -u compiled | wc -l)" 30
    cmp interpreted compiled || fail "the back ends differ for seed $seed"
done
