# shellcheck shell=bash
# Existing C++ glue is bound as it stands, and each mismatch gives one short message.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need clang
need_libmono

assembly Game.exe <<'END'
namespace Engine {
    public struct Id { public ulong hi, lo; }
    public struct Vec { public float X, Y, Z; }
    public enum Kind { Still, Moving }
    public class Calls {
        ICALL static ulong Next(ulong id);
        ICALL static bool IsType(Type type, bool wanted);
        ICALL static void Push(ref Vec v, Vec by);
        ICALL static IntPtr Twin(IntPtr body);
        ICALL static Id Swap(Id id);
        ICALL static void Sum(ref Vec a, ref Vec b, out Vec sum);
        ICALL static Kind Flip(Kind kind, out string name);
        ICALL static int Log(int a);
        ICALL static int Log(float a);
        ICALL static int Special();
        static void Main() {
            Vec v = new Vec { X = 1 }, sum;
            string name;
            Push(ref v, new Vec { X = 2 });
            Sum(ref v, ref v, out sum);
            Console.WriteLine($"{Next(41)} {IsType(typeof(int), true)} {sum.X} {Twin((IntPtr)8)} {Swap(new Id { hi = 5 }).lo}");
            Console.WriteLine($"{Flip(Kind.Still, out name)} {name} {Log(1)} {Log(1f)} {Special()}");
        }
    }
}
END
cat >glue.cpp <<'END'
#include <mono/metadata/appdomain.h>
#include <stdint.h>
namespace engine {
class uuid { uint64_t m_value; public: uuid(uint64_t value) : m_value(value) {} operator uint64_t() const { return m_value; } };
class id { uint64_t m_high, m_low; public: id(uint64_t high, uint64_t low) : m_high(high), m_low(low) {} id swapped() const { return {m_low, m_high}; } };
struct handle { unsigned long long value; };
struct vec { union { float x, r; }; float y, z; };
struct body { int a; };
enum class kind { still, moving };
static handle Next(uuid value) noexcept { return {value + 1}; }
static bool IsType(MonoReflectionType *type, bool wanted) { return (type != nullptr) == wanted; }
static void Push(vec &v, const vec &by) { v.x += by.x; }
static body *Twin(body *given) { return given + 1; }
static id Swap(id given) { return given.swapped(); }
static void Sum(const vec *a, const vec &b, vec *sum) { sum->x = a->x + b.x; }
static kind Flip(kind given, MonoString *&name) { name = mono_string_new(mono_domain_get(), "flipped"); return given == kind::still ? kind::moving : kind::still; }
static int Log(int) { return 1; }
static int Log(float) { return 2; }
static int other() { return 3; }
}
#include "game.h"
void start() { Game_register_icalls(); }
#define R(name) mono_add_internal_call(#name, name) // Its macros reach the generated code.
#define T(text) L##text
END
cat >game.bindings <<'END'
include "glue.cpp"
type Engine.Vec = engine::vec { x, y, z }
type Engine.Id = engine::id { m_high, m_low }
method Calls::* = engine::*
method Engine.Calls::Special = engine::other
END
icallgen Game.exe --target mono --bindings game.bindings --header game.h -o game.cpp
clang -std=c++14 "${strict[@]}" "${mono_cflags[@]}" -fsyntax-only game.cpp
cxx "${mono_cflags[@]}" -O2 -c game.cpp
mono_host Game game.o
expect_equal "$(./host Game.exe)" $'42 True 6 12 5\nMoving flipped 1 2 3'

mv glue.cpp right.cpp
while IFS='|' read -r edit message; do
    sed "$edit" right.cpp >glue.cpp
    for compiler in g++ clang; do
        expect_status 1 "$compiler" -std=c++17 "${mono_cflags[@]}" -fsyntax-only game.cpp
        expect_text stderr "$message"
        expect_equal "$(grep -c error: stderr)" 1
        (($(wc -c <stderr) < 900)) || fail "the message is long: $(cat stderr)"
    done
done <<'END'
s/Next(uuid/Next(uint32_t/|engine::Next does not match ulong Engine.Calls::Next(ulong): parameter 1 (id) must be uint64_t
s/unsigned long long value/double value/; s/{value + 1}/{(double)value}/|its result must be uint64_t
s/MonoReflectionType/MonoString/|parameter 1 (type) must be MonoObject *
s/bool wanted/int wanted/|parameter 2 (wanted) must be uint8_t
s/vec &v,/vec v,/|parameter 1 (v) must be engine::vec *
s/enum class kind/& : short/|parameter 1 (kind) must be int32_t
s/other()/other(int)/|it must have 0 parameters
s/other()/another()/|other
s/uint64_t m_high, m_low/uint64_t m_low, m_high/|Engine.Id::hi is at offset 0
END

# In C, each pointer may be const or not.
player 'ICALL static void Sum(ref int a, ref int b, out int sum);'
printf '%s\n' 'include "host.h"' 'method Player::* = game_*' >c.bindings
icallgen Game.dll --bindings c.bindings -o game.c
echo 'void game_Sum(const int *, const int *, int *);' >host.h
compiles_everywhere game.c
echo 'void game_Sum(const int *, const int *, float *);' >host.h
expect_status 1 c -fsyntax-only game.c
expect_equal "$(grep -c error: stderr)" 1
