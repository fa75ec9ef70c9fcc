// Loads and stores through by-refs, fields and arrays.
.assembly extern mscorlib { }
.assembly test { }

.class sequential sealed Pair extends [mscorlib]System.ValueType {
    .field public int32 a
    .field public string b
    .method public instance void Bump() { ret }
}
.class Holder {
    .field public initonly int32 frozen
    .field public initonly valuetype Pair pair
    .field public static initonly int32 shared
    .field public static literal int32 constant = int32(1)
    .field public string name
    .method public specialname rtspecialname instance void .ctor() {
        ldarg.0 ldc.i4.1 stfld int32 Holder::frozen
        ldarg.0 call instance void object::.ctor() ret
    }
    .method specialname rtspecialname static void .cctor() { ldc.i4.1 stsfld int32 Holder::shared ret }
}
.method static int32 Alike(bool& a, char& b, uint32& c) {
    ldarg.0 ldind.i1 ldarg.1 ldind.i2 add ldarg.2 ldind.i4 add ret
}
.method static int32 Wider(int8& a) { ldarg.0 ldind.i4 ret } // VER3006 Wider: found ref sbyte, expected ref int
.method static object AsObject(int64& a) { ldarg.0 ldind.ref ret } // VER3006 AsObject: found ref long
.method static object Up(string& a) { ldarg.0 ldobj object ret }
.method static void Down(string& a, object b) { ldarg.0 ldarg.1 stind.ref ret } // VER3006 Down: expected string
.method static void DownObj(string& a) { ldarg.0 ldstr "" stobj object ret } // VER3006 DownObj: ref string
.method static object& Covariant(string& a) { ldarg.0 ret } // VER3006 Covariant: expected ref object
.method static void Copy(string& a, object& b) { ldarg.0 ldarg.1 cpobj string ret } // VER3006 Copy: ref object
.method static void Zero(int32& a) { ldarg.0 initobj Pair ret } // VER3006 Zero: expected ref Pair

.method static string Field(object a) { ldarg.0 ldfld string Holder::name ret } // VER3006 Field: expected Holder
.method static string OfValue(valuetype Pair a) { ldarg.0 ldfld string Pair::b ret }
.method static void ToValue(valuetype Pair a) { // VER3006 ToValue: found Pair, expected ref Pair
    ldarg.0 ldnull stfld string Pair::b ret
}
.method static string NotStatic() { ldsfld string Holder::name ret } // VER3007 NotStatic: instance field
.method static int32 Constant() { ldsfld int32 Holder::constant ret } // VER3007 Constant: with storage
.method static void Thaw(class Holder a) { ldarg.0 ldc.i4.0 stfld int32 Holder::frozen ret } // VER3014 Thaw: frozen
.method static void ThawStatic() { ldc.i4.0 stsfld int32 Holder::shared ret } // VER3014 ThawStatic: shared
.method static int32 ReadFrozen(class Holder a) { ldarg.0 ldflda int32 Holder::frozen ldind.i4 ret }
.method static void Unused(class Holder a) { ldarg.0 ldflda int32 Holder::frozen pop ret } // VER3014 Unused: frozen
.method static void WriteFrozen(class Holder a) { // VER3013 WriteFrozen: ref readonly int
    .locals init (int32&)
    ldarg.0 ldflda valuetype Pair Holder::pair ldflda int32 Pair::a stloc.0 ldloc.0 ldc.i4.0 stind.i4 ret
}
.method static void MutateFrozen(class Holder a) { // VER3013 MutateFrozen: ref readonly Pair
    ldarg.0 ldflda valuetype Pair Holder::pair call instance void Pair::Bump() ret
}

.method static string Element(string[] a) { ldarg.0 ldarg.0 ldlen ldelem.ref ret }
.method static string OfNull() { ldnull ldc.i4.0 ldelem.ref ret }
.method static int64 Past(int32[] a) { ldarg.0 ldc.i4.0 ldelem.i8 ret } // VER3006 Past: array of int
.method static void Raw(string[] a) { ldarg.0 ldc.i4.0 ldc.i4.0 stelem.i ret } // VER3006 Raw: array of string
.method static void Boxes(int32[] a) { ldarg.0 ldc.i4.0 ldnull stelem.ref ret } // VER3006 Boxes: array of int
.method static int32 Square(int32[,] a) { ldarg.0 ldlen conv.i4 ret } // VER3006 Square: expected a vector
.method static object& Slot(string[] a) { ldarg.0 ldc.i4.0 ldelema object ret } // VER3006 Slot: array of string
.method static object Unchecked(object[] a) { ldarg.0 ldc.i4.0 readonly. ldelema object ldind.ref ret }
.method static void Poison(object[] a) { // VER3013 Poison: stind.ref
    ldarg.0 ldc.i4.0 readonly. ldelema object ldstr "" stind.ref ret
}
.method static void PoisonByMerge(object[] a, object& b) { // VER3013 PoisonByMerge: stind.ref
    ldarg.1 ldarg.0 brfalse end pop ldarg.0 ldc.i4.0 readonly. ldelema object
end: ldstr "" stind.ref ret
}
.method static void InBox(object a) {
    ldarg.0 unbox Pair dup call instance void Pair::Bump() ldnull stfld string Pair::b ret
}
.method static void Rebox(object a) { ldarg.0 unbox int32 ldc.i4.0 stind.i4 ret } // VER3013 Rebox: stind.i4
.method static void NotValue(object a) { ldarg.0 unbox string pop ret } // VER3007 NotValue: a value type
.method static object BoxWrong() { ldc.i4.0 box Pair ret } // VER3006 BoxWrong: expected Pair
.method static valuetype Pair Cast(object a) { ldarg.0 castclass Pair ret } // VER3006 Cast: found boxed Pair
