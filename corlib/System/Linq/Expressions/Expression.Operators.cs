using System.Reflection;

namespace System.Linq.Expressions
{
    public abstract partial class Expression
    {
        private const BindingFlags AnyMember = Type.AnyDeclared & ~BindingFlags.DeclaredOnly;

        public static BinaryExpression Add(Expression left, Expression right) => Add(left, right, null);

        public static BinaryExpression Add(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.Add, left, right, false, method);

        public static BinaryExpression AddChecked(Expression left, Expression right) => AddChecked(left, right, null);

        public static BinaryExpression AddChecked(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.AddChecked, left, right, false, method);

        public static BinaryExpression Subtract(Expression left, Expression right) => Subtract(left, right, null);

        public static BinaryExpression Subtract(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.Subtract, left, right, false, method);

        public static BinaryExpression SubtractChecked(Expression left, Expression right) =>
            SubtractChecked(left, right, null);

        public static BinaryExpression SubtractChecked(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.SubtractChecked, left, right, false, method);

        public static BinaryExpression Multiply(Expression left, Expression right) => Multiply(left, right, null);

        public static BinaryExpression Multiply(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.Multiply, left, right, false, method);

        public static BinaryExpression MultiplyChecked(Expression left, Expression right) =>
            MultiplyChecked(left, right, null);

        public static BinaryExpression MultiplyChecked(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.MultiplyChecked, left, right, false, method);

        public static BinaryExpression Divide(Expression left, Expression right) => Divide(left, right, null);

        public static BinaryExpression Divide(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.Divide, left, right, false, method);

        public static BinaryExpression Modulo(Expression left, Expression right) => Modulo(left, right, null);

        public static BinaryExpression Modulo(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.Modulo, left, right, false, method);

        public static BinaryExpression And(Expression left, Expression right) => And(left, right, null);

        public static BinaryExpression And(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.And, left, right, false, method);

        public static BinaryExpression Or(Expression left, Expression right) => Or(left, right, null);

        public static BinaryExpression Or(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.Or, left, right, false, method);

        public static BinaryExpression ExclusiveOr(Expression left, Expression right) => ExclusiveOr(left, right, null);

        public static BinaryExpression ExclusiveOr(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.ExclusiveOr, left, right, false, method);

        public static BinaryExpression LeftShift(Expression left, Expression right) => LeftShift(left, right, null);

        public static BinaryExpression LeftShift(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.LeftShift, left, right, false, method);

        public static BinaryExpression RightShift(Expression left, Expression right) => RightShift(left, right, null);

        public static BinaryExpression RightShift(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.RightShift, left, right, false, method);

        public static BinaryExpression AndAlso(Expression left, Expression right) => AndAlso(left, right, null);

        public static BinaryExpression AndAlso(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.AndAlso, left, right, false, method);

        public static BinaryExpression OrElse(Expression left, Expression right) => OrElse(left, right, null);

        public static BinaryExpression OrElse(Expression left, Expression right, MethodInfo method) =>
            MakeBinary(ExpressionType.OrElse, left, right, false, method);

        public static BinaryExpression Equal(Expression left, Expression right) => Equal(left, right, false, null);

        public static BinaryExpression Equal(Expression left, Expression right, bool liftToNull, MethodInfo method) =>
            MakeBinary(ExpressionType.Equal, left, right, liftToNull, method);

        public static BinaryExpression NotEqual(Expression left, Expression right) =>
            NotEqual(left, right, false, null);

        public static BinaryExpression NotEqual(Expression left, Expression right, bool liftToNull,
            MethodInfo method) => MakeBinary(ExpressionType.NotEqual, left, right, liftToNull, method);

        public static BinaryExpression LessThan(Expression left, Expression right) =>
            LessThan(left, right, false, null);

        public static BinaryExpression LessThan(Expression left, Expression right, bool liftToNull,
            MethodInfo method) => MakeBinary(ExpressionType.LessThan, left, right, liftToNull, method);

        public static BinaryExpression LessThanOrEqual(Expression left, Expression right) =>
            LessThanOrEqual(left, right, false, null);

        public static BinaryExpression LessThanOrEqual(Expression left, Expression right, bool liftToNull,
            MethodInfo method) => MakeBinary(ExpressionType.LessThanOrEqual, left, right, liftToNull, method);

        public static BinaryExpression GreaterThan(Expression left, Expression right) =>
            GreaterThan(left, right, false, null);

        public static BinaryExpression GreaterThan(Expression left, Expression right, bool liftToNull,
            MethodInfo method) => MakeBinary(ExpressionType.GreaterThan, left, right, liftToNull, method);

        public static BinaryExpression GreaterThanOrEqual(Expression left, Expression right) =>
            GreaterThanOrEqual(left, right, false, null);

        public static BinaryExpression GreaterThanOrEqual(Expression left, Expression right, bool liftToNull,
            MethodInfo method) => MakeBinary(ExpressionType.GreaterThanOrEqual, left, right, liftToNull, method);

        public static BinaryExpression Assign(Expression left, Expression right) =>
            left.Type.IsAssignableFrom(right.Type)
            ? new BinaryExpression(ExpressionType.Assign, left.Type, left, right, null) : throw Mismatch();

