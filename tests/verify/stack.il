// The stack: its depth, its types, and the tables of III.1.5.
.assembly extern mscorlib { }
.assembly test { }

.method static int32 Arithmetic(int32 a, native int b, int64 c, float32 d) {
    ldarg.0 ldarg.1 add ldarg.2 ldarg.0 shl conv.i mul ldarg.3 ckfinite neg conv.ovf.i4 xor ret
}
.method static void Underflow() { pop ret } // VER3004 Underflow: at IL_0000: pop found the stack empty
.method static void Overflow() { .maxstack 1 .locals init (int32) ldc.i4.0 dup ret } // VER3004 Overflow: full
.method static void LeftOver() { ldc.i4.0 ret } // VER3004 LeftOver: ret found 1 on the stack, expected 0
.method static string Forged() { ldc.i4.1 ret } // VER3006 Forged: found int, expected string [stack-type, III.
.method static string Narrowed(object o) { ldarg.0 ret } // VER3006 Narrowed: found object, expected string
.method static void Mixed() { ldc.i4.0 ldc.i8 0 add pop ret } // VER3006 Mixed: add found long, expected int
.method static void FloatBits() { ldc.r8 0.5 dup and pop ret } // VER3006 FloatBits: expected an integer
.method static void ShiftByLong() { ldc.i4.0 ldc.i8 0 shl pop ret } // VER3006 ShiftByLong: expected int or nint
.method static bool Distinct(object a) { ldarg.0 ldnull cgt.un ret }
.method static bool Ordered(object a) { ldarg.0 dup clt ret } // VER3006 Ordered: clt found object
.method static void Step(int32& a) { ldarg.0 ldc.i4.4 add pop ret } // VER3009 Step: ref int used as an address
.method static native int Leak(object a) { ldarg.0 conv.u ret } // VER3009 Leak: object used as an address
.method static int32 Peek(native int a) { ldarg.0 ldind.i4 ret } // VER3009 Peek: an unmanaged address
.method static void Pointer(int32* a) { ldarg.0 pop ret } // VER3009 Pointer: int*
.method static void MakePointer() { ldc.i4.0 conv.i call void Pointer(int32*) ret } // VER3009 MakePointer: int*
.method static void Alloc() { ldc.i4.4 localloc pop ret } // VER3008 Alloc: localloc
.method static void Copy(int32& a) { ldarg.0 dup ldc.i4.4 cpblk ret } // VER3008 Copy: cpblk
.method static void Jump() { jmp void Alloc() } // VER3008 Jump: jmp
.method static void NoLocal() { ldloc.1 pop ret } // VER3007 NoLocal: index 1
.method static object Dirty() { .locals (object) ldloc.0 ret } // VER3010 Dirty: .locals init
.method static void RunsOff() { nop } // VER3001 RunsOff: the end of the code
.method static void Unreachable() { ret localloc ret }

.method static void Depths(bool a) { // VER3005 Depths: found 1 on the stack for IL_0007, expected 0
    ldarg.0 brtrue end ldnull
end: ret
}
.method static void Kinds(bool a) { // VER3005 Kinds: found string on the stack, expected int
    ldc.i4.0 ldarg.0 brtrue end pop ldstr ""
end: pop ret
}
.method static class [mscorlib]System.SystemException Base(bool a) {
    newobj instance void [mscorlib]System.ArgumentException::.ctor()
    ldarg.0 brtrue end pop newobj instance void [mscorlib]System.FormatException::.ctor()
end: ret
}
.method static class [mscorlib]System.IComparable SharedInterface(string a, class [mscorlib]System.Version b) {
    ldarg.0 dup brtrue end pop ldarg.1
end: ret
}
.method static string Widened(string a, object b) { // VER3006 Widened: found object, expected string
    ldarg.0 dup brtrue end pop ldarg.1
end: ret
}
.method static void WidenedLater(string a, object b) { // VER3006 WidenedLater: found object, expected string
    ldarg.0
top: starg 0 ldarg.1 br top
}
.method static void Backward() { // VER3001 Backward: where only later code leads
    br start
back: pop ret
start: ldnull br back
}
.method static void IntoPrefix(int32& a) { // VER3001 IntoPrefix: after a prefix
    ldarg.0 br load volatile.
load: ldind.i4 pop ret
}
.method static void WrongPrefix() { volatile. nop ret } // VER3003 WrongPrefix: takes volatile.
