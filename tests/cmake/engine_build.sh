# shellcheck shell=bash
# The engine's own build follows corlib: a new internal call breaks it until it is rightly written.
source "$CLRKIT_SOURCE/tests/cmake/support/package.sh"
need_everything

# The test fetch_content, which CTest runs first, has built this.
build=$CLRKIT_WORK/../fetch_content/build
sources=$build/_deps/clrkit-src
clrkit=$build/_deps/clrkit-build

cat >"$sources/corlib/System/Dice.cs" <<'END'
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
target=clrrun breaks "$build" internalCall_System_Dice_Roll_taking_Int32

# implement TYPE
implement() {
    cat >"$sources/engine/icalls/dice.c" <<END
#include "corlib_icalls.h"
int32_t internalCall_System_Dice_Roll_taking_Int32(clr_thread *thread, $1 sides)
{
    (void)thread;
    return (int32_t)sides - 2;
}
END
}
implement double
target=clrrun breaks "$build" 'conflicting types for' internalCall_System_Dice_Roll_taking_Int32

implement int32_t
builds "$build" --target clrrun
echo 'class Game { static int Main() { return System.Dice.Roll(6); } }' >Game.cs
mcs -nostdlib -noconfig "-r:$clrkit/share/clrkit/corlib.dll" Game.cs
expect_status 4 "$clrkit/bin/clrrun" Game.exe
