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
        Show(() => (MemoryMarshal.TryGetArray<int>(new int[4].AsMemory(1), out var segment), segment.Offset));
        Show(() => (new OwnProvider().IsDefined(typeof(object), true), ((Delegate)Run).Method.Name));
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
