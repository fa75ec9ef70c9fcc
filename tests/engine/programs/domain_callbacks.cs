using System;
using System.Reflection;
using System.Runtime.InteropServices;

static class Program
{
    delegate void Visit();

    static void Where() => Console.WriteLine(AppDomain.CurrentDomain.FriendlyName);

    static void Main(string[] args)
    {
        if (args.Length > 0)
        {
            Marshal.GetDelegateForFunctionPointer<Visit>((IntPtr)long.Parse(args[0]))(); // expect: program
            Where(); // expect: other
            return;
        }

        Visit home = Where;
        string pointer = Marshal.GetFunctionPointerForDelegate(home).ToInt64().ToString();
        AppDomain.CreateDomain("other").ExecuteAssembly(Assembly.GetEntryAssembly().Location, new[] { pointer });
        GC.KeepAlive(home);
    }
}
