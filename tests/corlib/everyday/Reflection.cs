using System.ComponentModel;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Reflection
{
    public static void Run()
    {
        Show(() => typeof(Order).GetProperties()
            .Select(property => $"{property.Name}:{property.PropertyType.Name}:{property.CanWrite}"));
        Show(() => typeof(Service).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
            .Select(method => method.ToString()));
        Show(() => typeof(Service).GetMethod("Add").GetParameters()
            .Select(parameter => (parameter.Name, parameter.HasDefaultValue, parameter.DefaultValue)));
        Show(() => typeof(Service).GetMethod("Add")
            .Invoke(Activator.CreateInstance<Service>(), [1, Type.Missing, Type.Missing, Type.Missing]));
        Show(() => typeof(Service).GetMethod("Echo").MakeGenericMethod(typeof(string)).Invoke(new Service(), ["x"]));
        Show(() => (typeof(Service).GetCustomAttribute<DisplayNameAttribute>().DisplayName,
            typeof(Service).GetCustomAttribute<CategoryAttribute>().Category));
        Show(() => (typeof(Service).GetCustomAttributes(false).Length, typeof(Service)
            .GetCustomAttribute<TagAttribute<int>>().Value, typeof(Service).IsDefined(typeof(TagAttribute<>))));
        Show(() =>
            CustomAttributeExtensions.GetCustomAttributes(typeof(Service), typeof(CategoryAttribute), true).Count());
        Show(() => (typeof(Dictionary<string, List<int>>).ToString(), typeof(int?[]).Name, Type.GetType("Box").BaseType,
            typeof(Rights).GetFields().Length));
        Show(() => Assembly.GetExecutingAssembly().GetTypes().Where(type => type.IsSubclassOf(typeof(Shape)))
            .Select(type => type.Name).Order());
        Show(() => Activator.CreateInstance(typeof(List<>).MakeGenericType(typeof(int)), 4) is IList { Count: 0 });
        Show(() => typeof(Service).GetMethod("Add").GetCustomAttribute<AsyncStateMachineAttribute>() == null);
        Show(() => (typeof(Service).GetProperty("Size").GetValue(new Service()),
            typeof(Service).GetProperty("Size").SetMethod.ReturnParameter.ParameterType));
        Show(() =>
        {
            Expression<Func<Box, bool>> test = box => box.Width > 1 && box.ToString().Contains("x");
            return (test, test.Compile()(new Box(2, 2)));
        });
        Show(() =>
        {
            var counts = new Dictionary<int, int>();
            CollectionsMarshal.GetValueRefOrAddDefault(counts, 1, out _)++;
            return counts;
        });
        Show(() => (MemoryMarshal.Cast<int, byte>([1, 258]).ToArray(), Unsafe.SizeOf<Money>(), Marshal.SizeOf<long>()));
        Show(() => MemoryMarshal.Cast<long, KeyValuePair<string, string>>(new long[2].AsSpan()).Length);
        Show(() => (MemoryMarshal.TryGetArray<int>(new int[4].AsMemory(1), out var segment), segment.Offset));
        Show(() => (new OwnProvider().IsDefined(typeof(object), true), ((Delegate)Run).Method.Name));
        Members();
    }

    static void Members()
    {
        Show(() =>
        {
            var source = new Notifier();
            int n = 0;
            EventInfo changed = typeof(Notifier).GetEvent("Changed");
            EventHandler handler = (_, _) => n++;
            changed.AddEventHandler(source, handler);
            source.Raise();
            changed.RemoveEventHandler(source, handler);
            source.Raise();
            return (n, changed);
        });
        Show(() => (typeof(Math).GetMethod("Max", [typeof(int), typeof(int)])
            .CreateDelegate<Func<int, int, int>>()(1, 2), ((Func<int, int>)(n => n)).DynamicInvoke(3)));
        Show(() => typeof(Box).GetConstructors()[0].Invoke([1, "x"]));
        Show(() => typeof(int).GetMethod("Parse", [typeof(string)]).Invoke(null, ["x"]));
        Show(() => (typeof(Greeter).GetInterfaces().Select(type => type.Name),
            typeof(Greeter).GetInterfaceMap(typeof(IGreeter)).TargetMethods.Select(method => method.DeclaringType)));
        Show(() => (typeof(Notifier).GetProperty("Size").DeclaringType.Name,
            typeof(Rights).GetField("Read").GetRawConstantValue(), typeof(Rights).IsDefined(typeof(FlagsAttribute)),
            Convert.ChangeType("4", typeof(double))));
        Show(() => typeof(Money).GetFields(BindingFlags.NonPublic | BindingFlags.Instance)
            .Select(field => (field.Name, field.IsInitOnly)));
        Show(() => typeof(Service).GetCustomAttributesData()
            .Select(data => (data.AttributeType.Name, data.ConstructorArguments[0].Value)));
        Show(() =>
        {
            Expression<Func<int?, string[], object>> query = (n, words) => new { Twice = n * 2 ?? -1,
                First = words.Length > 0 ? words[0] : "", Any = words.Any(word => word == "a") };
            return query.Compile()(null, ["a"]);
        });
        Show(() =>
        {
            ParameterExpression box = Expression.Parameter(typeof(Box), "b");
            var test = Expression.Lambda<Func<Box, bool>>(Expression.AndAlso(
                Expression.GreaterThan(Expression.Property(box, "Width"), Expression.Constant(1)),
                Expression.Not(Expression.Constant(false))), box);
            return (test, test.Compile()(new Box(2, 0)));
        });
        Show(() =>
        {
            ParameterExpression text = Expression.Parameter(typeof(string));
            return Expression.Lambda<Func<string, bool>>(Expression.Call(text, "Contains", null,
                Expression.Constant('a')), text).Compile()("cat");
        });
        Show(() => Expression.Lambda<Func<int>>(Expression.Call(typeof(Enumerable), "Count", [typeof(char)],
            Expression.Constant("abc"))).Compile()());
        Show(() =>
        {
            Expression<Func<object, object, bool>> same = (a, b) => a == b;
            Expression<Func<int?, long, double>> either = (a, b) => (a ?? b) / 2.0;
            return (same.Compile()(1, 1), same.Compile()(1, "a"), same.Compile()("a", "a"), either.Compile()(3, 4));
        });
        Show(() =>
        {
            Expression<Func<int, long>> cast = n => checked((byte)n) + (long)Math.Abs(-n) << 1;
            return (cast.Compile()(3), cast.Body.NodeType);
        });
        Show(() =>
        {
            nint memory = Marshal.AllocHGlobal(16);
            Marshal.StructureToPtr(new Pair(1, 2), memory, false);
            Marshal.WriteInt16(memory, 0, 7);
            var all = (Marshal.PtrToStructure<Pair>(memory), Marshal.ReadInt64(memory, 8));
            Marshal.FreeHGlobal(memory);
            return all;
        });
        Show(() =>
        {
            nint text = Marshal.StringToCoTaskMemUTF8("né");
            var bytes = new byte[4];
            Marshal.Copy(text, bytes, 0, 4);
            var all = (bytes, Marshal.PtrToStringUTF8(text, 1));
            Marshal.FreeCoTaskMem(text);
            return all;
        });
    }

    [DisplayName("Sums"), Category("Maths"), Tag<int>(4)]
    class Service
    {
        public int Size { get; init; } = 3;
        public string Add(int a, decimal b = 1.5m, Rights? rights = Rights.Read, DateTime when = default) =>
            $"{a + b}{rights}";
        public T Echo<T>(T value) => value;
        public bool Try(in int a, out List<string> b, params int[] rest) => (b = null) == null;
    }

    class Notifier : Service
    {
        public event EventHandler Changed;
        public void Raise() => Changed?.Invoke(this, EventArgs.Empty);
    }

    record struct Pair(short First, long Second);

    class TagAttribute<T>(T value) : Attribute
    {
        public T Value => value;
    }

    class OwnProvider : MemberInfo
    {
        public override string Name => "own";
        public override MemberTypes MemberType => MemberTypes.Custom;
        public override Type DeclaringType => null;
        public override Type ReflectedType => null;
        public override object[] GetCustomAttributes(bool inherit) => [];
        public override object[] GetCustomAttributes(Type attributeType, bool inherit) => [];
        public override bool IsDefined(Type attributeType, bool inherit) => true;
    }
}
