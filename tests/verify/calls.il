// Calls, constructors, delegates and access.
.assembly extern mscorlib { }
.assembly test { }

.class Animal {
    .field family int32 legs
    .field private int32 secret
    .method public specialname rtspecialname instance void .ctor() { ldarg.0 call instance void object::.ctor() ret }
    .method public virtual instance void Speak() { ret }
    .class nested private Hidden { }
    .class nested public Friend {
        .method static int32 Look(class Animal a) { ldarg.0 ldfld int32 Animal::secret ret }
    }
}
.class Dog extends Animal {
    .method public instance void Base() { ldarg.0 call instance void Animal::Speak() ret }
    .method public instance void Other(class Dog a) { // VER3011 Other: without dispatch
        ldarg.1 call instance void Animal::Speak() ret
    }
    .method public instance void Swapped(class Dog a) { // VER3011 Swapped: without dispatch
        ldarg.1 starg 0 ldarg.0 call instance void Animal::Speak() ret
    }
    .method public static int32 Own(class Dog a) { ldarg.0 ldfld int32 Animal::legs ret }
    .method public static int32 Sibling(class Animal a) { // VER2007 Sibling: found protected Animal::legs
        ldarg.0 ldfld int32 Animal::legs ret
    }
    .method public static int32 Pry(class Dog a) { ldarg.0 ldfld int32 Animal::secret ret } // VER2007 Pry: private
    .method public static void Name() { ldnull isinst class Animal/Hidden[] pop ret } // VER2007 Name: Animal.Hidden
}
.class Skips extends Animal {
    .method public specialname rtspecialname instance void .ctor() { ret } // VER3010 Skips: ret found this uninit
}
.class Leaps extends Animal {
    .method public specialname rtspecialname instance void .ctor() { // VER3010 Leaps: object::.ctor()
        ldarg.0 call instance void object::.ctor() ret
    }
}
.class Early extends Animal {
    .method public specialname rtspecialname instance void .ctor() { // VER3010 Early: callvirt found this uninit
        ldarg.0 dup callvirt instance void Animal::Speak() call instance void Animal::.ctor() ret
    }
}
.class Sometimes extends Animal {
    .method public specialname rtspecialname instance void .ctor(bool a) { // VER3010 Sometimes: ret found this uninit
        ldarg.1 brtrue end ldarg.0 call instance void Animal::.ctor()
    end: ret
    }
}
.class Swallows extends Animal {
    .method public specialname rtspecialname instance void .ctor() { // VER3010 Swallows: ret found this uninit
        .try { ldarg.0 call instance void Animal::.ctor() leave end } catch [mscorlib]System.Exception { pop leave end }
    end: ret
    }
}
.class Disguises extends Animal {
    .method public specialname rtspecialname instance void .ctor(class Animal a) { // VER3010 Disguises: merged
        ldarg.1 dup brtrue end pop ldarg.0
    end: throw
    }
}
.method static void Again(class Animal a) { ldarg.0 call instance void Animal::.ctor() ret } // VER3010 Again: once
.method static void Wrong() { ldstr "" callvirt instance void Animal::Speak() ret } // VER3006 Wrong: expected Animal
.method static void Takes(string a) { ret }
.method static void Argument() { ldc.i4.0 call void Takes(string) ret } // VER3006 Argument: parameter 1 of
.method static void Few() { call void Takes(string) ret } // VER3004 Few: found 0 on the stack, expected 1
.method static void Abstract(class [mscorlib]System.IDisposable a) { // VER3011 Abstract: with a body
    ldarg.0 call instance void [mscorlib]System.IDisposable::Dispose() ret
}
.method static string Boxed(int32 a) { // VER3006 Boxed: expected ref int
    ldarg.0 box int32 call instance string int32::ToString() ret
}
.method static string Constrained<T>(!!T a) {
    ldarga 0 constrained. !!T callvirt instance string object::ToString() ret
}
.method static void Lacks<T>(!!T a) { // VER3006 Lacks: constrained. T
    ldarga 0 constrained. !!T callvirt instance void Animal::Speak() ret
}
.method static void Foreign(object a) { // VER2007 Foreign: found protected object::MemberwiseClone
    ldarg.0 call instance object object::MemberwiseClone() pop ret
}
.method static void Missing() { call void [mscorlib]System.Console::Shout() ret } // VER1001 Missing: Shout
.method static void Tail() { ldnull tail. call void Takes(string) ret }
.method static void NotTail() { ldnull tail. call void Takes(string) nop ret } // VER3003 NotTail: then ret
.method static void Indirect() { ldnull ldftn void Takes(string) calli void(string) ret }
.method static void Lied() { ldc.i4.0 ldftn void Takes(string) calli void(int32) ret } // VER3011 Lied: signature
.method static void Anywhere(native int a) { ldarg.0 calli void() ret } // VER3008 Anywhere: calli found nint
.method static vararg void Many(int32 a) { arglist pop ret }
.method static void Extra() { ldc.i4.0 ldstr "" call vararg void Many(int32, ..., string) ret }
.method static void BadExtra() { // VER3006 BadExtra: parameter 2
    ldc.i4.0 dup call vararg void Many(int32, ..., string) ret
}

.method static object Bound(class Animal a) {
    ldarg.0 dup ldvirtftn instance void Animal::Speak()
    newobj instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
.method static object Extension() {
    ldstr "" ldftn void Takes(string) newobj instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
.method static object WrongFirst(object a) { // VER3006 WrongFirst: found object, expected string
    ldarg.0 ldftn void Takes(string) newobj instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
.method static object Address(native int a) { // VER3012 Address: expected 'ldftn; newobj'
    ldnull ldarg.0 newobj instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
.method static object Mismatch() { // VER3012 Mismatch: expected a method like
    ldnull ldftn void Takes(string)
    newobj instance void class [mscorlib]System.Action`1<object>::.ctor(object, native int) ret
}
.method static object TwoObjects(class Animal a, class Dog b) { // VER3012 TwoObjects: dup; ldvirtftn
    ldarg.0 ldarg.1 ldvirtftn instance void Animal::Speak()
    newobj instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
.method static object JumpedInto(native int a) { // VER3012 JumpedInto: no branch into it
    ldnull ldarg.0 ldarg.0 brtrue make pop ldftn void Tail()
make: newobj instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
.method static object Bypass(class Animal a) { // VER3011 Bypass: without dispatch
    ldarg.0 ldftn instance void Animal::Speak()
    newobj instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
.method static void Rebind(class [mscorlib]System.Action a) { // VER3010 Rebind: Action::.ctor
    ldarg.0 ldnull ldc.i4.1 call instance void [mscorlib]System.Action::.ctor(object, native int) ret
}