        public static BinaryExpression ArrayIndex(Expression array, Expression index) =>
            new BinaryExpression(ExpressionType.ArrayIndex, array.Type.GetElementType(), array, index, null);

        public static BinaryExpression Coalesce(Expression left, Expression right) =>
            new BinaryExpression(ExpressionType.Coalesce, left.Type.IsAssignableFrom(right.Type) && !left.IsNullable
            ? left.Type : right.Type, left, right, null);

        public static BinaryExpression MakeBinary(ExpressionType binaryType, Expression left, Expression right) =>
            MakeBinary(binaryType, left, right, false, null);

        public static BinaryExpression MakeBinary(ExpressionType binaryType, Expression left, Expression right,
            bool liftToNull, MethodInfo method)
        {
            method = method ?? Operator(Operations.MethodName(binaryType), null,
                Throw.NotNull(left, nameof(left)).PlainType, Throw.NotNull(right, nameof(right)).PlainType);
            bool compares = Operations.IsComparison(binaryType);
            if (method == null && !Operations.IsDefined(binaryType, left.PlainType, right.PlainType))
            {
                Throw.InvalidOperation("There is no operator " + binaryType + " between '" +
                    left.Type + "' and '" + right.Type + "'.");
            }
            Type type = method?.ReturnType ?? (compares ? typeof(bool) : left.PlainType);
            return new BinaryExpression(binaryType, left.IsNullable && (liftToNull || !compares)
                ? typeof(Nullable<>).MakeGenericType(type) : type, left, right, method);
        }

        public static UnaryExpression Negate(Expression expression) => Negate(expression,
            Operator("op_UnaryNegation", null, Throw.NotNull(expression, nameof(expression)).PlainType));

        public static UnaryExpression Negate(Expression expression, MethodInfo method) =>
            new UnaryExpression(ExpressionType.Negate, method == null || expression.IsNullable ? expression.Type
            : method.ReturnType, expression, method);

        public static UnaryExpression NegateChecked(Expression expression) => NegateChecked(expression,
            Operator("op_UnaryNegation", null, Throw.NotNull(expression, nameof(expression)).PlainType));

        public static UnaryExpression NegateChecked(Expression expression, MethodInfo method) =>
            new UnaryExpression(ExpressionType.NegateChecked, method == null || expression.IsNullable ? expression.Type
            : method.ReturnType, expression, method);

        public static UnaryExpression UnaryPlus(Expression expression) => UnaryPlus(expression,
            Operator("op_UnaryPlus", null, Throw.NotNull(expression, nameof(expression)).PlainType));

        public static UnaryExpression UnaryPlus(Expression expression, MethodInfo method) =>
            new UnaryExpression(ExpressionType.UnaryPlus, method == null || expression.IsNullable ? expression.Type
            : method.ReturnType, expression, method);

        public static UnaryExpression Not(Expression expression) =>
            Not(expression, Operator("op_LogicalNot", null, Throw.NotNull(expression, nameof(expression)).PlainType));

        public static UnaryExpression Not(Expression expression, MethodInfo method) =>
            new UnaryExpression(ExpressionType.Not, method == null || expression.IsNullable ? expression.Type
            : method.ReturnType, expression, method);

        public static UnaryExpression Convert(Expression expression, Type type) =>
            Convert(expression, type, Conversion(Throw.NotNull(expression, nameof(expression)).PlainType,
            Nullable.GetUnderlyingType(type) ?? type));

        public static UnaryExpression Convert(Expression expression, Type type, MethodInfo method) =>
            new UnaryExpression(ExpressionType.Convert, type, expression, method);

        public static UnaryExpression ConvertChecked(Expression expression, Type type) =>
            ConvertChecked(expression, type, Conversion(Throw.NotNull(expression, nameof(expression)).PlainType,
            Nullable.GetUnderlyingType(type) ?? type));

        public static UnaryExpression ConvertChecked(Expression expression, Type type, MethodInfo method) =>
            new UnaryExpression(ExpressionType.ConvertChecked, type, expression, method);

        public static UnaryExpression TypeAs(Expression expression, Type type) =>
            new UnaryExpression(ExpressionType.TypeAs, type, expression, null);

        public static UnaryExpression ArrayLength(Expression array) =>
            new UnaryExpression(ExpressionType.ArrayLength, typeof(int), array, null);

        public static UnaryExpression Quote(Expression expression) =>
            new UnaryExpression(ExpressionType.Quote, expression.GetType(), expression, null);

        private static MethodInfo Conversion(Type from, Type to) =>
            Operator("op_Implicit", to, from) ?? Operator("op_Explicit", to, from);

        private static MethodInfo Operator(string name, Type result, params Type[] operands)
        {
            foreach (Type owner in Array.FindAll(Array.Concat<Type>(operands, new[] { result }), type => type != null &&
                !type.IsPrimitive))
            {
                foreach (MethodInfo method in owner.GetMember(name, MemberTypes.Method,
                    BindingFlags.Public | BindingFlags.Static))
                {
                    if (Type.AreSame(method.ParameterTypes, operands) &&
                        (result == null || method.ReturnType == result))
                    {
                        return method;
                    }
                }
            }
            return null;
        }
    }
}
