# Links C, IL and C# into one mixed (IJW) program, which clrrun runs on Linux.
cmake_minimum_required(VERSION 3.25)
project(Mixed NONE)

find_package(ClrKit REQUIRED)
find_program(CLANG clang REQUIRED)
find_program(ILASM ilasm REQUIRED)

clrkit_add_csharp(Program SOURCES Program.cs TYPE MODULE)

set(totals "${CMAKE_CURRENT_BINARY_DIR}/totals.netmodule")
add_custom_command(OUTPUT "${totals}"
    COMMAND "${ILASM}" /quiet /dll "/output:${totals}" totals.il
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS totals.il VERBATIM)

set(collatz "${CMAKE_CURRENT_BINARY_DIR}/collatz.obj")
add_custom_command(OUTPUT "${collatz}"
    COMMAND "${CLANG}" --target=x86_64-pc-windows-msvc -O2 -c collatz.c -o "${collatz}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS collatz.c VERBATIM)

clrkit_link(Mixed INPUTS Program "${totals}" "${collatz}")
