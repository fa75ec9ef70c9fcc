// The summaries of summary.c, made with System.Reflection.Metadata. Reads paths from standard input.
using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using System.Text;
using static Hashes;

static class Hashes
{
    public static long Fold(long hash, params ReadOnlySpan<long> values)
    {
        foreach (long value in values) {
            hash = (hash + value + 1) * unchecked((long)0x9E3779B97F4A7C15);
            hash ^= hash >>> 31;
        }
        return hash;
    }

    public static long OfBytes(ReadOnlySpan<byte> bytes)
    {
        long hash = 0;
        foreach (byte value in bytes) {
            hash = Fold(hash, value);
        }
        return hash;
    }

    public static long OfText(string text) => OfBytes(Encoding.UTF8.GetBytes(text));

    public static long Token(EntityHandle handle) => handle.IsNil ? 0 : MetadataTokens.GetToken(handle);
}

class Signatures : ISignatureTypeProvider<long, object>
{
    static long Node(int element, long token = 0, long number = 0) => Fold(element, token, number);
    static long Around(int element, long inner) => Fold(Node(element), inner);

    public static long Whole(int header, long type, ImmutableArray<long> items) =>
        Fold(Fold(header, 0, items.Length, type), items.AsSpan());
    public static long Method(MethodSignature<long> method) => Fold(
        Fold(method.Header.RawValue, method.GenericParameterCount, method.RequiredParameterCount, method.ReturnType),
        method.ParameterTypes.AsSpan());

    // A modifier's type comes with kind 0, and stands as its bare token.
    static long Named(EntityHandle type, byte kind) => kind == 0 ? Token(type) : Node(kind, Token(type));

    public long GetPrimitiveType(PrimitiveTypeCode code) => Node((int)code);
    public long GetTypeFromDefinition(MetadataReader _, TypeDefinitionHandle type, byte kind) => Named(type, kind);
    public long GetTypeFromReference(MetadataReader _, TypeReferenceHandle type, byte kind) => Named(type, kind);
    public long GetTypeFromSpecification(MetadataReader _, object context, TypeSpecificationHandle type, byte kind) =>
        Named(type, kind);
    public long GetPointerType(long inner) => Around(0x0F, inner);
    public long GetByReferenceType(long inner) => Around(0x10, inner);
    public long GetSZArrayType(long inner) => Around(0x1D, inner);
    public long GetPinnedType(long inner) => Around(0x45, inner);
    public long GetFunctionPointerType(MethodSignature<long> method) => Around(0x1B, Method(method));
    public long GetGenericTypeParameter(object context, int index) => Node(0x13, 0, index);
    public long GetGenericMethodParameter(object context, int index) => Node(0x1E, 0, index);
    public long GetGenericInstantiation(long type, ImmutableArray<long> items) =>
        Fold(Around(0x15, type), items.AsSpan());
    public long GetModifiedType(long modifier, long inner, bool required) =>
        Fold(Node(required ? 0x1F : 0x20, modifier), inner);
    public long GetArrayType(long inner, ArrayShape shape) => Fold(Fold(Node(0x14, 0, shape.Rank), inner),
        shape.Sizes.Concat(shape.LowerBounds).Select(number => (long)(uint)number).ToArray());
}

// Knows a type by its full name, and an enum's width from the nearest file that defines it.
class Names(string path) : ICustomAttributeTypeProvider<string>
{
    static readonly Dictionary<(string Place, string Name), PrimitiveTypeCode> enums = new();

    public void Learn(MetadataReader md)
    {
        foreach (TypeDefinitionHandle handle in md.TypeDefinitions) {
            foreach (FieldDefinition field in md.GetTypeDefinition(handle).GetFields().Select(md.GetFieldDefinition)) {
                if (md.StringComparer.Equals(field.Name, "value__")) {
                    foreach (string place in Places) {
                        enums.TryAdd((place, GetTypeFromDefinition(md, handle, 0)),
                                     (PrimitiveTypeCode)md.GetBlobBytes(field.Signature)[^1]);
                    }
                }
            }
        }
    }

    string[] Places => [path, Path.GetDirectoryName(path), ""];
    static string Join(string space, string name) => space == "" ? name : space + "." + name;

