// Constraints, variance, and generic things that are named without arguments.
.assembly extern mscorlib { }
.assembly test { }

.class Box`1<class T> {
    .field public static !T kept
    .method public static void Touch() { ret }
    .method public static void Bare(class Box`1 a) { ret } // VER1002 Bare: without type arguments
}
.method static void New<.ctor T>() { ret }
.method static void Value<valuetype T>() { ret }
.method static void Closes<([mscorlib]System.IDisposable) T>(!!T a) {
    ldarg.0 box !!T callvirt instance void [mscorlib]System.IDisposable::Dispose() ret
}
.method static void Met<([mscorlib]System.IO.Stream) U, (!!U) T>(!!T a) {
    call void class Box`1<!!T>::Touch() call void New<int32>() ldarg.0 call void Closes<!!T>(!!0) ret
}
.method static void NotClass() { call void class Box`1<int32>::Touch() ret } // VER2005 NotClass: a reference type
.method static void MaybeNot<class U, (!!U) T>() { // VER2005 MaybeNot: found T
    call void class Box`1<!!T>::Touch() ret
}
.method static void NoConstructor() { call void New<string>() ret } // VER2005 NoConstructor: default constructor
.method static void Optional() { // VER2005 Optional: not nullable
    call void Value<valuetype [mscorlib]System.Nullable`1<int32>>() ret
}
.method static void Unrelated() { ldnull call void Closes<string>(!!0) ret } // VER2005 Unrelated: IDisposable
.method static void Spans() { // VER2005 Spans: not by-ref-like
    call void Value<valuetype [mscorlib]System.Span`1<int32>>() ret
}
.method static void Pointers() { call void New<int32*>() ret } // VER2005 Pointers: a class or a value type
.method static object Unboxed<T>(!!T a) { ldarg.0 ret } // VER3006 Unboxed: found T, expected object
.method static !!T Null<T>() { ldnull ret } // VER3006 Null: found null, expected T
.method static object[] Arrays<T>(!!T[] a) { ldarg.0 ret } // VER3006 Arrays: found T[]
.method static void Open() { ldnull castclass Box`1 pop ret } // VER3007 Open: without type arguments
.method static void Handle() { ldtoken Box`1 pop ret }

// Mono's ilasm writes this constraint as nil. The rest of the file can still be judged.
.method static object Nil<(int32[]) T>(!!T a) { // VER1002 Nil: names no type
    ldarg.0 box !!T callvirt instance object [mscorlib]System.Array::Clone() ret
}

.class interface abstract IGives`1<+T> {
    .method public virtual abstract instance !T[] All(class [mscorlib]System.Action`1<!T> a) { }
}
.class interface abstract ITakes`1<+T> { // VER2006 ITakes`1: covariant T in an input
    .method public virtual abstract instance void Put(!T a) { }
}
.class interface abstract IRefers`1<+T> { // VER2006 IRefers`1: covariant T
    .method public virtual abstract instance !T& At() { }
}
.class Variant`1<+T> { } // VER2006 Variant`1: only on an interface
.class BadBase extends class Box`1<int32> { } // VER2005 BadBase: a reference type
.class Loose { .method public virtual instance void F<T>() { ret } }
.class Strict extends Loose { // VER2002 Strict: no stricter
    .method public virtual instance void F<([mscorlib]System.IDisposable) T>() { ret }
}
