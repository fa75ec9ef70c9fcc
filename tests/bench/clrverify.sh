#!/usr/bin/env bash
# Usage: tests/bench/clrverify.sh BUILD-FOLDER
# Times clrverify beside peverify on Mono's C# compiler, which both find verifiable.
set -euo pipefail

clrverify=$(realpath "${1:?give the build folder}")/bin/clrverify
input=/usr/lib/mono/4.5/mcs.exe

hyperfine --shell=none --warmup 3 --runs 30 \
    --command-name clrverify "'$clrverify' $input" \
    --command-name peverify "peverify $input"
/usr/bin/time --format 'clrverify: %M KiB' "$clrverify" $input >/dev/null
/usr/bin/time --format 'peverify: %M KiB' peverify $input
