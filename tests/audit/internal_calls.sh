# shellcheck shell=bash
# An internal call gets managed values as they are, and is compared with C++ as people write it.
source "$CLRKIT_SOURCE/tests/audit/support/audit.sh"

internal_calls --abi x86-64 <<'END'
ok      | ICALL static bool @(bool a, char b, Type c, object d, string e, int[] f); | bool @(uint8_t, char16_t, MonoReflectionType *, MonoString *, MonoString *, MonoArray *);
AUD2005 | ICALL static void @(bool a); | void @(int);
AUD2011 | ICALL static void @(string a); | void @(const char *);
AUD2011 | ICALL static void @(string a); | void @(MonoArray *);
AUD2011 | ICALL static void @(float[] a); | void @(float *);
AUD2011 | ICALL static void @(out string a); | void @(MonoString *);
ok      | ICALL static void @(out string a, ref object b); | void @(MonoString **, MonoObject *&);
AUD2011 | ICALL static void @(Type a); | struct @s { int a, b, c; }; void @(@s *);
ok      | ICALL static void @(Type a); | struct @s { MonoObject header; int a; }; void @(@s *);
AUD2010 | ICALL static void @(string a); | struct @s { char *text; ~@s(); }; void @(@s);
ok      | ICALL void @(int a); | void @(MonoObject *, int);
AUD2003 | ICALL void @(int a); | void @(int);
ok      | ICALL static ulong @(ulong a); | class @s { uint64_t v; public: @s(); @s(const @s &) = default; }; @s @(@s);
AUD2010 | ICALL static void @(ulong a); | class @s { uint64_t v; public: @s(const @s &); }; void @(@s);
AUD2010 | ICALL static void @(ulong a); | template <class T> struct @s { T *v; ~@s() { } }; void @(@s<int> a) { }
AUD2004 | ICALL static void @(ulong a); | struct @s { uint64_t v; }; void @(const @s &);
ok      | public struct @s { float X, Y; } ICALL static void @(ref @s a, IntPtr b); | template <class T> struct @s { union { T x, r; }; union { T y, g; }; }; void @(const @s<float> &a, @s<int> *) { (void)a.x; }
AUD2006 | public struct @s { float X, Y; } ICALL static void @(ref @s a); | template <class T> struct @s { T x, y, z; }; void @(@s<float> *a) { a->x = 0; }
ok      | public struct @s { int a; float b; } ICALL static void @(@s a); | struct @b { int a; }; struct @s : @b { float b; }; void @(@s);
AUD2006 | public struct @s { int a; float b; } ICALL static void @(ref @s a); | struct @b { float x; }; struct @s : @b { float b; }; void @(@s *);
AUD2006 | public struct @s { int a, b; } ICALL static void @(ref @s a); | struct @s { virtual void f(); int a, b; }; void @(@s *);
ok      | public struct @s { bool a; char b; } ICALL static void @(ref @s a); | struct @s { bool a; char16_t b; }; void @(@s *);
AUD2012 | public struct @s { object a; int b; } ICALL static void @(@s a); | struct @s { MonoObject *a; int b; }; void @(@s);
AUD2005 | public enum @e { A } ICALL static void @(@e a); | enum class @e : uint16_t { A }; void @(@e);
AUD2009 | public enum @e { Still, Moving } ICALL static @e @(); | enum class @e { Moving, Still }; @e @();
ok      | ICALL static void @<T>(ref T a, T[] b); | void @(void *, MonoArray *);
END

internal_calls --abi win64 <<'END'
AUD2010 | ICALL static ulong @(); | class @s { uint64_t v; public: @s(); }; @s @();
ok      | ICALL static ulong @(ulong a); | struct @s { uint64_t v; }; class @c { uint64_t v; }; @s @(@c);
END
