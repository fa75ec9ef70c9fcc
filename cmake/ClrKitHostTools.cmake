# Lets a cross build from clrkit's sources make the tools that it has to run. Not installed.

# Sets VARIABLE to the path of the program NAME, built with the build machine's own compiler.
function(clrkit_build_host_tool variable name)
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH source)
    set(folder "${CMAKE_BINARY_DIR}/clrkit-host-tools")
    set(own_compiler "${CMAKE_COMMAND}" -E env --unset=CC --unset=CFLAGS --unset=LDFLAGS
        --unset=CMAKE_TOOLCHAIN_FILE --unset=PKG_CONFIG_LIBDIR --unset=PKG_CONFIG_PATH
        --unset=PKG_CONFIG_SYSROOT_DIR)
    string(COMPARE EQUAL ${name} clrlink needs_linker)
    string(COMPARE EQUAL ${name} clrngen needs_engine)
    string(COMPARE EQUAL ${name} clraudit needs_audit)
    # The tools run for moments, so optimising them would cost more time than it saves.
    set(options -DCLRKIT_BUILD_ENGINE=${needs_engine} -DCLRKIT_BUILD_LINKER=${needs_linker}
        -DCLRKIT_BUILD_AUDIT=${needs_audit}
        -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG "-DCLRKIT_CSHARP_COMPILER=${CLRKIT_CSHARP_COMPILER}")

    message(STATUS "Building ${name} for this machine")
    foreach(step "-S;${source};-B;${folder};-G;${CMAKE_GENERATOR};${options}"
                 "--build;${folder};--config;Release;--target;${name}")
        execute_process(COMMAND ${own_compiler} "${CMAKE_COMMAND}" ${step}
                        RESULT_VARIABLE failure OUTPUT_VARIABLE log ERROR_VARIABLE log)
        if(failure)
            message(FATAL_ERROR "Could not build ${name} for this machine. Set CLRKIT_HOST_TOOLS "
                                "to a folder that holds it.\n${log}")
        endif()
    endforeach()
    set(${variable} "${folder}/bin/${name}" PARENT_SCOPE)
endfunction()
