# shellcheck shell=bash
# Installed assemblies relink to what an independent reader sees as the same, and still work.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

# CLRKIT_RELINK_ALL=1 takes every assembly that Mono has, which needs several minutes.
originals=(/usr/lib/mono/4.5/{mscorlib.dll,Facades/netstandard.dll})
[[ -z ${CLRKIT_THOROUGH:-} ]] || originals+=(/usr/lib/mono/4.5/{System.dll,System.Core.dll,mcs.exe})
if [[ -n ${CLRKIT_RELINK_ALL:-} ]]; then
    mapfile -t originals < <(find /usr/lib/mono -type f -name '*.dll' -o -type f -name '*.exe')
fi
pairs=()
for original in "${originals[@]}"; do
    mkdir "${#pairs[@]}"
    output=${#pairs[@]}/${original##*/}
    links /IGNORE:4099,4301 "/OUT:$output" "$original"
    pairs+=("$original" "$output")
done
for ((i = 0; i < ${#pairs[@]}; i += 40)); do
    describe "${pairs[@]:i:40}"
done

# The compiler goes through an object on its way, and then compiles clrkit's corlib.
links /IGNORE:4099 /RELOCATABLE /usr/lib/mono/4.5/mcs.exe
links mcs.obj
cmake -P "$CLRKIT_SOURCE/corlib/shared/classes.cmake"
find "$CLRKIT_SOURCE/corlib" shared -name '*.cs' -printf '"%p"\n' | sort >sources
mkdir ours theirs
options=(-noconfig -nostdlib -unsafe -warn:0 -langversion:7.2 -runtimemetadataversion:v4.0.30319 -target:library)
mono mcs.exe "${options[@]}" -out:ours/corlib.dll @sources
mcs "${options[@]}" -out:theirs/corlib.dll @sources
describe ours/corlib.dll theirs/corlib.dll
