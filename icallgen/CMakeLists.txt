# icallgen. It needs only a C compiler and lib/.

# Generated files carry a copy of <clrkit/icall.h>, from its guard on.
set(shared_header "${PROJECT_SOURCE_DIR}/lib/types/include/clrkit/icall.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${shared_header}")
file(READ "${shared_header}" text)
string(FIND "${text}" "#ifndef" start)
file(READ "${shared_header}" bytes OFFSET ${start} HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(CONFIGURE OUTPUT generated/icall_header.inc CONTENT "${bytes}\n")

clrkit_glob_sources(sources . input model emit check)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
clrkit_add_library(clrkit_icallgen SOURCES ${sources} USES clrkit_types clrkit_options)
target_include_directories(clrkit_icallgen
    PUBLIC "${PROJECT_SOURCE_DIR}" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

clrkit_add_program(icallgen SOURCES main.c USES clrkit_icallgen)
