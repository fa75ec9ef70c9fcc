#!/usr/bin/env bash
# Usage: tests/bench/clrlink.sh BUILD-FOLDER
# Times the relinking of System.Xml.dll beside Mono.Cecil, then links 1,000 to 10,000 objects.
set -euo pipefail

clrlink=$(realpath "${1:?give the build folder}")/bin/clrlink
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export LIB=/usr/lib/mono/4.5

# peak LABEL COMMAND...
peak() {
    /usr/bin/time --format "$1: %M KiB" "${@:2}"
}

cat >rewrite.cs <<'EOF'
class Rewrite { static void Main(string[] paths) => Mono.Cecil.ModuleDefinition.ReadModule(paths[0]).Write(paths[1]); }
EOF
cecil=(/usr/lib/mono/gac/Mono.Cecil/0.11*/Mono.Cecil.dll)
mcs "-r:${cecil[0]}" rewrite.cs
ours=("$clrlink" "/IGNORE:4099,4301" "$LIB/System.Xml.dll")
theirs=(mono rewrite.exe "$LIB/System.Xml.dll" cecil.dll)
hyperfine --shell=none --warmup 3 --runs 20 \
    --command-name clrlink "${ours[*]@Q}" --command-name Mono.Cecil "${theirs[*]}"
peak clrlink "${ours[@]}"
peak Mono.Cecil "${theirs[@]}"

# Each object has a class of its own, a copy of a shared struct, and a call to the next object.
{
    cat <<'EOF'
.assembly extern mscorlib { }
.module THIS_PART.netmodule
.class private sequential sealed Point extends [mscorlib]System.ValueType { .field public int32 x }
.method assembly static int32 NEXT_PART(int32) forwardref { ldarg.0 ret }
.method assembly static int32 THIS_PART(int32) { ldarg.0 call int32 NEXT_PART(int32) ret }
.class public 'Class.THIS_PART' extends [mscorlib]System.Object {
EOF
    for i in {1..10}; do
        echo ".method public static void Method$i(valuetype Point) { ldstr \"text $i\"
              call void [mscorlib]System.Console::WriteLine(string) ldc.i4.1 call int32 THIS_PART(int32) pop ret }"
    done
    echo '}'
} >part.il
ilasm /quiet /dll /output:part.netmodule part.il
"$clrlink" /RELOCATABLE part.netmodule
cat >copy.cs <<'EOF'
using System.IO;
class Copy {
    static void Main(string[] words) {
        var bytes = System.Text.Encoding.GetEncoding("latin1");
        string part = bytes.GetString(File.ReadAllBytes("part.obj"));
        for (int i = 0, count = int.Parse(words[0]); i < count; i++)
            File.WriteAllBytes($"{count}/{i}.obj", bytes.GetBytes(
                part.Replace("THIS_PART", $"part{i:D5}").Replace("NEXT_PART", $"part{(i + 1) % count:D5}")));
    }
}
EOF
mcs copy.cs
for count in 1000 3000 10000; do
    mkdir $count
    mono copy.exe $count
    printf '%s\n' "$count"/*.obj >$count.rsp
    peak "$count objects" "$clrlink" /OUT:all.dll /CLRIMAGETYPE:SAFE @$count.rsp
done
hyperfine --shell=none --warmup 2 --runs 10 --parameter-list count 1000,3000,10000 \
    --command-name '{count} objects' "${clrlink@Q} /OUT:all.dll /CLRIMAGETYPE:SAFE @{count}.rsp"
