using System.Reflection;

namespace System.Linq.Expressions
{
    public sealed class UnaryExpression : Expression
    {
        internal UnaryExpression(ExpressionType nodeType, Type type, Expression operand, MethodInfo method)
            : base(nodeType, type)
        {
            Operand = Throw.NotNull(operand, nameof(operand));
            Method = method;
        }

        public Expression Operand { get; }
        public MethodInfo Method { get; }
        private bool IsConversion => NodeType == ExpressionType.Convert || NodeType == ExpressionType.ConvertChecked;

        public override string ToString() => IsConversion ? NodeType + "(" + Operand + ", " + Type.Name + ")"
            : NodeType == ExpressionType.TypeAs ? "(" + Operand + " As " + Type.Name + ")"
            : NodeType == ExpressionType.Not || NodeType == ExpressionType.ArrayLength ? NodeType + "(" + Operand + ")"
            : (NodeType == ExpressionType.Quote ? "" : NodeType == ExpressionType.UnaryPlus ? "+" : "-") + Operand;

        internal override object Evaluate(Scope scope)
        {
            object value = NodeType == ExpressionType.Quote ? Operand : Operand.Evaluate(scope);
            if (NodeType == ExpressionType.ArrayLength)
            {
                return ((Array)value).Length;
            }
            if (value == null && (Method == null || Operand.IsNullable))
            {
                return Type.IsValueType && !IsNullable ? throw (Operand.IsNullable
                    ? (Exception)new InvalidOperationException("The nullable value is null.")
                    : new NullReferenceException()) : (object)null;
            }
            if (Method != null)
            {
                return Run(Method, null, new[] { value });
            }
            switch (NodeType)
            {
                case ExpressionType.TypeAs:
                    return Type.IsInstanceOfType(value) ? value : null;
                case ExpressionType.Not:
                    return Operations.Complement(value);
                case ExpressionType.Negate:
                case ExpressionType.NegateChecked:
                    return Operations.Apply(NodeType == ExpressionType.Negate ? ExpressionType.Multiply
                        : ExpressionType.MultiplyChecked, value, -1);
                default:
                    return !Operand.Type.IsValueType && !PlainType.IsEnum && !Type.IsInstanceOfType(value)
                        ? throw new InvalidCastException()
                        : Operations.ChangeType(value, PlainType, NodeType == ExpressionType.ConvertChecked);
            }
        }
    }
}
