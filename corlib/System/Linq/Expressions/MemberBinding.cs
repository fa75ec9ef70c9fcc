using System.Reflection;

namespace System.Linq.Expressions
{
    public abstract class MemberBinding
    {
        internal MemberBinding(MemberInfo member) => Member = member;

        public MemberInfo Member { get; }
    }
}
