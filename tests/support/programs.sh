# shellcheck shell=bash
# Builds and checks a test program: one C# or IL file that says in comments what it expects.
#
#   // expect: TEXT         the next line of standard output
#   // expect-error: TEXT   standard error holds this
#   // exit: STATUS         the default is 0
#   // options: WORDS       for clrrun
#   // compiler: roslyn     in place of mcs
#   // not-emulated: WHY    the tests under qemu pass over it
#
# NAME.c beside the file becomes libNAME.so. Source this after test.sh.

# directive NAME FILE: prints the text of each such comment.
directive() {
    sed -n "s|.*// $1:\\( \\(.*\\)\\)\\?\$|\\2|p" "$2"
}

# build_program FILE OUTPUT [ROSLYN-OPTION]
build_program() {
    local source=$1 output=$2 stem unsafe=-unsafe+
    stem=$(basename "${source%.*}")
    [[ $(directive options "$source") != *--untrusted* ]] || unsafe=-unsafe-
    if [[ $source == *.il ]]; then
        ilasm /quiet "/output:$output" "$source"
    elif [[ $(directive compiler "$source") == roslyn ]]; then
        need_dotnet
        roslyn "$unsafe" "${3:--optimize}" -warn:0 "-out:$output" "$source"
    else
        mcs "$unsafe" -optimize+ -langversion:latest -warn:0 "-out:$output" "$source"
    fi
    if [[ -f ${source%.*}.c ]]; then
        "${TARGET_CC:-cc}" -shared -fPIC -O1 -o "lib$stem.so" "${source%.*}.c"
    fi
}

# check_program FILE PROGRAM ENGINE...: ENGINE is dotnet, or clrrun and any options for it.
check_program() {
    local source=$1 program=$2 status text
    local -a options=()
    shift 2
    status=$(directive exit "$source")
    [[ $1 == dotnet ]] || read -ra options <<<"$(directive options "$source")"
    directive expect "$source" >expected
    [[ -s expected || -n $status ]] || fail "$source expects nothing"
    expect_status "${status:-0}" "$@" "${options[@]}" "$program"
    diff -u expected stdout || fail "$source printed something else under '$*'"
    while IFS= read -r text; do
        expect_text stderr "$text"
    done < <(directive expect-error "$source")
}
