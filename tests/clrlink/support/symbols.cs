// Prints an image's Portable PDB as System.Reflection.Metadata reads it, with names in place of tokens,
// so that the symbols of several inputs can be compared with those of their output.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

foreach (string path in args)
{
    var image = new PEReader(File.OpenRead(path));
    if (!image.TryOpenAssociatedPortablePdb(path, name => File.Exists(name) ? File.OpenRead(name) : null, out var provider, out _))
        throw new Exception($"{path} has no symbols that fit");
    new Printer(image.GetMetadataReader(), provider.GetMetadataReader()).Print();
}

class Printer(MetadataReader module, MetadataReader pdb)
{
    static readonly Guid Awaits = new("54FD2AC5-E925-401A-9C2A-F94F171072F8");
    static readonly Guid TypeDocuments = new("932E74BC-DBA9-4478-8D46-0F32A7BAB3D3");
    static readonly Guid SourceLink = new("CC110556-A091-4D38-9FEC-25AB9A351A6A");

    string Name(EntityHandle row) => row.IsNil ? "-" : row.Kind switch
    {
        HandleKind.TypeDefinition => module.GetString(module.GetTypeDefinition((TypeDefinitionHandle)row).Name),
        HandleKind.TypeReference => module.GetString(module.GetTypeReference((TypeReferenceHandle)row).Name),
        HandleKind.MethodDefinition => Name(module.GetMethodDefinition((MethodDefinitionHandle)row).GetDeclaringType()) + "::" +
                                       module.GetString(module.GetMethodDefinition((MethodDefinitionHandle)row).Name),
        _ => row.Kind.ToString(),
    };

    string Name(DocumentHandle row) =>
        pdb.GetString(pdb.GetDocument(row).Name) + "#" + Convert.ToHexString(pdb.GetBlobBytes(pdb.GetDocument(row).Hash));

    string Text(BlobHandle blob) => System.Text.Encoding.UTF8.GetString(pdb.GetBlobBytes(blob));

    string NextPart(Guid kind, ref BlobReader blob) =>
        kind == Awaits ? $"{blob.ReadInt32()}-{blob.ReadInt32()}@{Name(MetadataTokens.MethodDefinitionHandle(blob.ReadCompressedInteger()))}"
        : kind == TypeDocuments ? Name(MetadataTokens.DocumentHandle(blob.ReadCompressedInteger()))
        : Convert.ToHexString(blob.ReadBytes(blob.RemainingBytes));

    string Custom(EntityHandle parent)
    {
        var parts = new List<object>();

        foreach (var row in pdb.GetCustomDebugInformation(parent).Select(pdb.GetCustomDebugInformation))
        {
            Guid kind = pdb.GetGuid(row.Kind);
            BlobReader blob = pdb.GetBlobReader(row.Value);

            parts.Add(kind == Awaits ? $" awaits {blob.ReadInt32()}" : $" {kind}");
            while (blob.RemainingBytes != 0)
                parts.Add(NextPart(kind, ref blob));
        }
        return string.Join(' ', parts);
    }

    string Constant(LocalConstant constant)
    {
        BlobReader blob = pdb.GetBlobReader(constant.Signature);
        SignatureTypeCode code = blob.ReadSignatureTypeCode();
        string value = code == SignatureTypeCode.Int32 ? blob.ReadInt32().ToString() : "";
        bool hasType = code == SignatureTypeCode.TypeHandle || (value != "" && blob.RemainingBytes != 0);
        string type = hasType ? Name(blob.ReadTypeHandle()) : code.ToString();

        return $" {pdb.GetString(constant.Name)}:{type}={value}{Convert.ToHexString(blob.ReadBytes(blob.RemainingBytes))}";
    }

    string Variable(LocalVariableHandle row) =>
        $" {pdb.GetString(pdb.GetLocalVariable(row).Name)}@{pdb.GetLocalVariable(row).Index}{Custom(row)}";

    string Import(ImportDefinition import) => $" using {Text(import.Alias)}=" +
        (import.Kind is ImportDefinitionKind.ImportType or ImportDefinitionKind.AliasType ? Name(import.TargetType) : Text(import.TargetNamespace));

    string Imports(ImportScopeHandle row) =>
        row.IsNil ? "" : Imports(pdb.GetImportScope(row).Parent) + string.Concat(pdb.GetImportScope(row).GetImports().Select(Import));

    void Print(MethodDefinitionHandle method)
    {
        MethodDebugInformation lines = pdb.GetMethodDebugInformation(method);

        if (!lines.SequencePointsBlob.IsNil)
        {
            // F# writes a whole token here, in place of the row's number.
            var signature = MetadataTokens.StandaloneSignatureHandle(pdb.GetBlobReader(lines.SequencePointsBlob).ReadCompressedInteger() & 0xFFFFFF);
            int locals = signature.IsNil ? 0 : module.GetBlobBytes(module.GetStandaloneSignature(signature).Signature)[1];

            Console.WriteLine($"{Name(method)} locals {locals} from {Name(lines.GetStateMachineKickoffMethod())}{Custom(method)}");
        }
        foreach (SequencePoint point in lines.GetSequencePoints())
            Console.WriteLine($"{Name(method)} IL_{point.Offset:x4} {point.StartLine}:{point.StartColumn}-{point.EndLine}:{point.EndColumn} {Name(point.Document)}");
        foreach (LocalScope scope in pdb.GetLocalScopes(method).Select(pdb.GetLocalScope))
            Console.WriteLine($"{Name(method)} scope {scope.StartOffset}-{scope.EndOffset}{Imports(scope.ImportScope)}" +
                              string.Concat(scope.GetLocalVariables().Select(Variable)) +
                              string.Concat(scope.GetLocalConstants().Select(pdb.GetLocalConstant).Select(Constant)));
    }

    public void Print()
    {
        foreach (MethodDefinitionHandle method in module.MethodDefinitions)
            Print(method);
        foreach (TypeDefinitionHandle type in module.TypeDefinitions.Where(type => Custom(type) != ""))
            Console.WriteLine($"type {Name(type)}{Custom(type)}");
        foreach (DocumentHandle document in pdb.Documents)
            Console.WriteLine($"document {Name(document)}{Custom(document)}");
        foreach (var row in pdb.GetCustomDebugInformation(EntityHandle.ModuleDefinition).Select(pdb.GetCustomDebugInformation))
            if (pdb.GetGuid(row.Kind) == SourceLink)
                Console.WriteLine("source link " + Text(row.Value).Trim());
    }
}
