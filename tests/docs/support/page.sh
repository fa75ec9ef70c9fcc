# shellcheck shell=bash
# Sourced by the test of a page of the manual, which is named after the page. The test makes the
# files that the page speaks of, and takes each code block by some text that only that block has.
# It fails at its end if a block was neither taken nor listed in not_run.txt.
source "$CLRKIT_SOURCE/tests/support/test.sh"
source "$CLRKIT_SOURCE/tests/docs/support/blocks.sh"

open_page "docs/$(basename "$0" .sh).md"
trap '(($? != 0)) || close_page' EXIT
export XDG_CACHE_HOME=$PWD/cache

# need_programs PROGRAM...: skips the test unless those of clrkit's programs are built.
need_programs() {
    local program
    for program in "$@"; do
        [[ -x $CLRKIT_BUILD/bin/$program ]] || skip "$program is not built"
    done
}

# runs TEXT: every command of the block succeeds. Their output is in ./stdout and ./stderr.
runs() {
    block "$1" >commands.sh
    expect_status 0 bash -euo pipefail commands.sh
}

# is_output TEXT FILE: the file has the lines of the block, in which "..." stands for any text.
is_output() {
    block "$1" >expected
    expect_lines "$2"
}

# expect_lines FILE: it has the lines of ./expected.
expect_lines() {
    local pattern
    pattern=$(sed 's/[][*?\\()]/\\&/g; s/\.\.\./*/g' expected)
    [[ $(<"$1") == *$pattern* ]] || fail "the page shows:"$'\n'"$(<expected)"$'\nbut this came:\n'"$(<"$1")"
}

# replays TEXT STATUS: the block is a session. Its "$ " commands print the rest, and end with STATUS.
replays() {
    block "$1" >session
    sed -n 's/^\$ //p' session >commands.sh
    grep -v '^\$ ' session >expected
    expect_status "$2" bash -c 'bash -euo pipefail commands.sh 2>&1'
    expect_lines stdout
}

# runs_help PROGRAM: every example of its --help, and so of its manual page, succeeds.
runs_help() {
    "$1" --help | sed -n '/^Examples:/,/^$/ s/^  //p' >commands.sh
    expect_text commands.sh "$1 "
    expect_status 0 bash -euo pipefail commands.sh
}

# compile OUTPUT [OPTION]... < C#: the extension says what to build.
compile() {
    local -A targets=([exe]=exe [dll]=library [netmodule]=module)
    need mcs
    { echo 'using System; using System.Runtime.CompilerServices;' && cat; } >"$1.cs"
    mcs -warn:0 "-target:${targets[${1##*.}]}" "-out:$1" "${@:2}" "$1.cs"
}

# assemble OUTPUT < IL
assemble() {
    need ilasm
    { echo ".assembly extern mscorlib { } .module $1" && cat; } >"$1.il"
    expect_status 0 ilasm /quiet /dll "/output:$1" "$1.il"
}

# cmake_project LINES [OPTION]...: builds a project of this folder into ./build, with clrkit installed.
cmake_project() {
    need ninja
    [[ -d prefix ]] || cmake --install "$CLRKIT_BUILD" --prefix "$PWD/prefix" >install.log
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Page C)' "$1" >CMakeLists.txt
    expect_status 0 cmake -B build -G Ninja "-DCMAKE_PREFIX_PATH=$PWD/prefix" "${@:2}"
    expect_status 0 cmake --build build
}
