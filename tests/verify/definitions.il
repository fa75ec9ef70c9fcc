// The checks of types: overlapping fields, overrides and special classes.
.assembly extern mscorlib { }
.assembly test { }

.class explicit sealed Numbers extends [mscorlib]System.ValueType {
    .field [0] public int64 whole
    .field [4] public float32 half
    .field [0] public valuetype [mscorlib]System.DateTime id
    .field [16] public string apart
}
.class explicit sealed Union extends [mscorlib]System.ValueType { // VER2004 Union: found string in field b
    .field [0] public int64 a
    .field [0] public string b
}
.class explicit TwoClasses { // VER2004 TwoClasses: overlaps
    .field [0] public object a
    .field [0] public string b
}
.class explicit sealed Within extends [mscorlib]System.ValueType { // VER2004 Within: found string in field a
    .field [0] public valuetype Numbers a
    .field [1] public int8 b
    .field [16] public int64 c
}
.class explicit sealed Handle extends [mscorlib]System.ValueType { // VER2004 Handle: RuntimeTypeHandle
    .field [0] public valuetype [mscorlib]System.RuntimeTypeHandle a
    .field [0] public int64 b
}
.data bytes = int64(1)
.class Mapped { .field static string a at bytes } // VER2004 Mapped: lies in the image
.class explicit sealed Huge extends [mscorlib]System.ValueType { .size 1000000 }
.class Beyond { .field static valuetype Huge a at bytes } // VER2004 Beyond: within one section
.class Mislabelled { .field class [mscorlib]System.TimeSpan a } // VER2001 Mislabelled: expected 'valuetype'
.class HoldsRef { .field int32& a } // VER4002 HoldsRef: ref int
.class HoldsSpan { .field static valuetype [mscorlib]System.Span`1<int32> a } // VER4002 HoldsSpan: Span<int>
.class sealed Unmarked extends [mscorlib]System.ValueType { // VER4002 Unmarked: of a ref struct
    .field valuetype [mscorlib]System.Span`1<int32> a
}

.class interface abstract IShape { .method public virtual abstract instance string Name(string a) { } }
.class abstract Shape implements IShape { .method public virtual abstract instance string Name(string a) { } }
.class Lacking implements IShape { } // VER2003 Lacking: IShape::Name(string)
.class StillAbstract extends Shape { } // VER2003 StillAbstract: Shape::Name(string)
.class Confused implements IShape { // VER2002 Confused: the same signature
    .method virtual instance string Other(int64 a) { .override method instance string IShape::Name(string) ldnull ret }
}
.class Widens extends Shape { // VER2002 Widens: the same signature
    .method public virtual newslot instance object Other(string a) {
        .override method instance string Shape::Name(string) ldnull ret }
}
.class Stranger { // VER2002 Stranger: one of its bases or interfaces
    .method virtual instance string Name(string a) { .override IShape::Name ldnull ret }
}
.class Sealed extends [mscorlib]System.String { } // VER1002 Sealed: sealed
.class FakeArray extends [mscorlib]System.Array { } // VER2001 FakeArray: System.Array
.class sealed FakeDelegate extends [mscorlib]System.MulticastDelegate { // VER2001 FakeDelegate: in a delegate
    .method public virtual instance void Invoke() { ret }
}
.class Magic { .method static void F() runtime managed { } } // VER2001 Magic: belong to a delegate
.class Starts { // VER2001 Starts: static void .cctor()
    .method static specialname rtspecialname void .cctor(string a) { ret }
}
.class sealed Writes extends [mscorlib]System.Enum { // VER2001 Writes: an enum to have no methods
    .field public specialname rtspecialname int16 value__
    .method public instance void Clear() { ldarg.0 ldc.i4.0 stind.i2 ret }
}
