using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Text.RegularExpressions
{
    public class CaptureCollection : ReadOnlyCollection<Capture>
    {
        internal CaptureCollection(IList<Capture> items) : base(items) { }

        public new IEnumerator GetEnumerator() => base.GetEnumerator();
    }
}
