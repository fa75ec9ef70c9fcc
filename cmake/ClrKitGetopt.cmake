# Defines clrkit_getopt, which gives its users <getopt.h> and getopt_long: the C library's, or
# gnulib's for a system that lacks them. Not installed.

set(CLRKIT_GNULIB_DIR "" CACHE PATH "Build getopt_long from this gnulib, such as /usr/share/gnulib")

function(clrkit_add_gnulib_getopt)
    find_path(sources getopt.in.h PATHS "${CLRKIT_GNULIB_DIR}" PATH_SUFFIXES lib
              NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    if(NOT sources)
        message(FATAL_ERROR "CLRKIT_GNULIB_DIR: ${CLRKIT_GNULIB_DIR} has no lib/getopt.in.h")
    endif()

    # Only these files go on the include path: gnulib's folder would hide system headers.
    set(folder "${PROJECT_BINARY_DIR}/gnulib")
    foreach(name getopt.c getopt1.c getopt_int.h getopt-core.h getopt-ext.h getopt-pfx-core.h
                 getopt-pfx-ext.h gettext.h)
        configure_file("${sources}/${name}" "${folder}/${name}" COPYONLY)
    endforeach()
    set(GUARD_PREFIX GL)
    set(HAVE_GETOPT_H 0)
    set(HAVE_SYS_CDEFS_H 0)
    configure_file("${sources}/getopt.in.h" "${folder}/getopt.h" @ONLY)
    configure_file("${sources}/getopt-cdefs.in.h" "${folder}/getopt-cdefs.h" @ONLY)
    file(CONFIGURE OUTPUT "${folder}/config.h" CONTENT "")

    add_library(clrkit_getopt STATIC "${folder}/getopt.c" "${folder}/getopt1.c")
    set_target_properties(clrkit_getopt PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(clrkit_getopt SYSTEM PUBLIC "${folder}")
    target_compile_definitions(clrkit_getopt PUBLIC __GETOPT_PREFIX=rpl_ PRIVATE _GL_UNUSED=)
    target_compile_options(clrkit_getopt PUBLIC "-D_GL_ARG_NONNULL(parameters)=")
endfunction()

if(CLRKIT_GNULIB_DIR)
    clrkit_add_gnulib_getopt()
else()
    add_library(clrkit_getopt INTERFACE)
endif()
