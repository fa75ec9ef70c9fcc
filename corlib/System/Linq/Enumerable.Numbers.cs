using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>Sums, averages and extremes of each numeric type.</summary>
    public static partial class Enumerable
    {
        public static int Sum(this IEnumerable<int> source)
        {
            int sum = 0;
            foreach (int item in Walk(source))
            {
                sum = checked(sum + item);
            }
            return (int)sum;
        }

        public static double Average(this IEnumerable<int> source) => Mean(source) ?? throw Lacks("items");
        public static int? Sum(this IEnumerable<int?> source) => Present(source).Sum();
        public static double? Average(this IEnumerable<int?> source) => Mean(Present(source));
        public static int Min(this IEnumerable<int> source) => Min<int>(source);
        public static int Max(this IEnumerable<int> source) => Max<int>(source);
        public static int Sum<T>(this IEnumerable<T> source, Func<T, int> selector) => source.Select(selector).Sum();

        public static double Average<T>(this IEnumerable<T> source, Func<T, int> selector) =>
            source.Select(selector).Average();

        public static int Min<T>(this IEnumerable<T> source, Func<T, int> selector) => source.Select(selector).Min();
        public static int Max<T>(this IEnumerable<T> source, Func<T, int> selector) => source.Select(selector).Max();
        public static int? Min(this IEnumerable<int?> source) => Min<int?>(source);
        public static int? Max(this IEnumerable<int?> source) => Max<int?>(source);
        public static int? Sum<T>(this IEnumerable<T> source, Func<T, int?> selector) => source.Select(selector).Sum();

        public static double? Average<T>(this IEnumerable<T> source, Func<T, int?> selector) =>
            source.Select(selector).Average();

        public static int? Min<T>(this IEnumerable<T> source, Func<T, int?> selector) => source.Select(selector).Min();
        public static int? Max<T>(this IEnumerable<T> source, Func<T, int?> selector) => source.Select(selector).Max();

        public static long Sum(this IEnumerable<long> source)
        {
            long sum = 0;
            foreach (long item in Walk(source))
            {
                sum = checked(sum + item);
            }
            return (long)sum;
        }

        public static double Average(this IEnumerable<long> source) => Mean(source) ?? throw Lacks("items");
        public static long? Sum(this IEnumerable<long?> source) => Present(source).Sum();
        public static double? Average(this IEnumerable<long?> source) => Mean(Present(source));
        public static long Min(this IEnumerable<long> source) => Min<long>(source);
        public static long Max(this IEnumerable<long> source) => Max<long>(source);
        public static long Sum<T>(this IEnumerable<T> source, Func<T, long> selector) => source.Select(selector).Sum();

        public static double Average<T>(this IEnumerable<T> source, Func<T, long> selector) =>
            source.Select(selector).Average();

        public static long Min<T>(this IEnumerable<T> source, Func<T, long> selector) => source.Select(selector).Min();
        public static long Max<T>(this IEnumerable<T> source, Func<T, long> selector) => source.Select(selector).Max();
        public static long? Min(this IEnumerable<long?> source) => Min<long?>(source);
        public static long? Max(this IEnumerable<long?> source) => Max<long?>(source);

        public static long? Sum<T>(this IEnumerable<T> source, Func<T, long?> selector) =>
            source.Select(selector).Sum();

        public static double? Average<T>(this IEnumerable<T> source, Func<T, long?> selector) =>
            source.Select(selector).Average();

        public static long? Min<T>(this IEnumerable<T> source, Func<T, long?> selector) =>
            source.Select(selector).Min();

        public static long? Max<T>(this IEnumerable<T> source, Func<T, long?> selector) =>
            source.Select(selector).Max();

        public static float Sum(this IEnumerable<float> source)
        {
            double sum = 0;
            foreach (float item in Walk(source))
            {
                sum = checked(sum + item);
            }
            return (float)sum;
        }

        public static float Average(this IEnumerable<float> source) => Mean(source) ?? throw Lacks("items");
        public static float? Sum(this IEnumerable<float?> source) => Present(source).Sum();
        public static float? Average(this IEnumerable<float?> source) => Mean(Present(source));
        public static float Min(this IEnumerable<float> source) => Min<float>(source);
        public static float Max(this IEnumerable<float> source) => Max<float>(source);

        public static float Sum<T>(this IEnumerable<T> source, Func<T, float> selector) =>
            source.Select(selector).Sum();

        public static float Average<T>(this IEnumerable<T> source, Func<T, float> selector) =>
            source.Select(selector).Average();

        public static float Min<T>(this IEnumerable<T> source, Func<T, float> selector) =>
            source.Select(selector).Min();

        public static float Max<T>(this IEnumerable<T> source, Func<T, float> selector) =>
            source.Select(selector).Max();

        public static float? Min(this IEnumerable<float?> source) => Min<float?>(source);
        public static float? Max(this IEnumerable<float?> source) => Max<float?>(source);

        public static float? Sum<T>(this IEnumerable<T> source, Func<T, float?> selector) =>
            source.Select(selector).Sum();

        public static float? Average<T>(this IEnumerable<T> source, Func<T, float?> selector) =>
            source.Select(selector).Average();

        public static float? Min<T>(this IEnumerable<T> source, Func<T, float?> selector) =>
            source.Select(selector).Min();

        public static float? Max<T>(this IEnumerable<T> source, Func<T, float?> selector) =>
            source.Select(selector).Max();

        public static double Sum(this IEnumerable<double> source)
        {
            double sum = 0;
            foreach (double item in Walk(source))
            {
                sum = checked(sum + item);
            }
            return (double)sum;
        }

        public static double Average(this IEnumerable<double> source) => Mean(source) ?? throw Lacks("items");
        public static double? Sum(this IEnumerable<double?> source) => Present(source).Sum();
        public static double? Average(this IEnumerable<double?> source) => Mean(Present(source));
        public static double Min(this IEnumerable<double> source) => Min<double>(source);
        public static double Max(this IEnumerable<double> source) => Max<double>(source);

        public static double Sum<T>(this IEnumerable<T> source, Func<T, double> selector) =>
            source.Select(selector).Sum();

        public static double Average<T>(this IEnumerable<T> source, Func<T, double> selector) =>
            source.Select(selector).Average();

        public static double Min<T>(this IEnumerable<T> source, Func<T, double> selector) =>
            source.Select(selector).Min();

        public static double Max<T>(this IEnumerable<T> source, Func<T, double> selector) =>
            source.Select(selector).Max();

        public static double? Min(this IEnumerable<double?> source) => Min<double?>(source);
        public static double? Max(this IEnumerable<double?> source) => Max<double?>(source);

        public static double? Sum<T>(this IEnumerable<T> source, Func<T, double?> selector) =>
            source.Select(selector).Sum();

        public static double? Average<T>(this IEnumerable<T> source, Func<T, double?> selector) =>
            source.Select(selector).Average();

        public static double? Min<T>(this IEnumerable<T> source, Func<T, double?> selector) =>
            source.Select(selector).Min();

        public static double? Max<T>(this IEnumerable<T> source, Func<T, double?> selector) =>
            source.Select(selector).Max();

        public static decimal Sum(this IEnumerable<decimal> source)
        {
            decimal sum = 0;
            foreach (decimal item in Walk(source))
            {
                sum = checked(sum + item);
            }
            return (decimal)sum;
        }

        public static decimal Average(this IEnumerable<decimal> source) => Mean(source) ?? throw Lacks("items");
        public static decimal? Sum(this IEnumerable<decimal?> source) => Present(source).Sum();
        public static decimal? Average(this IEnumerable<decimal?> source) => Mean(Present(source));
        public static decimal Min(this IEnumerable<decimal> source) => Min<decimal>(source);
        public static decimal Max(this IEnumerable<decimal> source) => Max<decimal>(source);

        public static decimal Sum<T>(this IEnumerable<T> source, Func<T, decimal> selector) =>
            source.Select(selector).Sum();

        public static decimal Average<T>(this IEnumerable<T> source, Func<T, decimal> selector) =>
            source.Select(selector).Average();

        public static decimal Min<T>(this IEnumerable<T> source, Func<T, decimal> selector) =>
            source.Select(selector).Min();

        public static decimal Max<T>(this IEnumerable<T> source, Func<T, decimal> selector) =>
            source.Select(selector).Max();

        public static decimal? Min(this IEnumerable<decimal?> source) => Min<decimal?>(source);
        public static decimal? Max(this IEnumerable<decimal?> source) => Max<decimal?>(source);

        public static decimal? Sum<T>(this IEnumerable<T> source, Func<T, decimal?> selector) =>
            source.Select(selector).Sum();

        public static decimal? Average<T>(this IEnumerable<T> source, Func<T, decimal?> selector) =>
            source.Select(selector).Average();

        public static decimal? Min<T>(this IEnumerable<T> source, Func<T, decimal?> selector) =>
            source.Select(selector).Min();

        public static decimal? Max<T>(this IEnumerable<T> source, Func<T, decimal?> selector) =>
            source.Select(selector).Max();

        private static IEnumerable<T> Present<T>(IEnumerable<T?> source) where T : struct =>
            source.Where(item => item.HasValue).Select(item => item.Value);

        private static double? Mean(IEnumerable<int> source)
        {
            long sum = 0;
            long count = 0;
            foreach (int item in Walk(source))
            {
                sum = checked(sum + item);
                count++;
            }
            return count == 0 ? default(double?) : (double)sum / count;
        }

        private static double? Mean(IEnumerable<long> source)
        {
            long sum = 0;
            long count = 0;
            foreach (long item in Walk(source))
            {
                sum = checked(sum + item);
                count++;
            }
            return count == 0 ? default(double?) : (double)sum / count;
        }

        private static float? Mean(IEnumerable<float> source)
        {
            double sum = 0;
            long count = 0;
            foreach (float item in Walk(source))
            {
                sum = checked(sum + item);
                count++;
            }
            return count == 0 ? default(float?) : (float)(sum / count);
        }

        private static double? Mean(IEnumerable<double> source)
        {
            double sum = 0;
            long count = 0;
            foreach (double item in Walk(source))
            {
                sum = checked(sum + item);
                count++;
            }
            return count == 0 ? default(double?) : sum / count;
        }

        private static decimal? Mean(IEnumerable<decimal> source)
        {
            decimal sum = 0;
            long count = 0;
            foreach (decimal item in Walk(source))
            {
                sum = checked(sum + item);
                count++;
            }
            return count == 0 ? default(decimal?) : sum / count;
        }
    }
}
