// The ways for a by-ref to outlive its target that no compiler would write.
.assembly extern System.Runtime { }
.assembly test { }

.class sequential sealed Ref extends [System.Runtime]System.ValueType {
    .custom instance void [System.Runtime]System.Runtime.CompilerServices.IsByRefLikeAttribute::.ctor()
    .field public int32& target
    .method public instance void Take(valuetype Ref a) { ldarg.0 ldarg.1 stobj Ref ret }
    .method public instance void Sneak(valuetype Ref a) { // VER3013 Sneak: ref readonly Ref
        .custom instance void [System.Runtime]System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor()
        ldarg.0 ldarg.1 stobj Ref ret
    }
}
.class sequential sealed Cell extends [System.Runtime]System.ValueType {
    .field public int32 a
    .method public instance int32& Inner() { ldarg.0 ldflda int32 Cell::a ret } // VER4001 Inner: ret found ref int
}
.method static int32& Same(int32& a) { ldarg.0 ret }
.method static valuetype Ref Wrap(int32& a) {
    .locals init (valuetype Ref)
    ldloca 0 ldarg.0 stfld int32& Ref::target ldloc.0 ret
}
.method static int32& Local() { .locals init (int32) ldloca 0 ret } // VER4001 Local: this method's frame
.method static int32& Through(int32 a) { ldarga 0 call int32& Same(int32&) ret } // VER4001 Through: ret
.method static valuetype Ref Wrapped(int32 a) { ldarga 0 call valuetype Ref Wrap(int32&) ret } // VER4001 Wrapped: ret
.method static int32& Unwrapped(int32 a) { // VER4001 Unwrapped: ret
    ldarga 0 call valuetype Ref Wrap(int32&) ldfld int32& Ref::target ret
}
.method static int32& Reused(int32 a, int32& b) {
    .locals init (int32&)
    ldarga 0 stloc.0 ldarg.1 stloc.0 ldloc.0 ret
}
.method static int32& InLoop(int32 a, int32& b) { // VER4001 InLoop: ret
top: ldarg.0 brfalse end ldarga 0 starg 1 br top
end: ldarg.1 ret
}
.method static int32& InCatch(int32 a, int32& b, int32& c) { // VER4001 InCatch: ret
    .try { ldarga 0 starg 1 nop ldarg.2 starg 1 leave end } catch [System.Runtime]System.Exception { pop leave end }
end: ldarg.1 ret
}
.method static int32& InFinally(int32 a, int32& b) { // VER4001 InFinally: ret
    .try { leave end } finally { ldarga 0 starg 1 endfinally }
end: ldarg.1 ret
}
.method static void Move(valuetype Ref& a, valuetype Ref& b) { ldarg.0 ldarg.1 cpobj Ref ret }
.method static void InFilter(int32 a, valuetype Ref& b) { // VER4001 InFilter: the caller's Ref
    // The filter runs while Move's frame is live, and one of Move's finally blocks could copy again.
    .locals init (valuetype Ref)
    .try { ldarg.1 ldloca 0 call void Move(valuetype Ref&, valuetype Ref&) leave end }
    filter { pop ldloca 0 ldarga 0 stfld int32& Ref::target ldc.i4.1 endfilter } { pop leave end }
end: ret
}
.method static valuetype Ref ByAlias(int32 a) { // VER4001 ByAlias: ret
    .locals init (valuetype Ref, valuetype Ref&)
    ldloca 0 stloc.1 ldloc.1 ldarga 0 stfld int32& Ref::target ldloc.0 ret
}
.method static valuetype Ref& Pass(valuetype Ref& a) { ldarg.0 ret }
.method static valuetype Ref ByResult(int32 a) { // VER4001 ByResult: ret
    .locals init (valuetype Ref)
    ldloca 0 call valuetype Ref& Pass(valuetype Ref&) ldarga 0 stfld int32& Ref::target ldloc.0 ret
}
.method static void ByMethod(int32 a, valuetype Ref& b) { // VER4001 ByMethod: the caller's Ref
    ldarg.1 ldarga 0 call valuetype Ref Wrap(int32&) call instance void Ref::Take(valuetype Ref) ret
}
.method static void ToRef(int32& a, valuetype Ref& b) { // VER4001 ToRef: may only be returned
    ldarg.1 ldarg.0 stfld int32& Ref::target ret
}
.method static void Relay(int32& a, [out] valuetype Ref& b, valuetype Ref& c, valuetype Ref& d) {
    ldarg.1 ldarg.0 stfld int32& Ref::target ldarg.3 ldarg.2 cpobj Ref ret
}
.method static void OutAndRef(int32 a, valuetype Ref& b) { // VER4001 OutAndRef: the caller's Ref
    .locals init (valuetype Ref)
    ldarga 0 ldloca 0 dup ldarg.1 call void Relay(int32&, valuetype Ref&, valuetype Ref&, valuetype Ref&) ret
}
.method static typedref Typed(int32 a) { ldarga 0 mkrefany int32 ret } // VER4001 Typed: ret
.method static int32& Untyped(int32 a) { ldarga 0 mkrefany int32 refanyval int32 ret } // VER4001 Untyped: ret
.method static void Uses(valuetype Ref a) { ret }
.method static void Tail(int32 a) { // VER4001 Tail: tail call
    ldarga 0 call valuetype Ref Wrap(int32&) tail. call void Uses(valuetype Ref) ret
}
.method static object Boxed(valuetype Ref a) { ldarg.0 box Ref ret } // VER4002 Boxed: box found Ref
.method static object Array() { ldc.i4.1 newarr Ref ret } // VER4002 Array: an array of Ref
.method static int32 Hash(valuetype Ref a) { // VER4002 Hash: needs a boxed this
    ldarga 0 constrained. Ref callvirt instance int32 object::GetHashCode() ret
}
.method static void Text(valuetype [System.Runtime]System.ReadOnlySpan`1<char> a) { // VER3013 Text: stind.i2
    ldarga 0 ldc.i4.0 call instance !0& modreq([System.Runtime]System.Runtime.InteropServices.InAttribute)
        valuetype [System.Runtime]System.ReadOnlySpan`1<char>::get_Item(int32)
    ldc.i4.0 stind.i2 ret
}

.class abstract Promises { .method public virtual abstract instance int32& F([out] int32& a) { } }
.class Breaks extends Promises { // VER2002 Breaks: to stay scoped
    .method public virtual instance int32& F(int32& a) { ldarg.1 ret }
}
.class sealed Scoped extends [System.Runtime]System.MulticastDelegate {
    .method public specialname rtspecialname instance void .ctor(object a, native int b) runtime { }
    .method public virtual instance int32& Invoke([out] int32& a) runtime { }
}
.method static object ByDelegate() { // VER3012 ByDelegate: to stay scoped
    ldnull ldftn int32& Same(int32&) newobj instance void Scoped::.ctor(object, native int) ret
}
.method static vararg void Many() { ret }
.method static void Extra(valuetype Ref a) { // VER4002 Extra: an extra argument of Ref
    ldarg.0 call vararg void Many(..., valuetype Ref) ret
}
