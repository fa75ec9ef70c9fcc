// Usage: make_object MODULE SOURCE OBJECT
// Turns a small module into an object of the shape that MSVC writes, with none of clrkit's code.
// Lines of the IL source that start with "//!" say what a C++ compiler would have done:
//
//   machine x86|x64                  the default is x86
//   mixed | safe                     the default is pure
//   bigobj
//   directive TEXT...
//   function METHOD SYMBOL [any]     its link name; "any" makes it a COMDAT
//   extern MEMBER SYMBOL             uses of it go through a MemberRef on <Module>, with that link name
//   self METHOD                      calls to it go through a MemberRef whose parent is the method
//   data FIELD SYMBOL NUMBER         a 32-bit variable of the process
//   appdomain FIELD SYMBOL           a variable of each domain, in as many copies as there are objects
//   initialiser SECTION METHOD [FIELD]   a slot, which is kept only if this object's FIELD is
//   thunk METHOD SYMBOL              a native entry point, with its slot and vtable fixup
//   swap METHOD METHOD               the two change owners, through a MethodPtr table
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Emit;
using System.Text;

// The metadata of a module so small that every index takes two bytes.
sealed class Metadata
{
    public const int TypeRef = 1, TypeDef = 2, Field = 4, MethodPtr = 5, Method = 6, MemberRef = 10, Attribute = 12;

    static readonly int[] RowSizes =
    {
        10, 6, 14, 2, 6, 2, 14, 2, 6, 4, 6, 6, 6, 4, 6, 8, 6, 2, 4, 2, 6, 4, 2, 6, 6, 6, 2, 2, 8, 6, 8, 4,
        22, 4, 12, 20, 6, 14, 8, 14, 12, 4, 8, 4, 4,
    };

    readonly List<byte[]>[] tables = RowSizes.Select(size => new List<byte[]>()).ToArray();
    readonly Dictionary<string, List<byte>> streams = new Dictionary<string, List<byte>>();
    readonly byte[] header;

    public Metadata(byte[] file, int root)
    {
        int next = root + 16 + BitConverter.ToInt32(file, root + 12) + 4;
        header = file.Skip(root).Take(next - root).ToArray();
        for (int count = file[next - 2]; count > 0; count--)
        {
            string name = Text(file.Skip(next + 8));
            streams[name] = file.Skip(root + BitConverter.ToInt32(file, next))
                .Take(BitConverter.ToInt32(file, next + 4)).ToList();
            next += 8 + (name.Length + 4) / 4 * 4;
        }

        var input = new BinaryReader(new MemoryStream(streams["#~"].Skip(8).ToArray()));
        long present = input.ReadInt64();
        input.ReadInt64();
        int[] counts = RowSizes.Select((size, table) => (present >> table & 1) != 0 ? input.ReadInt32() : 0).ToArray();
        for (int table = 0; table < tables.Length; table++)
            for (int row = 0; row < counts[table]; row++)
                tables[table].Add(input.ReadBytes(RowSizes[table]));
        streams.Remove("#~");
    }

    static string Text(IEnumerable<byte> bytes) => Encoding.UTF8.GetString(bytes.TakeWhile(b => b != 0).ToArray());

    public byte[] Row(int token) => tables[token >> 24][(token & 0xFFFFFF) - 1];

    public IEnumerable<int> Tokens(int table) => Enumerable.Range((table << 24) + 1, tables[table].Count);

    // Part 0 of a field or a method is its name, and part 1 its signature.
    public int Part(int member, int part) =>
        BitConverter.ToUInt16(Row(member), (member >> 24 == Method ? 8 : 2) + 2 * part);

    public int Find(string name) =>
        Tokens(Field).Concat(Tokens(Method)).First(member => Text(streams["#Strings"].Skip(Part(member, 0))) == name);

    public int Add(int table, params int[] cells)
    {
        tables[table].Add(cells.SelectMany(cell => BitConverter.GetBytes((ushort)cell)).ToArray());
        return table << 24 | tables[table].Count;
    }

    int Append(string stream, IEnumerable<byte> bytes)
    {
        int index = streams[stream].Count;
        streams[stream].AddRange(bytes);
        return index;
    }

    int AddText(string text) => Append("#Strings", Encoding.UTF8.GetBytes(text + "\0"));

    int AddBlob(string bytes) => Append("#Blob", ((char)bytes.Length + bytes).Select(c => (byte)c));

