# shellcheck shell=bash
# The helpers with which C++/CLI code destroys objects, and constructs and destroys arrays.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

# An object is its address. The constructor throws for 30, and the destructor for 52.
cpp main.obj <<'EOF'
//! function main ?main@@$$HYMHXZ
//! extern unwind ?___CxxCallUnwindDtor@@$$J0YMXP6MXPAX@Z0@Z
//! extern construct ?__ehvec_ctor@@$$FYMXPAXIHP6MX0@Z1@Z
//! extern destroy ?__ehvec_dtor@@$$FYMXPAXIHP6MX0@Z@Z
.method assembly static void unwind(method void *(void*), void*) forwardref { }
.method assembly static void construct(void*, uint32, int32, method void *(void*), method void *(void*)) forwardref { }
.method assembly static void destroy(void*, uint32, int32, method void *(void*)) forwardref { }
.method assembly static void up(void*) {
    ldarg.0 conv.i4 ldc.i4 30 bne.un fine ldnull throw
    fine: ldarg.0 conv.i4 PRINT(int32) ret
}
.method assembly static void down(void*) {
    ldarg.0 conv.i4 neg PRINT(int32)
    ldarg.0 conv.i4 ldc.i4 52 bne.un fine ldnull throw
    fine: ret
}
.method assembly static void make(int32) {
    ldarg.0 conv.i ldc.i4.2 ldc.i4.3 ldftn void up(void*) ldftn void down(void*)
    call void construct(void*, uint32, int32, method void *(void*), method void *(void*)) ret
}
.method assembly static void unmake(int32) {
    ldarg.0 conv.i ldc.i4.2 ldc.i4.3 ldftn void down(void*)
    call void destroy(void*, uint32, int32, method void *(void*)) ret
}
.method assembly static int32 main() {
    ldftn void down(void*) ldc.i4.1 conv.i call void unwind(method void *(void*), void*)
    ldc.i4 10 call void make(int32)
    ldc.i4 10 call void unmake(int32)
    .try { ldc.i4 26 call void make(int32) leave second }
    catch [mscorlib]System.Exception { pop ldc.i4.0 PRINT(int32) leave second }
    second: .try { ldc.i4 50 call void unmake(int32) leave end }
    catch [mscorlib]System.Exception { pop ldc.i4.0 PRINT(int32) leave end }
    end: ldc.i4.0 ret
}
EOF
links main.obj
prints main.exe -1 10 12 14 -14 -12 -10 26 28 -28 -26 0 -54 -52 -50 0

# The filter's family are the runtime DLL's functions, under another name.
cpp filter.obj <<'EOF'
//! machine x64
//! directive /DEFAULTLIB:MSVCRT
//! function main ?main@@$$HYMHXZ
//! extern size ?___CxxQueryExceptionSize@@$$J0YMHXZ
.method assembly static int32 size() forwardref { }
.method assembly static int32 main() { call int32 size() ret }
EOF
links filter.obj
dump /METADATA filter.exe
expect_text dump '"__CxxQueryExceptionSize"' vcruntime140.dll

# A function that is no helper stays unresolved, and is named without its modifiers.
constant='modopt([mscorlib]System.Runtime.CompilerServices.IsConst)'
cpp other.obj <<EOF
//! function main ?main@@\$\$HYMHXZ
//! extern show ?show@@\$\$FYAXPBH@Z
.method assembly static void CDECL show(int32 $constant*) forwardref { }
.method assembly static int32 main() { ldc.i4.0 conv.i call void CDECL show(int32 $constant*) ldc.i4.0 ret }
EOF
refuses 2028 other.obj
expect_text stderr 'show(int const*)'
if grep -q modopt stderr; then fail "$(cat stderr)"; fi
