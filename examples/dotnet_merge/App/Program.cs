using System;
using System.Globalization;
using Greetings;

Console.WriteLine(Greeter.Greet("Ada", CultureInfo.InvariantCulture));
Console.WriteLine(Greeter.Greet("Ada", new CultureInfo("de")));
Console.WriteLine($"Greeter is in {typeof(Greeter).Assembly.GetName().Name}");
try
{
    Greeter.Greet("", CultureInfo.InvariantCulture);
}
catch (ArgumentException error)
{
    var frame = new System.Diagnostics.StackTrace(error, fNeedFileInfo: true).GetFrame(0);
    Console.WriteLine($"Thrown at {System.IO.Path.GetFileName(frame.GetFileName())}:{frame.GetFileLineNumber()}");
}
