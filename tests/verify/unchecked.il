// Inline-array helpers and spans over data are accepted only within their bounds.
.assembly extern System.Runtime { }
.assembly test { }

.class sequential sealed Four extends [System.Runtime]System.ValueType {
    .custom instance void [System.Runtime]System.Runtime.CompilerServices.InlineArrayAttribute::.ctor(int32)
        = (01 00 04 00 00 00 00 00)
    .field private int32 first
}
.class Good {
    .method assembly static !!1& InlineArrayElementRef<TBuffer, TElement>(!!0& a, int32 b) {
        ldarg.0 call !!1& [System.Runtime]System.Runtime.CompilerServices.Unsafe::As<!!0, !!1>(!!0&)
        ldarg.1 call !!0& [System.Runtime]System.Runtime.CompilerServices.Unsafe::Add<!!1>(!!0&, int32) ret
    }
}
.class Tampered { // VER4003 Tampered: Unsafe::As
    .method assembly static !!1& InlineArrayElementRef<TBuffer, TElement>(!!0& a, int32 b) {
        ldarg.0 call !!1& [System.Runtime]System.Runtime.CompilerServices.Unsafe::As<!!0, !!1>(!!0&)
        ldc.i4.8 call !!0& [System.Runtime]System.Runtime.CompilerServices.Unsafe::Add<!!1>(!!0&, int32) ret
    }
}
.class Exposed { // VER4003 Exposed: Unsafe::As
    .method public static !!1& InlineArrayFirstElementRef<TBuffer, TElement>(!!0& a) {
        ldarg.0 call !!1& [System.Runtime]System.Runtime.CompilerServices.Unsafe::As<!!0, !!1>(!!0&) ret
    }
}
.method static int32& Last(valuetype Four& a) {
    ldarg.0 ldc.i4.3 call !!1& Good::InlineArrayElementRef<valuetype Four, int32>(!!0&, int32) ret
}
.method static int32& Past(valuetype Four& a) { // VER4004 Past: found 4 passed to
    ldarg.0 ldc.i4.4 call !!1& Good::InlineArrayElementRef<valuetype Four, int32>(!!0&, int32) ret
}
.method static int32& Before(valuetype Four& a) { // VER4004 Before: found -1 passed to
    ldarg.0 ldc.i4.m1 call !!1& Good::InlineArrayElementRef<valuetype Four, int32>(!!0&, int32) ret
}
.method static int32& Either(valuetype Four& a, bool b) { // VER4004 Either: a constant from 0 to 3
    ldarg.0 ldc.i4.0 ldarg.1 brtrue end pop ldc.i4.8
end: call !!1& Good::InlineArrayElementRef<valuetype Four, int32>(!!0&, int32) ret
}
.method static string& Retyped(valuetype Four& a) { // VER4004 Retyped: an inline array of string
    ldarg.0 ldc.i4.0 call !!1& Good::InlineArrayElementRef<valuetype Four, string>(!!0&, int32) ret
}
.method static int32& Escapes(valuetype Four a) { // VER4001 Escapes: ret
    ldarga 0 ldc.i4.0 call !!1& Good::InlineArrayElementRef<valuetype Four, int32>(!!0&, int32) ret
}
.method static native int Address() { // VER4003 Address: InlineArrayElementRef
    ldftn !!1& Good::InlineArrayElementRef<valuetype Four, int32>(!!0&, int32) ret
}

.data bytes = int64(1)
.field static int64 data at bytes
.method static valuetype [System.Runtime]System.ReadOnlySpan`1<uint8> Whole() {
    ldsflda int64 data ldc.i4.8
    newobj instance void valuetype [System.Runtime]System.ReadOnlySpan`1<uint8>::.ctor(void*, int32) ret
}
.method static valuetype [System.Runtime]System.ReadOnlySpan`1<int32> Long() { // VER4004 Long: from 0 to 2
    ldsflda int64 data ldc.i4.3
    newobj instance void valuetype [System.Runtime]System.ReadOnlySpan`1<int32>::.ctor(void*, int32) ret
}
.method static valuetype [System.Runtime]System.ReadOnlySpan`1<uint8> Other(int64& a) { // VER3009 Other: void*
    ldarg.0 ldc.i4.8
    newobj instance void valuetype [System.Runtime]System.ReadOnlySpan`1<uint8>::.ctor(void*, int32) ret
}
