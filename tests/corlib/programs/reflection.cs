// Types, members, attributes and late binding.
using System;
using System.Collections.Generic;
using System.Reflection;

static class Program
{
    static void Main()
    {
        Type type = typeof(Derived<int>);
        var subject = (Derived<int>)Activator.CreateInstance(type, 7);
        Show(type, type.Name, type.BaseType.FullName, type.GetGenericTypeDefinition(), typeof(int[,][]),
            typeof(int).MakeByRefType());
        // expect: Program+Derived`1[System.Int32]|Derived`1|Program+Base|Program+Derived`1[T]|System.Int32[][,]|System.Int32&
        Show(Type.GetType("System.Collections.Generic.List`1[[System.Int32]][]"), Type.GetType("Program+Base"),
            Type.GetType("No") == null, Type.GetType(type.AssemblyQualifiedName) == type);
        // expect: System.Collections.Generic.List`1[System.Int32][]|Program+Base|True|True
        Show(typeof(IComparable).IsAssignableFrom(typeof(int)), typeof(int?).IsAssignableFrom(typeof(int)),
            type.IsSubclassOf(typeof(Base)), Type.GetTypeCode(typeof(DayOfWeek)), typeof(int).IsPrimitive,
            Join(type.GetInterfaces())); // expect: True|True|True|Int32|True|System.ICloneable
        Show(Join(type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)));
        // expect: Int32 get_Value(),Void set_Value(Int32),System.String Describe(),Int32 Halve(Int32, System.String ByRef),U Echo[U](U)
        Show(Join(type.GetFields(BindingFlags.NonPublic | BindingFlags.Instance)), Join(type.GetProperties()),
            Join(type.GetConstructors()), type.GetMethods().Length);
        // expect: Int32 <Value>k__BackingField|Int32 Value|Void .ctor(Int32)|9
        object[] arguments = { (short)2, null };
        Show(typeof(Base).GetMethod("Describe").Invoke(subject, null),
            type.GetMethod("Halve").Invoke(subject, arguments), arguments[1]); // expect: derived 7|2|n2
        Show(type.GetMethod("Echo").MakeGenericMethod(typeof(string)).Invoke(subject, new object[] { "e" }),
            typeof(Math).GetMethod("Abs", new[] { typeof(long) }).Invoke(null, new object[] { -3 })); // expect: e|3
        Fails(() => type.GetMethod("Halve").Invoke(subject, new object[] { 0, null }));
        // expect: TargetInvocationException
        Fails(() => type.GetMethod("Halve").Invoke(subject, new object[] { "x", null })); // expect: ArgumentException
        Fails(() => type.GetMethod("Halve").Invoke(null, arguments)); // expect: TargetException
        Fails(() => typeof(Derived<>).MakeGenericType(typeof(string))); // expect: ArgumentException
        Fails(() => typeof(Math).GetMethod("Abs")); // expect: AmbiguousMatchException
        Fails(() => Activator.CreateInstance(type)); // expect: MissingMethodException
        type.GetProperty("Value").SetValue(subject, 9);
        typeof(Base).GetField("Count").SetValue(null, 4);
        Show(subject.Value, Base.Count, typeof(Base).GetField("Day").GetValue(null),
            type.GetMethod("Halve").GetParameters()[1].IsOut); // expect: 9|4|Monday|True
        var note = (NoteAttribute)type.GetCustomAttributes(typeof(NoteAttribute), true)[0];
        Show(note.Text, note.Kind, Join(note.Extras), type.IsDefined(typeof(NoteAttribute), false));
        // expect: second|System.Collections.Generic.List`1[Program+Base]|1,Friday,c,2.5|False
        var describe = (Func<string>)Delegate.CreateDelegate(typeof(Func<string>), subject, "Describe");
        Show(describe(), describe.Method.DeclaringType.Name, describe.DynamicInvoke(), MethodBase.GetCurrentMethod(),
            Assembly.GetExecutingAssembly() == type.Assembly); // expect: derived 9|Derived`1|derived 9|Void Main()|True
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

    static string Join<T>(IEnumerable<T> items) => string.Join(",", items);

    class NoteAttribute : Attribute
    {
        public Type Kind;

        public NoteAttribute(string text, params object[] extras)
        {
            Text = text;
            Extras = extras;
        }

        public string Text { get; set; }
        public object[] Extras { get; }
    }

    [Note("first", 1, DayOfWeek.Friday, 'c', 2.5, Kind = typeof(List<Base>), Text = "second")]
    class Base
    {
        public const DayOfWeek Day = DayOfWeek.Monday;
        public static int Count;

        public virtual string Describe() => "base";
    }

    class Derived<T> : Base, ICloneable where T : struct
    {
        public Derived(T value) => Value = value;

        public T Value { get; set; }

        public override string Describe() => "derived " + Value;
        public int Halve(int value, out string text) => (text = "n" + 4 / value).Length;
        public U Echo<U>(U value) => value;
        object ICloneable.Clone() => this;
    }
}
