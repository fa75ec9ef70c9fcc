namespace System.Buffers
{
    public static class BuffersExtensions
    {
        public static void Write<T>(this IBufferWriter<T> writer, ReadOnlySpan<T> value)
        {
            while (!value.IsEmpty)
            {
                Span<T> room = writer.GetSpan();
                int count = room.IsEmpty ? throw new ArgumentOutOfRangeException(nameof(writer))
                    : Math.Min(room.Length, value.Length);
                value.Slice(0, count).CopyTo(room);
                writer.Advance(count);
                value = value.Slice(count);
            }
        }
    }
}
