// Asks objects every question that takes no argument but a flag: reflection's own objects, and each exception,
// attribute and thread primitive as each of its constructors makes it. A line is the question, a tab and the answer.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

[assembly: AssemblyVersion("1.2.3.4")]

[Flags] public enum Mode : byte { None, Read = 1, Write = 2 }
public delegate ref int Picker(in long from, out string name);
public interface IStore<out T> where T : class { T Top { get; } }
[StructLayout(LayoutKind.Explicit, Size = 12)] public struct Word { [FieldOffset(4)] public short Low; }

public class NoteAttribute(object any, Mode[] modes, Type type, string text, char mark) : Attribute
{
    public object Any;
    public Mode Mode { get; set; }
    public int[] Numbers { get; set; }
}

[Note(2.5, [Mode.Read], typeof(Rack), null, 'x', Any = new object[] { 1, "a" }, Mode = Mode.Write, Numbers = null)]
public abstract class Shelf<TKey> : IStore<string> where TKey : struct, IComparable
{
    public const Mode Usual = Mode.Read;
    protected internal static readonly int[,] Grid;
    private volatile int _count;

    static Shelf() { }
    protected Shelf(decimal price = 1.5m, params TKey[] keys) { }

    public event Action Changed { add { } remove { } }
    public abstract string Top { get; }
    public virtual long this[TKey key, Mode mode = Mode.Write] { get => _count; protected set { } }
    internal static TOut Convert<TOut>(ref TKey key, string text = null) where TOut : new() => new();

    protected class Corner { }
}

public sealed class Rack : Shelf<int>
{
    public override string Top => "";
    public override long this[int key, Mode mode] => 0;
}

static class Inspection
{
    const BindingFlags Declared = (BindingFlags)62;

    // These wait, change the object, or depend on the moment or on the runtime's own make-up.
    static readonly Regex Unstable = new("HashCode|Handle|^Wait|Join|^Start|Enter|Exit|Dispose|Close|Finalize|" +
        "Awaiter|^Clone|Enumerator|^get_Id$|ThreadId|GUID|^get_TypeId|^GetType$|StackTrace$");

    // These differ as docs/corlib.md says, or in which of an enum's equal names is printed.
    static readonly Regex Loose = new(@"^array Get(Const|Me)|" +
        @"ImplementationFlags|name get_HashAlgorithm|\.c?ctor.* GetGenericArguments");

    static readonly object[] Samples = ["text", 2, 3L, true, (short)4, (byte)5, 'c', 6.5, 7.5f, 8u, typeof(Rack),
        new InvalidOperationException("inner"), new[] { "a", "b" }, new[] { true }, new Exception[] { new("one") }];

    static readonly TextWriter Output = new StreamWriter(Console.OpenStandardOutput());

    static void Main(string[] args)
    {
        AppContext.SetSwitch("Switch.System.Reflection.ForceInterpretedInvoke", true);
        if (args.Length == 0)
        {
            foreach (Type type in typeof(object).Assembly.GetExportedTypes().Where(IsMade))
                Output.WriteLine(type.FullName);
        }
        else
        {
            foreach (Type type in new[] { typeof(Mode), typeof(Picker), typeof(IStore<>), typeof(Word), typeof(Rack),
                typeof(Shelf<>), typeof(Shelf<int>), typeof(Shelf<>).GetGenericArguments()[0] })
                Explore(type);
            Ask("array", typeof(Rack[,]));
            Ask("pointer", typeof(Word).MakePointerType());
            Ask("assembly", typeof(Rack).Assembly);
            Ask("module", typeof(Rack).Module);
            Ask("own name", typeof(Rack).Assembly.GetName());
            Ask("parsed name", new AssemblyName("A, Version=1.2, Culture=neutral, PublicKeyToken=b77a5c561934e089"));
            foreach (Type type in File.ReadLines(args[0]).Select(Find).Where(type => type != null))
                Construct(type);
        }
        Output.Flush();
    }

