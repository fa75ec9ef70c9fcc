using System.Text;

namespace System.IO
{
    /// <summary>Holds nothing back, so there is nothing to flush.</summary>
    internal sealed unsafe class ConsoleWriter : TextWriter
    {
        private readonly int _stream;

        public ConsoleWriter(int stream) => _stream = stream;

        public override Encoding Encoding => Encoding.Default;

        public override void Write(char value) => Write(value.ToString());

        public override void Write(char[] buffer, int index, int count) =>
            Write(Stream.Part(buffer, index, count).ToString());

        public override void Write(string value) => ConsoleStream.WriteText(_stream, value, false);

        public override void WriteLine(string value)
        {
            bool isUsual = CoreNewLine.Length == 1 && CoreNewLine[0] == '\n';
            ConsoleStream.WriteText(_stream, isUsual ? value : value + NewLine, isUsual);
        }
    }
}
