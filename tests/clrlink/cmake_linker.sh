# shellcheck shell=bash
# CMake drives clrlink as it would link.exe, in Debug and in Release.
source "$CLRKIT_SOURCE/tests/clrlink/support/clrlink.sh"
need clang llvm-rc ninja

mkdir source
cs source/part.netmodule <<'EOF'
class App {
    [MethodImpl(MethodImplOptions.ForwardRef)] static extern int answer();
    static int Main() => answer();
}
EOF
links /RELOCATABLE /OUT:source/managed.obj source/part.netmodule
cs anchor.netmodule <<<'public class Anchor { }'
links /RELOCATABLE /OUT:source/anchor.obj anchor.netmodule
echo 'int half(void); int answer(void) { return 2 * half(); }' >source/answer.c
echo '__declspec(dllexport) int half(void) { return 21; }' >source/half.c
cat >source/CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.25)
project(App C)
add_library(half SHARED half.c anchor.obj)
add_executable(app answer.c managed.obj)
target_link_libraries(app half)
EOF
ln -s "$(command -v clang)" clang-cl
for type in Debug Release; do
    expect_status 0 cmake -S source -B $type -G Ninja -DCMAKE_BUILD_TYPE=$type -DCMAKE_SYSTEM_NAME=Windows \
        "-DCMAKE_C_COMPILER=$PWD/clang-cl" -DCMAKE_C_FLAGS=/GS- -DCMAKE_C_FLAGS_DEBUG=/Z7 -DCMAKE_RC_COMPILER=llvm-rc \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY "-DCMAKE_LINKER=$(command -v clrlink)" \
        "-DCMAKE_MT=$(command -v clrmt)"
    expect_status 0 cmake --build $type
    expect_type $type/app.exe IJW
    dump /IMPORTS $type/app.exe
    expect_text dump half.dll
    clrmt "-inputresource:$type/app.exe;#1" -out:embedded.xml
    expect_text embedded.xml asInvoker
done
