# The engine, and the programs that are built on it.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(GC REQUIRED IMPORTED_TARGET bdw-gc)
pkg_check_modules(FFI REQUIRED IMPORTED_TARGET libffi)
find_library(CLRKIT_UNISTRING unistring REQUIRED)

clrkit_glob_sources(sources runtime loader ir ir/import ir/passes interp jit interop icalls)
clrkit_add_library(clrkit_engine SOURCES ${sources}
    USES clrkit_types PkgConfig::GC PkgConfig::FFI "${CLRKIT_UNISTRING}" Threads::Threads m
         ${CMAKE_DL_LIBS})
target_include_directories(clrkit_engine PUBLIC .)

# The engine reads managed memory through several types. Every back end must round alike.
target_compile_options(clrkit_engine PRIVATE -fno-strict-aliasing -ffp-contract=off -fno-math-errno)
clrkit_add_internal_calls(clrkit_engine ASSEMBLY corlib NAME corlib)

clrkit_add_program(clrrun SOURCES tools/clrrun.c USES clrkit_engine clrkit_getopt)
