# shellcheck shell=bash
# The engine's own build follows corlib: a new internal call breaks it until it is rightly written.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
[[ -x $CLRKIT_BUILD/bin/clrrun ]] || skip "the engine is not built"

mkdir source
cp -r "$CLRKIT_SOURCE"/{CMakeLists.txt,clrlink,cmake,corlib,engine,icallgen,lib,manifest} source
configure source build -G Ninja -DCMAKE_BUILD_TYPE=None -DCLRKIT_BUILD_ENGINE=ON -DCLRKIT_BUILD_LINKER=OFF
builds build --target clrrun

cat >source/corlib/System/Dice.cs <<'END'
using System.Runtime.CompilerServices;
namespace System
{
    public static class Dice
    {
        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern int Roll(int sides);
    }
}
END
breaks build internalCall_System_Dice_Roll_taking_Int32

# implement TYPE
implement() {
    cat >source/engine/icalls/dice.c <<END
#include "corlib_icalls.h"
int32_t internalCall_System_Dice_Roll_taking_Int32(clr_thread *thread, $1 sides)
{
    (void)thread;
    return (int32_t)sides - 2;
}
END
}
implement double
breaks build 'conflicting types for' internalCall_System_Dice_Roll_taking_Int32

implement int32_t
builds build --target clrrun
echo 'class Game { static int Main() { return System.Dice.Roll(6); } }' >Game.cs
mcs -nostdlib -noconfig -r:build/share/clrkit/corlib.dll Game.cs
expect_status 4 build/bin/clrrun Game.exe
