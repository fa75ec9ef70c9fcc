# shellcheck shell=bash
# Registrations are found through macros, wrappers and tables, in one file or across several.
source "$CLRKIT_SOURCE/tests/audit/support/audit.sh"
need g++ # For its standard library.
write_mono_header

cat >api.h <<'END'
#include "mono.h"
#include <array>
#include <cstdio>
#include <cstring>
#include <library.h>
#include <map>
#include <string>
#include <vector>
#define ADD(name) mono_add_internal_call("C::" #name, (const void *)&name)
struct entry { const char *key; void *function; };
struct engine {
    static void add(const std::string &name, void *function);
    template <class F> void bind(const char *name, F function) { add(name, reinterpret_cast<void *>(function)); }
    template <auto F> void fixed(const char *name) { add(name, (void *)F); }
};
template <class R, class... A> void typed(std::string_view name, R (*f)(A...)) { mono_add_internal_call(name.data(), (void *)f); }
template <auto F> void fixed(const std::string &name) { mono_add_internal_call(("C::" + name).c_str(), (void *)F); }
extern "C" void add_printed(const char *type, const char *name, void *function);
extern "C" void add_all(const entry *table);
static const std::string prefix = "C::";
inline std::string qualified(const char *name) { return prefix + name; }
struct registrar { registrar(const char *name, void *f) { mono_add_internal_call(name, f); } };
template <class T> void generic(T) { }
extern std::string changing;
struct binder {
    std::string type;
    binder &add(const char *name, void *f) { mono_add_internal_call((type + "::" + name).c_str(), f); return *this; }
};
END
mkdir system
cat >system/library.h <<'END'
#include <string>
namespace library {
template <class F> void add_internal_call(const std::string &name, F &&f) { mono_add_internal_call(name.c_str(), reinterpret_cast<const void *>(f)); }
}
END
cat >wrappers.cpp <<'END'
#include "api.h"
void engine::add(const std::string &name, void *function)
{
    std::string key = "C";
    key += "::";
    key.append(name);
    mono_add_internal_call(key.c_str(), function);
}
END
cat >plain.c <<'END'
#include "mono.h"
#include <stdio.h>
struct entry { const char *key; void *function; };
void add_printed(const char *type, const char *name, void *function)
{
    char key[100];
    snprintf(key, sizeof key, "%s::%s", type, name);
    mono_add_internal_call(key, function);
}
void add_all(const struct entry *table)
{
    for (; table->key != NULL; table++) {
        mono_add_internal_call(table->key, table->function);
    }
}
END

