using System.Collections;
using System.Collections.ObjectModel;

namespace System.Linq.Expressions
{
    public class NewArrayExpression : Expression
    {
        internal NewArrayExpression(ExpressionType nodeType, Type element, ReadOnlyCollection<Expression> expressions)
            : base(nodeType, nodeType == ExpressionType.NewArrayInit || expressions.Count == 1 ? element.MakeArrayType()
            : element.MakeArrayType(expressions.Count)) => Expressions = expressions;

        public ReadOnlyCollection<Expression> Expressions { get; }

        public override string ToString() => NodeType == ExpressionType.NewArrayInit
            ? "new [] {" + Join(Expressions) + "}" : "new " + Type + "(" + Join(Expressions) + ")";

        internal override object Evaluate(Scope scope)
        {
            object[] values = EvaluateAll(Expressions, scope);
            return NodeType == ExpressionType.NewArrayInit ? new ArrayList(values).ToArray(Type.GetElementType())
                : Activator.CreateInstance(Type, values);
        }
    }
}
