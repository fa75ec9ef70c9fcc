namespace System.Text
{
    // The engine calls these to pass a StringBuilder to native code.
    internal static class BuilderMarshaller
    {
        internal static int Capacity(StringBuilder builder) => builder.Capacity;

        internal static string Read(StringBuilder builder) => builder.ToString();

        internal static void Write(StringBuilder builder, string text) => builder.Clear().Append(text);
    }
}
