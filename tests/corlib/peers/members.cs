// With no argument, lists the public members of some types. Given that list, calls each member with seeded
// ordinary and awkward values, and prints the result or that it throws.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;

static class Members
{
    const int CallsPerMember = 40;

    static readonly Type[] Types = { typeof(string), typeof(char), typeof(bool), typeof(byte), typeof(sbyte),
        typeof(short), typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(float), typeof(double),
        typeof(decimal), typeof(Math), typeof(Convert), typeof(BitConverter), typeof(StringBuilder),
        typeof(Encoding), typeof(DateTime), typeof(DateTimeOffset), typeof(TimeSpan), typeof(Guid), typeof(Version),
        typeof(Enum), typeof(Array), typeof(List<int>), typeof(BitArray), typeof(MemoryStream), typeof(Path),
        typeof(Type) };

    // These depend on the moment, the machine or the runtime's own make-up.
    static readonly string[] Unstable = ("HashCode Now Today NewGuid Temp Random Intern Capacity GetBuffer Assembly " +
        "Module Token Handle Member Method Field Propert Event Nested Constructor Initializer Interface Attribute " +
        "Async SyncRoot Exists coder FullName Hypot FromBinary EnumName").Split(' ');

    static readonly string[] Texts = { "", " ", "a", "abc", "A b,c ", "abcabc", "é\U0001F600", "0", "-12", "255",
        "1.5e3", "true", "Monday", "G", "x2", "N1", "d", "{0}|{0,3}", "/a/b.c", "../a/", "1.2.3", "1:02:03",
        "2020-02-29", "YWJj", null };

    static readonly long[] Integers = { 0, 0, 1, 1, 2, 2, 3, 5, 10, 16, 65, 200, -1, -7, 70000, int.MinValue };

    static readonly double[] Reals =
        { 0, -0.0, 0.5, 1, -1.5, 2.5, 1234.5678, 1e10, -1e300, double.NaN, double.PositiveInfinity };

    static Random s_random;

    static void Main(string[] args)
    {
        var members = new SortedDictionary<string, MethodBase>(StringComparer.Ordinal);
        foreach (Type type in Types)
        {
            foreach (MethodBase member in type.GetConstructors().Concat<MethodBase>(type.GetMethods())
                .Where(IsCallable))
            {
                members[type.Name + "." + member.Name + "(" + string.Join(",",
                    member.GetParameters().Select(parameter => parameter.ParameterType.Name)) + ")" +
                    (member as MethodInfo)?.ReturnType.Name] = member;
            }
        }
        foreach (string name in args.Length == 0 ? members.Keys.ToArray() : File.ReadAllLines(args[0]))
        {
            s_random = new Random(name.Length);
            for (int i = 0; i < (args.Length == 0 ? 1 : CallsPerMember); i++)
            {
                Console.WriteLine(args.Length == 0 ? name
                    : name + " " + Call(members[name]));
            }
        }
    }

    static bool IsCallable(MethodBase member) =>
        (member.IsStatic || Types.Contains(member.DeclaringType)) && member.DeclaringType != typeof(object) &&
        !member.ContainsGenericParameters && (member.CallingConvention & CallingConventions.VarArgs) == 0 &&
        !Unstable.Any(member.Name.Contains) && !Unusable((member as MethodInfo)?.ReturnType) &&
        member.GetParameters().All(parameter => !Unusable(parameter.ParameterType) &&
        Choices(parameter.ParameterType).Length != 0);

    static bool Unusable(Type type) => type != null && (type.IsPointer || type.Name.Contains("Span`") ||
        type.Name.Contains("Enumerator") || (type.IsByRef && !type.GetElementType().IsPrimitive));

    static string Call(MethodBase member)
    {
        object target = member.IsStatic || member.IsConstructor ? null
            : Pick(member.DeclaringType, false);
        object[] arguments = member.GetParameters().Select(parameter => Pick(parameter.ParameterType, true)).ToArray();
        string before = Text(target) + " " + Text(arguments);
        try
        {
            object result = member.IsConstructor ? ((ConstructorInfo)member).Invoke(arguments)
                : member.Invoke(target, arguments);
            result = member.Name.StartsWith("Compare") ? Math.Sign((int)result) : result;
            string after = Text(target) + " " + Text(arguments);
            return before + " => " + Text(result) + (after == before ? "" : " leaving " + after);
        }
        catch (TargetInvocationException)
        {
            return before + " => throws";
        }
    }

    static object Pick(Type type, bool mayBeNull)
    {
        object[] choices = Choices(type).Where(choice => mayBeNull || choice != null).ToArray();
        return choices[s_random.Next(choices.Length)];
    }

    static object[] Boxes<T>(IEnumerable<T> values) => values.Cast<object>().ToArray();
    static object[] Of(params object[] values) => values;

