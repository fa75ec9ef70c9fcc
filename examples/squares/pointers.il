// The unverifiable half of the demo, written as C++/CLI compiles this function:
//
//     void print_squares(int count)
//     {
//         int *squares = (int *)malloc(count * sizeof(int));
//         for (int i = 0; i < count; i++)
//             squares[i] = (i + 1) * (i + 1);
//         for (int i = 0; i < count; i++)
//             Squares::PrintRow(i + 1, squares[i]);
//         free(squares);
//     }

.assembly extern mscorlib { }
.module extern Squares.netmodule
.module pointers.netmodule

.method private static pinvokeimpl("libc.so.6" cdecl)
    void* malloc(native unsigned int size) cil managed preservesig { }
.method private static pinvokeimpl("libc.so.6" cdecl)
    void free(void* memory) cil managed preservesig { }

.method assembly static void modopt([mscorlib]System.Runtime.CompilerServices.CallConvCdecl)
    print_squares(int32 count) cil managed
{
    .maxstack 4
    .locals (int32* squares, int32 i)

    ldarg.0
    ldc.i4.4
    mul
    conv.u
    call void* malloc(native unsigned int)
    stloc.0

    ldc.i4.0
    stloc.1
    br.s fill_test
fill:
    ldloc.0                     // squares + i
    ldloc.1
    conv.i
    ldc.i4.4
    mul
    add
    ldloc.1                     // (i + 1) * (i + 1)
    ldc.i4.1
    add
    dup
    stloc.1
    ldloc.1
    mul
    stind.i4
fill_test:
    ldloc.1
    ldarg.0
    blt.s fill

    ldc.i4.0
    stloc.1
    br.s print_test
print:
    ldloc.1
    ldc.i4.1
    add
    ldloc.0                     // squares[i]
    ldloc.1
    conv.i
    ldc.i4.4
    mul
    add
    ldind.i4
    call void [.module Squares.netmodule]Squares::PrintRow(int32, int32)
    ldloc.1
    ldc.i4.1
    add
    stloc.1
print_test:
    ldloc.1
    ldarg.0
    blt.s print

    ldloc.0
    call void free(void*)
    ret
}
