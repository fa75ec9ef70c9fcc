using System.Collections.ObjectModel;
using System.Reflection;

namespace System.Linq.Expressions
{
    public sealed class ElementInit
    {
        internal ElementInit(MethodInfo addMethod, ReadOnlyCollection<Expression> arguments)
        {
            AddMethod = addMethod;
            Arguments = arguments;
        }

        public MethodInfo AddMethod { get; }
        public ReadOnlyCollection<Expression> Arguments { get; }

        public override string ToString() => AddMethod + "(" + Expression.Join(Arguments) + ")";
    }
}
