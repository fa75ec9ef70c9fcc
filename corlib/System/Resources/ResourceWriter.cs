using System.Collections.Generic;
using System.IO;
using System.Text;

namespace System.Resources
{
    public sealed class ResourceWriter : IResourceWriter
    {
        private readonly Stream _output;
        private SortedList<string, object> _values = new SortedList<string, object>(StringComparer.OrdinalIgnoreCase);

        public ResourceWriter(string fileName) : this(File.Create(fileName)) { }
        public ResourceWriter(Stream stream) => _output = Throw.NotNull(stream, nameof(stream));

        private SortedList<string, object> Values => _values ??
            throw new InvalidOperationException("The resources have been written, so no more can be added.");

        public void AddResource(string name, string value) => Values.Add(name, value);
        public void AddResource(string name, byte[] value) => Values.Add(name, value);
        public void AddResource(string name, object value) => Values.Add(name, value);
        public void Close() => Dispose();

        public void Dispose()
        {
            using (_output)
            {
                if (_values != null)
                {
                    Generate();
                }
            }
        }

        public void Generate()
        {
            var names = new MemoryStream();
            var data = new MemoryStream();
            var hashes = new int[Values.Count];
            var places = new int[hashes.Length];
            var nameWriter = new BinaryWriter(names, Encoding.Unicode);
            for (int i = 0; i < hashes.Length; i++)
            {
                hashes[i] = ResourceFormat.Hash(_values.GetKeyAtIndex(i));
                places[i] = (int)names.Length;
                nameWriter.Write(_values.GetKeyAtIndex(i));
                nameWriter.Write((int)data.Length);
                ResourceFormat.WriteValue(new BinaryWriter(data), _values.GetValueAtIndex(i));
            }
            Array.Sort(hashes, places);
            MemoryStream head = Header(hashes.Length);
            var writer = new BinaryWriter(head);
            Array.ForEach(Array.Concat<int>(hashes, places), writer.Write);
            writer.Write((int)(head.Length + sizeof(int) + names.Length));
            Array.ForEach(new[] { head, names, data }, part => part.WriteTo(_output));
            _output.Flush();
            _values = null;
        }

        private static MemoryStream Header(int count)
        {
            const string Reader = "System.Resources.ResourceReader, mscorlib";
            const string Set = "System.Resources.RuntimeResourceSet";
            var head = new MemoryStream();
            var writer = new BinaryWriter(head);
            writer.Write(ResourceFormat.Magic);
            writer.Write(1);
            writer.Write(Reader.Length + Set.Length + 2);
            writer.Write(Reader);
            writer.Write(Set);
            Array.ForEach(new[] { ResourceFormat.Version, count, 0 }, writer.Write);
            for (int i = 0; head.Length % 8 != 0; i++)
            {
                writer.Write("PAD"[i % 3]);
            }
            return head;
        }
    }
}
