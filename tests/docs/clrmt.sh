# shellcheck shell=bash
# The examples of clrmt's page and --help work.
source "$CLRKIT_SOURCE/tests/docs/support/page.sh"
source "$CLRKIT_SOURCE/tests/manifest/support/writers.sh"
need_programs clrmt
need clang lld-link llvm-rc

manifest app.manifest "$(identity App 1.0.0.0)" "$(dependency Lib 1.0.0.0)"
manifest dpi.manifest "$(setting 2005 dpiAware true)"
mkdir dist
manifest dist/Lib.manifest "$(identity Lib 1.0.0.0)"
native_image app.exe
native_image plugin.dll /dll
clrmt -manifest app.manifest '-outputresource:plugin.dll;#2'
compile Server.dll <<<'public class Server { }'

runs_help clrmt
runs -updateresource
expect_text stdout 'name="App"'
expect_text merged.manifest 'name="App"' dpiAware
expect_text plugin.dll 'name="App"' dpiAware
expect_text Server.dll '<clrClass'

clang_cl_toolchain
echo 'int start(void) { return 0; }' >app.c
cmake_project "$(bare_windows_settings && block add_executable)" --toolchain "$PWD/toolchain.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_MT=clrmt
expect_text build/app.exe 'name="App"'