    static bool IsMade(Type type) => !type.IsAbstract && !type.IsGenericType && (type.IsSubclassOf(typeof(Exception)) ||
        type.IsSubclassOf(typeof(Attribute)) || (type.Namespace == "System.Threading" && type.IsClass));

    static Type Find(string name) => new[] { "mscorlib", "System", "System.Runtime", "netstandard" }
        .Select(assembly => Type.GetType($"{name}, {assembly}")).FirstOrDefault(type => type != null);

    static void Explore(Type type)
    {
        Ask(Text(type), type);
        foreach (MemberInfo member in type.GetMembers(Declared))
        {
            string label = $"{Text(type)} {member}";
            Ask(label, member);
            foreach (ParameterInfo parameter in (member as MethodBase)?.GetParameters() ?? [])
                Ask($"{label} #{parameter.Position}", parameter);
        }
    }

    static void Construct(Type type)
    {
        foreach (ConstructorInfo constructor in type.GetConstructors())
        {
            object[] arguments = constructor.GetParameters().Select((each, i) => each.ParameterType.IsEnum
                ? Enum.ToObject(each.ParameterType, 1) : each.ParameterType == typeof(string) ? "text" + i
                : Samples.FirstOrDefault(each.ParameterType.IsInstanceOfType)).ToArray();
            string label = $"{type} {constructor}";
            object made = null;
            if (!arguments.Contains(null))
                Output.WriteLine(label + "\t" + Answer(() => (made = constructor.Invoke(arguments)) != null));
            if (made != null)
                Ask(label, made, onlyProperties: true);
        }
    }

    static void Ask(string label, object subject, bool onlyProperties = false)
    {
        Type type = subject is Type ? typeof(Type) : subject.GetType();
        while (!type.IsPublic)
            type = type.BaseType;
        foreach (MethodInfo question in type.GetMethods().OrderBy(each => each.ToString(), StringComparer.Ordinal))
        {
            ParameterInfo[] flags = question.GetParameters();
            string key = $"{label} {question.Name}/{flags.Length}";
            if (Loose.IsMatch(key) || question.IsStatic || question.IsGenericMethod ||
                question.ReturnType == typeof(void) || Unstable.IsMatch(question.Name) ||
                (onlyProperties && !question.Name.StartsWith("get_")) ||
                flags.Any(flag => flag.ParameterType != typeof(bool)))
                continue;
            string answer = Answer(() => question.Invoke(subject, [.. flags.Select(_ => (object)true)]));

            // Each library words its own messages, but both repeat what the constructor was given.
            if (subject is Exception && question.Name == "get_Message")
                answer = string.Join(" ", Regex.Matches(answer, @"text\d").Select(given => given.Value).Order());
            Output.WriteLine(key + "\t" + answer);
        }
    }

    static string Answer(Func<object> ask)
    {
        try { return Text(ask()).ReplaceLineEndings(" "); }
        catch (TargetInvocationException failure) { return failure.InnerException.GetType().Name; }
    }

    // The framework's own members differ, and corlib lists no pseudo-attributes.
    static bool IsOurs(object value) => value is MemberInfo member ? member.Module == typeof(Rack).Module
        : ((value as CustomAttributeData)?.AttributeType ?? (value as Attribute)?.GetType()) is not
        ({ Namespace: "System.Runtime.InteropServices" } or { Name: "SerializableAttribute" });

    static string Text(object value) => value switch
    {
        null => "null",
        string text => Regex.Replace(text, @", (System\.Private\.CoreLib|corlib|mscorlib), [^\]]*", ""),
        Assembly or Module when value != typeof(Rack).Assembly && value != typeof(Rack).Module => "framework",
        AssemblyName name when name.Name.StartsWith("System") => name.Name,
        Exception error => error.GetType().Name,
        IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Where(IsOurs).Select(Text).Order())}]",
        _ => value.ToString(),
    };
}
