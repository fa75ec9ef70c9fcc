using System.Reflection;

namespace System.Linq.Expressions
{
    public class MemberExpression : Expression
    {
        internal MemberExpression(Expression expression, MemberInfo member, Type type)
            : base(ExpressionType.MemberAccess, type)
        {
            Expression = expression;
            Member = member;
        }

        public Expression Expression { get; }
        public MemberInfo Member { get; }

        public override string ToString() => (Expression?.ToString() ?? Member.DeclaringType.Name) + "." + Member.Name;

        internal static void Write(MemberInfo member, object target, object value)
        {
            if (member is FieldInfo)
            {
                ((FieldInfo)member).SetValue(target, value);
            }
            else
            {
                Run(((PropertyInfo)member).SetMethod, target, new[] { value });
            }
        }

        internal override object Evaluate(Scope scope)
        {
            object target = Expression?.Evaluate(scope);
            if (Expression?.IsNullable == true)
            {
                return Member.Name == "HasValue" ? target != null
                    : target ?? throw new InvalidOperationException("The nullable value is null.");
            }
            return Member is FieldInfo ? ((FieldInfo)Member).GetValue(Expression == null ? null
                : target ?? throw new NullReferenceException()) : Run(((PropertyInfo)Member).GetMethod, target, null);
        }

        internal override void Store(Scope scope, object value) => Write(Member, Expression?.Evaluate(scope), value);
    }
}
