using System.Reflection;

namespace System.Linq.Expressions
{
    public sealed class MemberAssignment : MemberBinding
    {
        internal MemberAssignment(MemberInfo member, Expression expression) : base(member) => Expression = expression;

        public Expression Expression { get; }

        public override string ToString() => Member.Name + " = " + Expression;
    }
}
