# shellcheck shell=bash
# Renaming a type never changes the XML that a data contract is stored as.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

cs in/Lib.dll -r:System.Runtime.Serialization,System.Xml <<'EOF'
using System.Runtime.Serialization;
namespace Shared { class Outer { [DataContract] internal class Saved { } } }
public class Lib { public static void Save() =>
    new DataContractSerializer(typeof(Shared.Outer.Saved)).WriteObject(Console.OpenStandardOutput(), new Shared.Outer.Saved()); }
EOF
program() {
    cs in/app.exe -r:in/Lib.dll,System.Runtime.Serialization <<<"using System.Runtime.Serialization;
        namespace Shared { $1 class Outer { } } class App { static void Main() => Lib.Save(); }"
}
for attribute in '' '[DataContract(Namespace = "urn:own")]'; do
    program "$attribute"
    merges app.exe in/Lib.dll
    expect_text expected '2004/07/Shared"'
done
for attribute in '[DataContract]' '[CollectionDataContract]' public; do
    program "$attribute"
    refuses 2022 /OUT:out/app.exe in/app.exe in/Lib.dll
    expect_text stderr 'Shared.Outer' 'XML namespace of a data contract'
done
