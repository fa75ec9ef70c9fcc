# shellcheck shell=bash
# Sourced by the manifest tests.

source "$CLRKIT_SOURCE/tests/support/test.sh"
source "$CLRKIT_SOURCE/tests/manifest/support/writers.sh"
