# A program that embeds Mono. A missing or mistyped internal call breaks its build.
cmake_minimum_required(VERSION 3.25)
project(MonoHost C)

find_package(ClrKit REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(MONO REQUIRED IMPORTED_TARGET mono-2)

clrkit_add_csharp(Game SOURCES Game.cs TYPE EXE)

add_executable(host host.c)
target_link_libraries(host PRIVATE PkgConfig::MONO)
clrkit_add_internal_calls(host ASSEMBLY Game RUNTIME mono CALLS calls.txt)
