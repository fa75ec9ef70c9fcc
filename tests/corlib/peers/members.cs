// With no argument, lists the public members of some types. Given that list, calls each member with seeded
// ordinary and awkward values, and prints the result or that it throws.
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;

static class Members
{
    const int CallsPerMember = 24;

    static readonly Type[] Types = { typeof(string), typeof(char), typeof(bool), typeof(byte), typeof(sbyte),
        typeof(short), typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(float), typeof(double),
        typeof(decimal), typeof(Math), typeof(Convert), typeof(BitConverter), typeof(StringBuilder),
        typeof(Encoding), typeof(DateTime), typeof(DateTimeOffset), typeof(TimeSpan), typeof(Guid), typeof(Version),
        typeof(Enum), typeof(Array), typeof(BitArray), typeof(MemoryStream), typeof(Path),
        typeof(Type), typeof(ushort), typeof(MathF), typeof(BitOperations), typeof(BigInteger), typeof(Complex),
        typeof(Vector2), typeof(Vector3), typeof(Rune), typeof(StringInfo), typeof(DateOnly), typeof(TimeOnly),
        typeof(ISOWeek), typeof(Enumerable), typeof(ImmutableArrayExtensions), typeof(ImmutableList),
        typeof(ImmutableArray), typeof(ImmutableHashSet), typeof(ImmutableSortedSet), typeof(ImmutableDictionary),
        typeof(ImmutableSortedDictionary), typeof(StringReader), typeof(StringWriter), typeof(BinaryReader),
        typeof(ArrayList), typeof(Queue), typeof(Stack), typeof(SortedList) };

    // Each makes a collection of some integers. Its type's members are called too, as are generic ones, on integers.
    static readonly Dictionary<Type, Func<int[], object>> Collections = new Func<int[], object>[]
    {
        items => new List<int>(items), items => new HashSet<int>(items), items => new SortedSet<int>(items),
        items => new Queue<int>(items), items => new Stack<int>(items), items => new LinkedList<int>(items),
        items => new Collection<int>(items.ToList()), items => new ReadOnlyCollection<int>(items),
        items => new ConcurrentQueue<int>(items), items => new ConcurrentStack<int>(items),
        items => Pairs(items), items => new SortedDictionary<int, int>(Pairs(items)),
        items => new SortedList<int, int>(Pairs(items)), items => new OrderedDictionary<int, int>(Pairs(items)),
        items => new ReadOnlySet<int>(items.ToHashSet()), items => items.ToImmutableList(),
        items => items.ToImmutableArray(), items => items.ToImmutableHashSet(), items => items.ToImmutableSortedSet(),
        items => Pairs(items).ToImmutableDictionary(), items => Pairs(items).ToImmutableSortedDictionary(),
        items => ImmutableStack.CreateRange(items), items => ImmutableQueue.CreateRange(items),
        items => items.ToImmutableList().ToBuilder(), items => items.ToImmutableSortedSet().ToBuilder(),
        items => Pairs(items).ToImmutableSortedDictionary().ToBuilder(),
    }.ToDictionary(make => make([]).GetType());

    static readonly Delegate[] Functions =
    [
        (int x) => x % 3, (int x) => -x, (int x) => x > 1, (int x) => x % 2 == 0, (int x, int y) => x * 3 - y,
        (int x, int y) => x > y, (int x) => (long)x, (int x) => x / 2f, (int x) => x / 4.0, (int x) => x / 8m,
        (int x) => x > 1 ? x : (int?)null, (int x) => x > 1 ? x : (long?)null, (int x) => x > 1 ? x : (float?)null,
        (int x) => x > 1 ? x : (double?)null, (int x) => x > 1 ? x : (decimal?)null,
        (int x) => Enumerable.Repeat(x, x & 3), (int x, int y) => Enumerable.Repeat(x, y),
        (int x, IEnumerable<int> y) => x + y.Sum(), new Predicate<int>(x => x > 1),
        new Comparison<int>((x, y) => y.CompareTo(x)), new Converter<int, int>(x => x + 1),
    ];

    // These depend on the moment, the machine or the runtime's own make-up.
    static readonly string[] Unstable = ("HashCode Now Today NewGuid Temp Random Intern Capacity GetBuffer Assembly " +
        "Module Token Handle Member Method Field Propert Event Nested Constructor Initializer Interface Attribute " +
        "Async SyncRoot Exists coder FullName Hypot FromBinary EnumName Shuffle Version7 Infinite NonEnumerated " +
        "Estimate Native Comparer").Split(' ');

    static readonly string[] Texts = { "", " ", "a", "abc", "A b,c ", "abcabc", "é\U0001F600", "0", "-12", "255",
        "1.5e3", "true", "Monday", "G", "x2", "N1", "d", "{0}|{0,3}", "/a/b.c", "../a/", "1.2.3", "1:02:03",
        "2020-02-29", "YWJj", null };

