# Links a C# module and an IL module into one PURE program. demo.sh takes the same steps by hand.
cmake_minimum_required(VERSION 3.25)
project(Squares NONE)

find_package(ClrKit REQUIRED)
find_program(ILASM ilasm REQUIRED)

clrkit_add_csharp(SquaresModule SOURCES Squares.cs TYPE MODULE OUTPUT Squares.netmodule)

set(pointers "${CMAKE_CURRENT_BINARY_DIR}/pointers.netmodule")
add_custom_command(OUTPUT "${pointers}"
    COMMAND "${ILASM}" /quiet /dll "/output:${pointers}" pointers.il
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS pointers.il VERBATIM)

clrkit_link(Squares INPUTS SquaresModule "${pointers}" IMAGE_TYPE PURE)
