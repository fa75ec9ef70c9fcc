# shellcheck shell=bash
# Seeded damage to code and metadata, and inputs past the limits, give a verdict and never a crash.
source "$CLRKIT_SOURCE/tests/support/test.sh"
need ilasm
framework=/usr/lib/mono/4.5

RANDOM=1
for name in calls regions definitions generics; do
    ilasm /quiet /dll /output:sound.dll "$here/$name.il" >/dev/null
    size=$(($(grep -abo '#Strings' sound.dll | cut -d : -f 1) + 2000))
    for ((i = 0; i < 40; i++)); do
        cp sound.dll "$i.dll"
        printf -v byte '\\x%02x' $((RANDOM % 2 ? RANDOM % 256 : RANDOM % 32))
        printf %b "$byte" | dd of="$i.dll" bs=1 seek=$((592 + RANDOM % size)) conv=notrunc status=none
    done
    expect_status 1 clrverify -L $framework [0-9]*.dll
done

# refused TEXT < IL
refused() {
    { echo '.assembly extern mscorlib { } .assembly test { }' && cat; } >limit.il
    ilasm /quiet /dll limit.il >/dev/null
    expect_status 1 clrverify -L $framework limit.dll
    expect_text stderr VER1003 "$1"
}

refused 'regions nested more than 256 deep' < <(
    echo '.method static void F() {'
    printf '.try { %.0s' {1..300}
    printf 'leave end } finally { endfinally } %.0s' {1..300}
    echo 'end: ret }'
)
refused 'stack slots' < <(
    echo '.method static void F() { .maxstack 3000'
    printf 'ldnull %.0s' {1..2999}
    seq 3000 | sed 's/.*/br to& to&:/'
    echo 'throw }'
)

# Each parameter is constrained to the next two, so a search of them doubles at every step.
refused 'steps' < <(
    echo -n '.method static string F<'
    for ((i = 0; i < 60; i++)); do
        echo -n "(!!$((i + 1)), !!$((i + 2))) T$i, "
    done
    echo 'T60, T61>(!!0 a) { ldarg.0 box !!0 ret }'
)
