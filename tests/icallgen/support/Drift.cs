// drift.sh edits copies of this, and checks them against the table that the build made from it.
using System.Runtime.CompilerServices;

public enum Mode { Walk = 1, Run = 2 }
public struct Vec { public float x; public float y; }

public class Player
{
    // Ordinary methods.
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Jump(float height);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern int Move(ref Vec to, Mode mode);
    [MethodImpl(MethodImplOptions.InternalCall)] public static extern void Absent();
}
