using System.Collections.Generic;
using System.IO;

namespace System.Reflection
{
    public class Assembly : ICustomAttributeProvider
    {
        private const int Token = 0x20000001;

        internal Assembly(Module manifest) => ManifestModule = manifest;

        public Module ManifestModule { get; }
        public string FullName => GetName().FullName;
        public string Location => File.Exists(NativeModule.Path(Handle)) ? ManifestModule.FullyQualifiedName : "";
        public bool IsDynamic => false;
        public string ImageRuntimeVersion => "v4.0.30319";

        public MethodInfo EntryPoint => NativeModule.EntryToken(Handle) == 0 ? null
            : (MethodInfo)ManifestModule.ResolveMethod(NativeModule.EntryToken(Handle));

        public IEnumerable<Type> ExportedTypes => GetExportedTypes();
        public IEnumerable<TypeInfo> DefinedTypes => Array.ConvertAll(GetTypes(), type => (TypeInfo)type);
        public IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();
        private IntPtr Handle => ManifestModule.Handle;

        public static bool operator ==(Assembly left, Assembly right) => (object)left == (object)right;
        public static bool operator !=(Assembly left, Assembly right) => (object)left != (object)right;
        public static Assembly GetAssembly(Type type) => Throw.NotNull(type, nameof(type)).Assembly;
        public static Assembly GetEntryAssembly() => Module.FromHandle(NativeModule.Entry())?.Assembly;
        public static Assembly GetExecutingAssembly() => throw UnknownCaller();
        public static Assembly GetCallingAssembly() => throw UnknownCaller();
        public static Assembly Load(string assemblyString) => Load(new AssemblyName(assemblyString));

        public static Assembly Load(AssemblyName assemblyRef) =>
            Module.FromHandle(NativeModule.Find(NativeModule.Entry(),
            Throw.NotNull(assemblyRef, nameof(assemblyRef)).Name ?? "")).Assembly;

        public static Assembly Load(byte[] rawAssembly) =>
            Module.FromHandle(NativeModule.LoadBytes(Throw.NotNull(rawAssembly, nameof(rawAssembly)))).Assembly;

        public static Assembly LoadFile(string path) => LoadFrom(path);

        public static Assembly LoadFrom(string assemblyFile) =>
            File.Exists(Throw.NotNull(assemblyFile, nameof(assemblyFile)))
            ? Module.FromHandle(NativeModule.LoadFile(Path.GetFullPath(assemblyFile))).Assembly
            : throw new FileNotFoundException("There is no assembly at '" + assemblyFile + "'.", assemblyFile);

        public AssemblyName GetName()
        {
            AssemblyName name = NameAt(Column.AssemblyName, Column.AssemblyMajor, 1);
            name.SetPublicKey(Metadata.Bytes(Handle, Column.AssemblyPublicKey, 1).ToArray());
            return name;
        }

        public AssemblyName[] GetReferencedAssemblies()
        {
            var names = new AssemblyName[Metadata.RowCount(Handle, Column.AssemblyRefName)];
            for (int i = 0; i < names.Length; i++)
            {
                names[i] = NameAt(Column.AssemblyRefName, Column.AssemblyRefMajor, i + 1);
            }
            return names;
        }

        public Module[] GetModules() => new[] { ManifestModule };
        public Type[] GetTypes() => ManifestModule.GetTypes();
        public Type[] GetExportedTypes() => Array.FindAll(GetTypes(), type => type.IsVisible);
        public Type GetType(string name) => GetType(name, false);
        public Type GetType(string name, bool throwOnError) => GetType(name, throwOnError, false);

        public Type GetType(string name, bool throwOnError, bool ignoreCase)
        {
            Type type = TypeFinder.Find(name, this, throwOnError, ignoreCase);
            return type?.Assembly == this ? type : throwOnError
                ? throw new TypeLoadException("There is no type '" + name + "' in '" + this + "'.")
                : (Type)null;
        }

        public object CreateInstance(string typeName) =>
            GetType(typeName) == null ? null : Activator.CreateInstance(GetType(typeName));

        public string[] GetManifestResourceNames()
        {
            var names = new string[Metadata.RowCount(Handle, Column.ResourceName)];
            for (int i = 0; i < names.Length; i++)
            {
                names[i] = Metadata.Text(Handle, Column.ResourceName, i + 1);
            }
            return names;
        }

        public Stream GetManifestResourceStream(Type type, string name) =>
            GetManifestResourceStream(type?.Namespace == null ? name : type.Namespace + "." + name);

        public Stream GetManifestResourceStream(string name)
        {
            int row = Array.IndexOf(GetManifestResourceNames(), Throw.NotNull(name, nameof(name))) + 1;
            return row == 0 ? null
                : new MemoryStream(NativeModule.Resource(Handle, Metadata.Token(Column.ResourceName, row)), false);
        }

        public IList<CustomAttributeData> GetCustomAttributesData() =>
            CustomAttributeData.Of(Handle, Token, typeof(object));

        public object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);

        public object[] GetCustomAttributes(Type attributeType, bool inherit) =>
            CustomAttributeData.Create(CustomAttributeData.Of(Handle, Token, attributeType), attributeType);

        public bool IsDefined(Type attributeType, bool inherit) =>
            CustomAttributeData.Of(Handle, Token, attributeType).Count != 0;

        public override string ToString() => FullName;

        internal static Assembly GetExecutingAssemblyFor(RuntimeMethodHandle caller) =>
            MethodBase.CallerFor(caller).Module.Assembly;

        /// <summary>A method that no managed code called, such as Main, gets its own assembly.</summary>
        internal static Assembly GetCallingAssemblyFor(RuntimeMethodHandle caller) =>
            MethodBase.FromHandle(NativeMember.CallerOf(MethodBase.CallerFor(caller).Handle))?.Module.Assembly ??
            GetExecutingAssemblyFor(caller);

        internal static Exception UnknownCaller() =>
            new NotSupportedException("This method depends on its caller, so it must be called directly.");

        private AssemblyName NameAt(Column name, Column major, int row) =>
            new AssemblyName { Name = Metadata.Text(Handle, name, row), CultureName = Metadata.Text(Handle, name + 1,
            row), Version = new Version(Metadata.Cell(Handle, major, row), Metadata.Cell(Handle, major + 1, row),
            Metadata.Cell(Handle, major + 2, row), Metadata.Cell(Handle, major + 3, row)) };
    }
}
