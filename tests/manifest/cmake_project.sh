# shellcheck shell=bash
# A cross-compiled CMake project with CMAKE_MT=clrmt gets its manifest embedded.
source "$CLRKIT_SOURCE/tests/manifest/support/manifests.sh"
need clang lld-link llvm-rc llvm-readobj ninja

mkdir 'my project'
clang_cl_toolchain
cat >'my project/CMakeLists.txt' <<END
cmake_minimum_required(VERSION 3.25)
project(App C)
$(bare_windows_settings)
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
