using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions
{
    public class NewExpression : Expression
    {
        internal NewExpression(Type type, ConstructorInfo constructor, ReadOnlyCollection<Expression> arguments,
            ReadOnlyCollection<MemberInfo> members) : base(ExpressionType.New, type)
        {
            Constructor = constructor;
            Arguments = arguments;
            Members = members;
        }

        public ConstructorInfo Constructor { get; }
        public ReadOnlyCollection<Expression> Arguments { get; }
        public ReadOnlyCollection<MemberInfo> Members { get; }

        public override string ToString() => "new " + Type.Name + "(" +
            Join(Arguments.Select((argument, i) => (Members == null ? "" : Members[i].Name + " = ") + argument)) + ")";

        internal override object Evaluate(Scope scope) => Constructor?.Invoke(BindingFlags.DoNotWrapExceptions, null,
            EvaluateAll(Arguments, scope), null) ?? Coercion.Coerce(null, Type);
    }
}
