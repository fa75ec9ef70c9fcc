# shellcheck shell=bash
# A .resources file that names its reader and a converted type still loads when both are merged.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

extensions=("$dotnet_root"/sdk/*/System.Resources.Extensions.dll)
cp "${extensions[-1]}" "${extensions[-1]%/*}/System.Formats.Nrbf.dll" in
modern in/app.exe -r:in/System.Resources.Extensions.dll <<'EOF'
using System.ComponentModel;
if (args.Length != 0) {
    using var file = new System.Resources.Extensions.PreserializedResourceWriter(args[0]);
    file.AddResource("size", "12", typeof(Size).AssemblyQualifiedName);
    return;
}
Console.WriteLine(new System.Resources.ResourceManager("Values", typeof(Size).Assembly).GetObject("size"));
[TypeConverter(typeof(Parser))] record Size(string Text);
class Parser : TypeConverter {
    public override object ConvertFrom(ITypeDescriptorContext context, System.Globalization.CultureInfo culture, object text) =>
        new Size((string)text);
}
EOF
write_runtimeconfig in/app.exe
dotnet in/app.exe Values.resources
mkdir with
links /OUT:with/app.exe in/app.exe Values.resources /CLRIMAGETYPE:PURE
mv with/app.exe in
merges app.exe in/System.Resources.Extensions.dll in/System.Formats.Nrbf.dll
printed 'Size { Text = 12 }'