    public PrimitiveTypeCode GetUnderlyingEnumType(string type) => Places
        .Select(place => enums.GetValueOrDefault((place, type.Split(',')[0])))
        .FirstOrDefault(code => code != 0, PrimitiveTypeCode.Int32);
    public string GetPrimitiveType(PrimitiveTypeCode code) => code.ToString();
    public string GetSystemType() => "System.Type";
    public bool IsSystemType(string type) => type == "System.Type";
    public string GetSZArrayType(string item) => item + "[]";
    public string GetTypeFromSerializedName(string name) => name;

    public string GetTypeFromDefinition(MetadataReader md, TypeDefinitionHandle handle, byte kind)
    {
        TypeDefinition type = md.GetTypeDefinition(handle);
        string name = Join(md.GetString(type.Namespace), md.GetString(type.Name));
        return type.IsNested ? GetTypeFromDefinition(md, type.GetDeclaringType(), 0) + "+" + name : name;
    }

    public string GetTypeFromReference(MetadataReader md, TypeReferenceHandle handle, byte kind)
    {
        TypeReference type = md.GetTypeReference(handle);
        string name = Join(md.GetString(type.Namespace), md.GetString(type.Name));
        return type.ResolutionScope.Kind == HandleKind.TypeReference
            ? GetTypeFromReference(md, (TypeReferenceHandle)type.ResolutionScope, 0) + "+" + name : name;
    }
}

unsafe class Summary(string path, PEReader image, MetadataReader md)
{
    enum Part { Module, Types, Members, References, Signatures, Bodies, Attributes, Strings, Count }

    readonly long[] hashes = new long[(int)Part.Count];
    readonly SignatureDecoder<long, object> decoder = new(new Signatures(), md, null);
    Part part;

    void PutIn(Part where, params ReadOnlySpan<long> values) => hashes[(int)where] = Fold(hashes[(int)where], values);
    void Put(params ReadOnlySpan<long> values) => PutIn(part, values);
    static long Of(BlobReader bytes) => OfBytes(new ReadOnlySpan<byte>(bytes.StartPointer, bytes.Length));
    long Of(StringHandle text) => Of(md.GetBlobReader(text));
    long Of(BlobHandle blob) => Of(md.GetBlobReader(blob));
    long Of(ConstantHandle row) =>
        row.IsNil ? Fold(0, 0) : Fold((long)md.GetConstant(row).TypeCode, Of(md.GetConstant(row).Value));
    static EntityHandle Within(EntityHandle scope, HandleKind kind) => scope.Kind == kind ? scope : default;
    IEnumerable<int> Rows(TableIndex table) => Enumerable.Range(1, md.GetTableRowCount(table));

    void Signature(EntityHandle row, BlobHandle blob)
    {
        BlobReader bytes = md.GetBlobReader(blob);
        long hash = row.Kind == HandleKind.TypeSpecification ? Signatures.Whole(0, decoder.DecodeType(ref bytes), [])
            : *bytes.StartPointer switch {
                0x06 => Signatures.Whole(0x06, decoder.DecodeFieldSignature(ref bytes), []),
                0x07 when bytes.StartPointer[1] == 0 => Signatures.Whole(0x07, 0, []), // Which it would refuse.
                0x07 => Signatures.Whole(0x07, 0, decoder.DecodeLocalSignature(ref bytes)),
                0x0A => Signatures.Whole(0x0A, 0, decoder.DecodeMethodSpecificationSignature(ref bytes)),
                _ => Signatures.Method(decoder.DecodeMethodSignature(ref bytes)),
            };
        PutIn(Part.Signatures, Token(row), hash);
    }

    void Relation(EntityHandle row, EntityHandle owner, EntityHandle target = default, EntityHandle body = default,
                  long flags = 0, BlobHandle value = default) =>
        Put(Token(row), Token(owner), Token(target), Token(body), flags, Of(value));

    void Member(EntityHandle row, StringHandle name, EntityHandle parent, long flags, BlobHandle signature,
                long implementation = 0, long rva = 0, long offset = -1, EntityHandle type = default,
                BlobHandle marshal = default, ConstantHandle constant = default)
    {
        Put(Token(row), Of(name), Token(parent), flags, implementation, rva, offset, Token(type), Of(signature),
            Of(marshal), Of(constant));
        if (row.Kind != HandleKind.EventDefinition) {
            Signature(row, signature);
        }
    }

