# shellcheck shell=bash
# clrkit_add_audit breaks the build for as long as the two sides differ, and follows headers.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
[[ -x $CLRKIT_BUILD/bin/clraudit ]] || skip "clraudit is not built"
export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 # libclang leaks.
install_and_move

for generator in Ninja 'Unix Makefiles'; do
    rm -rf source 'my build'
    game_project 'find_package(ClrKit REQUIRED COMPONENTS clraudit)' 'clrkit_add_csharp(Game SOURCES Game.cs)' \
        'add_library(glue STATIC glue.c include/types.h)' 'target_include_directories(glue PUBLIC include)' \
        'target_compile_definitions(glue PUBLIC HEIGHT=height)' \
        'clrkit_add_audit(glue ASSEMBLY Game LIBRARIES physics)' \
        'clrkit_add_audit(headers ASSEMBLY Game SOURCES sound.h USES glue OPTIONS -DLOUD=int ACCEPT known.txt)'
    mkdir source/include
    cat >source/Game.cs <<'END'
using System.Runtime.CompilerServices; using System.Runtime.InteropServices;
class Player {
    [MethodImpl(MethodImplOptions.InternalCall)] static extern void Jump(float height);
    [DllImport("physics")] static extern void step();
    [DllImport("sound")] static extern void play(float height, int volume);
}
END
    cat >source/glue.c <<'END'
#include <types.h>
void mono_add_internal_call(const char *, const void *);
static void jump(HEIGHT a) { }
void step(void) { mono_add_internal_call("Player::Jump", jump); }
END
    printf '#include <types.h>\nvoid play(HEIGHT a, LOUD b);\n' >source/sound.h
    echo 'typedef float height;' >source/include/types.h
    echo 'AUD2001 Player::Jump' >source/known.txt
    configure source 'my build' -G "$generator"
    builds 'my build'
    expect_text stdout '1 internal call and 1 import' '1 accepted'
    builds 'my build'
    expect_no_text stdout Auditing

    echo 'typedef double height;' >source/include/types.h
    target=glue_audit breaks 'my build' 'glue.c:3: error AUD2005: Player::Jump(float)'
    target=headers breaks 'my build' 'sound.h:2: error AUD2005: Player::play'
done
