# shellcheck shell=bash
# Under Mono, a plain store through a "ref" or "out" is safe, even if a collection follows it within
# the same call.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need_libmono

assembly Game.exe <<'END'
public struct Tag { public int id; public string name; ICALL void Rename(); }
public struct Pair { public byte mark; public Tag tag; public int[] numbers; }
class Holder { public string name, generic; public Tag tag; public Pair pair; }
unsafe class Game {
    ICALL static void Name(out string name, bool collects);
    ICALL static void Fill(ref Pair pair);
    ICALL static void Generic<T>(ref T name) where T : class;
    ICALL static bool Aliased(ref string a, ref string b);
    ICALL static ref int IdOf(ref Tag tag);
    ICALL static bool IsAt(ref string name, ref long beside);
    struct Near { public long number; public string name; }
    static object kept;
    static void Main() {
        var holders = new Holder[1000];
        for (int i = 0; i < holders.Length; i++) holders[i] = new Holder();
        GC.Collect();
        GC.Collect();
        for (int i = 0; i < holders.Length; i++) {
            Name(out holders[i].name, i % 100 == 0);
            Fill(ref holders[i].pair);
            Generic(ref holders[i].generic);
            holders[i].tag.Rename();
        }
        for (int i = 0; i < 1000000; i++) kept = new byte[8];
        int right = 0;
        foreach (var h in holders)
            if (h.name == "name" && h.generic == "name" && h.tag.name == "name" && h.pair.tag.name == "name" &&
                h.pair.mark == 7 && h.pair.numbers.Length == 3) right++;
        IdOf(ref holders[0].tag) = 9;
        var near = new Near();
        Console.WriteLine($"{right} {Aliased(ref holders[1].name, ref holders[1].name)} {holders[0].tag.id} {IsAt(ref near.name, ref near.number)}");
    }
}
END
cat >natives.c <<'END'
#include <mono/metadata/appdomain.h>
#include <mono/metadata/mono-gc.h>
#include "game.h"
static MonoString *name(void) { return mono_string_new(mono_domain_get(), "name"); }
void internalCall_Tag_Rename(Tag *self) { self->name = name(); }
void internalCall_Game_Name_taking_String_ref_and_Boolean(MonoString **out, uint8_t collects)
{
    *out = name();
    for (int i = 0; collects && i < 200000; i++) {
        mono_string_new(mono_domain_get(), "litter");
    }
}
void internalCall_Game_Fill_taking_Pair_ref(Pair *pair)
{
    *pair = (Pair){7, {1, name()}, mono_array_new(mono_domain_get(), mono_get_int32_class(), 3)};
}
void internalCall_Game_Generic_of1_taking_methodarg0_ref(void *out) { *(MonoString **)out = name(); }
uint8_t internalCall_Game_Aliased_taking_String_ref_and_String_ref(MonoString **a, MonoString **b) { *a = NULL; return *b == NULL; }
int32_t *internalCall_Game_IdOf_taking_Tag_ref(Tag *tag) { return &tag->id; }
uint8_t internalCall_Game_IsAt_taking_String_ref_and_Int64_ref(MonoString **a, int64_t *b) { return (void *)a == (void *)(b + 1); }
END
echo 'direct Game::IsAt' >game.bindings
icallgen Game.exe --target mono --bindings game.bindings --header game.h -o game.c
compiles_everywhere game.c
mono_host Game game.c natives.c
expect_equal "$(./host Game.exe)" '1000 True 9 True'

# The test can fail: with the true addresses, those stores are lost.
printf 'direct %s\n' 'Game::*' 'Tag::*' >game.bindings
icallgen Game.exe --target mono --bindings game.bindings --header game.h -o game.c
mono_host Game game.c natives.c
ulimit -c 0
[[ $(MONO_DEBUG=no-gdb-backtrace ./host Game.exe 2>/dev/null || true) != '1000 '* ]] || fail "no barrier was needed"