    void Accessors(EntityHandle owner, MethodSemanticsAttributes role, params IEnumerable<MethodDefinitionHandle> all)
    {
        foreach (MethodDefinitionHandle method in all.Where(method => !method.IsNil)) {
            hashes[(int)part] += Fold(Token(owner), Token(method), (long)role);
        }
    }

    void GenericParameters(GenericParameterHandleCollection rows)
    {
        foreach (GenericParameterHandle handle in rows) {
            GenericParameter row = md.GetGenericParameter(handle);
            Put(Token(handle), Of(row.Name), Token(row.Parent), row.Index, (long)row.Attributes, 0, Fold(0, 0));
            foreach (GenericParameterConstraintHandle constraint in row.GetConstraints()) {
                Relation(constraint, handle, md.GetGenericParameterConstraint(constraint).Type);
            }
        }
    }

    void Method(MethodDefinitionHandle handle)
    {
        MethodDefinition row = md.GetMethodDefinition(handle);
        MethodImport import = row.GetImport();

        Member(handle, row.Name, row.GetDeclaringType(), (long)row.Attributes, row.Signature,
               (long)row.ImplAttributes, row.RelativeVirtualAddress);
        if (!import.Module.IsNil) {
            Put(Of(import.Name), Of(md.GetModuleReference(import.Module).Name), (ushort)import.Attributes);
        }
        foreach (ParameterHandle each in row.GetParameters()) {
            Parameter parameter = md.GetParameter(each);
            Put(Token(each), Of(parameter.Name), Token(handle), parameter.SequenceNumber, (long)parameter.Attributes,
                Of(parameter.GetMarshallingDescriptor()), Of(parameter.GetDefaultValue()));
        }
        GenericParameters(row.GetGenericParameters());
        if (row.RelativeVirtualAddress == 0 || (row.ImplAttributes & MethodImplAttributes.CodeTypeMask) != 0) {
            return;
        }

        MethodBodyBlock body = image.GetMethodBody(row.RelativeVirtualAddress);
        PutIn(Part.Bodies, Token(handle), Of(body.GetILReader()), Token(body.LocalSignature), body.MaxStack,
              body.LocalVariablesInitialized ? 1 : 0);
        foreach (ExceptionRegion clause in body.ExceptionRegions) {
            PutIn(Part.Bodies, (long)clause.Kind, clause.TryOffset, clause.TryOffset + clause.TryLength,
                  clause.HandlerOffset, clause.HandlerOffset + clause.HandlerLength, Math.Max(clause.FilterOffset, 0),
                  Token(clause.CatchType));
        }
    }

    void Members(TypeDefinitionHandle parent, TypeDefinition type)
    {
        foreach (MethodDefinitionHandle handle in type.GetMethods()) {
            Method(handle);
        }
        foreach (FieldDefinitionHandle handle in type.GetFields()) {
            FieldDefinition row = md.GetFieldDefinition(handle);
            Member(handle, row.Name, row.GetDeclaringType(), (long)row.Attributes, row.Signature,
                   rva: row.GetRelativeVirtualAddress(), offset: row.GetOffset(),
                   marshal: row.GetMarshallingDescriptor(), constant: row.GetDefaultValue());
        }
        foreach (PropertyDefinitionHandle handle in type.GetProperties()) {
            PropertyDefinition row = md.GetPropertyDefinition(handle);
            Member(handle, row.Name, parent, (long)row.Attributes, row.Signature, constant: row.GetDefaultValue());
            Accessors(handle, MethodSemanticsAttributes.Getter, row.GetAccessors().Getter);
            Accessors(handle, MethodSemanticsAttributes.Setter, row.GetAccessors().Setter);
            Accessors(handle, MethodSemanticsAttributes.Other, row.GetAccessors().Others);
        }
        foreach (EventDefinitionHandle handle in type.GetEvents()) {
            EventDefinition row = md.GetEventDefinition(handle);
            Member(handle, row.Name, parent, (long)row.Attributes, default, type: row.Type);
            Accessors(handle, MethodSemanticsAttributes.Adder, row.GetAccessors().Adder);
            Accessors(handle, MethodSemanticsAttributes.Remover, row.GetAccessors().Remover);
            Accessors(handle, MethodSemanticsAttributes.Raiser, row.GetAccessors().Raiser);
            Accessors(handle, MethodSemanticsAttributes.Other, row.GetAccessors().Others);
        }
    }

