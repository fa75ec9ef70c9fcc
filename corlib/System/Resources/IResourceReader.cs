using System.Collections;

namespace System.Resources
{
    public interface IResourceReader : IEnumerable, IDisposable
    {
        new IDictionaryEnumerator GetEnumerator();
        void Close();
    }
}
