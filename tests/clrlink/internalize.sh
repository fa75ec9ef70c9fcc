# shellcheck shell=bash
# /INTERNALIZE hides a library's types, but for those that the public API or a file asks for.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
export LC_ALL=C.UTF-8

cs Dep.dll <<'EOF'
public class Base { protected Deep Deep; internal Unused Unused; } public class Deep { } public class Unused { }
public interface IFace<T> { } public class Argument { } public class Bound { } public delegate void Handler(Data data);
public class Data { } public class Outer { public class Inner { } public Sibling Sibling; } public class Sibling { }
public class Private { } public class Forwarded { }
namespace Json { public class Reader { public Token Token; } public class Token { } public class Writer { } public class Café { } }
class RepackExcludeInternalizeAttribute : Attribute { }
[RepackExcludeInternalize] public class Marked { }
EOF
cs Whole.dll <<<'public class First { } public class Second { }'
cs Api.dll -r:Dep.dll <<'EOF'
[assembly: TypeForwardedTo(typeof(Forwarded))]
public class Api : Base, IFace<Argument[]> {
    public event Handler Changed;
    public Outer.Inner Get<T>() where T : Bound => null;
    Private hidden;
    class Nested { public Private Field; }
}
class Helper { public Private Field; }
EOF
mkdir out

# public_types ARGUMENT...
public_types() {
    links /OUT:out/Api.dll Api.dll Dep.dll Whole.dll "$@"
    describe out/Api.dll | sed -nE 's/^ *type ([^ /]+) [0-9a-f]*[19]( .*)?$/\1/p' | sort | xargs
}
expect_equal "$(public_types /INTERNALIZE)" 'Api Argument Base Bound Data Deep Forwarded Handler IFace`1 Marked Outer Sibling'
cs out/user.exe -r:out/Api.dll <<<'class User : Api { static void Main() => Console.WriteLine(new User().Get<Bound>() == null); }'
prints out/user.exe True
links /OUT:out/Api.dll Api.dll Dep.dll /INTERNALIZE /VERBOSE
expect_text stdout 'Type Deep stays public, for Base::Deep'

# A line is a regular expression or an assembly's name, however the file was saved.
printf '%s\n' '^Json\.(?!Writer)\w+er$' '' '  whole.DLL ' '# [a comment' '\[Json.Café\]' >keep.txt
more='Api Argument Base Bound Data Deep First Forwarded Handler IFace`1 Json.Café Json.Reader Json.Token Marked Outer Second Sibling'
expect_equal "$(public_types /INTERNALIZE:keep.txt)" "$more"
sed 's/$/\r/' keep.txt | iconv -f UTF-8 -t UTF-16 >wide.txt
expect_equal "$(public_types /INTERNALIZE:wide.txt)" "$more"
printf '%s\n' Fine 'Broken(' >broken.txt
refuses 1118 /OUT:out/Api.dll Api.dll Dep.dll /INTERNALIZE:broken.txt
expect_text stderr 'broken.txt:2: error'
refuses 1181 /OUT:out/Api.dll Api.dll Dep.dll /INTERNALIZE:absent.txt

# Of two types with one name, the one that the API exposes keeps it.
cs Rival.dll <<<'public class Deep { public int Rival; }'
warns 4227 /OUT:out/Api.dll Api.dll Rival.dll Dep.dll /INTERNALIZE
expect_text stderr '<Rival>.Deep'
