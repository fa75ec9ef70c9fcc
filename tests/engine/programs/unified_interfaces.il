// Where type arguments make two interfaces one, the inherited one's body wins (II.12.2). An
// interface map has no target for a method that was made abstract again. .NET 10 prints the same.
.assembly extern mscorlib { }
.assembly unified_interfaces { }

.class interface abstract IName`1<T>
{
    .method public newslot abstract virtual instance string Name() { }
}

.class Lower`1<T> extends [mscorlib]System.Object implements class IName`1<!T>
{
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public newslot virtual instance string Name() { ldstr "lower" ret }
}

.class Upper`2<T, U> extends class Lower`1<!T> implements class IName`1<!U>
{
    .method public specialname rtspecialname instance void .ctor() { ret }

    .method private newslot virtual final instance string Own()
    {
        .override method instance string class IName`1<!U>::Name()
        ldstr "own"
        ret
    }

    .method private newslot virtual final instance string Inherited()
    {
        .override method instance string class IName`1<!T>::Name()
        ldstr "inherited"
        ret
    }
}

.class interface abstract IShape
{
    .method public newslot virtual instance int32 Sides() { ldc.i4.0 ret }
}

.class interface abstract IPolygon implements IShape
{
    .method private abstract virtual final instance int32 Again() { .override IShape::Sides }
}

.class Undecided extends [mscorlib]System.Object implements IPolygon, IShape { }

.method static void Main()
{
    .entrypoint
    newobj instance void class Upper`2<int32, int32>::.ctor()
    callvirt instance string class IName`1<int32>::Name()
    call void [mscorlib]System.Console::WriteLine(string) // expect: inherited

    ldtoken Undecided
    call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
    ldtoken IShape
    call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
    callvirt instance valuetype [mscorlib]System.Reflection.InterfaceMapping [mscorlib]System.Type::GetInterfaceMap(class [mscorlib]System.Type)
    ldfld class [mscorlib]System.Reflection.MethodInfo[] [mscorlib]System.Reflection.InterfaceMapping::TargetMethods
    ldc.i4.0
    ldelem.ref
    ldnull
    ceq
    call void [mscorlib]System.Console::WriteLine(bool) // expect: True
    ret
}
