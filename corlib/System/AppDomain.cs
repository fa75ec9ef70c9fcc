using System.Collections.Generic;
using System.Reflection;

namespace System
{
    public sealed partial class AppDomain : MarshalByRefObject
    {
        private static readonly AppDomain s_current = new AppDomain();

        private AppDomain() { }

        public event EventHandler ProcessExit
        {
            add
            {
                Lifetime.RequestShutdown();
                lock (this)
                {
                    Lifetime.ProcessExit += value;
                }
            }

            remove
            {
                lock (this)
                {
                    Lifetime.ProcessExit -= value;
                }
            }
        }

        public event UnhandledExceptionEventHandler UnhandledException
        {
            add
            {
                lock (this)
                {
                    Lifetime.UnhandledException += value;
                }
            }

            remove
            {
                lock (this)
                {
                    Lifetime.UnhandledException -= value;
                }
            }
        }

        public static AppDomain CurrentDomain => s_current;
        public string BaseDirectory => AppContext.BaseDirectory;

        public Assembly[] GetAssemblies()
        {
            var found = new List<Assembly>();
            Module module;
            for (int i = 0; (module = Module.FromHandle(NativeModule.At(i))) != null; i++)
            {
                if (module.Assembly.ManifestModule == module)
                {
                    found.Add(module.Assembly);
                }
            }
            return found.ToArray();
        }
    }
}
