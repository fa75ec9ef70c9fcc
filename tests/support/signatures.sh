# shellcheck shell=bash
# Checks calls between C# and C against the C compiler, with tests/engine/random_signatures.c.
# Source this after test.sh. The test sets these arrays:
#
#   compile    the C compiler and its options
#   link       the engine's libraries
#   emulate    what runs a program; it may be empty

# build_signatures SEED ABI CORLIB HOST [image]: an odd seed disables runtime marshalling.
# shellcheck disable=SC2154
build_signatures() {
    local seed=$1 abi=$2 corlib=$3 host=$4 generator=$CLRKIT_BUILD/tests/engine/random_signatures
    local -a image=()
    "$generator" "$seed" cs >calls.cs
    "$generator" "$seed" c >calls.c
    echo 'namespace System.Runtime.CompilerServices { class DisableRuntimeMarshallingAttribute : Attribute { } }' >raw.cs
    ((seed % 2 == 0)) || sed -i '1i [assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]' raw.cs
    mcs -unsafe -optimize+ -warn:0 calls.cs raw.cs
    icallgen calls.exe "--abi=$abi" --name=calls -o calls_icalls.c --header=calls_icalls.h
    if [[ ${5:-} == image ]]; then
        clrngen --emit-c --name=calls_image "--corlib=$corlib" calls.exe -o calls_image.c
        image=(calls_image.c)
    fi
    "${compile[@]}" -w -Wno-psabi -fwrapv -fno-strict-aliasing -rdynamic -o "$host" calls.c calls_icalls.c "${image[@]}" \
        "$CLRKIT_SOURCE/tests/engine/inputs/signature_host.c" -I"$CLRKIT_SOURCE"/{engine,lib/base,lib/types}/include \
        "${link[@]}"
}

# check_signatures HOST BACK-END...
# shellcheck disable=SC2154
check_signatures() {
    local host=$1 back_end
    shift
    for back_end in "$@"; do
        expect_status 0 "${emulate[@]}" "$host" "$back_end" calls.exe
        [[ $(cat stdout) == "done" ]] || fail "these differ from C under the $back_end: $(cat stdout)"
    done
}
