using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions
{
    public abstract class LambdaExpression : Expression
    {
        internal LambdaExpression(Type type, Expression body, ReadOnlyCollection<ParameterExpression> parameters)
            : base(ExpressionType.Lambda, type)
        {
            MethodInfo invoke = type.GetMethod("Invoke") ??
                throw new ArgumentException("A lambda's type has to be a delegate type.");
            Body = body;
            Parameters = parameters;
            ReturnType = invoke.ReturnType;
            if (!invoke.ParameterTypes.SequenceEqual(parameters.Select(parameter => parameter.Type)) ||
                (ReturnType != typeof(void) && !ReturnType.IsAssignableFrom(body.Type)))
            {
                throw Mismatch();
            }
        }

        public Expression Body { get; }
        public ReadOnlyCollection<ParameterExpression> Parameters { get; }
        public Type ReturnType { get; }

        public Delegate Compile() => (Delegate)Evaluate(null);

        public override string ToString() =>
            (Parameters.Count == 1 ? Join(Parameters) : "(" + Join(Parameters) + ")") + " => " + Body;

        internal override object Evaluate(Scope scope) => new Closure(this, scope).ToDelegate();
    }
}
