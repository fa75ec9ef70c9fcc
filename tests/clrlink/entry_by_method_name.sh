# shellcheck shell=bash
# /ENTRY finds a class's method by its bare name, if only one has it.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"

cs one.netmodule <<<'namespace N { class One { static void Start() { Console.WriteLine("one"); } } }'
cs two.netmodule <<<'class Two { static void Start() { } }'
links /ENTRY:Start one.netmodule
prints one.exe one
refuses 1561 /ENTRY:Start one.netmodule two.netmodule
expect_text stderr 'more than one method'
