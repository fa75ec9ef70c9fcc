using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace System.Resources
{
    public sealed class ResourceReader : IResourceReader
    {
        private readonly BinaryReader _input;
        private readonly Dictionary<string, long> _places = new Dictionary<string, long>();

        public ResourceReader(string fileName) : this(File.OpenRead(fileName)) { }

        public ResourceReader(Stream stream)
        {
            long start = Throw.NotNull(stream, nameof(stream)).Position;
            _input = new BinaryReader(stream);
            if (_input.ReadUInt32() != ResourceFormat.Magic)
            {
                Throw.Argument("The stream is not in the .resources format.");
            }
            _input.ReadInt32();
            stream.Seek(_input.ReadInt32(), SeekOrigin.Current);
            int count = _input.ReadInt32() == ResourceFormat.Version ? _input.ReadInt32()
                : throw new NotSupportedException("Only version 2 of the resource format is supported.");
            for (int types = _input.ReadInt32(); types > 0; types--)
            {
                _input.ReadString();
            }

            // The padding, and the hashes and places of the names, are only for searching in place.
            stream.Seek(((start - stream.Position) & 7) + 2L * sizeof(int) * count, SeekOrigin.Current);
            long data = start + _input.ReadInt32();
            for (var names = new BinaryReader(stream, Encoding.Unicode); count > 0; count--)
            {
                _places[names.ReadString()] = data + names.ReadInt32();
            }
        }

        public void Close() => Dispose();
        public void Dispose() => _input.Dispose();
        public IDictionaryEnumerator GetEnumerator() => new EntryEnumerator<string, object>(Entries());
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal object Find(string name)
        {
            lock (_input)
            {
                if (!_places.TryGetValue(name, out long place))
                {
                    return null;
                }
                _input.BaseStream.Position = place;
                return ResourceFormat.ReadValue(_input);
            }
        }

        private IEnumerator<KeyValuePair<string, object>> Entries()
        {
            foreach (string name in _places.Keys)
            {
                yield return KeyValuePair.Create(name, Find(name));
            }
        }
    }
}
