// Usage: rewrite.exe INPUT OUTPUT. Starts each method with a nop, and lists the result's types.
using System;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

static class Rewrite
{
    static void Main(string[] args)
    {
        ModuleDefinition module = ModuleDefinition.ReadModule(args[0]);
        foreach (MethodDefinition method in module.GetTypes().SelectMany(type => type.Methods).Where(m => m.HasBody))
        {
            method.Body.Instructions.Insert(0, Instruction.Create(OpCodes.Nop));
        }
        module.Types.Add(new TypeDefinition("Added", "Marker", TypeAttributes.Public, module.TypeSystem.Object));
        module.Write(args[1], new WriterParameters { Timestamp = 1 });
        foreach (TypeDefinition type in ModuleDefinition.ReadModule(args[1]).GetTypes())
        {
            Console.WriteLine(type + " " + type.Methods.Where(m => m.HasBody).Sum(m => m.Body.CodeSize));
        }
    }
}
