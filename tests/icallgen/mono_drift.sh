# shellcheck shell=bash
# Under Mono, an assembly that was rebuilt after its host is refused by name, unless the change is
# harmless. The host does nothing but register.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need_libmono

cat >maths.txt <<'END'
public struct Vec { public float x, y; }
END
cat >game.txt <<'END'
namespace N {
    public enum Mode { Walk, Run = -3 }
    public unsafe struct Body { public float mass, height; public Mode mode; public fixed byte tag[4]; public Vec at; }
    public class Game { public class Inner { ICALL static int Fast(int a); }
        ICALL static float Mass(ref Body body);
        ICALL static void Jump(float height);
        static void Main() {
            var body = new Body { mass = 70, height = 2 };
            Jump(1);
            Console.WriteLine(Mass(ref body) + Inner.Fast(1));
        }
    }
}
END
# build EDIT
build() {
    sed "$1" maths.txt | assembly Maths.dll
    sed "$1" game.txt | assembly Game.exe -r:Maths.dll
}
build ''
cat >natives.c <<'END'
#include "game.h"
float internalCall_N_Game_Mass_taking_N_Body_ref(N_Body *body) { return body->mass; }
void internalCall_N_Game_Jump_taking_Single(float height) { (void)height; }
int32_t internalCall_N_Game_nested_Inner_Fast_taking_Int32(int32_t a) { return a; }
END
echo 'raw N.Game::Jump' >game.bindings
icallgen Game.exe --target mono --bindings game.bindings --header game.h -o game.c
mono_host Game game.c natives.c
mv host before
sed -i '/^    Game_register_icalls/d; s/mono_domain_assembly_open(domain, argv\[1\])/load(domain, argv[1])/
    s/^int main/static MonoAssembly *load(MonoDomain *d, char *p) { MonoAssembly *a = mono_domain_assembly_open(d, p); Game_register_icalls(); return a; }\n&/' host.c
c "${mono_cflags[@]}" -o after host.c game.c natives.c "${mono_libs[@]}"

build 's/Run = -3/&, Fly/; s/float height)/float up)/; s/static void Main/static void New() { } &/
    s/public enum/unsafe struct Early { fixed int a[2]; } &/'
for host in before after; do
    expect_status 0 "./$host" Game.exe
    expect_equal "$(cat stdout stderr)" 71
done

while IFS='|' read -r edit message; do
    build "$edit"
    for host in before after; do
        expect_status 1 "./$host" Game.exe
        expect_equal "$(cat stdout)" ""
        expect_text stderr "InvalidOperationException: $message"
    done
done <<'END'
s/mass, height/height, mass/|Game: N.Body::height was float as field 2 when this program was built, and is now float as field 1
s/Vec at;/& int more;/|Game: N.Body::more (int as field 6) is new
s/Run = -3/Run = 4/|Game: N.Mode::Run was -3 when this program was built, and is now 4
s/tag\[4\]/tag[8]/|Game: N.Body::tag was 4 bytes of byte as field 4
s/Jump(float/Jump(double/|Game: N.Game::Jump was static void(float) when this program was built, and is now static void(double)
s/static int Fast/static long Fast/|Game: N.Game/Inner::Fast was static int(int)
s/Jump/Leap/|Game: N.Game::Jump was static void(float) when this program was built, and is now gone
s/static void Main/ICALL static void Duck(); &/|Game: N.Game::Duck (static void()) is new
s/float x, y/float y, x/|Maths: Vec::x was float as field 1
END

# A copy under another name reaches the same functions, so it is checked too. An assembly that has
# only some of the calls is no copy.
build ''
assembly Copy.exe -r:Maths.dll <game.txt
expect_equal "$(./before Copy.exe)" 71
sed 's/mass, height/height, mass/' game.txt | assembly Copy.exe -r:Maths.dll
expect_status 1 ./before Copy.exe
expect_text stderr 'InvalidOperationException: Game: N.Body::height was float as field 2'
echo 'namespace N { class Game { ICALL static void Jump(float a); static void Main() { Jump(1); } } }' |
    assembly Other.exe
expect_status 0 ./before Other.exe

# A host that reloads its scripts gets its calls back with a good assembly.
build 's/float x, y/float y, x/'
mkdir bad
cp Game.exe Maths.dll bad
build ''
cat >reload.c <<'END'
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/mono-config.h>
#include <stdio.h>
#include "game.h"
int main(int argc, char **argv)
{
    mono_config_parse(NULL);
    MonoDomain *root = mono_jit_init("host");
    Game_register_icalls();
    for (int i = 1; i < argc; i++) {
        MonoDomain *domain = mono_domain_create_appdomain(argv[i], NULL);
        MonoObject *thrown = NULL;
        mono_domain_set(domain, 1);
        MonoImage *image = mono_assembly_get_image(mono_domain_assembly_open(domain, argv[i]));
        mono_runtime_invoke(mono_get_method(image, mono_image_get_entry_point(image), NULL), NULL, NULL, &thrown);
        printf("%d %d\n", thrown != NULL, Game_icalls_refusal() != NULL);
        fflush(stdout);
        mono_domain_set(root, 1);
        mono_domain_unload(domain);
    }
}
END
c "${mono_cflags[@]}" -o reload reload.c game.c natives.c "${mono_libs[@]}"
expect_status 0 ./reload Game.exe bad/Game.exe Game.exe
expect_equal "$(cat stdout)" $'71\n0 0\n1 1\n71\n0 0'
