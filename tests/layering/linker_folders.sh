# shellcheck shell=bash
# Each of clrlink's folders includes only those before it. All may use the headers at its top.
source "$CLRKIT_SOURCE/tests/support/test.sh"

order=(options input names merge crt mark xml resources behaviour debug companions dump output passes)

# violations FOLDER
violations() (
    local file header folder own
    local -A rank=()
    cd "$1"
    for folder in "${order[@]}"; do
        rank[$folder]=${#rank[@]}
    done
    while IFS='"' read -r file header _; do
        file=${file%%:*} own=${file%%/*} folder=${header%%/*}
        if [[ ! -v rank[$own] ]]; then
            echo "$file: $own has no place in the order"
        elif [[ -v rank[$folder] ]] && ((${rank[$folder]} > ${rank[$own]})); then
            echo "$file: $own may not use $folder"
        fi
    done < <(grep -rH --include='*.[ch]' '^#include "' -- */)
)

expect_equal "$(violations "$CLRKIT_SOURCE/clrlink")" ""

mkdir -p bad/{crt,new}
echo '#include "passes/passes.h"' | tee bad/crt/up.c >bad/new/new.c
violations bad >found
expect_text found 'crt may not use passes' 'new has no place'
