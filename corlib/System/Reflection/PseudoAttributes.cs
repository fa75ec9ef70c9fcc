using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace System.Reflection
{
    /// <summary>Rebuilds the attributes that a compiler stores as flags or in tables of their own (ECMA-335
    /// II.21.2.1).</summary>
    internal static class PseudoAttributes
    {
        public static List<CustomAttributeData> Of(IntPtr module, int owner)
        {
            var found = new List<CustomAttributeData>();
            AddFlag(found, module, owner, Column.TypeDefFlags, 0x2000, typeof(SerializableAttribute));
            AddFlag(found, module, owner, Column.TypeDefFlags, 0x1000, typeof(ComImportAttribute));
            AddFlag(found, module, owner, Column.ParamFlags, 0x01, typeof(InAttribute));
            AddFlag(found, module, owner, Column.ParamFlags, 0x02, typeof(OutAttribute));
            AddFlag(found, module, owner, Column.ParamFlags, 0x10, typeof(OptionalAttribute));
            if (IsIn(owner, Column.MethodImplFlags))
            {
                AddImport(found, module, owner);
                AddFlag(found, module, owner, Column.MethodImplFlags, 0x80, typeof(PreserveSigAttribute));
            }
            if (IsIn(owner, Column.ParamFlags) || IsIn(owner, Column.FieldFlags))
            {
                AddMarshalling(found, module, Metadata.NextMatch(module, Column.MarshalParent, owner, 0));
            }
            int offset = IsIn(owner, Column.FieldFlags) ? Metadata.NextMatch(module, Column.FieldOffsetOwner, owner, 0) : 0;
            if (offset != 0)
            {
                found.Add(Make(typeof(FieldOffsetAttribute), Metadata.Cell(module, Column.FieldOffset, offset)));
            }
            AddFlag(found, module, owner, Column.FieldFlags, 0x80, typeof(NonSerializedAttribute));
            return found;
        }

        public static StructLayoutAttribute LayoutOf(Type type)
        {
            int row = Metadata.NextMatch(type.ModuleHandle, Column.LayoutParent, type.MetadataToken, 0);
            return new StructLayoutAttribute(type.IsExplicitLayout ? LayoutKind.Explicit
                : type.IsLayoutSequential ? LayoutKind.Sequential : LayoutKind.Auto)
            {
                Pack = Metadata.Cell(type.ModuleHandle, Column.LayoutPacking, row),
                Size = Metadata.Cell(type.ModuleHandle, Column.LayoutSize, row),
                CharSet = CharSet.Ansi + ((int)type.Attributes >> 16 & 3),
            };
        }

        public static MarshalAsAttribute MarshallingAt(IntPtr module, int row)
        {
            var found = new List<CustomAttributeData>();
            AddMarshalling(found, module, row);
            return (MarshalAsAttribute)CustomAttributeData.Create(found, typeof(MarshalAsAttribute))[0];
        }

        private static bool IsIn(int token, Column column) => Metadata.Token(column, token & 0xFFFFFF) == token;

        private static CustomAttributeData Make(Type type, params object[] arguments) =>
            new CustomAttributeData(type.GetConstructor(Type.GetTypeArray(arguments)), arguments);

        private static void AddFlag(List<CustomAttributeData> found, IntPtr module, int owner, Column column, int flag,
            Type type)
        {
            if (IsIn(owner, column) && (Metadata.Cell(module, column, owner) & flag) != 0)
            {
                found.Add(Make(type));
            }
        }

        /// <summary>The flags are those of II.23.1.8.</summary>
        private static void AddImport(List<CustomAttributeData> found, IntPtr module, int method)
        {
            int row = Metadata.NextMatch(module, Column.ImportMember, method, 0);
            int flags = Metadata.Cell(module, Column.ImportFlags, row);
            if (row != 0)
            {
                found.Add(Make(typeof(DllImportAttribute),
                    Metadata.Text(module, Column.ModuleRefName, Metadata.Cell(module, Column.ImportScope, row)))
                    .With("EntryPoint", Metadata.Text(module, Column.ImportName, row))
                    .With("CharSet", CharSet.None + (flags >> 1 & 3))
                    .With("ExactSpelling", (flags & 0x01) != 0)
                    .With("SetLastError", (flags & 0x40) != 0)
                    .With("PreserveSig", (Metadata.Cell(module, Column.MethodImplFlags, method) & 0x80) != 0)
                    .With("CallingConvention", (CallingConvention)(flags >> 8 & 7))
                    .With("BestFitMapping", (flags & 0x30) == 0x10)
                    .With("ThrowOnUnmappableChar", (flags & 0x3000) == 0x1000));
            }
        }

        /// <summary>The descriptor is that of II.23.4, with the forms that compilers have added.</summary>
        private static void AddMarshalling(List<CustomAttributeData> found, IntPtr module, int row)
        {
            ReadOnlySpan<byte> rest = Metadata.Bytes(module, Column.MarshalDescriptor, row);
            if (rest.IsEmpty)
            {
                return;
            }
            var form = (UnmanagedType)ReadNumber(ref rest);
            int element = form == UnmanagedType.LPArray ? ReadNumber(ref rest) : 0;
            int parameter = form == UnmanagedType.LPArray ? ReadNumber(ref rest) : 0;
            int size = form == UnmanagedType.LPArray || form == UnmanagedType.ByValTStr ||
                form == UnmanagedType.ByValArray ? ReadNumber(ref rest) : 0;
            element = form == UnmanagedType.ByValArray ? ReadNumber(ref rest) : element;
            CustomAttributeData data = Make(typeof(MarshalAsAttribute), form)
                .With("ArraySubType", (UnmanagedType)element).With("SizeParamIndex", (short)parameter)
                .With("SizeConst", size).With("IidParameterIndex", 0).With("SafeArraySubType", VarEnum.VT_EMPTY);
            if (form == UnmanagedType.CustomMarshaler)
            {
                ReadText(ref rest);
                ReadText(ref rest);
                string name = ReadText(ref rest);
                Type type = TypeFinder.Find(name, Module.FromHandle(module).Assembly, false, false);
                data.With("MarshalType", name).With("MarshalTypeRef", type).With("MarshalCookie", ReadText(ref rest));
            }
            found.Add(data);
        }

        /// <summary>Reads a compressed number. Past the end, it is zero.</summary>
        private static int ReadNumber(ref ReadOnlySpan<byte> rest)
        {
            int size = rest.IsEmpty ? 0 : Math.Min(rest[0] < 0x80 ? 1 : rest[0] < 0xC0 ? 2 : 4, rest.Length);
            int number = 0;
            for (int i = 0; i < size; i++)
            {
                number = number << 8 | (i != 0 || size == 1 ? rest[i] : rest[i] & 0x3F);
            }
            rest = rest.Slice(size);
            return number;
        }

        private static string ReadText(ref ReadOnlySpan<byte> rest)
        {
            int length = ReadNumber(ref rest);
            ReadOnlySpan<byte> text = rest.Slice(0, Math.Min(length, rest.Length));
            rest = rest.Slice(text.Length);
            return Encoding.UTF8.GetString(text);
        }
    }
}
