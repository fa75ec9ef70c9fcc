# shellcheck shell=bash
# Sourced by the tests whose judge is the unmerged program on .NET. Inputs are built in ./in.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need_dotnet
export DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=false DOTNET_EnableWriteXorExecute=0
mkdir in

# modern OUTPUT [OPTION...] < SOURCE: like cs, for what only Roslyn can compile.
modern() {
    local -A targets=([exe]=exe [dll]=library [netmodule]=module)
    {
        echo 'using System; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;'
        cat
    } >"$1.cs"
    roslyn -warn:0 -unsafe "-target:${targets[${1##*.}]}" "-out:$1" "${@:2}" "$1.cs"
}

# resources OUTPUT KEY=VALUE...: a .resources file.
resources() {
    need resgen
    printf '%s\n' "${@:2}" >"$1.txt"
    resgen "$1.txt" "$1" >/dev/null
}

# runs PROGRAM LINE...: on .NET.
runs() {
    write_runtimeconfig "$1"
    expect_status 0 dotnet "$1"
    expect_equal "$(cat stdout)" "$(printf '%s\n' "${@:2}")"
}

# merges PROGRAM ARGUMENT...: links in/PROGRAM to out/merged.exe in an empty folder, which must then
# print what the program printed apart. Leaves that in ./expected, and clrlink's messages in ./said.
merges() {
    write_runtimeconfig "in/$1"
    dotnet "in/$1" >expected
    rm -rf out
    mkdir out
    expect_status 0 clrlink /OUT:out/merged.exe "in/$1" "${@:2}"
    mv stderr said
    expect_status 0 dotnet out/merged.exe
    diff -u expected stdout || fail "$1 prints something else once it is merged"
}

# printed LINE...: what the last merged program printed.
printed() {
    expect_equal "$(cat expected)" "$(printf '%s\n' "$@")"
}

# said_only [NUMBER...]: the last merge gave no warning but these.
said_only() {
    local IFS='|'
    ! grep -E 'warning LNK' said | grep -qvE "LNK(${*:-none}):" || fail "clrlink said: $(cat said)"
}
