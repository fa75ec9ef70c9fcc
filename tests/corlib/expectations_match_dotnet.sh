#!/usr/bin/env bash
# What the test programs expect is what .NET prints.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"
# shellcheck source=tests/support/programs.sh
source "$CLRKIT_SOURCE/tests/support/programs.sh"
need_dotnet

write_runtimeconfig program.exe
for source in "$here"/programs/*.cs; do
    build_program "$source" program.exe
    check_program "$source" program.exe dotnet
done
