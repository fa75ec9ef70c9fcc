// Prints all that Mono.Cecil sees in an assembly, with no tokens or addresses, so that two files
// which mean the same print the same. With pairs of files, it compares them and prints what differs.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using Mono.Cecil;
using Mono.Cecil.Cil;

sealed class Description
{
    readonly List<string> lines = new List<string>();

    static string Hash(byte[] bytes) => bytes.Length <= 64
        ? BitConverter.ToString(bytes)
        : bytes.Length + ":" + BitConverter.ToString(SHA1.Create().ComputeHash(bytes));

    static string Name(TypeReference type) => type == null ? "-" : $"[{type.Scope?.Name}]{type.FullName}";

    void Add(string line) => lines.Add(line);

    void Attributes(ICustomAttributeProvider owner)
    {
        foreach (CustomAttribute attribute in owner.CustomAttributes)
            Add($"  attribute {attribute.Constructor.FullName} {Hash(attribute.GetBlob())}");
    }

    // A link may add the request for SkipVerification, so RequestMinimum is left out.
    void Security(ISecurityDeclarationProvider owner)
    {
        foreach (SecurityDeclaration set in owner.SecurityDeclarations)
            if (set.Action != SecurityAction.RequestMinimum)
                Add($"  security {set.Action} {Hash(set.GetBlob())}");
    }

    void Generics(IGenericParameterProvider owner)
    {
        foreach (GenericParameter parameter in owner.GenericParameters)
        {
            Add($"  generic {parameter.Name} {parameter.Attributes} " +
                string.Join(",", parameter.Constraints.Select(c => c.ConstraintType)));
            Attributes(parameter);
        }
    }

    void Value<T>(T owner) where T : IConstantProvider, IMarshalInfoProvider, ICustomAttributeProvider
    {
        if (owner.HasConstant)
            Add($"  constant {owner.Constant}");
        if (owner.HasMarshalInfo)
            Add($"  marshal {owner.MarshalInfo.NativeType}");
        Attributes(owner);
    }

    static string Operand(object operand)
    {
        if (operand is Instruction target)
            return target.Offset.ToString();
        if (operand is Instruction[] targets)
            return string.Join(",", targets.Select(t => t.Offset));
        if (operand is TypeReference type)
            return Name(type);
        if (operand is MemberReference member)
            return member.DeclaringType?.Scope?.Name + " " + member.FullName;
        return operand?.ToString();
    }

    void Body(MethodBody body)
    {
        Add($"  body {body.MaxStackSize} {body.InitLocals} " +
            string.Join(",", body.Variables.Select(v => v.VariableType)));
        foreach (Instruction instruction in body.Instructions)
            Add($"    {instruction.OpCode} {Operand(instruction.Operand)}");
        foreach (ExceptionHandler clause in body.ExceptionHandlers)
            Add($"    {clause.HandlerType} {clause.TryStart.Offset} {clause.HandlerStart.Offset} " +
                Name(clause.CatchType));
    }

    void Method(MethodDefinition method)
    {
        Add($"method {method.FullName} {(int)method.Attributes:x} {(int)method.ImplAttributes:x}");
        foreach (ParameterDefinition parameter in method.Parameters)
        {
            Add($"  parameter {parameter.Name} {parameter.Attributes}");
            Value(parameter);
        }
        Value(method.MethodReturnType);
        foreach (MethodReference overridden in method.Overrides)
            Add($"  overrides {overridden.FullName}");
        if (method.PInvokeInfo != null)
            Add($"  pinvoke {method.PInvokeInfo.Module.Name} {method.PInvokeInfo.EntryPoint} " +
                $"{(int)method.PInvokeInfo.Attributes:x}");
        Generics(method);
        Security(method);
        Attributes(method);
        if (method.HasBody && method.RVA != 0)
            Body(method.Body);
    }

    void Type(TypeDefinition type)
    {
        Add($"type {type.FullName} {(int)type.Attributes:x} {Name(type.BaseType)} {type.PackingSize} {type.ClassSize}");
        Add($"  implements {string.Join(",", type.Interfaces.Select(i => i.InterfaceType))}");
        Generics(type);
        Security(type);
        Attributes(type);
        foreach (FieldDefinition field in type.Fields)
        {
            Add($"field {field.FullName} {(int)field.Attributes:x} {field.Offset} {Hash(field.InitialValue)}");
            Value(field);
        }
        foreach (PropertyDefinition property in type.Properties)
        {
            Add($"property {property.FullName} {property.GetMethod} {property.SetMethod}");
            Attributes(property);
        }
        foreach (EventDefinition item in type.Events)
        {
            Add($"event {item.FullName} {item.AddMethod} {item.RemoveMethod}");
            Attributes(item);
        }
        foreach (MethodDefinition method in type.Methods)
            Method(method);
    }

    static List<string> Of(string path)
    {
        var result = new Description();
        ModuleDefinition module = ModuleDefinition.ReadModule(path);
        if (module.Assembly != null)
        {
            result.Add($"assembly {module.Assembly.FullName}");
            result.Security(module.Assembly);
            result.Attributes(module.Assembly);
        }
        result.Add($"module {module.Kind} {module.Architecture} {module.RuntimeVersion} {module.EntryPoint}");
        result.Attributes(module);
        foreach (Resource resource in module.Resources)
            result.Add($"resource {resource.Name} {resource.Attributes} " +
                       (resource is EmbeddedResource data ? Hash(data.GetResourceData()) : "linked"));
        result.lines.AddRange(
            module.ExportedTypes.Select(t => $"exported {t.FullName} {t.Scope}").Distinct().OrderBy(t => t));
        foreach (TypeDefinition type in module.GetTypes())
            result.Type(type);
        return result.lines;
    }

    static int Main(string[] paths)
    {
        int status = 0;
        if (paths.Length == 1)
            Console.WriteLine(string.Join("\n", Of(paths[0])));
        for (int i = 0; i + 1 < paths.Length; i += 2)
        {
            List<string> first = Of(paths[i]), second = Of(paths[i + 1]);
            int same = first.Zip(second, string.Equals).TakeWhile(equal => equal).Count();
            if (same == first.Count && same == second.Count)
                continue;
            Console.WriteLine($"{paths[i]}: {first.ElementAtOrDefault(same)}");
            Console.WriteLine($"{paths[i + 1]}: {second.ElementAtOrDefault(same)}");
            status = 1;
        }
        return status;
    }
}
