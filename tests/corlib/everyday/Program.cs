// Code as people write it for .NET 10. Each check prints its own source and its result, for comparison with .NET.
global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Globalization;
global using System.IO;
global using System.Linq;
global using System.Text;
global using System.Threading;
global using System.Threading.Tasks;
global using static Checks;
using System.Runtime.CompilerServices;

Language.Run();
Texts.Run();
Times.Run();
Collections.Run();
Concurrency.Run();
if (args is ["trusted"])
{
    Files.Run();
    Reflection.Run();
    Primitives.Run();
}

static class Checks
{
    /// <summary>Prints the value, or the type of what is thrown.</summary>
    public static void Show(Func<object> check, [CallerArgumentExpression(nameof(check))] string source = "") =>
        Print(check, source, false);

    /// <summary>Prints the type of what is thrown, and the parameter that it blames.</summary>
    public static void Fails(Action check, [CallerArgumentExpression(nameof(check))] string source = "") =>
        Print(() => { check(); return "no exception"; }, source, true);

    public static void Await<T>(Func<Task<T>> check, [CallerArgumentExpression(nameof(check))] string source = "") =>
        Print(() => check().GetAwaiter().GetResult(), source, false);

    static void Print(Func<object> check, string source, bool showsParameter)
    {
        string result;
        try
        {
            result = Text(check());
        }
        catch (Exception failure)
        {
            bool isOurs = failure is MissingMemberException or TypeLoadException or System.Security.SecurityException
                or System.Security.VerificationException;
            result = failure.GetType().Name + (isOurs ? ": " + failure.Message : "") +
                (showsParameter && failure is ArgumentException bad ? " " + bad.ParamName : "");
        }
        string start = string.Concat(source.Where(unit => !char.IsWhiteSpace(unit)).Skip(4).Take(70));
        Console.WriteLine($"{start} = {result.ReplaceLineEndings("\\n")}");
    }

    static string Text(object value) => value switch
    {
        null => "null",
        string text => text,
        IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Select(Text))}]",
        ITuple tuple => $"({string.Join(", ", Enumerable.Range(0, tuple.Length).Select(i => Text(tuple[i])))})",
        _ => value.ToString(),
    };
}
