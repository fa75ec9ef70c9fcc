# shellcheck shell=bash
# Embedding keeps the rest of a native image right, whatever its layout.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need clang lld-link llvm-rc llvm-readobj llvm-objdump

manifest small.xml "$(level asInvoker)"
large_manifest large.xml
printf 'other data' >data.bin
printf '%s\n' 'NAMED RCDATA "data.bin"' '7 CUSTOM "data.bin"' 'LANGUAGE 7, 1' '1 24 "small.xml"' >other.rc
llvm-rc -no-preprocess other.rc

# facts IMAGE: what must not change.
facts() {
    llvm-objdump --full-contents --section=.text --section=.data "$1" | tail -n +3
    llvm-readobj --coff-basereloc --coff-debug-directory --symbols "$1" | grep -v -e File: -e PointerToRaw
    tail -c 8 "$1"
}

# check_layout IMAGE: sections touch in memory and end where the image does, as Windows demands.
check_layout() {
    local -i alignment=0 size=0 end=0 image_size=0
    local name value
    while read -r name value; do
        case $name in
        SectionAlignment:) alignment=$value ;;
        SizeOfImage:) image_size=$value ;;
        VirtualSize:) size=$value ;;
        VirtualAddress:)
            ((end == 0 || end == value)) || fail "$1 has a gap before $value"
            end=$(((value + size + alignment - 1) / alignment * alignment))
            ;;
        esac
    done < <(llvm-readobj --file-headers --sections "$1")
    expect_equal "$end" "$image_size"
}

native_image plain.exe
native_image with_resources.exe other.res /debug
native_image with_symbols.exe /debug:symtab
native_image sections_follow.exe other.res /debug:dwarf
native_image flat.exe /align:512 /driver
echo 'int start(void) { return 0; }' | clang --target=i686-pc-windows-msvc -x c -c - -o x86.obj
lld-link /nodefaultlib /entry:start /subsystem:console /out:x86.exe x86.obj
for image in *.exe; do
    printf 'trailer!' >>"$image"
    facts "$image" >before.txt
    for source in large.xml small.xml large.xml; do
        expect_status 187 clrmt -manifest "$source" "-outputresource:$image;#1" -notify_update
        expect_status 0 clrmt -manifest "$source" "-outputresource:$image;1" -notify_update
        clrmt -manifest "$source" -out:expected.xml
        clrmt "-inputresource:$image" -out:actual.xml
        cmp expected.xml actual.xml
        facts "$image" | diff before.txt -
        check_layout "$image"
        llvm-readobj --coff-resources "$image" >resources.txt
        expect_count resources.txt 'Type: MANIFEST' 1
        expect_text resources.txt "DataSize: $(stat -c %s expected.xml)"
    done
    [[ -x $image ]]
done
llvm-readobj --coff-resources with_resources.exe >resources.txt
expect_text resources.txt 'Name: NAMED' 'Type: CUSTOM' 'Language: (ID 1031)'
expect_count resources.txt '|other data|' 2

manifest dpi.xml "$(setting 2005 dpiAware true)"
clrmt -manifest dpi.xml -updateresource:plain.exe
expect_status 0 clrmt -manifest large.xml '-outputresource:plain.exe;#2'
expect_text stderr 'now starts at a later offset'
clrmt -inputresource:plain.exe -out:actual.xml
expect_text actual.xml dpiAware highestAvailable
expect_status 1 clrmt -manifest dpi.xml '-updateresource:plain.exe;#3'
expect_text stderr 'plain.exe: error c101008c' 'it has #1, #2'
expect_status 1 clrmt -manifest dpi.xml -out:plain.exe
expect_text stderr 'use -outputresource'

# When one output fails, neither is touched.
head -c 700 plain.exe >cut.exe
expect_status 1 clrmt -manifest dpi.xml -out:never.xml -outputresource:cut.exe
expect_text stderr 'cut.exe: error c101008d: the file is truncated'
[[ ! -e never.xml ]]