    void Definition(TypeDefinitionHandle handle)
    {
        TypeDefinition type = md.GetTypeDefinition(handle);

        part = Part.Types;
        Put(Token(handle), Of(type.Namespace), Of(type.Name), (long)type.Attributes, Token(type.GetDeclaringType()),
            Token(type.BaseType), 0, type.GetLayout().PackingSize, type.GetLayout().Size);
        foreach (TypeDefinitionHandle nested in type.GetNestedTypes()) {
            Put(Token(nested), Of(md.GetTypeDefinition(nested).Name));
        }
        GenericParameters(type.GetGenericParameters());
        foreach (InterfaceImplementationHandle row in type.GetInterfaceImplementations()) {
            Relation(row, handle, md.GetInterfaceImplementation(row).Interface);
        }
        foreach (MethodImplementationHandle each in type.GetMethodImplementations()) {
            MethodImplementation row = md.GetMethodImplementation(each);
            Relation(each, row.Type, row.MethodDeclaration, row.MethodBody);
        }
        part = Part.Members;
        Members(handle, type);
    }

    void Assembly(EntityHandle row, StringHandle name, StringHandle culture, Version version, AssemblyFlags flags,
                  long algorithm, BlobHandle key, BlobHandle hash) =>
        Put(Token(row), Of(name), Of(culture), version.Major, version.Minor, version.Build, version.Revision,
            (long)flags, algorithm, Of(key), Of(hash));

    void Module()
    {
        PEHeaders headers = image.PEHeaders;
        CorHeader cli = headers.CorHeader;

        Put(Of(md.GetModuleDefinition().Name), OfText(md.MetadataVersion),
            OfBytes(md.GetGuid(md.GetModuleDefinition().Mvid).ToByteArray()),
            cli.Flags.HasFlag(CorFlags.NativeEntryPoint) ? 0 : cli.EntryPointTokenOrRelativeVirtualAddress,
            (long)cli.Flags, (long)headers.CoffHeader.Machine, headers.PEHeader.Magic == PEMagic.PE32Plus ? 1 : 0);
        if (md.IsAssembly) {
            AssemblyDefinition row = md.GetAssemblyDefinition();
            Assembly(EntityHandle.AssemblyDefinition, row.Name, row.Culture, row.Version, row.Flags,
                     (long)row.HashAlgorithm, row.PublicKey, default);
        }
        foreach (AssemblyReferenceHandle handle in md.AssemblyReferences) {
            AssemblyReference row = md.GetAssemblyReference(handle);
            Assembly(handle, row.Name, row.Culture, row.Version, row.Flags, 0, row.PublicKeyOrToken, row.HashValue);
        }
        foreach (AssemblyFileHandle handle in md.AssemblyFiles) {
            AssemblyFile row = md.GetAssemblyFile(handle);
            Put(Token(handle), Of(row.Name), row.ContainsMetadata ? 0 : 1, 0, 0, Of(row.HashValue), 0);
        }
        foreach (ManifestResourceHandle handle in md.ManifestResources) {
            ManifestResource row = md.GetManifestResource(handle);
            long content = 0;
            if (row.Implementation.IsNil) {
                PEMemoryBlock data =
                    image.GetSectionData(cli.ResourcesDirectory.RelativeVirtualAddress + (int)row.Offset);
                content = Of(data.GetReader(4, data.GetReader().ReadInt32()));
            }
            Put(Token(handle), Of(row.Name), (long)row.Attributes & 1, Token(row.Implementation), row.Offset, 0,
                content);
        }
    }

