#!/usr/bin/env bash
# --dump-after shows the IR after the passes that it names, and after no others.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

cat >app.cs <<'END'
using System.Runtime.CompilerServices;
class P
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Copy(object[] items)
    {
        var pair = (items[0], items[1]);
        items[2] = pair.Item2;
        return 0;
    }
    static int Main() => Copy(new object[3]);
}
END
mcs -optimize+ app.cs

# passes_shown: prints the passes after which ./stderr has Copy.
passes_shown() {
    sed -n 's/^after \(\w*\): P::Copy.*/\1/p' stderr | sort -u | xargs
}

for pass in import tidy promote propagate sweep; do
    expect_status 0 clrrun --interpret "--dump-after=$pass" app.exe
    expect_equal "$(passes_shown)" "$pass"
    awk '/^after / { is_wanted = /P::Copy/ } is_wanted' stderr >"$pass.ir"
done
expect_text import.ir '&s0' '; IL_' 'BOUNDS'
expect_text propagate.ir NOTHING
expect_no_text sweep.ir NOTHING

expect_status 0 clrrun --dump-after=sweep,import --dump-after=tidy app.exe
expect_equal "$(passes_shown)" 'import sweep tidy'

# Only the JIT lowers.
expect_status 0 clrrun --interpret --dump-after=lower app.exe
expect_equal "$(passes_shown)" ''
if [[ $(uname -m) == x86_64 ]]; then
    expect_status 0 clrrun --dump-after=lower app.exe
    expect_equal "$(passes_shown)" lower
fi

expect_status 2 clrrun --dump-after=tidy,inline app.exe
expect_text stderr "--dump-after has no pass 'inline'" 'choose from import, tidy, promote, propagate, sweep and lower'