    static readonly long[] Integers = { 0, 0, 1, 1, 2, 2, 3, 5, 10, 16, 65, 200, -1, -7, 70000, int.MinValue };

    static readonly double[] Reals =
        { 0, -0.0, 0.5, 1, -1.5, 2.5, 1234.5678, 1e10, -1e300, double.NaN, double.PositiveInfinity };

    static readonly object[] BigIntegers =
        Boxes(Integers.Select(value => (BigInteger)value).Concat(Enumerable.Range(1, 10).Select(Large)));

    // These differ in what nothing promises: a last digit, the sign of a zero, or which of two equal items is found;
    // or in what an immutable list makes of a range that it does not have.
    static readonly Regex Loose = new(@"^BigInteger\.Log|^Complex\..*Divi.*Double|" +
        @"^ImmutableList.*\.(BinarySearch|FindLastIndex|LastIndexOf)|^ImmutableSorted.*Builder.*\.(Add|TryGetValue)\(");

    static Random s_random;

    static void Main(string[] args)
    {
        // Otherwise .NET spends most of the run compiling a stub for each member.
        AppContext.SetSwitch("Switch.System.Reflection.ForceInterpretedInvoke", true);
        using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding());
        var members = new SortedDictionary<string, (Type, MethodBase)>(StringComparer.Ordinal);
        foreach (Type type in Types.Concat(Collections.Keys))
        {
            foreach (MethodBase member in type.GetConstructors().Concat<MethodBase>(type.GetMethods().Select(Closed))
                .Where(IsCallable))
            {
                string parameters = string.Join(",", member.GetParameters().Select(each => Name(each.ParameterType)));
                members[$"{Name(type)}.{member.Name}{(member.IsGenericMethod ? "<>" : "")}({parameters})" +
                    (member as MethodInfo)?.ReturnType.Name] = (type, member);
            }
        }
        foreach (string name in args.Length == 0 ? members.Keys.Where(key => !Loose.IsMatch(key))
            : File.ReadAllLines(args[0]))
        {
            s_random = new Random(name.Length);
            for (int i = 0; i < (args.Length == 0 ? 1 : CallsPerMember); i++)
            {
                output.WriteLine(args.Length == 0 ? name : name + " " + Call(members[name].Item1, members[name].Item2));
            }
        }
    }

    static string Name(Type type) => type.DeclaringType?.Name + type.Name +
        string.Concat(type.GenericTypeArguments.Select(argument => $"<{Name(argument)}>"));

    // Generic math is out of scope, and Enum's generic methods take no integer.
    static MethodInfo Closed(MethodInfo method) => method.IsGenericMethodDefinition &&
        method.GetGenericArguments().All(argument => argument.GetGenericParameterConstraints().Length == 0 &&
        !argument.GenericParameterAttributes.HasFlag(GenericParameterAttributes.ReferenceTypeConstraint)) &&
        method.DeclaringType != typeof(Enum)
        ? method.MakeGenericMethod([.. method.GetGenericArguments().Select(_ => typeof(int))]) : method;

    static bool IsCallable(MethodBase member) => member.DeclaringType != typeof(object) &&
        member.DeclaringType != typeof(ValueType) && member.DeclaringType != typeof(MemberInfo) &&
        !member.ContainsGenericParameters && (member.CallingConvention & CallingConventions.VarArgs) == 0 &&
        !Unstable.Any(member.Name.Contains) && !Unusable((member as MethodInfo)?.ReturnType) &&
        member.GetParameters().All(parameter => !Unusable(parameter.ParameterType) &&
        Choices(parameter.ParameterType).Length != 0);

    static bool Unusable(Type type) => type != null && (type.IsPointer || type.Name.Contains("Span`") ||
        type.Name.Contains("Enumerator") || (type.IsByRef && !type.GetElementType().IsPrimitive));

    static string Call(Type type, MethodBase member)
    {
        object target = member.IsStatic || member.IsConstructor ? null : Pick(type, false);
        object[] arguments = member.GetParameters().Select(parameter => Pick(parameter.ParameterType, true)).ToArray();
        if (type == typeof(BigInteger) && member.Name is "Pow" or "op_LeftShift" or "op_RightShift")
        {
            arguments[1] = (int)arguments[1] % 67;
        }
        string before = Text(target) + " " + Text(arguments);
        try
        {
            object result = member.IsConstructor ? ((ConstructorInfo)member).Invoke(arguments)
                : member.Invoke(target, arguments);
            result = member.Name.StartsWith("Compare") ? Math.Sign((int)result) : result;
            string after = Text(target) + " " + Text(arguments);
            return before + " => " + Text(result) + (after == before ? "" : " leaving " + after);
        }
        catch (Exception)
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

    static Dictionary<int, int> Pairs(int[] keys) => keys.Distinct().ToDictionary(key => key, key => key % 4);

    // Runs of ones and zeros are what strain carries and long division.
    static BigInteger Large(int size) => new BigInteger(Enumerable.Range(size, size * size * 2 + 3)
        .Select(i => (byte)(i * i % 7 < 3 ? 255 : i * i % 7 < 5 ? 0 : i * 37 + size)).ToArray());

    static object[] Sequences() => Of(new int[0], new[] { 2 }, new[] { 3, 1, 2, 2, 10 }, new List<int> { 5, 0, 1, 2 },
        new[] { 2, 16, 1, 3 }.Where(x => true), new[] { 4, 1, 2, 3 }.OrderBy(x => x % 2), new int?[] { 1, null, 3 },
        new long[] { 1, 2 }, new long?[] { null }, new[] { 1.5f, float.NaN }, new float?[] { 2 }, new[] { 0.1, 0.2 },
        new double?[] { null, double.NaN, 1 }, new[] { 1.5m, 2m }, new decimal?[] { 1m, null }, Pairs([5, 1, 2]));

    static object[] Choices(Type type)
    {
        if (type.IsByRef)
        {
            return Choices(type.GetElementType());
        }
        if (Collections.TryGetValue(type, out Func<int[], object> make))
        {
            return Of(make([]), make([1, 2, 2, 5]), make([3, 0, 10, -7, 2, 1, 16]));
        }
        if (type.IsSubclassOf(typeof(Delegate)))
        {
            return Boxes(Functions.Where(type.IsInstanceOfType));
        }
        switch (type.Name)
        {
            case "Int32[]":
            case "IEnumerable`1":
            case "IOrderedEnumerable`1":
                return Boxes(Sequences().Where(type.IsInstanceOfType));
            case "IComparer`1":
            case "IEqualityComparer`1":
                return Boxes(Of(Comparer<int>.Create((x, y) => y.CompareTo(x)),
                    EqualityComparer<int>.Create((x, y) => x % 3 == y % 3, x => x % 3)).Where(type.IsInstanceOfType));
            case "BigInteger":
                return BigIntegers;
            case "Complex":
                return Of(Complex.One, new Complex(3, -4), new Complex(-0.5, 2));
            case "Vector2":
                return Of(Vector2.One, new Vector2(3, -4), new Vector2(0.5f, 2));
            case "Vector3":
                return Of(Vector3.UnitY, new Vector3(3, -4, 12), new Vector3(0.5f, 2, 1));
            case "Rune":
                return Boxes("aB 7é\n½,\U0001F600\U00010400".EnumerateRunes());
            case "StringInfo":
                return Of(new StringInfo(), new StringInfo("ae\u0301\r\n\U0001F44D\U0001F3FD"));
            case "DateOnly":
                return Of(DateOnly.MinValue, new DateOnly(2024, 2, 29), new DateOnly(2021, 1, 3));
            case "TimeOnly":
                return Of(TimeOnly.MinValue, TimeOnly.MaxValue, new TimeOnly(13, 4, 5, 600));
            case "StringReader":
                return Of(new StringReader(""), new StringReader("ab\r\nc"));
            case "StringWriter":
                return Of(new StringWriter());
            case "BinaryReader":
                return Of(new BinaryReader(new MemoryStream([])),
                    new BinaryReader(new MemoryStream([.. "\u0002aébcdefg"u8])));
            case "ArrayList":
                return Of(new ArrayList(), new ArrayList { 1, 2, 2 });
            case "Queue":
                return Of(new Queue(), new Queue(new[] { 1, 2 }));
            case "Stack":
                return Of(new Stack(), new Stack(new[] { 1, 2 }));
            case "SortedList":
                return Of(new SortedList(), new SortedList { { 2, "b" }, { 1, "a" } });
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
            case "DayOfWeek":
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

    static string Digest(string digits) =>
        digits.Length < 40 ? digits : digits.Aggregate(0, (sum, digit) => sum * 31 + digit) + "#" + digits.Length;

    static string Text(object value) => value == null ? "null" : value is string || value is char ||
        value is StringBuilder ? "'" + string.Concat(value.ToString().Take(60).Select(unit => unit < ' ' || unit > '~'
        ? "\\" + (int)unit : unit.ToString())) + "'" : value is MemoryStream ? Text(((MemoryStream)value).ToArray())
        : value is Delegate ? "function " + Array.IndexOf(Functions, value)
        : value is IComparer or IEqualityComparer or TextReader or BinaryReader or StringInfo ? "object"
        : value is LinkedListNode<int> node ? "node " + node.Value : value is BigInteger big ? Digest(big.ToString())
        : value is IEnumerable ? "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Take(20).Select(Text)) + "]"
        : value is DateTime || value is DateTimeOffset ? ((IFormattable)value).ToString("o", null) : value is Encoding
        ? ((Encoding)value).WebName : value.ToString();
}
