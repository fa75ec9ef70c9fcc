# shellcheck shell=bash
# Each DllImport, as it is marshalled, is compared with the prototype of its name.
source "$CLRKIT_SOURCE/tests/audit/support/audit.sh"

imports --abi x86-64 <<'END'
# Numbers
ok        | IMPORT uint @(int a, ulong b, sbyte c, double d); | int @(unsigned a, int64_t b, const uint8_t c, double d);
AUD2005   | IMPORT void @(float a); | void @(double a);
AUD2005   | IMPORT double @(); | float @(void);
AUD2005   | IMPORT void @(int a); | void @(float a);
AUD2005   | IMPORT void @(int a); | void @(long a);
AUD2005   | IMPORT int @(); | size_t @(void);
AUD3002   | IMPORT void @(long a); | void @(long a);
AUD3002   | IMPORT void @(IntPtr a); | void @(unsigned long a);
AUD3002   | IMPORT void @(ulong a); | void @(size_t a);
AUD3002   | IMPORT void @(IntPtr a); | void @(int64_t a);
ok        | IMPORT UIntPtr @(IntPtr a, long b, long c); | typedef signed long @_int64; size_t @(ptrdiff_t a, long long b, @_int64 c);
AUD2005   | IMPORT bool @(); | bool @(void);
AUD2005   | IMPORT void @(bool a); | void @(bool a);
ok        | IMPORT bool @([MarshalAs(UnmanagedType.U1)] bool a); | int @(bool a);
ok        | [return: MarshalAs(UnmanagedType.I1)] IMPORT bool @(char a); | bool @(char a);
AUD2005   | IMPORT void @(out bool a); | void @(bool *a);
AUD2005   | IMPORT void @(bool[] a); | void @(bool *a);
ok        | IMPORT void @([MarshalAs(UnmanagedType.LPArray, ArraySubType = UnmanagedType.U1)] bool[] a); | void @(bool *a);
# Counts and results
AUD2003   | IMPORT void @(int a); | void @(int a, int b);
AUD2003   | IMPORT void @(int a); | void @(void);
AUD2003   | IMPORT int @(); | void @(void);
ok        | IMPORT void @(); | int @(void);
AUD2010   | IMPORT void @(); | struct @s { double a[3]; } @(void);
ok        | IMPORT(PreserveSig = false) long @(int a); | int @(int a, int64_t *result);
ok        | IMPORT(EntryPoint = "other_@") void @(int a); | void @(double a); void other_@(int a);
unchecked | IMPORT void @(int a); | void @();
unchecked | IMPORT void @(int a); | void absent_@(void);
unchecked | IMPORT void @(string a, int b); | void @(const char *a, ...);
AUD2005   | IMPORT void @(string a, float b); | void @(const char *a, ...);
ok        | IMPORT void @(string a, IntPtr b); | void @(const char *a, va_list b);
# Pointers
AUD2004   | IMPORT void @(int a); | void @(int *a);
AUD2004   | IMPORT void @(ulong a); | void @(uint64_t *a);
AUD2004   | IMPORT void @(ref long a); | void @(int64_t a);
AUD2004   | struct @s { float x, y; } IMPORT void @(@s a); | struct @s { float x, y; }; void @(struct @s *a);
AUD2004   | struct @s { float x, y; } IMPORT void @(ref @s a); | struct @s { float x, y; }; void @(struct @s a);
ok        | IMPORT IntPtr @(IntPtr a, out IntPtr b, void* c, int[] d); | struct @s *@(int *a, struct @s **b, float *c, const unsigned d[]);
AUD2004   | IMPORT void @(out IntPtr a); | struct @s; void @(struct @s *a);
AUD2004   | IMPORT void @(int a); | void @(void *a);
AUD3002   | IMPORT void @(long a); | void @(void *a);
AUD2005   | IMPORT void @(float[] a); | void @(double *a);
AUD2005   | IMPORT void @(out int a); | void @(size_t *a);
ok        | struct @s { } IMPORT void @(@s* a); | struct @s { int a; }; void @(struct @s *a);
ok        | struct @s { float x, y; } IMPORT void @(ref @s a, float[] b); | struct @s { float x, y; }; void @(const float a[2], struct @s *b);
AUD2006   | IMPORT void @(out float a); | struct @s { float x, y; }; void @(struct @s *a);
unchecked | IMPORT void @(short[] a); | void @(uint8_t *a);
ok        | IMPORT void @(Microsoft.Win32.SafeHandles.SafeFileHandle a, HandleRef b); | void @(struct @s *a, void *b);
ok        | struct @h { IntPtr p; } struct @i { ulong n; } IMPORT @h @(@i a, float b); | typedef struct { float v; } @w; int *@(uint64_t a, @w b);
# Text
ok        | IMPORT string @(string a, StringBuilder b, string[] c, byte[] d); | char *@(const char *a, unsigned char *b, char **c, const char *d);
AUD2007   | IMPORT(CharSet = CharSet.Unicode) void @(string a); | void @(const char *a);
AUD2007   | IMPORT void @([MarshalAs(UnmanagedType.LPWStr)] string a); | void @(const wchar_t *a);
AUD2007   | IMPORT void @(string a); | void @(const uint16_t *a);
ok        | IMPORT(CharSet = CharSet.Unicode) void @(string a, string b, char c); | void @(const uint16_t *a, const void *b, uint16_t c);
ok        | IMPORT(CharSet = CharSet.Auto) void @(string a); | void @(const char *a);
AUD2007   | IMPORT void @(char* a); | void @(char *a);
AUD2007   | IMPORT(CharSet = CharSet.Unicode) void @(string[] a); | void @(char **a);
AUD2004   | IMPORT void @(string[] a); | void @(const char *a);
ok        | IMPORT void @(uint a); | typedef unsigned @_size_t; void @(@_size_t a);
unchecked | IMPORT void @(ref uint a); | void @(const unsigned char *a);
# Structs
ok        | struct @v { float X, Y; } struct @s { byte a; @v b; double c; } IMPORT @s @(@s a); | struct @s { char one; float two[2]; double three; } @(struct @s a);
AUD2006   | struct @s { int a, c; } IMPORT void @(ref @s a); | struct @s { int a, b, c; }; void @(struct @s *a);
AUD2006   | struct @s { int a, b, c; } IMPORT void @(ref @s a); | struct @s { int a, b; }; void @(struct @s *a);
AUD2006   | struct @s { int a; double c; } IMPORT void @(ref @s a); | struct @s { int a, b; double c; }; void @(struct @s *a);
AUD2006   | struct @s { float Height, Mass; } IMPORT void @(ref @s a); | struct @s { float mass, height; }; void @(struct @s *a);
AUD2006   | struct @s { int a; float b; } IMPORT void @(@s[] a); | struct @s { float x; int y; }; void @(struct @s *a);
AUD2006   | struct @s { bool a; int b; } IMPORT void @(ref @s a); | struct @s { bool a; int b; }; void @(struct @s *a);
AUD2006   | struct @s { byte a; int b; } IMPORT void @(ref @s a); | struct __attribute__((packed)) @s { char a; int b; }; void @(struct @s *a);
ok        | [StructLayout(LayoutKind.Sequential, Pack = 1)] struct @s { byte a; int b; } IMPORT void @(@s a); | struct __attribute__((packed)) @s { char a; int b; }; void @(struct @s a);
AUD3002   | struct @s { long a; } IMPORT void @(ref @s a); | struct @s { long a; }; void @(struct @s *a);
ok        | struct @s { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string a; [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] int[] b; fixed short c[2]; } IMPORT void @(ref @s a); | struct @s { char a[8]; int b[2]; short c, d; }; void @(struct @s *a);
AUD2006   | struct @s { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 8)] string a; } IMPORT void @(ref @s a); | struct @s { char a[16]; }; void @(struct @s *a);
AUD2007   | struct @s { string a; int b; } IMPORT void @(ref @s a); | struct @s { char a[8]; int b; }; void @(struct @s *a);
ok        | [StructLayout(LayoutKind.Sequential)] class @s { int a, b; } IMPORT void @(@s a); | struct @s { int a, b; }; void @(struct @s *a);
AUD2004   | [StructLayout(LayoutKind.Sequential)] class @s { int a, b, c; } IMPORT void @(out @s a); | struct @s { int a, b, c; }; void @(struct @s *a);
ok        | struct @s { uint bits; byte a, pad1, pad2; int b; } IMPORT void @(ref @s a); | struct @s { unsigned x : 3, y : 29; char a; int b; }; void @(struct @s *a);
ok        | struct @s { @s* next; int a; } IMPORT void @(@s* a); | struct @s { struct @s *next; int a; }; void @(struct @s *a);
AUD2006   | struct @i { float a, b; } struct @s { @i* inner; int a; } IMPORT void @(ref @s a); | struct @s { struct { double a, b; } *inner; int a; }; void @(struct @s *a);
ok        | [StructLayout(LayoutKind.Explicit, Size = 16)] struct @s { [FieldOffset(0)] int a; [FieldOffset(0)] float b; } IMPORT void @(ref @s a); | union @s { int a; float b; char pad[16]; }; void @(union @s *a);
AUD2006   | struct @k { int type; float x; } [StructLayout(LayoutKind.Explicit)] struct @s { [FieldOffset(0)] int type; [FieldOffset(0)] @k key; } IMPORT void @(ref @s a); | union @s { float type_; struct { int type, x; } key; }; void @(union @s *a);
AUD2006   | struct @s { double a; } IMPORT void @(@s a); | union @s { double a; int64_t b; }; void @(union @s a);
ok        | IMPORT void @(Guid a, [MarshalAs(UnmanagedType.LPStruct)] Guid b); | struct @s { uint32_t a; uint16_t b, c; uint8_t d[8]; }; void @(struct @s a, struct @s *b);
unchecked | struct @s { int a; } IMPORT void @(ref @s a); | struct @s; void @(struct @s *a);
ok        | struct @s { float M11, M12, M21, M22; } IMPORT void @(ref @s a); | struct @s { float m00, m01, m10, m11; }; void @(struct @s *a);
ok        | struct @s { float M11, M12, M13, M14; } IMPORT void @(@s a); | struct @s { float m12, m14, m0, m4; }; void @(struct @s a);
AUD2006   | struct @s { int a; double c; } IMPORT void @(ref @s a); | struct @s { int a, gamepad; double c; }; void @(struct @s *a);
AUD2006   | struct @s { int a; float transparent; } IMPORT void @(ref @s a); | struct @s { int a, transparent; }; void @(struct @s *a);
ok        | struct @s { int a; double c; } IMPORT void @(ref @s a); | struct @s { int a, dwReserved2; double c; }; void @(struct @s *a);
AUD2006   | struct @s { byte[] a; int b; } IMPORT void @(ref @s a); | struct @s { uint8_t a[8]; int b; }; void @(struct @s *a);
AUD2006   | struct @s { [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 6)] string a; [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 10)] string b; } IMPORT void @(ref @s a); | struct @s { char a[8], b[8]; }; void @(struct @s *a);
AUD2004   | struct @s { IntPtr a, b; } IMPORT void @(out @s a); | struct @s { void *a, *b; }; void @(struct @s **a);
# Enums
AUD2009   | enum @e { Copy, Blend } IMPORT void @(@e a); | enum @e { @_COPY, @_ADD, @_BLEND }; void @(enum @e a);
AUD2009   | enum @e { Hidden, Maximized } IMPORT void @(@e a); | enum @e { @_HIDDEN, @_SHOWN, @_MAXIMIZED }; void @(enum @e a);
ok        | enum @e { RED, NUMCOLOURS } IMPORT void @(@e a); | enum @e { @_RED, @_GREEN, @_NUMCOLOURS }; void @(enum @e a);
ok        | enum @e { Off, On, Count } IMPORT void @(@e a, int b); | enum @e { @_OFF, @_ON, @_AUTO, @_COUNT }; void @(enum @e a, enum @e b);
AUD2005   | enum @e : byte { Off } IMPORT void @(@e a); | enum @e { @_OFF }; void @(enum @e a);
AUD2009   | enum @e { Off, On } IMPORT void @(@e a); | enum @e { @_OFF, @_AUTO, @_ON }; void @(enum @e a);
# Callbacks
ok        | delegate int @d(IntPtr a, string b, ref float c); IMPORT void @(@d a, @d b, IntPtr c); | void @(int (*a)(void *, const char *, float *), void *b, void (*c)(int));
AUD2008   | delegate void @d(int a); IMPORT void @(@d a); | void @(void (*a)(int, void *));
AUD2008   | delegate void @d(float a); IMPORT void @(@d a); | typedef void @t(double); void @(@t a);
AUD2008   | delegate void @d(); IMPORT void @(@d a); | void @(int (*a)(void));
AUD2008   | delegate bool @d(); struct @s { @d a; int b; } IMPORT void @(ref @s a); | struct @s { bool (*a)(void); int b; }; void @(struct @s *a);
AUD2008   | [UnmanagedFunctionPointer(CallingConvention.Cdecl, CharSet = CharSet.Unicode)] delegate void @d(string a); IMPORT void @(@d a); | void @(void (*a)(char *));
AUD2008   | delegate void @d(); IMPORT void @(@d a); | void @(int *a);
END

# A struct that one source only declares is compared with its definition in another.
assembly Split.dll <<'END'
class C {
    struct S { float a; }
    [DllImport("lib")] static extern void f(ref S a);
    [DllImport("lib")] static extern void g(IntPtr a);
    [DllImport("lib")] static extern void h(IntPtr a);
}
END
echo 'struct s; void f(struct s *a);' >declares.h
echo 'struct s { double a; }; extern "C" void g(s *a);' >defines.cpp
expect_status 1 clraudit Split.dll declares.h defines.cpp
expect_text stderr 'error AUD2006: C::f(ref C.S)' defines.cpp:1

# Where two sources differ, it is not known which is meant.
echo 'struct s { float a; }; void h(struct s *a);' >other.c
expect_status 0 clraudit Split.dll declares.h defines.cpp other.c
expect_text stdout '1 not checked'
