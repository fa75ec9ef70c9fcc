using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System.Runtime.InteropServices
{
    public static unsafe class NativeLibrary
    {
        /// <summary>Takes a P/Invoke's handle and its library's name. It is null until a program sets a resolver, so
        /// that other programs load no reflection.</summary>
        internal static Func<IntPtr, IntPtr, IntPtr> Resolver;

        private static Dictionary<Assembly, DllImportResolver> s_resolvers;

        public static IntPtr Load(string libraryPath) => Open(Throw.NotNull(libraryPath, nameof(libraryPath)));

        /// <summary>As on .NET for Linux, searchPath can rule out the assembly's folder, but not the
        /// program's.</summary>
        public static IntPtr Load(string libraryName, Assembly assembly, DllImportSearchPath? searchPath)
        {
            Throw.IfNull(libraryName, nameof(libraryName));
            Throw.IfNull(assembly, nameof(assembly));
            bool looksBeside = searchPath == null || (searchPath & DllImportSearchPath.AssemblyDirectory) != 0;
            return Search(libraryName, looksBeside ? assembly.ManifestModule.Handle : NativeModule.Entry());
        }

        public static bool TryLoad(string libraryPath, out IntPtr handle) => Try(() => Load(libraryPath), out handle);

        public static bool TryLoad(string libraryName, Assembly assembly, DllImportSearchPath? searchPath,
            out IntPtr handle) => Try(() => Load(libraryName, assembly, searchPath), out handle);

        public static IntPtr GetExport(IntPtr handle, string name) => TryGetExport(handle, name, out IntPtr address)
            ? address : throw new EntryPointNotFoundException("The library exports nothing named '" + name + "'.");

        public static bool TryGetExport(IntPtr handle, string name, out IntPtr address)
        {
            address = Find(handle != IntPtr.Zero ? handle : throw new ArgumentNullException(nameof(handle)),
                Throw.NotNull(name, nameof(name)));
            return address != IntPtr.Zero;
        }

        public static void Free(IntPtr handle)
        {
            if (handle != IntPtr.Zero)
            {
                Close(handle);
            }
        }

        public static void SetDllImportResolver(Assembly assembly, DllImportResolver resolver)
        {
            lock (typeof(NativeLibrary))
            {
                s_resolvers = s_resolvers ?? new Dictionary<Assembly, DllImportResolver>();
                if (!s_resolvers.TryAdd(Throw.NotNull(assembly, nameof(assembly)),
                    Throw.NotNull(resolver, nameof(resolver))))
                {
                    Throw.InvalidOperation("'" + assembly + "' has its resolver already.");
                }
                Resolver = Resolve;
            }
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern IntPtr GetMainProgramHandle();

        private static IntPtr Resolve(IntPtr handle, IntPtr name)
        {
            MethodBase method = MethodBase.FromHandle(handle);
            Assembly assembly = method.Module.Assembly;
            DllImportResolver resolver;
            lock (typeof(NativeLibrary))
            {
                s_resolvers.TryGetValue(assembly, out resolver);
            }
            return resolver?.Invoke(string.FromUtf8((void*)name), assembly,
                (method.GetCustomAttribute<DefaultDllImportSearchPathsAttribute>() ??
                assembly.GetCustomAttribute<DefaultDllImportSearchPathsAttribute>())?.Paths) ?? IntPtr.Zero;
        }

        private static bool Try(Func<IntPtr> load, out IntPtr handle)
        {
            try
            {
                handle = load();
            }
            catch (DllNotFoundException)
            {
                handle = IntPtr.Zero;
            }
            return handle != IntPtr.Zero;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern IntPtr Open(string path);

        /// <summary>Tries each spelling of the name, beside the module too unless that is zero.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern IntPtr Search(string name, IntPtr module);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern IntPtr Find(IntPtr handle, string name);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Close(IntPtr handle);
    }
}
