using System.Collections.ObjectModel;

namespace System.Linq.Expressions
{
    public sealed class ListInitExpression : Expression
    {
        internal ListInitExpression(NewExpression creation, ReadOnlyCollection<ElementInit> parts)
            : base(ExpressionType.ListInit, creation.Type)
        {
            NewExpression = creation;
            Initializers = parts;
        }

        public NewExpression NewExpression { get; }
        public ReadOnlyCollection<ElementInit> Initializers { get; }

        public override string ToString() => NewExpression + " {" + Join(Initializers) + "}";

        internal override object Evaluate(Scope scope)
        {
            object made = NewExpression.Evaluate(scope);
            foreach (ElementInit part in Initializers)
            {
                Run(part.AddMethod, made, EvaluateAll(part.Arguments, scope));
            }
            return made;
        }
    }
}
