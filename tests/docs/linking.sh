# shellcheck shell=bash
# The page's two ways to write an undefined symbol both link.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrlink

assemble twice.netmodule <<<'.method assembly static int32 twice(int32) { ldarg.0 dup add ret }'
{ echo 'class App {' && block MethodImplOptions && echo 'static int Main() => twice(21); }'; } | compile cs.netmodule
{ block forwardref && echo '.method assembly static int32 main() { ldc.i4 21 call int32 twice(int32) ret }'; } |
    assemble il.netmodule
for name in cs il; do
    clrlink $name.netmodule twice.netmodule
    expect_status 42 mono $name.exe
done

# The example of an /INTERNALIZE file keeps what the page says.
block Newtonsoft >keep.txt
compile Main.dll <<<'public class Main { }'
compile Physics.dll <<<'public class Body { }'
compile Json.dll <<<'namespace Newtonsoft.Json { public class Reader { } namespace Utilities { public class Pool { } } }'
clrlink /OUT:one.dll Main.dll Physics.dll Json.dll /INTERNALIZE:keep.txt /VERBOSE >said
expect_text said 'Type Body stays public' 'Type Newtonsoft.Json.Reader stays public'
expect_no_text said Pool
