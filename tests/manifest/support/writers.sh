# shellcheck shell=bash
# Short ways to write manifests, images and projects for Windows.

export asm=urn:schemas-microsoft-com:asm
export guid='{11111111-2222-3333-4444-555555555555}'
export windows10='{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}'

# manifest FILE ENTRY...: the root is on line 1, and each entry on a line of its own after it.
manifest() {
    local file=$1
    shift
    printf '%s\n' "<assembly xmlns='$asm.v1' manifestVersion='1.0'>" "$@" '</assembly>' >"$file"
}

# identity NAME VERSION [ATTRIBUTES]
identity() {
    echo "<assemblyIdentity type='win32' name='$1' version='$2' ${3-}/>"
}

# dependency NAME VERSION [ATTRIBUTES]
dependency() {
    echo "<dependency><dependentAssembly>$(identity "$@")</dependentAssembly></dependency>"
}

# level LEVEL [ASM-VERSION]
level() {
    echo "<trustInfo xmlns='$asm.${2-v3}'><security><requestedPrivileges>" \
        "<requestedExecutionLevel level='$1' uiAccess='false'/>" \
        "</requestedPrivileges></security></trustInfo>"
}

# setting YEAR NAME VALUE
setting() {
    echo "<application xmlns='$asm.v3'><windowsSettings>" \
        "<$2 xmlns='http://schemas.microsoft.com/SMI/$1/WindowsSettings'>$3</$2>" \
        "</windowsSettings></application>"
}

# supported_os ID
supported_os() {
    echo "<compatibility xmlns='urn:schemas-microsoft-com:compatibility.v1'><application>" \
        "<supportedOS Id='$1'/></application></compatibility>"
}

# expect_count FILE TEXT COUNT
expect_count() {
    expect_equal "$(grep -oF -- "$2" "$1" | wc -l) of $2" "$3 of $2"
}

# native_image FILE LINKER-ARGUMENT...: an x64 program with data and relocations that exits with 42.
native_image() {
    local file=$1
    shift
    if [[ ! -f native.obj ]]; then
        echo 'int value = 42; int *volatile place = &value; int start(void) { return *place; }' |
            clang --target=x86_64-pc-windows-msvc -x c -c - -o native.obj
    fi
    lld-link /nodefaultlib /entry:start /subsystem:console "/out:$file" native.obj "$@"
}

# large_manifest FILE: one that outgrows several pages.
large_manifest() {
    manifest "$1" "$(level highestAvailable)" "$(printf "<file name='part%d.dll'/>\n" {1..900})"
}

# Writes toolchain.cmake, for clang-cl and lld-link.
clang_cl_toolchain() {
    ln -s "$(command -v clang)" clang-cl # The name selects the driver.
    cat >toolchain.cmake <<END
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER "$PWD/clang-cl")
set(CMAKE_LINKER lld-link)
set(CMAKE_RC_COMPILER llvm-rc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "/GS- /Zl")
END
}

# Prints the lines that let a project link with no Windows SDK. Its entry point is start().
bare_windows_settings() {
    cat <<'END'
set(CMAKE_C_STANDARD_LIBRARIES "")
string(REPLACE /RTC1 "" CMAKE_C_FLAGS_DEBUG "${CMAKE_C_FLAGS_DEBUG}")
add_link_options(/NODEFAULTLIB /ENTRY:start)
END
}
