#!/usr/bin/env bash
# --missing lists what a program's code needs, and passes over what only decorates it.
# shellcheck source=tests/support/test.sh
source "$CLRKIT_SOURCE/tests/support/test.sh"

cat >decorated.il <<'END'
.assembly extern mscorlib {}
.assembly decorated { .custom instance void [mscorlib]System.Absent.MarkAttribute::.ctor(valuetype [mscorlib]System.Absent.Level) = (01 00 00 00 00 00 00 00) }
.class public Plain extends [mscorlib]System.Object
{
    .custom instance void [mscorlib]System.FlagsAttribute::.ctor(int8) = (01 00 00 00 00)
    .field int32 modreq([mscorlib]System.Absent.Modifier) count
}
END
ilasm /quiet /dll decorated.il
expect_status 0 clrrun --missing decorated.dll
expect_equal "$(cat stdout)" ""

cat >needy.il <<'END'
.assembly extern mscorlib {}
.assembly extern Other {}
.assembly needy {}
.class public Needy<([mscorlib]System.Absent.Constraint) T> extends [mscorlib]System.Absent.Base
    implements [mscorlib]System.Absent.Interface
{
    .custom instance void [mscorlib]System.FlagsAttribute::.ctor(int8) = (01 00 00 00 00)
    .field class [mscorlib]System.Collections.Generic.List`1<class [mscorlib]System.Absent.Field[]> items
    .method static void Use(class [mscorlib]System.Absent.Parameter given)
    {
        .locals (class [mscorlib]System.Absent.Local kept)
        .try {
            ldtoken [mscorlib]System.FlagsAttribute
            call class [mscorlib]System.Absent.Result [Other]Foreign::Make<class [mscorlib]System.Absent.Argument>()
            leave.s Out
        } catch [mscorlib]System.Absent.Caught { leave.s Out }
    Out: ret
    }
}
END
ilasm /quiet /dll needy.il
expect_status 1 clrrun --missing needy.dll
expect_text stdout Absent.{Constraint,Base,Interface,Field,Parameter,Local,Result,Argument,Caught} FlagsAttribute::.ctor
expect_equal "$(wc -l <stdout)" 10
