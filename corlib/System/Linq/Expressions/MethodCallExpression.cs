using System.Collections.ObjectModel;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace System.Linq.Expressions
{
    public class MethodCallExpression : Expression
    {
        internal MethodCallExpression(Expression instance, MethodInfo method, ReadOnlyCollection<Expression> arguments,
            Type type = null) : base(ExpressionType.Call, type ?? method.ReturnType)
        {
            Object = instance;
            Method = method;
            Arguments = arguments;
        }

        public Expression Object { get; }
        public MethodInfo Method { get; }
        public ReadOnlyCollection<Expression> Arguments { get; }

        public override string ToString() => Object == null && Method.IsDefined(typeof(ExtensionAttribute), false)
            ? Arguments[0] + "." + Method.Name + "(" + Join(Arguments.Skip(1)) + ")"
            : (Object == null ? "" : Object + ".") + Method.Name + "(" + Join(Arguments) + ")";

        internal MethodCallExpression As(Type type) => new MethodCallExpression(Object, Method, Arguments, type);

        internal override object Evaluate(Scope scope)
        {
            object target = Object?.Evaluate(scope);
            object[] arguments = EvaluateAll(Arguments, scope);
            if (Object?.IsNullable == true && Method.Name == "GetValueOrDefault")
            {
                return target ?? (arguments.Length == 0 ? Coercion.Coerce(null, Type) : arguments[0]);
            }
            object result = Run(Object?.IsNullable == true ? Method.GetBaseDefinition() : Method, target, arguments);
            for (int i = 0; i < arguments.Length; i++)
            {
                if (Method.ParameterTypes[i].IsByRef &&
                    (Arguments[i] is ParameterExpression || (Arguments[i] as MemberExpression)?.Member is FieldInfo))
                {
                    Arguments[i].Store(scope, arguments[i]);
                }
            }
            return result;
        }
    }
}
