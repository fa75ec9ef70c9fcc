// Which body an interface method gets where interfaces and abstract classes both have a say.
.assembly extern mscorlib { }
.assembly default_methods { }
.class interface abstract IShape {
    .method public virtual newslot instance string Name() { ldstr "shape" ret }
}
.class interface abstract ILeft implements IShape {
    .method private virtual final instance string Left() { .override IShape::Name ldstr "left" ret }
}
.class interface abstract IRight implements IShape {
    .method private virtual final instance string Right() { .override IShape::Name ldstr "right" ret }
}
.class interface abstract IBoth implements ILeft, IRight, IShape {
    .method private virtual final instance string Both() { .override IShape::Name ldstr "both" ret }
}
.class interface abstract IAbstractAgain implements IShape {
    .method private virtual final abstract instance string Again() { .override IShape::Name }
}
.class Torn implements ILeft, IRight, IShape {
    .method public specialname rtspecialname instance void .ctor() { ret }
}
.class Settled implements ILeft, IBoth, IRight, IShape {
    .method public specialname rtspecialname instance void .ctor() { ret }
}
.class Bodiless implements IAbstractAgain, IShape {
    .method public specialname rtspecialname instance void .ctor() { ret }
}
.class abstract Polygon implements IShape { }
.class Square extends Polygon {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual newslot instance string Name() { ldstr "square" ret }
}
.class Tile extends Square {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual instance string Name() { ldstr "tile" ret }
}
.class Plain implements IShape { }
.class BelowPlain extends Plain {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual newslot instance string Name() { ldstr "unrelated" ret }
}
.method static void Show(class IShape shape) {
    .try {
        ldarg.0
        callvirt instance string IShape::Name()
        call void [mscorlib]System.Console::WriteLine(string)
        leave end
    } catch [mscorlib]System.Exception {
        callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
        call void [mscorlib]System.Console::WriteLine(object)
        leave end
    }
end: ret
}
.method static void Main() {
    .entrypoint
    newobj instance void Torn::.ctor()
    call void Show(class IShape) // expect: System.Runtime.AmbiguousImplementationException
    newobj instance void Settled::.ctor()
    call void Show(class IShape) // expect: both
    newobj instance void Bodiless::.ctor()
    call void Show(class IShape) // expect: System.EntryPointNotFoundException
    newobj instance void Square::.ctor()
    call void Show(class IShape) // expect: square
    newobj instance void Tile::.ctor()
    call void Show(class IShape) // expect: tile
    newobj instance void BelowPlain::.ctor()
    call void Show(class IShape) // expect: shape
    ret
}
