using System.IO;
using System.Text;

namespace System
{
    /// <summary>Until a program asks for Out, text goes straight to the engine, and no writer is made.</summary>
    public static class Console
    {
        private const ConsoleColor Unset = (ConsoleColor)(-1);

        private static TextWriter s_out;
        private static TextWriter s_error;
        private static TextReader s_in;
        private static ConsoleColor? s_foreground;
        private static ConsoleColor? s_background;

        public static TextWriter Out => s_out ?? (s_out = new ConsoleWriter(ConsoleStream.Output));
        public static TextWriter Error => s_error ?? (s_error = new ConsoleWriter(ConsoleStream.Error));

        public static TextReader In => s_in ?? (s_in =
            new StreamReader(new ConsoleStream(ConsoleStream.Input) { StopsAtLineEnd = true }, Encoding.Default, false));

        public static bool IsInputRedirected => !ConsoleStream.IsTerminal(ConsoleStream.Input);
        public static bool IsOutputRedirected => !ConsoleStream.IsTerminal(ConsoleStream.Output);
        public static bool IsErrorRedirected => !ConsoleStream.IsTerminal(ConsoleStream.Error);

        public static Encoding InputEncoding
        {
            get => (In as StreamReader)?.CurrentEncoding ?? Encoding.Default;
            set => s_in = new StreamReader(OpenStandardInput(), Throw.NotNull(value, nameof(value)), false);
        }

        public static Encoding OutputEncoding
        {
            get => Out.Encoding;

            set
            {
                if (Throw.NotNull(value, nameof(value)).CodePage != Out.Encoding.CodePage)
                {
                    SetOut(new StreamWriter(OpenStandardOutput(), value) { AutoFlush = true });
                }
            }
        }

        public static ConsoleColor ForegroundColor
        {
            get => s_foreground ?? Unset;
            set => s_foreground = SelectColour(value, 30);
        }

        public static ConsoleColor BackgroundColor
        {
            get => s_background ?? Unset;
            set => s_background = SelectColour(value, 40);
        }

        public static Stream OpenStandardInput() => new ConsoleStream(ConsoleStream.Input);
        public static Stream OpenStandardInput(int bufferSize) => OpenStandardInput();
        public static Stream OpenStandardOutput() => new ConsoleStream(ConsoleStream.Output);
        public static Stream OpenStandardOutput(int bufferSize) => OpenStandardOutput();
        public static Stream OpenStandardError() => new ConsoleStream(ConsoleStream.Error);
        public static Stream OpenStandardError(int bufferSize) => OpenStandardError();
        public static void SetIn(TextReader newIn) => s_in = Throw.NotNull(newIn, nameof(newIn));
        public static void SetOut(TextWriter newOut) => s_out = TextWriter.Synchronized(newOut);
        public static void SetError(TextWriter newError) => s_error = TextWriter.Synchronized(newError);
        public static int Read() => In.Read();
        public static string ReadLine() => In.ReadLine();
        public static void ResetColor() => ForegroundColor = BackgroundColor = Unset;
        public static void Clear() => Control("H\u001B[2J");
        public static void WriteLine() => WriteLine("");

        public static void Write(string value)
        {
            if (s_out == null)
            {
                ConsoleStream.WriteText(ConsoleStream.Output, value, false);
            }
            else
            {
                s_out.Write(value);
            }
        }

        public static void Write(bool value) => Write(value.ToString());
        public static void Write(char value) => Write(value.ToString());
        public static void Write(int value) => Write(value.ToString());
        public static void Write(uint value) => Write(value.ToString());
        public static void Write(long value) => Write(value.ToString());
        public static void Write(ulong value) => Write(value.ToString());
        public static void Write(float value) => Write(value.ToString());
        public static void Write(double value) => Write(value.ToString());
        public static void Write(decimal value) => Write(value.ToString());
        public static void Write(ReadOnlySpan<char> value) => Write(value.ToString());
        public static void Write(object value) => Write(value?.ToString());
        public static void Write(char[] buffer) => Write(new string(buffer));
        public static void Write(char[] buffer, int index, int count) => Write(new string(buffer, index, count));
        public static void Write(string format, object arg0) => Write(string.Format(format, arg0));
        public static void Write(string format, object arg0, object arg1) => Write(string.Format(format, arg0, arg1));

        public static void Write(string format, object arg0, object arg1, object arg2) =>
            Write(string.Format(format, arg0, arg1, arg2));

        public static void Write(string format, params object[] arg) =>
            Write(string.Format(format, arg ?? new object[2]));

        public static void Write(string format, ReadOnlySpan<object> arg) => Write(string.Format(format, arg));

        public static void Write(string format, object arg0, object arg1, object arg2, object arg3, __arglist) =>
            Write(format, new ArgIterator(__arglist).After(arg0, arg1, arg2, arg3));

        public static void WriteLine(string value)
        {
            if (s_out == null)
            {
                ConsoleStream.WriteText(ConsoleStream.Output, value, true);
            }
            else
            {
                s_out.WriteLine(value);
            }
        }

        public static void WriteLine(bool value) => WriteLine(value.ToString());
        public static void WriteLine(char value) => WriteLine(value.ToString());
        public static void WriteLine(int value) => WriteLine(value.ToString());
        public static void WriteLine(uint value) => WriteLine(value.ToString());
        public static void WriteLine(long value) => WriteLine(value.ToString());
        public static void WriteLine(ulong value) => WriteLine(value.ToString());
        public static void WriteLine(float value) => WriteLine(value.ToString());
        public static void WriteLine(double value) => WriteLine(value.ToString());
        public static void WriteLine(decimal value) => WriteLine(value.ToString());
        public static void WriteLine(ReadOnlySpan<char> value) => WriteLine(value.ToString());
        public static void WriteLine(object value) => WriteLine(value?.ToString());
        public static void WriteLine(char[] buffer) => WriteLine(new string(buffer));

        public static void WriteLine(char[] buffer, int index, int count) =>
            WriteLine(new string(buffer, index, count));

        public static void WriteLine(string format, object arg0) => WriteLine(string.Format(format, arg0));

        public static void WriteLine(string format, object arg0, object arg1) =>
            WriteLine(string.Format(format, arg0, arg1));

        public static void WriteLine(string format, object arg0, object arg1, object arg2) =>
            WriteLine(string.Format(format, arg0, arg1, arg2));

        public static void WriteLine(string format, params object[] arg) =>
            WriteLine(string.Format(format, arg ?? new object[2]));

        public static void WriteLine(string format, ReadOnlySpan<object> arg) => WriteLine(string.Format(format, arg));

        public static void WriteLine(string format, object arg0, object arg1, object arg2, object arg3, __arglist) =>
            WriteLine(format, new ArgIterator(__arglist).After(arg0, arg1, arg2, arg3));

        private static void Control(string sequence) =>
            ConsoleStream.WriteText(ConsoleStream.Output, IsOutputRedirected ? "" : "\u001B[" + sequence, false);

        private static ConsoleColor SelectColour(ConsoleColor value, int firstCode)
        {
            int bits = value >= Unset && value <= ConsoleColor.White ? (int)value
                : throw new ArgumentException("The number is not a ConsoleColor.");

            // ECMA-48 has red and blue the other way round.
            Control(firstCode + (value == Unset ? 9
                : ((bits & 1) << 2 | (bits & 2) | (bits & 4) >> 2) + (bits >= 8 ? 60 : 0)) + "m");
            return value;
        }
    }
}
