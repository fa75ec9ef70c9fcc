#!/usr/bin/env bash
# Each runtime reads the embedded resources that the other wrote.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
need mono
export LC_ALL=C.UTF-8

mcs -out:write.exe "$here/peers/resources.cs"
for writer in mono clrrun; do
    "$writer" write.exe values.resources
    mcs -out:read.exe -resource:values.resources "$here/peers/resources.cs"
    for reader in mono clrrun; do
        expect_equal "$("$reader" read.exe)" "values.resources|thé|7|-2|1.5|2.50|True|c||System.Byte[]|"
    done
done
