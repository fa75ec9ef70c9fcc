using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    public static unsafe class Environment
    {
        /// <summary>The status of a process that SIGABRT has ended, as a shell shows it.</summary>
        internal const int Aborted = 134;

        public static string NewLine => "\n";
        public static bool Is64BitProcess => IntPtr.Size == 8;
        public static bool Is64BitOperatingSystem => Is64BitProcess;
        public static int TickCount => (int)TickCount64;
        public static long TickCount64 => Stopwatch.GetTimestamp() / 1000000;
        public static Version Version => new Version(10, 0, 0);
        public static bool HasShutdownStarted => false;
        public static string CommandLine => string.Join(" ", GetCommandLineArgs());

        public static OperatingSystem OSVersion =>
            new OperatingSystem(PlatformID.Unix, new Version(SystemName(SystemFact.Release).Split('-', '+')[0]));

        public static string MachineName => SystemName(SystemFact.Host).Split('.')[0];
        public static string UserName => GetEnvironmentVariable("USER") ?? "";
        public static bool UserInteractive => true;

        public static string CurrentDirectory
        {
            get => Directory.GetCurrentDirectory();
            set => Directory.SetCurrentDirectory(value);
        }

        public static int ExitCode
        {
            get => *ExitCodeAddress();
            set => *ExitCodeAddress() = value;
        }

        public static extern int CurrentManagedThreadId
        {
            [MethodImpl(MethodImplOptions.InternalCall)]
            get;
        }

        public static extern int ProcessorCount
        {
            [MethodImpl(MethodImplOptions.InternalCall)]
            get;
        }

        public static extern int ProcessId
        {
            [MethodImpl(MethodImplOptions.InternalCall)]
            get;
        }

        public static extern int SystemPageSize
        {
            [MethodImpl(MethodImplOptions.InternalCall)]
            get;
        }

        /// <summary>The process's own variables are never changed: other threads may be reading them.</summary>
        private static Dictionary<string, string> Variables => Snapshot.Variables;

        public static string GetEnvironmentVariable(string variable)
        {
            lock (Variables)
            {
                return Variables.TryGetValue(Throw.NotNull(variable, nameof(variable)), out string value) ? value
                    : null;
            }
        }

        public static IDictionary GetEnvironmentVariables()
        {
            lock (Variables)
            {
                return new Hashtable(Variables);
            }
        }

        public static string GetEnvironmentVariable(string variable, EnvironmentVariableTarget target) =>
            target == EnvironmentVariableTarget.Process ? GetEnvironmentVariable(variable) : null;

        public static string GetFolderPath(SpecialFolder folder)
        {
            string home = GetEnvironmentVariable("HOME") ?? "";
            string path = folder == SpecialFolder.UserProfile ? home : folder == SpecialFolder.CommonApplicationData
                ? "/usr/share" : folder == SpecialFolder.ApplicationData
                ? GetEnvironmentVariable("XDG_CONFIG_HOME") ?? home + "/.config"
                : folder == SpecialFolder.LocalApplicationData ? GetEnvironmentVariable("XDG_DATA_HOME") ??
                home + "/.local/share" : folder == SpecialFolder.MyDocuments ? home + "/Documents"
                : folder == SpecialFolder.Desktop || folder == SpecialFolder.DesktopDirectory ? home + "/Desktop" : "";
            return Directory.Exists(path) ? path : "";
        }

        public static void SetEnvironmentVariable(string variable, string value)
        {
            if (Throw.NotNull(variable, nameof(variable)) == "" || variable.Contains('='))
            {
                Throw.Argument("An environment variable's name cannot be empty or contain an equal character.",
                    nameof(variable));
            }
            lock (Variables)
            {
                if (value == null)
                {
                    Variables.Remove(variable);
                }
                else
                {
                    Variables[variable] = value;
                }
            }
        }

        public static string[] GetCommandLineArgs()
        {
            var words = new List<string> { Assembly.GetEntryAssembly()?.Location ?? "" };
            for (string word; (word = ArgumentAt(words.Count - 1)) != null;)
            {
                words.Add(word);
            }
            return words.ToArray();
        }

        public static void Exit(int exitCode)
        {
            ExitCode = exitCode;
            try
            {
                Lifetime.RaiseExit();
            }
            catch (Exception failure)
            {
                // The caller must not go on, so the exception counts as unhandled.
                try
                {
                    Lifetime.OnUnhandled(failure);
                }
                finally
                {
                    GiveUp("Unhandled exception in a ProcessExit handler.", null, failure);
                }
            }
            Terminate(ExitCode, null);
        }

        public static void FailFast(string message) => FailFast(message, null);

        public static void FailFast(string message, Exception exception) =>
            GiveUp("The program gave up.", message, exception);

        public static string ExpandEnvironmentVariables(string name)
        {
            var text = new StringBuilder();
            int done = 0;
            for (int end; done < Throw.NotNull(name, nameof(name)).Length && (end = name.IndexOf('%', done + 1)) >= 0;)
            {
                string value = name[done] == '%' ? GetEnvironmentVariable(name.Substring(done + 1, end - done - 1))
                    : null;
                text.Append(value ?? name.Substring(done, end - done));
                done = value == null ? end : end + 1;
            }
            return text.Append(name.Substring(done)).ToString();
        }

        /// <summary>Ends the program with a failure, even if there is no memory to describe it or the detail's ToString
        /// throws.</summary>
        internal static void GiveUp(string cause, string message, object detail)
        {
            try
            {
                cause = (cause + " " + message + "\n" + detail).TrimEnd();
            }
            catch (Exception)
            {
                // The cause alone will do.
            }
            Terminate(Aborted, cause);
        }

        /// <summary>Returns bytes from the system's secure generator.</summary>
        internal static byte[] RandomBytes(int count)
        {
            var bytes = new byte[count];
            FillRandom(bytes);
            return bytes;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern string SystemName(SystemFact fact);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void FillRandom(byte[] bytes);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int* ExitCodeAddress();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern string ArgumentAt(int index);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern string VariableAt(int index);

        /// <summary>Ends the process, or under a host only its call. A plain exit has no failure.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern void Terminate(int status, string failure);

        public enum SpecialFolder
        {
            Desktop = 0,
            MyDocuments = 5,
            DesktopDirectory = 16,
            ApplicationData = 26,
            LocalApplicationData = 28,
            CommonApplicationData = 35,
            UserProfile = 40,
        }

        private static class Snapshot
        {
            public static readonly Dictionary<string, string> Variables = Read();

            private static Dictionary<string, string> Read()
            {
                var variables = new Dictionary<string, string>();
                string entry;
                for (int i = 0; (entry = VariableAt(i)) != null; i++)
                {
                    string[] pair = entry.Split('=', 2);
                    variables.TryAdd(pair[0], pair.Length == 2 ? pair[1] : "");
                }
                return variables;
            }
        }
    }
}
