# shellcheck shell=bash
# Types that derive from, nest in or are forwarded to themselves are errors in every program.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

# program NAME TYPE < IL: NAME.exe, whose entry point and internal call use the value type or class.
program() {
    local core='[mscorlib]System'
    {
        echo ".assembly $1 { }" && cat
        echo ".class App extends [mscorlib]System.Object { .method static void F($2) internalcall { } }"
        echo ".method static void Main() { .entrypoint ldtoken $2
            call class $core.Type $core.Type::GetTypeFromHandle(valuetype $core.RuntimeTypeHandle)
            call object $core.Activator::CreateInstance(class $core.Type) pop ret }"
    } | il "$1.exe"
}

# refused_by PROGRAMS FILE TEXT [OTHER-INPUT...]
refused_by() {
    local tool
    local -a options
    for tool in $1; do
        case $tool in
        clrlink) options=(/OUT:out.exe /CLRIMAGETYPE:SAFE "${@:4}") ;;
        clrverify) options=(-L "$LIB") ;;
        clrngen) options=(--emit-c) ;;
        *) options=() ;;
        esac
        if [[ -x $CLRKIT_BUILD/bin/$tool ]]; then
            expect_status 1 timeout 20 "$tool" "${options[@]}" "$2"
            expect_text stderr "$3"
        fi
    done
}

every='clrlink clrverify icallgen clrrun clrngen'

# ilasm refuses these cycles within one file.
il other.dll <<<'.assembly other { } .assembly extern bases { } .assembly extern interfaces { }
    .class public B extends [bases]A { } .class public interface abstract J implements [interfaces]I { }'
program bases 'class A' <<<'.assembly extern other { } .class public A extends [other]B {
    .method public specialname rtspecialname instance void .ctor() { ret } }'
refused_by 'clrlink clrverify clrrun' bases.exe 'inherits from itself' other.dll
refuses 1107 /OUT:out.exe /CLRIMAGETYPE:PURE bases.exe other.dll

# Neither module has the cycle until they are linked.
il left.netmodule <<<'.module extern right.netmodule .class A extends [.module right.netmodule]B { }'
il right.netmodule <<<'.module extern left.netmodule .class B extends [.module left.netmodule]A { }'
refuses 1107 /DLL left.netmodule right.netmodule
expect_text stderr 'left.netmodule: error LNK1107: A inherits from itself'

program interfaces 'class I' <<<'.assembly extern other { } .class public interface abstract I implements [other]J { }'
refused_by 'clrlink clrverify' interfaces.exe 'inherits from itself' other.dll

program fields 'valuetype S' <<<'.class sealed S extends [mscorlib]System.ValueType { .field valuetype S next }'
refused_by 'clrlink clrverify icallgen clrrun' fields.exe 'contains itself'

program growing 'valuetype S`1<int32>' <<<'.class sealed S`1<T> extends [mscorlib]System.ValueType {
    .field valuetype S`1<valuetype S`1<!0>> next }'
refused_by 'clrlink clrverify icallgen clrrun' growing.exe 'more than 512 deep'

for pair in one:two two:one; do
    il "${pair%:*}.dll" <<<".assembly extern ${pair#*:} { } .assembly ${pair%:*} { }
        .class extern forwarder T { .assembly extern ${pair#*:} }"
done
program forwarded 'valuetype [one]T' <<<'.assembly extern one { }'
refused_by 'clrlink clrverify icallgen clrrun' forwarded.exe 'in a cycle' one.dll two.dll

# nested COUNT: that many classes, each in the one before.
nested() {
    echo '.class C {' && seq -f '.class nested public C%.0f {' 2 "$1" && printf '} %.0s' $(seq "$1")
}
nested 64 | program deepest 'class C'
links /OUT:out.exe deepest.exe
nested 65 | program too_deep 'class C'
refused_by "$every" too_deep.exe 'type C65 is nested more than 64 deep'

# NestedClass is the last table, and holds (3, 2) and (4, 3). The first becomes (3, 4).
nested 3 | program nesting 'class C'
offset=$(LC_ALL=C grep -obUaP '\x03\x00\x02\x00\x04\x00\x03\x00' nesting.exe | cut -d : -f 1)
printf '\4' | dd of=nesting.exe bs=1 seek=$((offset + 2)) conv=notrunc status=none
refused_by "$every" nesting.exe 'C2 is nested in itself'
