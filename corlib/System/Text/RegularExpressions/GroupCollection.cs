using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace System.Text.RegularExpressions
{
    public class GroupCollection : ReadOnlyCollection<Group>, IReadOnlyDictionary<string, Group>
    {
        private readonly PatternCompiler _pattern;

        internal GroupCollection(PatternCompiler pattern, Group[] groups) : base(groups) => _pattern = pattern;

        public IEnumerable<string> Keys => new List<Group>(Items).ConvertAll(group => group.Name);
        public IEnumerable<Group> Values => Items;
        public new Group this[int groupnum] => At(_pattern?.GroupNumbers.IndexOf(groupnum) ?? -1);
        public Group this[string groupname] => At(Find(groupname));

        public bool ContainsKey(string key) => Find(key) >= 0;
        public bool TryGetValue(string key, out Group value) => (value = ContainsKey(key) ? this[key] : null) != null;
        public new IEnumerator GetEnumerator() => base.GetEnumerator();

        IEnumerator<KeyValuePair<string, Group>> IEnumerable<KeyValuePair<string, Group>>.GetEnumerator()
        {
            foreach (Group group in Items)
            {
                yield return KeyValuePair.Create(group.Name, group);
            }
        }

        private int Find(string name) => _pattern?.FindGroup(name) ?? -1;
        private Group At(int index) => index < 0 ? new Group("", "", Array.Empty<int>()) : Items[index];
    }
}
