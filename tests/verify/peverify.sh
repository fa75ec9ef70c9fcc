# shellcheck shell=bash
# Over Mono's libraries, clrverify refuses the methods that peverify refuses. docs/verifier.md
# explains the differences that are let through here.
source "$CLRKIT_SOURCE/tests/support/test.sh"
need peverify
export LC_ALL=C
framework=/usr/lib/mono/4.5
folders=(-L "$framework")
for folder in /usr/lib/mono/gac/Mono.Cecil/0.11*; do
    [[ ! -d $folder ]] || folders+=(-L "$folder")
done

# Reduces "Namespace.Outer/Type::Method<T>(...) cause" to "FILE type::method<TAB>cause".
normalise() {
    sed -E 's/^([^(]*)\(/\L\1\t/; s/^[^\t]*[.\/]([^.\/\t]*::)/\1/; s/(::[^\t]*[^:])<[a-z0-9_, ]*>\t/\1\t/' |
        sed "s/^typedbyref:/typedreference:/; s/^/$1 /"
}

paths=("$framework"/{mscorlib,System,System.Core,System.Xml,Mono.Posix}.dll)
[[ -z ${CLRKIT_THOROUGH:-} ]] || paths=("$framework"/*.{dll,exe})

declare -i files=0 clean=0
for path in "${paths[@]}"; do
    name=${path##*/}
    status=0
    clrverify "${folders[@]}" "$path" >/dev/null 2>findings || status=$?
    ((status <= 1)) || fail "$name: status $status: $(tail findings)"
    ! grep -q 'VER1001: .*assembly .* cannot be found' findings || continue # Not installed.
    files+=1 clean+=$((status == 0))
    sed -n 's/^[^ ]* error VER[0-9]*: \([^ ]*::\)/\1/p' findings | normalise "$name" >>ours
    { peverify "$path" 2>&1 || true; } | sed -n '/^In method: /{s///;N;s/\n/ /;p}' | normalise "$name" >>theirs
done
for side in ours theirs; do
    sort -u -t $'\t' -k 1,1 $side >$side.sorted
done
join -t $'\t' -v 1 ours.sorted theirs.sorted >only_ours
join -t $'\t' -v 2 ours.sorted theirs.sorted >only_theirs
both=$(join -t $'\t' ours.sorted theirs.sorted | wc -l)
echo "$files files, $clean verifiable; refused by both: $both," \
    "by clrverify alone: $(wc -l <only_ours), by peverify alone: $(wc -l <only_theirs)"
((both > 500)) || fail "too few methods were compared"

expect_equal "$(grep -v 'found the unmanaged pointer\|which trusts its caller' only_ours || true)" ""
known='::getoptimizedblockexpression|selectarrayiterator`2::take|tasktoapm::begin|datarowextensions::setfield'
known+='|typedreference::gethashcode|::fillcjk|::setcjktable'
expect_equal "$(grep -vE "($known)"$'\t' only_theirs || true)" ""
expect_status 0 clrverify "$framework/mcs.exe"
