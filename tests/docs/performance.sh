# shellcheck shell=bash
# The chart is that of the page's table, and the page's command rewrites both.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrrun clrngen
need gnuplot mcs

# The command runs in a copy, where the one program takes no time.
mkdir -p tests/bench/programs docs
cp "$CLRKIT_SOURCE"/tests/bench/{engine.sh,performance.*} tests/bench
cp "$CLRKIT_SOURCE"/docs/performance.md docs
echo 'class Idle { static void Main() { } }' >tests/bench/programs/idle.cs
mkdir build
ln -s "$CLRKIT_BUILD" build/release

tests/bench/performance.sh --chart
mv docs/performance.svg drawn.svg

runs performance.sh
rm build/release
expect_text docs/performance.svg '>idle<' '>JIT<' '>mono --interp<'
expect_no_text docs/performance.md '| allocation |'
expect_equal "$(grep -c '^| idle |\|^| geometric' docs/performance.md)" 2
diff <(grep -v '^|' "$CLRKIT_SOURCE/docs/performance.md") <(grep -v '^|' docs/performance.md)

grep -qF "$(grep '<desc>' drawn.svg)" "$CLRKIT_SOURCE/docs/performance.svg" || skip "another gnuplot drew the chart"
cmp drawn.svg "$CLRKIT_SOURCE/docs/performance.svg" || fail "run tests/bench/performance.sh --chart"
