# shellcheck shell=bash
# Overrides across assemblies go on working when the assemblies are one.
source "$CLRKIT_SOURCE/tests/clrlink/support/merging.sh"

cs in/Lib.dll <<'EOF'
public class Plain {
    protected internal virtual int Size => 1;
    protected internal virtual int Add(int n) => 1;
    protected virtual int Add(string text) => 1;
    internal virtual int Hidden() => 1;
    public string Ask() => $"{Size} {Add(0)} {Add("")} {Hidden()}";
}
public abstract class Generic<T> : Plain {
    protected internal abstract T Twice(T value);
    public T Ask(T value) => Twice(value);
}
EOF
cs in/Middle.dll -r:in/Lib.dll <<'EOF'
public class Middle : Generic<int> { protected override int Twice(int value) => 0; protected override int Size => 2; }
EOF
cs in/app.exe -r:in/Lib.dll,in/Middle.dll <<'EOF'
class Deep : Middle { protected override int Twice(int value) => 2 * value; protected override int Size => 3; }
class Near : Plain {
    protected override int Add(int n) => 4;
    protected override int Add(string text) => 5;
    internal virtual int Hidden() => 6;
}
class App {
    static void Main() {
        Console.WriteLine($"{new Deep().Ask()}, {new Deep().Ask(4)}, {new Near().Ask()}");
        Console.WriteLine(typeof(Near).GetMethod("Add", (System.Reflection.BindingFlags)~0, null, new[] { typeof(string) }, null).IsFamily);
    }
}
EOF
merges app.exe in/Lib.dll in/Middle.dll
printed '3 1 1 1, 8, 1 4 5 1' True
said_only

# The same, by way of objects.
links /RELOCATABLE /OUT:middle.obj in/Middle.dll
merges app.exe middle.obj in/Lib.dll