    static object[] Choices(Type type)
    {
        if (type.IsByRef)
        {
            return Choices(type.GetElementType());
        }
        switch (type.Name)
        {
            case "String":
                return Boxes(Texts);
            case "Char":
                return Boxes("aBc, 7é\n\uD83D");
            case "Boolean":
                return Of(false, true);
            case "Double":
                return Boxes(Reals);
            case "Single":
                return Boxes(Reals.Select(real => (float)real));
            case "Decimal":
                return Of(0m, 1m, -1.50m, 2.5m, 1234.5678m, 1e20m, decimal.MaxValue);
            case "SByte":
                return Boxes(Integers.Select(value => (sbyte)value));
            case "Byte":
                return Boxes(Integers.Select(value => (byte)value));
            case "Int16":
                return Boxes(Integers.Select(value => (short)value));
            case "UInt16":
                return Boxes(Integers.Select(value => (ushort)value));
            case "Int32":
                return Boxes(Integers.Select(value => (int)value));
            case "UInt32":
                return Boxes(Integers.Select(value => (uint)value));
            case "Int64":
                return Boxes(Integers.Append(long.MinValue));
            case "UInt64":
                return Boxes(Integers.Select(value => (ulong)value));
            case "Object":
                return Of(null, 1, 2L, 2.5, "1", 'a', true, DayOfWeek.Monday);
            case "IFormatProvider":
            case "CultureInfo":
                return Of(CultureInfo.InvariantCulture);
            case "StringComparison":
            case "MidpointRounding":
            case "DateTimeKind":
            case "SeekOrigin":
            case "TypeCode":
            case "StringSplitOptions":
                return Boxes(Enum.GetValues(type).Cast<object>());
            case "NumberStyles":
                return Of(NumberStyles.None, NumberStyles.Integer, NumberStyles.Float, NumberStyles.Any);
            case "Char[]":
                return Of(new char[0], "a".ToCharArray(), "c, bé".ToCharArray());
            case "Byte[]":
                return Of(new byte[0], new byte[] { 97, 0, 195, 169, 255, 1, 2, 3, 4 });
            case "String[]":
                return Of(new string[0], new[] { "b", ",", "/c" });
            case "Array":
                return Of(new[] { 3, 1, 2 }, new long[4], new object[] { "b", "a" }, new int[2, 2]);
            case "StringBuilder":
                return Of(new StringBuilder(), new StringBuilder("abcabc"));
            case "List`1":
                return Of(new List<int>(), new List<int> { 1, 2, 2, 5 });
            case "BitArray":
                return Of(new BitArray(3, true), new BitArray(new[] { true, false, false }));
            case "MemoryStream":
                return Of(new MemoryStream(), new MemoryStream(new byte[] { 1, 2, 3 }));
            case "Encoding":
                return Of(Encoding.UTF8, Encoding.ASCII, Encoding.Unicode, Encoding.UTF32);
            case "DateTime":
                return Of(DateTime.MinValue, new DateTime(2024, 1, 31, 23, 4, 5, 600),
                    new DateTime(1999, 7, 1, 0, 0, 0, DateTimeKind.Utc));
            case "DateTimeOffset":
                return Of(DateTimeOffset.MinValue, new DateTimeOffset(2024, 1, 31, 23, 4, 5, TimeSpan.FromHours(2)));
            case "TimeSpan":
                return Of(TimeSpan.Zero, TimeSpan.FromHours(-3), new TimeSpan(1, 2, 3, 4, 5), TimeSpan.MaxValue);
            case "Guid":
                return Of(Guid.Empty, new Guid("f0112233-4455-6677-8899-aabbccddeeff"));
            case "Version":
                return Of(new Version(1, 2), new Version(1, 2, 3, 4));
            case "Enum":
                return Of(DayOfWeek.Monday, (DayOfWeek)9, FileShare.Read | FileShare.Delete);
            case "Type":
                return Of(typeof(int), typeof(string), typeof(object), typeof(DayOfWeek), typeof(int?), typeof(long[]),
                    typeof(int[,]), typeof(IList<>), typeof(IList<>).GetGenericArguments()[0],
                    typeof(int).MakeByRefType());
            default:
                return Of();
        }
    }

    static string Text(object value) => value == null ? "null" : value is string || value is char ||
        value is StringBuilder ? "'" + string.Concat(value.ToString().Take(60).Select(unit => unit < ' ' || unit > '~'
        ? "\\" + (int)unit : unit.ToString())) + "'" : value is MemoryStream ? Text(((MemoryStream)value).ToArray())
        : value is IEnumerable ? "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Take(20).Select(Text)) + "]"
        : value is DateTime || value is DateTimeOffset ? ((IFormattable)value).ToString("o", null) : value is Encoding
        ? ((Encoding)value).WebName : value.ToString();
}
