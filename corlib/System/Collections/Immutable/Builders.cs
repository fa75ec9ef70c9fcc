using System.Collections.Generic;

namespace System.Collections.Immutable
{
    internal static class Builders
    {
        /// <summary>Enumerates a builder's content, and fails once an edit has replaced that.</summary>
        public static IEnumerator<T> Guarded<T>(IEnumerator<T> items, object content, Func<object> present)
        {
            while (present() == content)
            {
                if (!items.MoveNext())
                {
                    yield break;
                }
                yield return items.Current;
            }
            Throw.Modified();
        }
    }
}
