# shellcheck shell=bash
# Mono's sn accepts what /KEYFILE signs.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need sn

cs app.netmodule \
    <<<'class App { static void Main() { Console.WriteLine(typeof(App).Assembly.GetName().GetPublicKey().Length); } }'
for bits in 1024 2048; do
    sn -q -k $bits key.snk
    for switch in /NOLOGO /MACHINE:X64 /RELEASE; do
        links app.netmodule /KEYFILE:key.snk $switch
        sn -q -vf app.exe
    done
    prints app.exe $((32 + bits / 8))
done

sn -q -p key.snk public.snk
refuses 1256 app.netmodule /KEYFILE:public.snk
expect_text stderr /DELAYSIGN
links app.netmodule /KEYFILE:public.snk /DELAYSIGN
expect_status 1 sn -vf app.exe
sn -q -R app.exe key.snk
sn -q -vf app.exe

mkdir out
links app.netmodule /KEYFILE:key.snk
warns 4301 app.exe /OUT:out/app.exe
links app.exe /OUT:out/app.exe /KEYFILE:key.snk
sn -q -vf out/app.exe

head -c 100 key.snk >cut.snk
refuses 1256 app.netmodule /KEYFILE:cut.snk
refuses 1256 app.netmodule /KEYCONTAINER:name
warns 4075 app.netmodule /DELAYSIGN