    public int AddReference(int codedParent, int member, string linkName)
    {
        int type = Add(TypeRef, 1 << 2 | 2, AddText("DecoratedNameAttribute"), AddText("Microsoft.VisualC"));
        int constructor = Add(MemberRef, type << 3 | 1, AddText(".ctor"), AddBlob("\u0020\u0001\u0001\u000E"));
        int reference = Add(MemberRef, codedParent, Part(member, 0), Part(member, 1));
        Add(Attribute, reference << 5 | 6, constructor << 3 | 3,
            AddBlob($"\u0001\0{(char)linkName.Length}{linkName}\0\0"));
        return reference;
    }

    public void Swap(int first, int second)
    {
        foreach (int method in Tokens(Method))
            Add(MethodPtr, method == first ? second : method == second ? first : method);
    }

    public byte[] ToBytes()
    {
        long present = tables.Select((rows, table) => rows.Count != 0 ? 1L << table : 0).Sum();
        streams["#-"] = new byte[] { 0, 0, 0, 0, 2, 0, 0x80, 1 }
            .Concat(BitConverter.GetBytes(present)).Concat(new byte[8])
            .Concat(tables.Where(rows => rows.Count != 0).SelectMany(rows => BitConverter.GetBytes(rows.Count)))
            .Concat(tables.SelectMany(rows => rows).SelectMany(row => row)).ToList();

        var result = new List<byte>(header);
        int offset = header.Length + streams.Keys.Sum(name => 8 + (name.Length + 4) / 4 * 4);
        foreach (KeyValuePair<string, List<byte>> stream in streams)
        {
            stream.Value.AddRange(new byte[-stream.Value.Count & 3]);
            result.AddRange(BitConverter.GetBytes(offset).Concat(BitConverter.GetBytes(stream.Value.Count)));
            result.AddRange(Encoding.ASCII.GetBytes(stream.Key).Concat(new byte[4 - stream.Key.Length % 4]));
            offset += stream.Value.Count;
        }
        return result.Concat(streams.Values.SelectMany(bytes => bytes)).ToArray();
    }
}

sealed class Section
{
    public string Name;
    public uint Flags;
    public byte[] Data;
    public int Number;
    public readonly List<(int Offset, int Symbol, int Type)> Relocations = new List<(int, int, int)>();
}

sealed class CoffObject
{
    public const int External = 2, Static = 3, Token = 107;

    public bool IsWide, IsBig;
    readonly List<Section> sections = new List<Section>();
    readonly List<byte[]> symbols = new List<byte[]>();
    readonly List<byte> strings = new List<byte>();

    int AddString(string text)
    {
        strings.AddRange(Encoding.UTF8.GetBytes(text + "\0"));
        return 4 + strings.Count - Encoding.UTF8.GetByteCount(text) - 1;
    }

    public int AddSymbol(string name, int value, int section, int storageClass, byte[] auxiliary = null)
    {
        int index = symbols.Count;
        symbols.Add(new byte[4].Concat(BitConverter.GetBytes(AddString(name))).Concat(BitConverter.GetBytes(value))
            .Concat(BitConverter.GetBytes(section).Take(IsBig ? 4 : 2))
            .Concat(new byte[] { 0, 0, (byte)storageClass, (byte)(auxiliary != null ? 1 : 0) }).ToArray());
        if (auxiliary != null)
            symbols.Add(auxiliary.Concat(new byte[20]).Take(IsBig ? 20 : 18).ToArray());
        return index;
    }

    public static byte[] Selection(int selection, int number) =>
        new byte[12].Concat(new[] { (byte)number, (byte)(number >> 8), (byte)selection }).ToArray();

    public Section AddSection(string name, uint flags, byte[] data, int selection = 0, int partner = 0)
    {
        var section = new Section { Name = name, Flags = flags | (selection != 0 ? 0x1000u : 0), Data = data };
        sections.Add(section);
        section.Number = sections.Count;
        AddSymbol(name, 0, section.Number, Static, Selection(selection, partner));
        return section;
    }

    public void DefineToken(int token, int symbol, int section) =>
        AddSymbol($"{token:X8}", 0, section, Token,
                  new byte[] { 1, 0 }.Concat(BitConverter.GetBytes(symbol)).ToArray());

    public void UseToken(Section section, int offset, int token) =>
        section.Relocations.Add((offset, AddSymbol($"{token:X8}", 0, 0, Token), IsWide ? 0x0D : 0x0C));

    void WriteHeader(BinaryWriter output, int symbolOffset)
    {
        ushort machine = (ushort)(IsWide ? 0x8664 : 0x14C);
        if (IsBig)
        {
            output.Write(0xFFFF0000);
            output.Write((ushort)2);
            output.Write(machine);
            output.Write(0);
            output.Write(new Guid("D1BAA1C7-BAEE-4BA9-AF20-FAF66AA4DCB8").ToByteArray());
            output.Write(new byte[16]);
            output.Write(sections.Count);
        }
        else
        {
            output.Write(machine);
            output.Write((long)sections.Count);
            output.Seek(-2, SeekOrigin.Current);
        }
        output.Write(symbolOffset);
        output.Write(symbols.Count);
        output.Write(new byte[IsBig ? 0 : 4]);
    }

