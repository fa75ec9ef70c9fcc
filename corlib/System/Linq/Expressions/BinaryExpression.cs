using System.Reflection;
using System.Runtime.CompilerServices;

namespace System.Linq.Expressions
{
    public class BinaryExpression : Expression
    {
        internal BinaryExpression(ExpressionType nodeType, Type type, Expression left, Expression right,
            MethodInfo method) : base(nodeType, type)
        {
            Left = left;
            Right = right;
            Method = method;
        }

        public Expression Left { get; }
        public Expression Right { get; }
        public MethodInfo Method { get; }

        public override string ToString() => NodeType == ExpressionType.ArrayIndex ? Left + "[" + Right + "]"
            : "(" + Left + " " + (PlainType == typeof(bool) && (NodeType == ExpressionType.And ||
            NodeType == ExpressionType.Or) ? NodeType.ToString() : Operations.Symbol(NodeType)) + " " + Right + ")";

        internal override object Evaluate(Scope scope)
        {
            object left = NodeType == ExpressionType.Assign ? null : Left.Evaluate(scope);
            if (NodeType == ExpressionType.Coalesce ? left != null : (NodeType == ExpressionType.AndAlso ||
                NodeType == ExpressionType.OrElse) && Equals(left, NodeType == ExpressionType.OrElse))
            {
                return left;
            }
            object right = Right.Evaluate(scope);
            if (NodeType == ExpressionType.Assign)
            {
                Left.Store(scope, RuntimeHelpers.GetObjectValue(right));
            }
            if (NodeType == ExpressionType.Assign || NodeType == ExpressionType.Coalesce ||
                NodeType == ExpressionType.ArrayIndex)
            {
                return NodeType == ExpressionType.ArrayIndex ? ((Array)left).GetValue((int)right) : right;
            }
            if ((left == null || right == null) && (Method == null || Left.IsNullable))
            {
                return Lifted(left, right);
            }
            return Method != null ? Run(Method, null, new[] { left, right })
                : Left.Type.IsValueType ? Operations.Apply(NodeType, left, right)
                : (left == right) == (NodeType == ExpressionType.Equal);
        }

        private object Lifted(object left, object right)
        {
            if (!IsNullable)
            {
                return NodeType == ExpressionType.Equal ? left == right
                    : NodeType == ExpressionType.NotEqual && left != right;
            }

            // In three-valued logic, false decides a conjunction and true a disjunction.
            string name = Operations.MethodName(NodeType);
            return name.StartsWith("op_Bitwise") && Equals(left ?? right, name.EndsWith("Or")) ? left ?? right : null;
        }
    }
}
