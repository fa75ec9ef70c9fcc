#!/usr/bin/env bash
# Usage: tests/bench/growth.sh BUILD-FOLDER [INPUT-FOLDER]
# Prints the table of docs/limits.md: processor time and peak memory for inputs of several shapes,
# each at a large size and at ten times that. Inputs are kept in INPUT-FOLDER, if one is given:
# mcs takes minutes over the largest.
set -euo pipefail

PATH=$(realpath "${1:?give the build folder}")/bin:$PATH
export LIB=/usr/lib/mono/4.5
if (($# > 1)); then
    work=$(realpath "$2")
else
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
fi

# each COUNT TEXT: the text COUNT times, with @ for its number and ^ for the next.
each() {
    awk -v count="$1" -v text="$2" 'BEGIN {
        for (i = 0; i < count; i++) {
            line = text; gsub(/@/, i, line); gsub(/\^/, (i + 1) % count, line); print line
        } }'
}

# library NAME [OPTION...] < SOURCE
library() {
    { echo 'using System.Runtime.CompilerServices;' && cat; } >"$1.cs"
    mcs -warn:0 -target:library "${@:2}" "$1.cs"
}

# object NAME < ASSEMBLY-LANGUAGE
object() {
    clang --target=x86_64-pc-windows-msvc -c -x assembler -o "$1.obj" -
}

# make_inputs COUNT
make_inputs() {
    local icall='[MethodImpl(MethodImplOptions.InternalCall)] public static extern'

    library Empty </dev/null
    each "$1" 'public class C@ { public class Inner { } public int x; '\
'public virtual string F(C^ a) => "@" + a.F(null); }' | library Classes
    each "$1" 'class U@ : C@ { public override string F(C^ a) => new C@.Inner().ToString() + a.x; }' |
        library Users -r:Classes.dll
    {
        echo 'public class Wide {' && each "$1" 'public static int f@; public static void M@() { }'
        echo '} public interface IWide {' && each "$1" 'void M@();' && echo '}'
    } | library Wide
    {
        echo 'class Caller : IWide {' && each "$1" 'void IWide.M@() { Wide.M@(); Wide.f@++; }' && echo '}'
    } | library Caller -r:Wide.dll
    each "$1" "struct S@ { int a; double b; } class N@ { $icall int F(S@ a, string b); }" | library Calls
    icallgen Calls.dll --list | cut -f 2 >excluded.txt
    {
        echo '.assembly extern mscorlib { } .assembly Unsafe { }'
        each "$1" '.class C@ { .method static string F() { ldc.i4.1 ret } }'
    } >Unsafe.il
    ilasm /quiet /dll Unsafe.il >/dev/null
    each "$1" '.section .text,"xr",discard,f@; .globl f@; f@: call f^; ret; .data; .quad f@' | object defined
    each "$1" '.globl caller@; caller@: call missing@; ret' | object undefined
    each "$1" '/EXPORT:f@' >exports.rsp
    for ((i = 0; i < $1; i += 100)); do
        { printf 'LIBRARY part%d.dll\nEXPORTS\n' $i && seq -f missing%.0f $i $((i + 99)); } >part.def
        llvm-dlltool -m i386:x86-64 -d part.def -l part$i.lib
        echo part$i.lib
    done >libraries.rsp
    {
        echo '<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">'
        each "$1" '<file name="part@.dll"/><dependency><dependentAssembly>'\
'<assemblyIdentity type="win32" name="Part@" version="1.0.0.0"/></dependentAssembly></dependency>'
        echo '</assembly>'
    } >large.manifest
    touch complete
}

# row LABEL STATUS COMMAND...: the least time of three runs at each size.
row() {
    local TIMEFORMAT='%3U %3S' count status
    printf '| %s ' "$1"
    for count in "${counts[@]}"; do
        cd "$work/$count"
        for _ in 1 2 3; do
            status=0
            { time /usr/bin/time -q -f %M -o memory "${@:3}" &>output || status=$?; } 2>&1
            ((status == $2)) || { head output >&2 && exit 1; }
        done | awk '{ print ($1 + $2) * 1000 }' | sort -n | sed -n 1p >milliseconds
        printf '| %d ms, %d MiB ' "$(<milliseconds)" $(($(<memory) / 1024))
    done
    echo '|'
}

counts=(3000 30000)
for count in "${counts[@]}"; do
    mkdir -p "$work/$count"
    cd "$work/$count"
    [[ -f complete ]] || make_inputs "$count"
done

echo '| Input, of N parts | N = 3,000 | N = 30,000 |'
echo '|---|---|---|'
row 'clrlink: classes, and their subclasses in a second assembly' 0 clrlink /OUT:out.dll Users.dll Classes.dll
row 'clrlink: members of one class, used from a second assembly' 0 clrlink /OUT:out.dll Caller.dll Wide.dll
row 'clrlink: exported COMDAT functions' 0 clrlink /OUT:out.dll Empty.dll defined.obj @exports.rsp
row 'clrlink: imports, from libraries of 100 each' 0 clrlink /OUT:out.dll Empty.dll undefined.obj @libraries.rsp
row 'clrlink: unresolved symbols' 1 clrlink /OUT:out.dll Empty.dll undefined.obj
row 'clrlink: unverifiable methods' 1 clrlink /OUT:out.dll /CLRIMAGETYPE:SAFE Unsafe.dll
row 'clrverify: subclasses' 0 clrverify -L "$LIB" Users.dll
row 'clrverify: uses of one class and one interface' 0 clrverify -L "$LIB" Caller.dll
row 'icallgen: internal calls, each with its own struct' 0 icallgen Calls.dll -o out.c --header out.h
row 'icallgen: the same, all excluded' 0 icallgen Calls.dll -o out.c --exclude excluded.txt
row 'clrmt: two manifests of files and dependencies' 0 clrmt -manifest large.manifest large.manifest -out:out.manifest
