namespace System.Linq.Expressions
{
    public class ParameterExpression : Expression
    {
        internal ParameterExpression(Type type, string name) : base(ExpressionType.Parameter, type) => Name = name;

        public string Name { get; }

        public override string ToString() => Name ?? "Param_0";
        internal override object Evaluate(Scope scope) => scope.Find(this);
        internal override void Store(Scope scope, object value) => scope.Find(this) = value;
    }
}
