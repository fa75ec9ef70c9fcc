// Two internal calls. speaker.c implements only one, so the demo's last build fails.
using System.Runtime.CompilerServices;

public static class Speaker
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern int Volume();

    [MethodImpl(MethodImplOptions.InternalCall)]
    public static extern void Beep(int frequency);
}
