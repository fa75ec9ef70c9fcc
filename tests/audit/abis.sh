# shellcheck shell=bash
# What breaks the chosen ABI is an error, and what only breaks another is a warning.
source "$CLRKIT_SOURCE/tests/audit/support/audit.sh"

imports --abi win64 <<'END'
AUD2005 | IMPORT void @(long a); | void @(long a);
AUD3002 | IMPORT void @(int a); | void @(long a);
ok      | IMPORT void @(uint a); | typedef unsigned long DWORD; void @(DWORD a);
AUD3002 | IMPORT(CharSet = CharSet.Unicode) void @(string a); | void @(const wchar_t *a);
AUD2007 | IMPORT(CharSet = CharSet.Auto) void @(string a); | void @(const char *a);
ok      | IMPORT(CharSet = CharSet.Unicode) void @(string a); | void @A(const char *a); void @W(const uint16_t *a);
AUD2010 | IMPORT void @(float a); | struct @s { float a; }; void @(struct @s a);
AUD3002 | struct @s { long a, b; } IMPORT void @(@s a); | struct @s { int64_t a, b; }; void @(struct @s *a);
END

imports --abi win32 <<'END'
AUD2010 | IMPORT void @(int a); | void @(int a);
ok      | IMPORT(CallingConvention = CallingConvention.Cdecl) void @(int a); | void @(int a);
ok      | IMPORT void @(int a); | void __stdcall @(int a);
AUD2008 | delegate void @d(int a); IMPORT void @(@d a); | void __stdcall @(void (*a)(int));
END

imports --abi i386 <<'END'
AUD3002 | IMPORT void @(int a); | void @(size_t a);
AUD3002 | IMPORT void @(int a); | void @(void *a);
AUD2004 | IMPORT void @(long a); | void @(void *a);
ok      | struct @s { int a; double b; } IMPORT void @(ref @s a); | struct @s { int a; double b; }; void @(struct @s *a);
AUD2010 | IMPORT int @(); | struct @s { int a; } @(void);
AUD2010 | IMPORT void @(); | double @(void);
END

# Without --abi, the flags choose; with it, they must agree.
expect_status 1 clraudit Bindings.dll lib.h -- --target=i686-linux-gnu -ffreestanding
expect_text stdout 'for i386'
expect_status 1 clraudit Bindings.dll lib.h --abi arm -- --target=i686-linux-gnu -ffreestanding
expect_text stderr 'lib.h: error AUD1001: its flags are for i686'
