# shellcheck shell=bash
# For the engine, the framework's structs come from corlib, whichever framework -L names.
source "$CLRKIT_SOURCE/tests/icallgen/support/icallgen.sh"
need_engine
need_dotnet

cat >Api.cs <<'END'
using System.Runtime.CompilerServices;
public static class Api {
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Upload(System.ReadOnlySpan<float> values, System.Guid id, System.Numerics.Vector3 at);
}
END
roslyn -target:library Api.cs
icallgen Api.dll -r "$CLRKIT_BUILD/share/clrkit/corlib.dll" >expected.c
icallgen Api.dll | cmp - expected.c
icallgen Api.dll -L "$dotnet_runtime" | cmp - expected.c
icallgen Api.dll -L "$dotnet_references" | cmp - expected.c
icallgen Api.dll -L "$framework" | cmp - expected.c

# Naming another core library chooses it, for a runtime that has that one.
icallgen Api.dll -r "$dotnet_runtime/System.Private.CoreLib.dll" -L "$dotnet_runtime" >other.c
expect_text other.c _reference
