using System.Collections.ObjectModel;

namespace System.Linq.Expressions
{
    public class Expression<TDelegate> : LambdaExpression
    {
        internal Expression(Expression body, ReadOnlyCollection<ParameterExpression> parameters)
            : base(typeof(TDelegate), body, parameters) { }

        public new TDelegate Compile() => (TDelegate)Evaluate(null);
        public TDelegate Compile(bool preferInterpretation) => Compile();
    }
}
