# shellcheck shell=bash
# Sourced by every script test. It stops at the first failure, puts the built programs on PATH and
# moves into an empty folder that is the test's own.

set -euo pipefail

: "${CLRKIT_SOURCE:?run this test through ctest}" "${CLRKIT_BUILD:?}" "${CLRKIT_WORK:?}"
here=$(cd "$(dirname "$0")" && pwd) # The test's own folder, for its inputs.
export here
export PATH="$CLRKIT_BUILD/bin:$PATH"
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
# A sanitizer's report must not pass for "the input is at fault", which is status 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1

rm -rf "$CLRKIT_WORK"
mkdir -p "$CLRKIT_WORK"
cd "$CLRKIT_WORK"
set -E
trap 'echo "FAILED: ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR

# fail MESSAGE
fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# skip REASON: .ci/run installs all that the tests need, so there a skip is a failure.
skip() {
    [[ -z ${CLRKIT_NO_SKIPS:-} ]] || fail "the test cannot run: $*"
    echo "skipped: $*"
    exit 77
}

# need PROGRAM...: skips the test unless each program is on PATH.
need() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

# need_engine: a build without the engine leaves out the tests that call this.
need_engine() {
    [[ -x $CLRKIT_BUILD/bin/clrrun ]] || skip "the engine is not built"
}

# expect_status STATUS COMMAND...: runs the command with its output in ./stdout and ./stderr.
expect_status() {
    local -i expected=$1 actual=0
    shift
    "$@" >stdout 2>stderr || actual=$?
    ((actual == expected)) || fail "'$*' exited $actual, not $expected: $(cat stdout stderr)"
}

# expect_text FILE TEXT...: the file holds each text, taken literally.
expect_text() {
    local file=$1 text
    shift
    for text in "$@"; do
        grep -qF -- "$text" "$file" || fail "$file lacks '$text': $(head -c 4000 "$file")"
    done
}

# expect_no_text FILE TEXT...: the file exists and holds none of the texts.
expect_no_text() {
    local file=$1 text
    shift
    [[ -f $file ]] || fail "$file does not exist"
    for text in "$@"; do
        ! grep -qF -- "$text" "$file" || fail "$file holds '$text'"
    done
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}

# need_dotnet: skips without .NET. Sets dotnet_runtime and dotnet_references to the folders of the
# framework and of its reference assemblies.
need_dotnet() {
    need dotnet
    dotnet_root=$(dirname "$(dotnet --list-sdks | sed -n '$s/.*\[\(.*\)\]/\1/p')")
    dotnet_runtime=$(printf '%s\n' "$dotnet_root"/shared/Microsoft.NETCore.App/* | sort -V | tail -n 1)
    dotnet_references=$(printf '%s\n' "$dotnet_root"/packs/Microsoft.NETCore.App.Ref/*/ref/* | sort -V | tail -n 1)
    export dotnet_root dotnet_runtime dotnet_references
}

# roslyn ARGUMENT...: Roslyn's compiler against .NET's reference assemblies. Call need_dotnet first.
roslyn() {
    local -a compilers=("$dotnet_root"/sdk/*/Roslyn/bincore/csc.dll) references=("$dotnet_references"/*.dll)
    dotnet "${compilers[-1]}" -nologo -noconfig "${references[@]/#/-r:}" "$@"
}

# write_runtimeconfig PROGRAM: lets `dotnet PROGRAM` run it. Call need_dotnet first.
write_runtimeconfig() {
    printf '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"%s"}}}\n' \
        "${dotnet_runtime##*/}" >"${1%.*}.runtimeconfig.json"
}