    public void Write(BinaryWriter output)
    {
        int offset = (IsBig ? 56 : 20) + 40 * sections.Count;
        WriteHeader(output, offset + sections.Sum(section => section.Data.Length + 10 * section.Relocations.Count));
        foreach (Section section in sections)
        {
            string name = section.Name.Length > 8 ? "/" + AddString(section.Name) : section.Name;
            output.Write(Encoding.ASCII.GetBytes(name.PadRight(16, '\0')));
            int size = section.Data.Length;
            foreach (int field in new[] { size, offset, offset + size, 0, section.Relocations.Count })
                output.Write(field);
            output.Write(section.Flags);
            offset += section.Data.Length + 10 * section.Relocations.Count;
        }
        foreach (Section section in sections)
        {
            output.Write(section.Data);
            foreach (var relocation in section.Relocations)
            {
                output.Write(relocation.Offset);
                output.Write(relocation.Symbol);
                output.Write((ushort)relocation.Type);
            }
        }
        symbols.ForEach(output.Write);
        output.Write(4 + strings.Count);
        output.Write(strings.ToArray());
    }
}

sealed class Compiler
{
    const uint Code = 0x60300020, Constant = 0x40300040, Variable = 0xC0400040, Information = 0x00100200;

    static readonly Dictionary<short, OpCode> Opcodes = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)).ToDictionary(opcode => opcode.Value);

    static readonly OperandType[] TokenOperands =
    {
        OperandType.InlineField, OperandType.InlineMethod, OperandType.InlineSig,
        OperandType.InlineString, OperandType.InlineTok, OperandType.InlineType,
    };

    readonly byte[] file;
    readonly ILookup<string, string[]> notes;
    readonly Metadata metadata;
    readonly CoffObject result = new CoffObject();
    readonly Dictionary<int, int> references = new Dictionary<int, int>();
    readonly Dictionary<string, int> variables = new Dictionary<string, int>();

    Compiler(string module, string source)
    {
        file = File.ReadAllBytes(module);
        metadata = new Metadata(file, Enumerable.Range(0, file.Length).First(i => Word(i) == 0x424A5342));
        notes = File.ReadLines(source).Where(line => line.StartsWith("//! ")).Select(line => line.Split(' '))
            .ToLookup(words => words[1], words => words.Skip(2).ToArray());
        result.IsWide = notes["machine"].Any(words => words[0] == "x64");
        result.IsBig = notes.Contains("bigobj");
    }

    int Word(int offset) => BitConverter.ToInt32(file, offset);

    // ilasm puts every body in the first section, at address 0x2000 and offset 0x200.
    int BodyOffset(int method) => BitConverter.ToInt32(metadata.Row(method), 0) - 0x2000 + 0x200;

    int OperandSize(OperandType type, int offset)
    {
        string name = type.ToString();
        return type == OperandType.InlineNone ? 0 : name.StartsWith("Short") && type != OperandType.ShortInlineR ? 1
            : type == OperandType.InlineVar ? 2 : type == OperandType.InlineI8 || type == OperandType.InlineR ? 8
            : type == OperandType.InlineSwitch ? 4 + 4 * Word(offset) : 4;
    }

    // Returns the end of a body, and adds the file offset of each token in it to sites.
    int FindTokens(int start, List<int> sites)
    {
        bool isFat = (file[start] & 3) == 3;
        int next = start + (isFat ? 12 : 1);
        int end = next + (isFat ? Word(start + 4) : file[start] >> 2);
        if (isFat && Word(start + 8) != 0)
            sites.Add(start + 8);
        while (next < end)
        {
            OpCode opcode = Opcodes[(short)(file[next] == 0xFE ? 0xFE00 | file[next + 1] : file[next])];
            next += opcode.Size;
            if (TokenOperands.Contains(opcode.OperandType))
                sites.Add(next);
            next += OperandSize(opcode.OperandType, next);
        }
        if (!isFat || (file[start] & 8) == 0)
            return end;

        int clauses = (end + 3) & ~3;
        int size = (file[clauses] & 0x40) != 0 ? 24 : 12;
        end = clauses + (size == 24 ? Word(clauses) >> 8 : file[clauses + 1]);
        for (next = clauses + 4; next < end; next += size)
            if (file[next] == 0)
                sites.Add(next + size - 4);
        return end;
    }

    void AddFunction(int method)
    {
        string[] note = notes["function"].FirstOrDefault(words => metadata.Find(words[0]) == method);
        var sites = new List<int>();
        int start = BodyOffset(method);
        byte[] body = file.Take(FindTokens(start, sites)).Skip(start).ToArray();
        Section section = result.AddSection(".text$mn", Code, body, note?.Length == 3 ? 2 : 0);
        int symbol = result.AddSymbol(note?[1] ?? $"?local{method:X}@@$$FYMXXZ", 0, section.Number,
                                      note != null ? CoffObject.External : CoffObject.Static);
        result.DefineToken(method, symbol, section.Number);
        foreach (int site in sites)
        {
            int token = references.TryGetValue(Word(site), out int other) ? other : Word(site);
            result.UseToken(section, site - start, token);
            Array.Clear(body, site - start, 4);
        }
    }

    void AddReferences()
    {
        foreach (string[] words in notes["extern"])
        {
            references[metadata.Find(words[0])] = metadata.AddReference(1 << 3, metadata.Find(words[0]), words[1]);
            result.AddSymbol(words[1], 0, 0, CoffObject.External);
            if (metadata.Find(words[0]) >> 24 == Metadata.Field)
                metadata.Row(metadata.Find(words[0]))[1] |= 1; // HasFieldRVA, with no data: only declared.
        }
        foreach (string[] words in notes["self"])
        {
            int method = metadata.Find(words[0]);
            string linkName = notes["function"].First(note => note[0] == words[0])[1];
            references[method] = metadata.AddReference(method << 3 | 3, method, linkName);
        }
    }

    void AddVariables()
    {
        foreach (string[] words in notes["data"])
        {
            int section = result.AddSection(".data", Variable, BitConverter.GetBytes(int.Parse(words[2]))).Number;
            int symbol = result.AddSymbol(words[1], 0, section, CoffObject.External);
            result.DefineToken(metadata.Find(words[0]), symbol, section);
        }
        foreach (string[] words in notes["appdomain"])
        {
            variables[words[0]] = result.AddSymbol(words[1], 4, -1, CoffObject.External, CoffObject.Selection(2, 0));
            result.DefineToken(metadata.Find(words[0]), variables[words[0]], -1);
        }
        foreach (string[] words in notes["initialiser"])
        {
            Section slot = words.Length == 3
                ? result.AddSection(words[0], Constant, new byte[4], 8, variables[words[2]])
                : result.AddSection(words[0], Constant, new byte[4]);
            result.UseToken(slot, 0, metadata.Find(words[1]));
        }
    }

    void AddThunk(string[] words)
    {
        bool isWide = result.IsWide;
        Section slot = result.AddSection(".data", Variable, new byte[isWide ? 8 : 4], 2);
        int symbol = result.AddSymbol("__mep@" + words[1], 0, slot.Number, CoffObject.External);
        result.UseToken(slot, 0, metadata.Find(words[0]));

        byte[] record = { 0, 0, 0, 0, 1, 0, (byte)(isWide ? 0x0A : 0x09), 0 };
        result.AddSection(".rdata$ilfixup", Constant, record, 5, slot.Number)
            .Relocations.Add((0, symbol, isWide ? 3 : 7));

        Section thunk = result.AddSection(isWide ? ".nep" : ".text$mn", Code, new byte[] { 0xFF, 0x25, 0, 0, 0, 0 }, 2);
        result.AddSymbol(words[1], 0, thunk.Number, CoffObject.External);
        thunk.Relocations.Add((2, symbol, isWide ? 4 : 6));
    }

    CoffObject Compile()
    {
        string directives = string.Concat(notes["directive"].Select(words => " " + string.Join(" ", words)));
        int features = notes.Contains("mixed") ? 1 : notes.Contains("safe") ? 7 : 3;
        result.AddSymbol("@feat.00", features, -1, CoffObject.Static);
        result.AddSection(".drectve", Information | 0x800,
                          Encoding.UTF8.GetBytes("/include:?.cctor@@$$FYMXXZ" + directives));
        AddReferences();
        foreach (int method in metadata.Tokens(Metadata.Method))
        {
            bool isForwardReference = (metadata.Row(method)[4] & 0x10) != 0;
            if (BodyOffset(method) > 0 && !isForwardReference)
                AddFunction(method);
            Array.Clear(metadata.Row(method), 0, 4);
        }
        AddVariables();
        foreach (string[] words in notes["thunk"])
            AddThunk(words);
        foreach (string[] words in notes["swap"])
            metadata.Swap(metadata.Find(words[0]), metadata.Find(words[1]));
        result.AddSection(".cormeta", Information, metadata.ToBytes());
        return result;
    }

    static void Main(string[] paths)
    {
        using (var output = new BinaryWriter(File.Create(paths[2])))
            new Compiler(paths[0], paths[1]).Compile().Write(output);
    }
}
