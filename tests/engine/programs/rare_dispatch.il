// Overrides that C# seldom or never writes. .NET 10 prints the same.
.assembly extern mscorlib { }
.assembly rare_dispatch { }

.class interface abstract ISource`1<+T> {
    .method public virtual newslot instance string Name() { ldstr "default" ret }
}
.class interface abstract IText implements class ISource`1<string> {
    .method private virtual final instance string Better() {
        .override method instance string class ISource`1<string>::Name()
        ldstr "more specific" ret
    }
}
.class Plain implements class ISource`1<string> {
    .method public specialname rtspecialname instance void .ctor() { ret }
}
.class Text implements IText {
    .method public specialname rtspecialname instance void .ctor() { ret }
}

.class Top {
    .method public virtual newslot instance string Old() { ldstr "Top" ret }
    .method public virtual newslot instance string Take(int32[,] a) { ldstr "Top's array" ret }
    .method public virtual newslot instance string Take(method void *(int32) f) { ldstr "Top's pointer" ret }
}
.class Middle extends Top {
    .method public virtual newslot instance string Renamed() { .override Top::Old ldstr "Middle" ret }
}
.class Bottom extends Middle {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual instance string Renamed() { ldstr "Bottom" ret }
    .method public virtual instance string Take(int32[,,] a) { ldstr "another rank" ret }
    .method public virtual instance string Take(method void *(int32) f) { ldstr "Bottom's pointer" ret }
}

.method static void Say(string text) { ldarg.0 call void [mscorlib]System.Console::WriteLine(string) ret }

.method static void Main() {
    .entrypoint
    newobj instance void Plain::.ctor()
    callvirt instance string class ISource`1<object>::Name() call void Say(string) // expect: default
    newobj instance void Text::.ctor()
    callvirt instance string class ISource`1<string>::Name() call void Say(string) // expect: more specific
    newobj instance void Text::.ctor()
    callvirt instance string class ISource`1<object>::Name() call void Say(string) // expect: more specific
    newobj instance void Bottom::.ctor()
    callvirt instance string Top::Old() call void Say(string) // expect: Bottom
    newobj instance void Bottom::.ctor() ldnull
    callvirt instance string Top::Take(int32[,]) call void Say(string) // expect: Top's array
    newobj instance void Bottom::.ctor() ldc.i4.0 conv.i
    callvirt instance string Top::Take(method void *(int32)) call void Say(string) // expect: Bottom's pointer
    ret
}
