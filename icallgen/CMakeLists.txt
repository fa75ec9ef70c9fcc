# icallgen, which needs only a C compiler and lib/, and clraudit, which needs libclang too.

# Generated files carry copies of these, from their guards on. See emit/text.h.
set(texts "")
foreach(entry "ENGINE_TYPES;${PROJECT_SOURCE_DIR}/lib/types/include/clrkit/icall.h"
              "HOST_TYPES;emit/text/host_types.h" "BINDINGS;emit/text/bindings.hpp"
              "MONO_IMPORTS;emit/text/mono_imports.h" "MONO_FACTS;emit/text/mono_facts.h"
              "MONO_COMPARE;emit/text/mono_compare.h" "MONO_WATCH;emit/text/mono_watch.h"
              "MONO_BARRIER;emit/text/mono_barrier.h" "MONO_CALLS;emit/text/mono_calls.h")
    list(POP_FRONT entry name file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    string(FIND "${text}" "#ifndef" start)
    file(READ "${file}" bytes OFFSET ${start} HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND texts "[TEXT_${name}] = (const char[]){${bytes}0},\n")
endforeach()
file(CONFIGURE OUTPUT generated/fixed_texts.inc CONTENT "${texts}")

clrkit_glob_sources(sources . input model emit check)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
clrkit_add_library(clrkit_icallgen SOURCES ${sources} USES clrkit_types clrkit_options)
target_include_directories(clrkit_icallgen
    PUBLIC "${PROJECT_SOURCE_DIR}" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

clrkit_add_program(icallgen SOURCES main.c USES clrkit_icallgen)

if(CLRKIT_BUILD_AUDIT)
    add_subdirectory(audit)
endif()
