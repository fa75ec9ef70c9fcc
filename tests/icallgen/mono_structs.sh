# shellcheck shell=bash
# Of seeded random structs, icallgen refuses by value exactly those that go wrong on Mono.
# CLRKIT_SEED and CLRKIT_COUNT choose other structs.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need_libmono
[[ $(uname -m) == x86_64 ]] || skip "the exact rule is that of x86-64"

count=${CLRKIT_COUNT:-250}
"$CLRKIT_BUILD/tests/icallgen/icallgen_random_structs" "${CLRKIT_SEED:-1}" "$count"
mcs -target:library -unsafe -warn:0 Structs.cs

# The engine's header has the same structs, and nothing is refused there.
icallgen Structs.dll -r "$framework/mscorlib.dll" --header structs.h -o /dev/null
# A result must not arrive through a register that happens to hold a copy of it.
gcc -w -fzero-call-used-regs=all "${mono_cflags[@]}" -I. -x c "$here/support/try_structs.c.in" -o try_structs "${mono_libs[@]}"
./try_structs | sort >wrong

expect_status 1 icallgen Structs.dll --target mono -L "$framework" -o /dev/null
sed -nE "s/.*ICG2002: .*' (takes|returns) (S[0-9]+) by value.*/\1 \2/p" stderr | sort -u >refused
diff wrong refused || fail "the lines with < go wrong on Mono, and those with > are only refused"
(($(wc -l <wrong) > count / 4 && $(wc -l <wrong) < count * 3 / 2)) || fail "the structs are too alike"
