#!/usr/bin/env bash
# Seeded random signatures pass values as the C compiler does. CLRKIT_SEEDS sets how many programs.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/signatures.sh
source "$CLRKIT_SOURCE/tests/support/signatures.sh"

declare -a compile=(cc) link=(-L"$CLRKIT_BUILD/lib" "-Wl,-rpath,$CLRKIT_BUILD/lib" -lclrkit-engine -lm) emulate=()
corlib=$CLRKIT_BUILD/share/clrkit/corlib.dll
abi=$(uname -m | tr _ -)

for seed in $(seq "${CLRKIT_SEEDS:-4}"); do
    build_signatures "$seed" "$abi" "$corlib" host
    check_signatures ./host jit interpreter
done
build_signatures 0 "$abi" "$corlib" host image
check_signatures ./host image
