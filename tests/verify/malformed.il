// Instructions whose prefix, token or operand does not suit them.
.assembly extern mscorlib { }
.assembly test { }

.class abstract Shape {
    .method public specialname rtspecialname instance void .ctor() { ldarg.0 call instance void object::.ctor() ret }
    .method private specialname rtspecialname static void .cctor() { ret }
    .method public instance void Draw() { ret }
    .method public static void Reset() { ret }
    .method public static void Any<T>() { ret }
}
.class sealed Point extends [mscorlib]System.ValueType {
    .field public int32 x
    .method public instance void Move() { ret }
}
.class Square extends Shape {
    .method public specialname rtspecialname instance void .ctor() { // VER3010 .ctor: starg or ldarga of this
        ldnull starg 0 ret
    }
}
.class Cases {
    .method static void Twice(int32& a) { ldarg.0 volatile. volatile. ldind.i4 pop ret } // VER3003 Twice: twice
    .method static void Odd(int32& a) { ldarg.0 unaligned. 3 ldind.i4 pop ret } // VER3003 Odd: 1, 2 or 4
    .method static void Unarrayed() { readonly. call void Shape::Reset() ret } // VER3003 Unarrayed: array's Address
    .method static void Constrained() { // VER3003 Constrained: static virtual
        constrained. Shape call void Shape::Reset() ret
    }
    .method static void Mismatched(int32& a) { // VER3006 Mismatched: ref Point
        ldarg.0 constrained. Point callvirt instance string object::ToString() pop ret
    }
    .method static void OnStruct(valuetype Point& a) { // VER3011 OnStruct: expected call
        ldarg.0 callvirt instance void Point::Move() ret
    }
    .method static void NewMethod() { newobj instance void Shape::Draw() pop ret } // VER3011 NewMethod: a constructor
    .method static void NewAbstract() { newobj instance void Shape::.ctor() pop ret } // VER3011 NewAbstract: concrete
    .method static void Initialiser() { call void Shape::.cctor() ret } // VER3011 Initialiser: only the runtime
    .method static void Voided() { sizeof void pop ret } // VER3007 Voided: a class or a value type
    .method static void Unlisted() { arglist pop ret } // VER3007 Unlisted: vararg
    .method static void Twofold(int32& a) { ldarga 0 pop ret } // VER3007 Twofold: no by-ref
    .method static void Mislabelled(int32& a) { ldarg.0 mkrefany int64 pop ret } // VER3006 Mislabelled: ref long
    .method static void Truth() { ldc.r8 1 brtrue.s End End: ret } // VER3006 Truth: an integer
    .method static void Raw(native int a) { ldarg.0 ldc.i4.0 stfld int32 Point::x ret } // VER3009 Raw: unmanaged
    .method static void Disordered() { // VER3002 Disordered: after one that encloses
        A: nop B: leave.s End C: pop leave.s End D: pop leave.s End End: ret
        .try A to D catch [mscorlib]System.Exception handler D to End
        .try B to C catch [mscorlib]System.Exception handler C to D
    }

    // Merges that are allowed.
    .method static class Shape[] Arrays(class Square[] a, class Circle[] b) {
        ldarg.0 dup brtrue.s End pop ldarg.1 End: ret
    }
    .method static native int Widths(native int a) { ldc.i4.0 ldarg.0 brtrue.s End pop ldarg.0 End: ret }
}
.class Circle extends Shape { }
