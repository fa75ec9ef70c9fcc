using System.Collections.Generic;
using System.IO;

namespace System.Reflection
{
    public class Module : ICustomAttributeProvider
    {
        internal readonly IntPtr Handle;
        private static readonly Dictionary<IntPtr, Module> s_modules = new Dictionary<IntPtr, Module>();
        private readonly Assembly _assembly;

        private Module(IntPtr handle)
        {
            Handle = handle;
            _assembly = new RuntimeAssembly(this);
        }

        public Assembly Assembly => FromHandle(NativeModule.AssemblyOf(Handle))._assembly;
        public string FullyQualifiedName => Path.GetFullPath(NativeModule.Path(Handle));
        public string Name => Path.GetFileName(NativeModule.Path(Handle));
        public string ScopeName => Metadata.Text(Handle, Column.ModuleName, 1);
        public int MetadataToken => 1;
        private Type Globals => ResolveType(Metadata.Token(Column.TypeDefFlags, 1));

        public static bool operator ==(Module left, Module right) => (object)left == (object)right;
        public static bool operator !=(Module left, Module right) => (object)left != (object)right;

        public Type[] GetTypes()
        {
            var types = new Type[Math.Max(Metadata.RowCount(Handle, Column.TypeDefFlags) - 1, 0)];
            for (int i = 0; i < types.Length; i++)
            {
                types[i] = ResolveType(Metadata.Token(Column.TypeDefFlags, i + 2));
            }
            return types;
        }

        public Type GetType(string className) => Assembly.GetType(className);
        public MethodInfo GetMethod(string name) => Globals.GetMethod(name);
        public MethodInfo[] GetMethods() => Globals.GetMethods();
        public FieldInfo GetField(string name) => Globals.GetField(name);

        public Type ResolveType(int metadataToken) =>
            RuntimeType.FromHandle(Metadata.ResolveType(Handle, metadataToken, IntPtr.Zero, IntPtr.Zero));

        public MethodBase ResolveMethod(int metadataToken) =>
            MethodBase.FromHandle(Metadata.ResolveMethod(Handle, metadataToken));

        public FieldInfo ResolveField(int metadataToken) =>
            FieldInfo.GetFieldFromHandle(new RuntimeFieldHandle(Metadata.ResolveField(Handle, metadataToken)));

        public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

        public object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            CustomAttributeData.Create(CustomAttributeData.Of(Handle, MetadataToken, attributeType), attributeType);

        public bool IsDefined(Type attributeType, bool inherit) =>
            CustomAttributeData.Of(Handle, MetadataToken, attributeType).Count != 0;

        public override string ToString() => ScopeName;

        internal static Module FromHandle(IntPtr handle)
        {
            lock (s_modules)
            {
                if (!s_modules.TryGetValue(handle, out Module module) && handle != IntPtr.Zero)
                {
                    s_modules[handle] = module = new Module(handle);
                }
                return module;
            }
        }

        public Guid ModuleVersionId => new Guid(Metadata.Bytes(Handle, Column.ModuleMvid, 1));
    }
}
