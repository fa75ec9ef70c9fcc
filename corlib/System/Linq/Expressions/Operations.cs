using System.Reflection;

namespace System.Linq.Expressions
{
    /// <summary>The built-in operators, on boxed operands.</summary>
    internal static unsafe class Operations
    {
        public static bool IsComparison(ExpressionType kind) =>
            MethodName(kind).EndsWith("quality") || kind.ToString().Contains("Than");

        public static string Symbol(ExpressionType kind) => Describe(kind).Split(' ')[0];
        public static string MethodName(ExpressionType kind) => "op_" + Describe(kind).Split(' ')[1];

        public static bool IsDefined(ExpressionType kind, Type left, Type right) => kind == ExpressionType.Equal ||
            kind == ExpressionType.NotEqual ? (left.IsValueType ? left == right && (left.IsPrimitive || left.IsEnum)
            : !right.IsValueType) : left.IsPrimitive && (left == right || Symbol(kind) == "<<" || Symbol(kind) == ">>");

        public static object Apply(ExpressionType kind, object left, object right)
        {
            string symbol = Symbol(kind);
            Type type = left.GetType();
            bool isChecked = kind.ToString().EndsWith("Checked");
            if (left is double || left is float)
            {
                return IsComparison(kind) ? Compare(symbol, Convert.ToDouble(left), Convert.ToDouble(right))
                    : Convert.ChangeType(Real(symbol, Convert.ToDouble(left), Convert.ToDouble(right)), type);
            }
            if (IsComparison(kind))
            {
                return Compare(symbol, ((IComparable)left).CompareTo(right), 0);
            }
            if (isChecked)
            {
                return Convert.ChangeType(symbol == "+" ? Convert.ToDecimal(left) + Convert.ToDecimal(right)
                    : symbol == "-" ? Convert.ToDecimal(left) - Convert.ToDecimal(right)
                    : Convert.ToDecimal(left) * Convert.ToDecimal(right), type);
            }
            return FromBits(Whole(symbol, Bits(left), Bits(right), left is ulong, left is long || left is ulong ? 63
                : 31), type);
        }

        public static object ChangeType(object value, Type type, bool isChecked)
        {
            if (type.IsInstanceOfType(value) || !(type.IsPrimitive || type.IsEnum))
            {
                return type.IsInstanceOfType(value) ? value
                    : throw new InvalidCastException("A '" + value.GetType() +
                    "' is not a '" + type + "'.");
            }
            value = value is char ? (ushort)(char)value : value;
            if (type == typeof(double) || type == typeof(float))
            {
                return Convert.ChangeType(value, type);
            }
            if (value is double || value is float)
            {
                double whole = Math.Truncate(Convert.ToDouble(value));
                value = whole < 0 ? (isChecked ? checked((long)whole) : (long)whole)
                    : (object)(isChecked ? checked((ulong)whole) : (ulong)whole);
            }
            return FromBits(Bits(isChecked ? Convert.ChangeType(value, Type.GetTypeCode(type)) : value), type);
        }

        public static object Complement(object value) =>
            value is bool ? !(bool)value : FromBits(~Bits(value), value.GetType());

        private static long Bits(object value) => value is ulong ? (long)(ulong)value : Convert.ToInt64(value);
        private static object FromBits(long bits, Type type) => NativeType.Box(type.Handle, &bits);

        private static bool Compare(string symbol, double x, double y) => symbol == "==" ? x == y : symbol == "!="
            ? x != y : symbol == "<" ? x < y : symbol == "<=" ? x <= y : symbol == ">" ? x > y : x >= y;

        private static double Real(string symbol, double x, double y) =>
            symbol == "+" ? x + y : symbol == "-" ? x - y : symbol == "*" ? x * y : symbol == "/" ? x / y : x % y;

        private static long Whole(string symbol, long x, long y, bool isUnsigned, int shiftMask)
        {
            switch (symbol)
            {
                case "+":
                    return x + y;
                case "-":
                    return x - y;
                case "*":
                    return x * y;
                case "/":
                    return isUnsigned ? (long)((ulong)x / (ulong)y) : x / y;
                case "%":
                    return isUnsigned ? (long)((ulong)x % (ulong)y) : x % y;
                case "<<":
                    return x << ((int)y & shiftMask);
                case ">>":
                    return isUnsigned ? (long)((ulong)x >> (int)y) : x >> ((int)y & shiftMask);
                case "^":
                    return x ^ y;
                case "&":
                case "AndAlso":
                    return x & y;
                default:
                    return x | y;
            }
        }

        private static string Describe(ExpressionType kind)
        {
            switch (kind)
            {
                case ExpressionType.Add:
                case ExpressionType.AddChecked:
                    return "+ Addition";
                case ExpressionType.Subtract:
                case ExpressionType.SubtractChecked:
                    return "- Subtraction";
                case ExpressionType.Multiply:
                case ExpressionType.MultiplyChecked:
                    return "* Multiply";
                case ExpressionType.Or:
                    return "| BitwiseOr";
                case ExpressionType.Divide:
                    return "/ Division";
                case ExpressionType.Modulo:
                    return "% Modulus";
                case ExpressionType.And:
                    return "& BitwiseAnd";
                case ExpressionType.ExclusiveOr:
                    return "^ ExclusiveOr";
                case ExpressionType.LeftShift:
                    return "<< LeftShift";
                case ExpressionType.RightShift:
                    return ">> RightShift";
                case ExpressionType.AndAlso:
                    return "AndAlso BitwiseAnd";
                case ExpressionType.OrElse:
                    return "OrElse BitwiseOr";
                case ExpressionType.Equal:
                    return "== Equality";
                case ExpressionType.NotEqual:
                    return "!= Inequality";
                case ExpressionType.LessThan:
                    return "< LessThan";
                case ExpressionType.LessThanOrEqual:
                    return "<= LessThanOrEqual";
                case ExpressionType.GreaterThan:
                    return "> GreaterThan";
                case ExpressionType.GreaterThanOrEqual:
                    return ">= GreaterThanOrEqual";
                case ExpressionType.Coalesce:
                    return "?? ";
                case ExpressionType.Assign:
                    return "= ";
                case ExpressionType.ArrayIndex:
                    return "[] ";
                default:
                    throw new ArgumentException("This is not a binary operator: " + kind);
            }
        }
    }
}
