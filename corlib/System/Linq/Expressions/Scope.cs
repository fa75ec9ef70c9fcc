using System.Collections.Generic;

namespace System.Linq.Expressions
{
    /// <summary>The variables of one call of a lambda, or of one block.</summary>
    internal sealed class Scope
    {
        private readonly Scope _outer;
        private readonly IList<ParameterExpression> _variables;
        private readonly object[] _values;

        public Scope(Scope outer, IList<ParameterExpression> variables, object[] values)
        {
            _outer = outer;
            _variables = variables;
            _values = values;
        }

        public ref object Find(ParameterExpression variable)
        {
            int index = _variables.IndexOf(variable);
            if (index >= 0)
            {
                return ref _values[index];
            }
            if (_outer == null)
            {
                Throw.InvalidOperation("The variable '" + variable + "' is used outside its lambda or block.");
            }
            return ref _outer.Find(variable);
        }
    }
}
