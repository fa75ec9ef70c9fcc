using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Text.RegularExpressions
{
    public class MatchCollection : ReadOnlyCollection<Match>
    {
        internal MatchCollection(IList<Match> items) : base(items) { }

        public new IEnumerator GetEnumerator() => base.GetEnumerator();
    }
}
