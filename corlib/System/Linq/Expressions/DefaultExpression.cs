using System.Reflection;

namespace System.Linq.Expressions
{
    public sealed class DefaultExpression : Expression
    {
        internal DefaultExpression(Type type) : base(ExpressionType.Default, type) { }

        public override string ToString() => "default(" + Type.Name + ")";
        internal override object Evaluate(Scope scope) => Type == typeof(void) ? null : Coercion.Coerce(null, Type);
    }
}
