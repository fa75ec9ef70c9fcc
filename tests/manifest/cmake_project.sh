# shellcheck shell=bash
# A cross-compiled CMake project with CMAKE_MT=clrmt gets its manifest embedded.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need clang lld-link llvm-rc llvm-readobj ninja

mkdir 'my project'
ln -s "$(command -v clang)" clang-cl # The name selects the driver.
cat >toolchain.cmake <<END
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER "$PWD/clang-cl")
set(CMAKE_LINKER lld-link)
set(CMAKE_RC_COMPILER llvm-rc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "/GS- /Zl")
END
cat >'my project/CMakeLists.txt' <<'END'
cmake_minimum_required(VERSION 3.25)
project(App C)
set(CMAKE_C_STANDARD_LIBRARIES "")
string(REPLACE /RTC1 "" CMAKE_C_FLAGS_DEBUG "${CMAKE_C_FLAGS_DEBUG}")
add_link_options(/NODEFAULTLIB /ENTRY:start)
add_executable(app app.c app.manifest)
add_library(plugin MODULE app.c app.manifest)
add_executable(bare app.c)
END
touch 'my project/app.manifest'
echo 'int start(void) { return 0; }' >'my project/app.c'

for type in Debug Release; do
    cmake -S 'my project' -B $type -G Ninja --toolchain "$PWD/toolchain.cmake" \
        -DCMAKE_BUILD_TYPE=$type -DCMAKE_MT=clrmt
    # The second round is a rebuild after an edit.
    for value in true false; do
        manifest 'my project/app.manifest' "$(setting 2005 dpiAware $value)"
        cmake --build $type
        for image in 'app.exe;#1' 'plugin.dll;#2'; do
            llvm-readobj --coff-resources "$type/${image%;*}" >resources.txt
            expect_text resources.txt 'Type: MANIFEST' "Name: (ID ${image#*#})"
            clrmt "-inputresource:$type/$image" -out:embedded.xml
            expect_text embedded.xml ">$value</dpiAware>" 'level="asInvoker"'
        done
    done
    clrmt -inputresource:$type/bare.exe -validate_manifest
done
