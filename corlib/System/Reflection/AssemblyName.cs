using System.Configuration.Assemblies;
using System.Globalization;
using System.IO;
using System.Security.Cryptography;

namespace System.Reflection
{
    public sealed class AssemblyName : ICloneable
    {
        private byte[] _key;
        private byte[] _token;

        public AssemblyName() { }

        public AssemblyName(string assemblyName)
        {
            ArgumentException.ThrowIfNullOrEmpty(assemblyName, nameof(assemblyName));
            string[] parts = assemblyName.Split(',', StringSplitOptions.TrimEntries);
            Name = parts[0];
            for (int i = 1; i < parts.Length; i++)
            {
                string[] pair = parts[i].Split('=', StringSplitOptions.TrimEntries);
                if (pair.Length != 2)
                {
                    throw new FileLoadException("The assembly name is malformed.");
                }
                switch (pair[0].ToLowerInvariant())
                {
                    case "version":
                        Version = Version.Parse(pair[1]);
                        break;
                    case "culture":
                        CultureName = pair[1] == "neutral" ? "" : pair[1];
                        break;
                    case "publickeytoken":
                        _token = pair[1] == "null" ? Array.Empty<byte>() : Convert.FromHexString(pair[1]);
                        break;
                    case "publickey":
                        SetPublicKey(Convert.FromHexString(pair[1]));
                        break;
                }
            }
        }

        public string Name { get; set; }
        public Version Version { get; set; }
        public string CultureName { get; set; }
        public AssemblyHashAlgorithm HashAlgorithm { get; set; }

        public CultureInfo CultureInfo
        {
            get => CultureName == null ? null : new CultureInfo(CultureName);
            set => CultureName = value?.Name;
        }

        public string FullName => Name + (Version == null ? "" : ", Version=" + Version) + (CultureName == null ? ""
            : ", Culture=" + (CultureName == "" ? "neutral" : CultureName)) + (GetPublicKeyToken() == null ? ""
            : ", PublicKeyToken=" + (_token.Length == 0 ? "null" : Convert.ToHexString(_token).ToLowerInvariant()));

        public byte[] GetPublicKey() => _key;
        public void SetPublicKey(byte[] publicKey) => _key = publicKey;
        public void SetPublicKeyToken(byte[] publicKeyToken) => _token = publicKeyToken;

        public byte[] GetPublicKeyToken()
        {
            if (_token == null && _key != null)
            {
                byte[] token = _key.Length == 0 ? _key : SHA1.HashData(_key).AsSpan(12).ToArray();
                Array.Reverse(token);
                _token = token;
            }
            return _token;
        }

        public object Clone() => MemberwiseClone();
        public override string ToString() => FullName;

        public static bool ReferenceMatchesDefinition(AssemblyName reference, AssemblyName definition) =>
            string.Equals(Throw.NotNull(reference, nameof(reference)).Name,
            Throw.NotNull(definition, nameof(definition)).Name, StringComparison.OrdinalIgnoreCase);
    }
}
