using System.Collections.ObjectModel;

namespace System.Linq.Expressions
{
    public sealed class MemberInitExpression : Expression
    {
        internal MemberInitExpression(NewExpression creation, ReadOnlyCollection<MemberBinding> parts)
            : base(ExpressionType.MemberInit, creation.Type)
        {
            NewExpression = creation;
            Bindings = parts;
        }

        public NewExpression NewExpression { get; }
        public ReadOnlyCollection<MemberBinding> Bindings { get; }

        public override string ToString() => NewExpression + " {" + Join(Bindings) + "}";

        internal override object Evaluate(Scope scope)
        {
            object made = NewExpression.Evaluate(scope);
            foreach (MemberAssignment part in Bindings)
            {
                MemberExpression.Write(part.Member, made, part.Expression.Evaluate(scope));
            }
            return made;
        }
    }
}
