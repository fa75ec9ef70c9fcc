#!/usr/bin/env bash
# Seeded random programs print the same on every back end. CLRKIT_SEEDS sets how many.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

for seed in $(seq "${CLRKIT_SEEDS:-8}"); do
    "$CLRKIT_BUILD/tests/engine/random_il" "$seed" 30 >random.il
    ilasm /quiet random.il
    clrrun --interpret random.exe >interpreted
    clrrun --optimize-all random.exe >compiled
    clrrun random.exe | cmp - compiled
    expect_equal "$(sort -u compiled | wc -l)" 30
    cmp interpreted compiled || fail "the back ends differ for seed $seed"
done

# The C compiler is slow, so it gets only the last program, with its usual optimisation.
clrngen install random.exe -o random.exe.ni.so
clrrun --trace=ngen random.exe 2>trace | cmp - compiled
expect_text trace using