# Each function takes a double for a float, so a verdict shows that it was found.
read_rows <<'END'
AUD2005 | @ | mono_add_internal_call("C::@", (void *)@);
AUD2005 | @ | mono_add_internal_call("C::@(single)", reinterpret_cast<const void *>(&@));
AUD2005 | @ | ADD(@);
AUD2005 | @ | mono_add_internal_call("C::@", @);
AUD2005 | @ | engine::add("@", (void *)@);
AUD2005 | @ | engine().bind("@", @);
AUD2005 | @ | engine e; e.fixed<@>("@");
AUD2005 | @ | typed("C::@", &@);
AUD2005 | @ | fixed<&@>("@");
AUD2005 | @ | add_printed("C", "@", (void *)@);
AUD2005 | @ | static const entry table[] = {{"C::@", (void *)@}, {nullptr, nullptr}}; add_all(table);
AUD2005 | @ | entry table[] = {{.key = "C::@", .function = (void *)@}}; for (int i = 0; i < 1; i++) mono_add_internal_call(table[i].key, table[i].function);
AUD2005 | @ | std::vector<entry> table = {{"C::@", (void *)@}}; for (auto &row : table) mono_add_internal_call(row.key, row.function);
AUD2005 | @ | std::map<std::string, void *> table = {{"@", (void *)@}}; for (auto &[name, f] : table) engine::add(name, f);
AUD2005 | @ | std::pair<const char *, void *> table[] = {{"C::@", (void *)@}}; for (auto row : table) mono_add_internal_call(row.first, row.second);
AUD2005 | @ | std::array<entry, 1> table = {{{"C::@", (void *)@}}}; for (auto row : table) mono_add_internal_call(row.key, row.function);
AUD2005 | @ | auto add = [](const char *name, void *f) { mono_add_internal_call(name, f); }; add("C::@", (void *)@);
AUD2005 | @ | auto add = [&](std::string name, auto f) { mono_add_internal_call((prefix + name).c_str(), (void *)f); }; add("@", @);
AUD2005 | @ | mono_add_internal_call("C::@", (void *)+[](double) { });
AUD2005 | @ | mono_add_internal_call(qualified("@").c_str(), (void *)static_cast<void (*)(double)>(@));
AUD2005 | @ | char key[20] = "C::"; strcat(key, "@"); void (*f)(double) = @; mono_add_internal_call(key, (void *)f);
AUD2005 | @ | struct local { static void f(double) { } }; mono_add_internal_call("C::@", (void *)&local::f);
AUD2005 | @ | binder{"C"}.add("@", (void *)@);
AUD2005 | @ | library::add_internal_call("C::@", @);
AUD2005 | @ | static registrar kept("C::@", (void *)@);
AUD2005 | @ | mono_add_internal_call("C::@", (void *)&generic<double>);
AUD2005 | @ | mono_add_internal_call((std::string() + "C" + ':' + ":@").c_str(), (void *)@);
AUD2005 | @ | std::vector<entry> table; table.push_back({"C::@", (void *)@}); for (size_t i = 0; i < table.size(); i++) mono_add_internal_call(table[i].key, table[i].function);
AUD2005 | @ | std::map<std::string, void *> table; table.emplace("@", (void *)@); for (auto i = table.begin(); i != table.end(); ++i) engine::add(i->first, i->second);
AUD2005 | @ | changing = "D::"; changing = "C::"; mono_add_internal_call((changing + "@").c_str(), (void *)@);
AUD2005 | @ | struct base { virtual void add(const char *, void *) = 0; }; struct real : base { void add(const char *n, void *f) override { mono_add_internal_call(n, f); } }; base *b = new real; b->add("C::@", (void *)@);
AUD2005 | @ | struct row { row(void *f, const char *n) : key(prefix + n), function(f) { } std::string key; void *function; }; row table[] = {row((void *)@, "@")}; for (auto &r : table) mono_add_internal_call(r.key.c_str(), r.function);
AUD2005 | @ | std::vector<entry> table; if (changing.empty()) table.push_back({"C::@", (void *)@}); for (auto &row : table) mono_add_internal_call(row.key, row.function);
AUD2005 | @ | if (changing.empty()) { std::string key = "C::"; key += "@"; mono_add_internal_call(key.c_str(), (void *)@); }
unchecked | @ | void *find(); mono_add_internal_call("C::@", find());
AUD2001 | @ | // mono_add_internal_call("C::@", (void *)@);
AUD2001 | @ | void other(const char *, void *); other("C::@", (void *)@);
END
{ echo 'class C {' && sed 's/.*/ICALL static void & (float a);/' managed && echo '}'; } | assembly Game.dll
{
    echo '#include "api.h"'
    sed 's/.*/static void & (double) { }/' managed
    echo 'void start() {'
    sed 's/.*/{ &\n}/' native
    echo '}'
} >glue.cpp
expect_verdicts Game.dll glue.cpp wrappers.cpp plain.c -- -isystem system

# Keys follow Mono's rules, and one that matches nothing is named beside the call that it missed.
assembly Game.dll <<'END'
namespace N { class C {
    ICALL static void Log(int a); ICALL static void Log(float a); ICALL static void Jump(); ICALL static void Café();
    class In { ICALL static void F(); }
} }
END
cat >keys.c <<'END'
#include "mono.h"
void whole(int a), none(void);
void start(void)
{
    mono_add_internal_call("N.C::Log", whole);
    mono_add_internal_call("N.C::Jmup", none);
    mono_add_internal_call("N.C/In::F", none);
    mono_add_internal_call("N.C::Café", none);
    mono_add_internal_call("Editor::Open", none);
}
END
expect_status 1 clraudit Game.dll keys.c
expect_text stderr 'keys.c:2: error AUD2005: N.C::Log(float)' 'keys.c:6: error AUD2001: N.C::Jump()' '"N.C::Jmup" is near' \
    'keys.c:6: warning AUD3001: N.C::Jmup' 'keys.c:9: warning AUD3001: Editor::Open'
expect_text stdout '2 errors, 2 warnings'
echo 'class Editor { ICALL static void Open(); }' | assembly Editor.dll
expect_status 1 clraudit Game.dll keys.c -r Editor.dll
expect_no_text stderr Editor::Open

# A key that is made at run time may be any call's, so none is said to be unregistered.
echo 'void more(const char *(*next)(void)) { mono_add_internal_call(next(), none); }' >>keys.c
expect_status 1 clraudit Game.dll keys.c --list-unchecked
expect_no_text stderr AUD2001
expect_text stdout 'keys.c:11: not checked: N.C::Jump()'

# Nor is one where a key or a table is changed in a way that is not followed.
while read -r statement; do
    printf '#include "api.h"\nvoid none();\nvoid start() { %s }\n' "$statement" >changed.cpp
    expect_status 0 clraudit Editor.dll changed.cpp -- -isystem system
    expect_text stdout '0 errors, 0 warnings'
done <<'END'
std::string key = "Editor.Open"; key.replace(6, 1, "::"); mono_add_internal_call(key.c_str(), (void *)none);
std::map<std::string, void *> table; table["Editor::Open"] = (void *)none; for (auto &row : table) mono_add_internal_call(row.first.c_str(), row.second);
END

# What icallgen writes passes.
icallgen Editor.dll --target mono -o generated.c
expect_status 0 clraudit Editor.dll generated.c
expect_text stdout '0 errors, 0 warnings, 0 not checked'
