using System.Globalization;
using System.Reflection;

namespace System.Resources
{
    /// <summary>Reads the resources of the invariant culture, which are those in the assembly itself.</summary>
    public class ResourceManager
    {
        private readonly Assembly _assembly;
        private ResourceReader _reader;

        public ResourceManager(Type resourceSource)
            : this(Throw.NotNull(resourceSource, nameof(resourceSource)).FullName, resourceSource.Assembly) { }

        public ResourceManager(string baseName, Assembly assembly)
        {
            BaseName = Throw.NotNull(baseName, nameof(baseName));
            _assembly = Throw.NotNull(assembly, nameof(assembly));
        }

        public virtual string BaseName { get; }

        public virtual string GetString(string name) => GetString(name, null);
        public virtual object GetObject(string name) => GetObject(name, null);
        public virtual void ReleaseAllResources() => _reader = null;

        public virtual string GetString(string name, CultureInfo culture)
        {
            object value = GetObject(name, culture);
            return value == null || value is string ? (string)value
                : throw new InvalidOperationException("The resource is a '" + value.GetType().Name +
                "', not a string.");
        }

        public virtual object GetObject(string name, CultureInfo culture) =>
            (_reader ?? (_reader = Open())).Find(Throw.NotNull(name, nameof(name)));

        private ResourceReader Open() =>
            new ResourceReader(_assembly.GetManifestResourceStream(BaseName + ".resources") ??
            throw new MissingManifestResourceException("There is no resource \"" + BaseName +
            ".resources\" in the assembly \"" + _assembly.GetName().Name + "\"."));
    }
}
