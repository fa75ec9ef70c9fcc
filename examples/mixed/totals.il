// An IL global has its own name as its C name.
.assembly extern mscorlib { }
.module totals.netmodule

// This has no data of its own, so it is the variable that collatz.c defines.
.field assembly static int32 total

.method assembly static int32 read_total() cil managed
{
    ldsfld int32 total
    ret
}

.method assembly static void modopt([mscorlib]System.Runtime.CompilerServices.CallConvCdecl)
    add_to_total(int32 amount) cil managed
{
    ldsfld int32 total
    ldarg.0
    add
    stsfld int32 total
    ret
}
