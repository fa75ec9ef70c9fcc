# shellcheck shell=bash
# The page's message is clrlink's own.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrlink

assemble twice.netmodule <<<'.method assembly static int32 sum(int32, int32) forwardref { }
    .method public static int32 twice(int32) { ldarg.0 dup call int32 sum(int32, int32) ret }'
assemble wide.netmodule <<<'.method assembly static int64 sum(int64, int64) { ldarg.0 ldarg.1 add ret }'
clrlink /RELOCATABLE twice.netmodule
expect_status 1 clrlink /DLL twice.obj wide.netmodule
is_output LNK2028 stderr
