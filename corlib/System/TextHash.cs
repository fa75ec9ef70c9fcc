using System.Runtime.CompilerServices;
using System.Threading;

namespace System
{
    /// <summary>Hashes text by folded multiplication, as wyhash does: each step joins the two halves of a 128-bit
    /// product. Each domain starts from a random seed, so no list of keys collides in every run.</summary>
    internal static unsafe class TextHash
    {
        private const ulong Multiplier = 0x9E3779B97F4A7C15;

        // Zero until the first use, so that start-up needs no class constructor.
        private static long s_seed;

        public static int Of(char* next, int length)
        {
            ulong hash = (ulong)(s_seed != 0 ? s_seed : ChooseSeed());
            int remaining = length;
            for (; remaining >= 4; remaining -= 4, next += 4)
            {
                hash = Fold(hash ^ *(ulong*)next);
            }

            // The length comes above the last three characters or fewer, where they cannot cancel it.
            ulong tail = 0;
            for (; remaining > 0; remaining--)
            {
                tail = (tail << 16) | *next++;
            }
            hash = Fold(hash ^ tail ^ ((ulong)length << 48));
            return (int)(hash ^ (hash >> 32));
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong Fold(ulong value) => (value * Multiplier) ^ Math.MultiplyHigh(value, Multiplier);

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static long ChooseSeed()
        {
            fixed (byte* random = Environment.RandomBytes(sizeof(long)))
            {
                Interlocked.CompareExchange(ref s_seed, *(long*)random | 1, 0);
            }
            return s_seed;
        }
    }
}
