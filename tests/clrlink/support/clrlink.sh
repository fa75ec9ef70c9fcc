# shellcheck shell=bash
# Sourced by clrlink's tests: ways to make each kind of input, and to look at outputs.
source "$CLRKIT_SOURCE/tests/support/test.sh"
need mcs ilasm mono
unset LINK _LINK_ SOURCE_DATE_EPOCH
export LIB=/usr/lib/mono/4.5 # SAFE output is verified against the libraries that it was compiled with.
support=$CLRKIT_SOURCE/tests/clrlink/support

# cs OUTPUT [OPTION...] < SOURCE: the output's extension says what to build.
cs() {
    local -A targets=([exe]=exe [dll]=library [netmodule]=module)
    {
        echo 'using System; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;'
        cat
    } >"$1.cs"
    mcs -warn:0 "-target:${targets[${1##*.}]}" "-out:$1" "${@:2}" "$1.cs"
}

# il OUTPUT < SOURCE. CDECL and STDCALL stand for the modifiers that C++/CLI puts on a result.
il() {
    local convention='modopt([mscorlib]System.Runtime.CompilerServices.CallConv'
    {
        echo '.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }'
        echo ".module '${1##*/}'"
        sed "s/CDECL/${convention}Cdecl)/g; s/STDCALL/${convention}Stdcall)/g
             s/PRINT(\([a-z0-9]*\))/call void [mscorlib]System.Console::WriteLine(\1)/g"
    } >"$1.il"
    ilasm /quiet /dll "/output:$1" "$1.il" >"$1.log" 2>&1 || fail "ilasm: $(cat "$1.log")"
}

# cpp OUTPUT < SOURCE: an object in MSVC's shape, from IL with the notes of make_object.cs.
cpp() {
    [[ -f make_object.exe ]] || mcs -warnaserror -out:make_object.exe "$support/make_object.cs"
    il "$1.module"
    mono make_object.exe "$1.module" "$1.module.il" "$1"
}

# native OUTPUT x86|x64 [OPTION...] < SOURCE: C, unless an option says otherwise.
native() {
    local -A processors=([x86]=i686 [x64]=x86_64)
    need clang
    clang "--target=${processors[$2]}-pc-windows-msvc" -O1 -c -x c "${@:3}" -o "$1" -
}

# import_library OUTPUT x86|x64 DLL EXPORT...
import_library() {
    local -A machines=([x86]=i386 [x64]=i386:x86-64)
    need llvm-dlltool
    printf '%s\n' "LIBRARY $3" EXPORTS "${@:4}" >"$1.def"
    llvm-dlltool -k -m "${machines[$2]}" -d "$1.def" -l "$1"
}

# links ARGUMENT...: the link succeeds, with no warning.
links() {
    expect_status 0 clrlink "$@"
    ! grep -qvE ': note: |^  fix: ' stderr || fail "clrlink $* said: $(cat stderr)"
}

# warns NUMBER ARGUMENT...
warns() {
    expect_status 0 clrlink "${@:2}"
    expect_text stderr "warning LNK$1: "
}

# refuses NUMBER ARGUMENT...
refuses() {
    expect_status 1 clrlink "${@:2}"
    expect_text stderr "error LNK$1: "
}

# dump ARGUMENT...: leaves the text in ./dump.
dump() {
    clrlink /DUMP "$@" >dump
}

# expect_type FILE SAFE|PURE|IJW
expect_type() {
    dump /CLRHEADER "$1"
    grep -qE "image type +$2" dump || fail "$1 is not $2: $(cat dump)"
}

# prints PROGRAM LINE...: under Mono.
prints() {
    expect_status 0 mono "$1"
    expect_equal "$(cat stdout)" "$(printf '%s\n' "${@:2}")"
}

# describe FILE, or describe FILE FILE...: what Mono.Cecil sees, as describe.cs explains.
describe() {
    local -a libraries=(/usr/lib/mono/gac/Mono.Cecil/0.11*/Mono.Cecil.dll)
    [[ -f ${libraries[0]} ]] || skip "Mono.Cecil 0.11 is not installed"
    [[ -f describe.exe ]] || mcs -warnaserror -out:describe.exe "-r:${libraries[0]}" "$support/describe.cs"
    mono describe.exe "$@"
}
