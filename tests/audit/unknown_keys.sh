# shellcheck shell=bash
# Code that clraudit cannot follow leaves a call unchecked, and never gives a false error.
source "$CLRKIT_SOURCE/tests/audit/support/audit.sh"
write_mono_header
echo 'class C { ICALL static void F(); }' | assembly Game.dll

# These stand in for the standard library, which would take most of the test's time.
cat >common.h <<'END'
#include "mono.h"
void f();
char *strcpy(char *, const char *);
void *memcpy(void *, const void *, size_t);
struct basic_string {
    basic_string(const char *);
    basic_string(const char *, size_t);
    const char *c_str() const;
    void clear();
    char &back();
};
void mend(basic_string &);
struct entry { const char *key; void *function; };
struct callback { template <class F> callback(F) { } void operator()(const char *, void *); };
#define ADD(key) mono_add_internal_call(key, (void *)f)
END

while read -r code; do
    printf '#include "common.h"\n%s\n' "$code" >glue.cpp
    expect_status 0 clraudit Game.dll glue.cpp
    grep -q '0 errors, 0 warnings, [12] not checked' stdout || fail "$code: $(cat stdout stderr)"
done <<'END'
template <class... A> void add(A... a) { mono_add_internal_call(a...); } void start() { add("C::F", (void *)f); }
void start() { auto add = &mono_add_internal_call; add("C::F", (void *)f); }
void add(const char *key) { ADD(key); } void start(void (*use)(void (*)(const char *))) { use(add); }
void start() { callback add = [](const char *key, void *p) { mono_add_internal_call(key, p); }; add("C::F", (void *)f); }
void start(bool game) { const char *key; if (game) key = "C::F"; else key = "D::G"; ADD(key); }
void start(int mode) { const char *key = "C::F"; switch (mode) { case 1: key = "D::G"; } ADD(key); }
void start() { const char *key = "&C::F"; key++; ADD(key); }
void start() { char key[] = "C::G"; key[3] = 'F'; ADD(key); }
void start() { char key[9] = "C::"; strcpy(key + 3, "F"); ADD(key); }
void start() { char key[9] = "C::"; memcpy(key + 3, "F", 2); ADD(key); }
void start() { entry row = {"", 0}; row.key = "C::F"; ADD(row.key); }
void start() { basic_string key("C.F"); mend(key); ADD(key.c_str()); }
void start() { basic_string key("C::G"); key.back() = 'F'; ADD(key.c_str()); }
void add(basic_string key) { key.clear(); ADD(key.c_str()); } void start() { add("D::G"); }
void start() { basic_string key("C::Fxx", 4); ADD(key.c_str()); }
END

# Neither a wrapper that nothing uses, nor one without "const", hides a missing registration.
cat >old.c <<'END'
#include "mono.h"
void f(void);
struct entry { char *key; void *function; } table[] = {{"C::G", f}};
void unused(char *key, void *function) { mono_add_internal_call(key, function); }
void add(char *key, void *function) { mono_add_internal_call(key, function); }
void start(void) { add(table[0].key, table[0].function); }
END
expect_status 1 clraudit Game.dll old.c
expect_text stderr 'error AUD2001: C::F()' '"C::G" is near'