    void References()
    {
        part = Part.References;
        foreach (var handle in Rows(TableIndex.ModuleRef).Select(MetadataTokens.ModuleReferenceHandle)) {
            Put(Token(handle), Of(md.GetModuleReference(handle).Name));
        }
        foreach (TypeReferenceHandle handle in md.TypeReferences) {
            TypeReference row = md.GetTypeReference(handle);
            Put(Token(handle), Of(row.Namespace), Of(row.Name), 0,
                Token(Within(row.ResolutionScope, HandleKind.TypeReference)), 0, Token(row.ResolutionScope), 0, 0);
        }
        foreach (ExportedTypeHandle handle in md.ExportedTypes) {
            ExportedType row = md.GetExportedType(handle);
            Put(Token(handle), Of(row.Namespace), Of(row.Name), (long)row.Attributes,
                Token(Within(row.Implementation, HandleKind.ExportedType)), 0, Token(row.Implementation), 0, 0);
        }
        foreach (MemberReferenceHandle handle in md.MemberReferences) {
            MemberReference row = md.GetMemberReference(handle);
            Member(handle, row.Name, row.Parent, 0, row.Signature);
        }
        foreach (var handle in Rows(TableIndex.MethodSpec).Select(MetadataTokens.MethodSpecificationHandle)) {
            MethodSpecification row = md.GetMethodSpecification(handle);
            Relation(handle, row.Method, value: row.Signature);
            Signature(handle, row.Signature);
        }
        foreach (var handle in Rows(TableIndex.TypeSpec).Select(MetadataTokens.TypeSpecificationHandle)) {
            Signature(handle, md.GetTypeSpecification(handle).Signature);
        }
        foreach (var handle in Rows(TableIndex.StandAloneSig).Select(MetadataTokens.StandaloneSignatureHandle)) {
            Signature(handle, md.GetStandaloneSignature(handle).Signature);
        }
    }

    static long OfValue(object value) => value switch {
        null => Fold(1, 0, 0),
        string text => Fold(0, 0, OfText(text)),
        CustomAttributeTypedArgument<string> boxed => OfValue(boxed.Value),
        ImmutableArray<CustomAttributeTypedArgument<string>> items =>
            Fold(Fold(0, 0, 0), items.Select(item => OfValue(item.Value)).ToArray()),
        float number => Fold(0, BitConverter.SingleToUInt32Bits(number), 0),
        double number => Fold(0, BitConverter.DoubleToInt64Bits(number), 0),
        ulong number => Fold(0, (long)number, 0),
        _ => Fold(0, Convert.ToInt64(value), 0),
    };

    void Attributes()
    {
        part = Part.Attributes;
        foreach (CustomAttributeHandle handle in md.CustomAttributes) {
            CustomAttribute row = md.GetCustomAttribute(handle);
            Relation(handle, row.Parent, row.Constructor, value: row.Value);
            if (md.GetBlobReader(row.Value).Length == 0) {
                continue; // II.22.10 allows this, and the decoder does not.
            }

            CustomAttributeValue<string> decoded = row.DecodeValue(new Names(path));
            foreach (var argument in decoded.FixedArguments) {
                Put(OfValue(argument.Value));
            }
            foreach (var argument in decoded.NamedArguments) {
                Put(OfText(argument.Name), argument.Kind == CustomAttributeNamedArgumentKind.Property ? 1 : 0,
                    OfValue(argument.Value));
            }
        }
        foreach (DeclarativeSecurityAttributeHandle handle in md.DeclarativeSecurityAttributes) {
            DeclarativeSecurityAttribute row = md.GetDeclarativeSecurityAttribute(handle);
            Relation(handle, row.Parent, flags: (long)row.Action, value: row.PermissionSet);
        }
    }

    string Make()
    {
        Module();
        foreach (TypeDefinitionHandle handle in md.TypeDefinitions) {
            Definition(handle);
        }
        References();
        Attributes();
        for (var literal = MetadataTokens.UserStringHandle(1);
             !literal.IsNil && md.GetHeapSize(HeapIndex.UserString) > 1; literal = md.GetNextHandle(literal)) {
            string text = md.GetUserString(literal);
            if (text != "") {
                PutIn(Part.Strings, MetadataTokens.GetToken(literal), OfBytes(MemoryMarshal.AsBytes(text.AsSpan())));
            }
        }
        return string.Join(' ', hashes.Select(hash => hash.ToString("x16")));
    }

    static void Main()
    {
        string[] paths = Console.In.ReadToEnd().Split('\n', StringSplitOptions.RemoveEmptyEntries);

        foreach (bool isLearning in new[] { true, false }) {
            foreach (string path in paths) {
                using var image = new PEReader(File.OpenRead(path));
                MetadataReader md = image.HasMetadata ? image.GetMetadataReader(MetadataReaderOptions.None) : null;

                if (!isLearning) {
                    Console.WriteLine($"{path} {(md == null ? "refused" : new Summary(path, image, md).Make())}");
                } else if (md != null) {
                    new Names(path).Learn(md);
                }
            }
        }
    }
}
