#!/usr/bin/env bash
# Usage: demo.sh BUILD-FOLDER WORK-FOLDER
# Walks through the whole pipeline, and shows each command as it runs it.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
build=$(realpath "${1:?give the build folder}")
mkdir -p "${2:?give a folder to work in}"
cd "$2"
cp "$here"/{Squares.cs,pointers.il,Speaker.cs,speaker.c} "$build/share/clrkit/corlib.dll" .
cp "$here"/../mixed/{Program.cs,totals.il,collatz.c} .
export PATH=$build/bin:$PATH

say() {
    printf '\n== %s\n' "$1"
}

# run COMMAND-LINE
run() {
    printf '$ %s\n' "$1"
    eval "$1"
}

# run_and_fail COMMAND-LINE: for a command whose failure is the point.
run_and_fail() {
    if run "$1" 2>&1; then
        echo "demo: that should have failed" >&2
        exit 1
    fi
}

say "icallgen reads corlib's metadata and writes the engine's dispatcher"
run "icallgen corlib.dll > icalls.c"
run "grep -m 4 'case .*internalCall_' icalls.c"

say "A verifiable C# module and an IL module become objects"
run "mcs -target:module -out:Squares.netmodule Squares.cs"
run "ilasm /quiet /dll /output:pointers.netmodule pointers.il"
run "clrlink /RELOCATABLE Squares.netmodule"
run "clrlink /RELOCATABLE pointers.netmodule"

say "One of them uses pointers, so the program cannot be SAFE"
run_and_fail "clrlink /CLRIMAGETYPE:SAFE Squares.obj pointers.obj"

say "As a PURE image it links, and gets a manifest"
run "clrlink /CLRIMAGETYPE:PURE Squares.obj pointers.obj"
run "cat Squares.exe.manifest"

say "It runs on the engine, and prints the same under Mono"
run "clrrun Squares.exe | tee clrrun.txt"
run "mono Squares.exe | diff clrrun.txt - && echo same"

say "C, IL and C# link into one mixed file: they call each other, and share a variable"
run "clang --target=x86_64-pc-windows-msvc -O2 -c collatz.c -o collatz.obj"
run "ilasm /quiet /dll /output:totals.netmodule totals.il"
run "mcs -target:module -out:Program.netmodule Program.cs"
run "clrlink /OUT:Mixed.exe Program.netmodule totals.netmodule collatz.obj"
run "clrlink /DUMP /CLRHEADER Mixed.exe"
run "clrrun Mixed.exe"

say "A missing internal call breaks the build"
run "mcs -target:library -out:Speaker.dll Speaker.cs"
run "icallgen Speaker.dll > speaker_icalls.c"
run_and_fail "cc -shared -fPIC -Wl,--no-undefined speaker_icalls.c speaker.c -o speaker.so"
