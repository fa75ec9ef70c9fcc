# shellcheck shell=bash
# The examples of clrrun's page and --help work.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
need_programs clrrun

compile game.exe <<<'class Game { static void Main(string[] words) => Console.WriteLine(string.Join("|", words)); }'

# Few machines let a test use perf, so this runs its command, and reads the map as perf would.
perf() {
    "${@:2}" &
    wait $! && mv "/tmp/perf-$!.map" perf.map
}
export -f perf

runs_help clrrun
expect_text perf.map Main
runs --untrusted
expect_text stdout '--level|3'
