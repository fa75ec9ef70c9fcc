# The engine, and the programs that are built on it.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(FFI REQUIRED IMPORTED_TARGET libffi)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

file(GLOB_RECURSE hashed CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     *.c *.h *.def "${PROJECT_SOURCE_DIR}/lib/types/*.[ch]")
list(JOIN hashed "\n" hashed_lines)
list(TRANSFORM hashed PREPEND "${PROJECT_SOURCE_DIR}/")
file(CONFIGURE OUTPUT sources.txt CONTENT "${hashed_lines}\n")
add_custom_command(OUTPUT generated/engine_build.h
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DLIST=sources.txt
            -DOUTPUT=generated/engine_build.h "-DPROCESSOR=${CMAKE_SYSTEM_PROCESSOR}"
            -P "${PROJECT_SOURCE_DIR}/cmake/ClrKitSourceHash.cmake"
    DEPENDS ${hashed} "${CMAKE_CURRENT_BINARY_DIR}/sources.txt"
    VERBATIM)

# The folders of each back end. The JIT has a folder for each processor that it knows.
set(CLRKIT_BACK_ENDS "images;jit;interpreter" CACHE STRING
    "The engine's back ends: any of images, jit and interpreter")
set(folders_of_images ngen)
set(folders_of_interpreter interp)
set(back_ends ${CLRKIT_BACK_ENDS})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(folders_of_jit jit jit/x64)
else()
    list(REMOVE_ITEM back_ends jit)
endif()
if(NOT back_ends)
    message(FATAL_ERROR "CLRKIT_BACK_ENDS names no back end that runs on ${CMAKE_SYSTEM_PROCESSOR}")
endif()

set(folders heap runtime loader sandbox ir ir/import ir/passes interop driver icalls)
foreach(name IN LISTS back_ends)
    if(NOT DEFINED folders_of_${name})
        message(FATAL_ERROR "CLRKIT_BACK_ENDS: '${name}' is none of images, jit and interpreter")
    endif()
    list(APPEND folders ${folders_of_${name}})
endforeach()
foreach(name images jit interpreter)
    string(TOUPPER ${name} upper)
    set(is_built 0)
    if(name IN_LIST back_ends)
        set(is_built 1)
    endif()
    set_property(SOURCE driver/back_ends.c APPEND PROPERTY COMPILE_DEFINITIONS HAS_${upper}=${is_built})
endforeach()

clrkit_glob_sources(sources ${folders})
clrkit_add_library(clrkit_engine
    SOURCES ${sources} ${clrkit_engine_platform_sources} generated/engine_build.h
    USES clrkit_verify PkgConfig::FFI PkgConfig::UTF8PROC Threads::Threads m
         ${CMAKE_DL_LIBS})

# Some 32-bit processors, such as MIPS, have no 64-bit atomic instructions, and GCC calls a library.
include(CheckCSourceCompiles)
check_c_source_compiles("_Atomic long long n; int main(void) { return (int)++n; }"
    CLRKIT_HAS_WIDE_ATOMICS)
set(atomic_library "")
if(NOT CLRKIT_HAS_WIDE_ATOMICS)
    set(atomic_library atomic)
endif()
target_link_libraries(clrkit_engine PUBLIC ${atomic_library})

# A debug build takes the rows of the IR's tables in reverse, so that its tests fail if any code
# depends on their order.
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    foreach(table conditions instructions memory operations types)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ir/${table}.def)
        file(STRINGS ir/${table}.def rows REGEX "^[A-Z]+\\(")
        list(REVERSE rows)
        list(JOIN rows "\n" rows)
        file(CONFIGURE OUTPUT reversed/ir/${table}.def CONTENT "${rows}\n" @ONLY)
    endforeach()
    target_include_directories(clrkit_engine PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/reversed")
endif()
target_include_directories(clrkit_engine
    PUBLIC . include PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# The engine reads managed memory through several types. Every back end must round alike.
target_compile_options(clrkit_engine PUBLIC
    -fno-strict-aliasing -fno-fast-math -ffp-contract=off -fno-math-errno -funwind-tables)

# With an unwinder of its own, the engine loads one library fewer, and the tables that describe its
# machine code do not slow a host's C++ exceptions.
target_link_options(clrkit_engine INTERFACE -static-libgcc)
clrkit_add_internal_calls(clrkit_engine ASSEMBLY clrkit_corlib NAME corlib)

clrkit_glob_sources(sources api)
clrkit_add_public_library(engine SOURCES ${sources} USES clrkit_engine INCLUDES include
    DESCRIPTION "Embeds the clrkit engine, which runs CLI assemblies")

# A library that the engine links could otherwise make the linker export _end and its like.
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: clr_*; local: *; };\n")
target_link_options(clrkit_engine_shared
    PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map")

# The static library is one object in which only the public names are global, so that none of the
# engine's own can clash with a host's.
clrkit_add_library(clrkit_api SOURCES ${sources} USES clrkit_engine)
add_custom_command(OUTPUT engine.o
    COMMAND "${CMAKE_LINKER}" -r -o whole.o --whole-archive $<TARGET_FILE:clrkit_api>
            --no-whole-archive --start-group $<TARGET_FILE:clrkit_engine> $<TARGET_FILE:clrkit_verify>
            $<TARGET_FILE:clrkit_types> $<TARGET_FILE:clrkit_il> $<TARGET_FILE:clrkit_metadata>
            $<TARGET_FILE:clrkit_pe> $<TARGET_FILE:clrkit_base> --end-group
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=clr_* whole.o engine.o
    DEPENDS clrkit_api clrkit_engine clrkit_verify clrkit_types clrkit_il clrkit_metadata clrkit_pe
            clrkit_base
    VERBATIM)
add_library(clrkit_engine_static STATIC engine.o)
add_library(ClrKit::engine_static ALIAS clrkit_engine_static)
set_target_properties(clrkit_engine_static PROPERTIES
    LINKER_LANGUAGE C OUTPUT_NAME clrkit-engine EXPORT_NAME engine_static
    ARCHIVE_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
target_link_libraries(clrkit_engine_static INTERFACE ffi utf8proc m pthread ${CMAKE_DL_LIBS})
target_link_libraries(clrkit_engine_static INTERFACE ${atomic_library})
target_include_directories(clrkit_engine_static
    INTERFACE $<TARGET_PROPERTY:ClrKit::engine,INTERFACE_INCLUDE_DIRECTORIES>)
install(TARGETS clrkit_engine_static EXPORT ClrKitTargets ARCHIVE)
set(ClrKit_CORLIB "${CLRKIT_DATA_DIR}/corlib.dll" CACHE INTERNAL "")

clrkit_add_program(clrrun SOURCES tools/clrrun.c tools/missing.c tools/uses.c
    USES clrkit_engine clrkit_options)

if("images" IN_LIST back_ends)
    add_custom_command(OUTPUT generated/preamble.inc
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${CMAKE_CURRENT_SOURCE_DIR}"
                -DHEADER=ngen/compiler/preamble.h -DOUTPUT=generated/preamble.inc
                -P "${PROJECT_SOURCE_DIR}/cmake/ClrKitEmbedHeader.cmake"
        DEPENDS ${hashed}
        VERBATIM)
    clrkit_glob_sources(sources ngen/compiler)
    clrkit_add_program(clrngen SOURCES tools/clrngen.c ${sources} generated/preamble.inc
        USES clrkit_engine clrkit_options)
    target_include_directories(clrngen PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endif()
