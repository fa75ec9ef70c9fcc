// Expression trees print, and compile to delegates.
// compiler: roslyn
using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;

static class Program
{
    static void Main()
    {
        int offset = 10;
        Expression<Func<int, int, double>> sum = (x, y) => x > y ? -x * 2.5 : checked((byte)(y % 7)) + (~x << 2);
        Expression<Func<string, int?, bool>> test = (text, limit) =>
            text != null && (text.Length < limit || text[0] == 'a');
        Expression<Func<int, object>> make = x =>
            new Box { Items = new List<int> { x, offset }.Select(i => i + x).ToArray() }.Items[1];
        Show(sum);
        // expect: (x, y) => IIF((x > y), (Convert(-x, Double) * 2.5), Convert((Convert(ConvertChecked((y % 7), Byte), Int32) + (Not(x) << 2)), Double))
        Show(test);
        // expect: (text, limit) => ((text != null) AndAlso ((Convert(text.Length, Nullable`1) < limit) OrElse (Convert(text.get_Chars(0), Int32) == 97)))
        Show(sum.Compile()(3, 1), sum.Compile()(1, 9), test.Compile()("b", null), test.Compile()("b", 2),
            test.Compile()(null, 2), make.Compile()(1)); // expect: -7.5|-6|False|True|False|11
        Fails(() => sum.Compile()(-9, -1)); // expect: OverflowException
        ParameterExpression value = Expression.Parameter(typeof(decimal), "value");
        LambdaExpression twice =
            Expression.Lambda(Expression.Block(Expression.Assign(value, Expression.Add(value, value)), value), value);
        Show(twice.Compile().DynamicInvoke(1.5m), twice.Type,
            ((MemberExpression)((Expression<Func<Box, int[]>>)(box => box.Items)).Body).Member.Name);
        // expect: 3.0|System.Func`2[System.Decimal,System.Decimal]|Items
        Fails(() => Expression.Add(value, Expression.Constant(1))); // expect: InvalidOperationException
    }

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

    static void Fails(Action action)
    {
        try
        {
            action();
            Show("no exception");
        }
        catch (Exception failure)
        {
            Show(failure.GetType().Name);
        }
    }

    class Box
    {
        public int[] Items { get; set; }
    }
}
