# shellcheck shell=bash
# Each folder includes only the layers below it, and each outside library stays behind its owner.
source "$CLRKIT_SOURCE/tests/support/test.sh"

# What each layer may include, besides itself. A new folder of lib/ needs a row.
declare -A uses=([lib/base]='')
uses[lib/pe]='lib/base'
uses[lib/metadata]="${uses[lib/pe]} lib/pe"
uses[lib/il]="${uses[lib/metadata]} lib/metadata"
uses[lib/symbols]="${uses[lib/il]} lib/il"
uses[lib/types]="${uses[lib/il]} lib/il"
uses[lib/verify]="${uses[lib/types]} lib/types"
uses[lib/metadata_api]=${uses[lib/verify]}
uses[icallgen]=${uses[lib/verify]}
uses[manifest]=${uses[lib/il]}
uses[clrlink]="${uses[lib/verify]} lib/verify lib/symbols manifest"

# Each of the engine's folders may use those before it. The back ends may not use each other.
below="${uses[lib/verify]} lib/verify engine/include"
uses[engine/include]=$below
uses[engine/heap]=lib/base
below+=' engine/heap'
for name in runtime loader sandbox ir interop interp,jit,ngen driver icalls api tools; do
    for folder in ${name//,/ }; do
        uses[engine/$folder]=$below
    done
    below+=" engine/${name//,/ engine/}"
done

# A pattern of outside headers, and the pattern of the only files that may include them.
declare -A owners=(
    ['clang-c/*']='icallgen/audit/clang/*'
    ['libxml/*']='@(manifest|clrlink/xml)/*'
    ['zlib.h']='lib/symbols/*'
    ['gc[/.]*']='engine/heap/*'
    ['lib/base/platform/linux/*']='lib/base/platform/linux/*'
    ['engine/jit/x64/*']='engine/jit/x64/*'
    ['engine/@(jit/jit|interp/interpreter|ngen/loader).h']='engine/@(driver/back_ends.c|jit/*|interp/*|ngen/*)'
)

# The only outside headers that lib/ and the engine may include outside the platform layer: ISO
# C's, those that gnulib supplies where a C library lacks them, the compiler's, and our dependencies'.
# <signal.h> and <time.h> are ISO C's too, but are of little use without what a system adds to them.
portable='assert|ctype|errno|fenv|float|inttypes|limits|math|setjmp|std@(align|arg|atomic|bool|def|int|io|lib)|string'
portable+='|alloca|getopt|iconv|strings|cpuid|ffi|gc/*|nettle/*|utf8proc|zlib|clrkit/*'

# find_layer PATH: sets layer.
find_layer() {
    [[ $1 =~ ^(lib/|engine/)?[^/]+ ]]
    layer=${BASH_REMATCH[0]}
}

# violations ROOT: prints each #include that breaks a rule, directly or through another header.
violations() (
    local file header folder pattern layer own target
    local -A includers=() reached=()
    cd "$1"
    while IFS=: read -r file header; do
        if [[ $file == @(lib|engine)/* && $file != lib/base/platform/* && $header == *include*([[:space:]])'<'* &&
            $header != *'<'@($portable).h'>'* ]]; then
            echo "$file: only the platform layer may include <${header#*<}"
        fi
        header=${header#*[\"<]}
        header=${header%%[\">]*}
        find_layer "$file"
        own=$layer
        [[ -v uses[$own] ]] || echo "$file: $own is no layer"
        [[ $header != *..* && $header != *.c ]] || echo "$file: $header is a relative path or a C file"

        target=$header
        for folder in "${file%/*}/" "$own/" lib/ '' engine/ clrlink/ lib/*/include/ engine/include/; do
            if [[ -f $folder$header ]]; then
                target=$folder$header
                find_layer "$target"
                [[ " $own ${uses[$own]:-} " == *" $layer "* ]] || echo "$file: $own may not use $layer"
                break
            fi
        done
        includers[$target]+=" $file"
    done < <(grep -rE --include='*.[ch]' --include='*.def' '^\s*#\s*include' lib icallgen clrlink manifest engine)

    # reach HEADER: marks every file that sees it.
    reach() {
        local includer
        for includer in ${includers[$1]:-}; do
            if [[ ! -v reached[$includer] ]]; then
                reached[$includer]=$1
                reach "$includer"
            fi
        done
    }

    # shellcheck disable=SC2053 # The right-hand sides are patterns.
    for header in "${!includers[@]}"; do
        for pattern in "${!owners[@]}"; do
            [[ $header == $pattern ]] || continue
            reached=()
            reach "$header"
            for file in "${!reached[@]}"; do
                [[ $file == ${owners[$pattern]} ]] || echo "$file: only ${owners[$pattern]} may see $header"
            done
        done
    done

    reached=()
    for header in lib/il/*; do
        reach "$header"
    done
    for file in "${!reached[@]}"; do
        case $file in
        engine/ngen/compiler/reach.c) ;; # It emits nothing: it lists a method's filters, to have them compiled.
        engine/interp/* | engine/jit/* | engine/ngen/*) echo "$file: a back end may not read IL" ;;
        esac
    done
)

expect_equal "$(violations "$CLRKIT_SOURCE")" ""

# Each rule can fail.
mkdir -p bad/{lib/{base,il,new},icallgen,clrlink,manifest,engine/{runtime,ir,jit/x64}}
touch bad/lib/il/body.h
echo '#include "il/body.h"' | tee bad/lib/base/up.c bad/lib/new/new.c >bad/engine/ir/ir.h
echo '#include "ir/ir.h"' | tee bad/engine/{jit/jit,runtime/up}.c >bad/icallgen/across.c
touch bad/engine/jit/x64/assembler.h
echo '#include "jit/x64/assembler.h"' >bad/engine/jit/neutral.c
echo '#include <libxml/tree.h>' >bad/manifest/leaky.h
printf '#include "%s"\n' manifest/leaky.h ../lib/base/up.c >bad/clrlink/main.c
echo '#include <sys/stat.h>' >bad/lib/il/system.c
echo '#include <pthread.h>' >bad/engine/runtime/system.h
violations bad >found
expect_text found 'up.c: lib/base may not use lib/il' 'lib/new is no layer' 'icallgen may not use engine' \
    'engine/runtime may not use engine/ir' 'neutral.c: only engine/jit/x64/* may see' \
    'jit.c: a back end may not read IL' 'clrlink/main.c: only @(manifest|clrlink/xml)/* may see libxml/tree.h' 'a relative path' \
    'system.c: only the platform layer may include <sys/stat.h>' 'system.h: only the platform layer may include <pthread.h>'
