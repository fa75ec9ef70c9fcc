# Compiles C#, with mcs or Roslyn.

# Appends to VARIABLE, a response file's text, a line of OPTION and an item for each remaining item.
function(_clrkit_append_lines variable option)
    _clrkit_wrap_items(lines "${option}\"" "\"\n" "" ${ARGN})
    string(CONCAT ${variable} "${${variable}}" ${lines})
    return(PROPAGATE ${variable})
endfunction()

# Sets COMMAND to the C# compiler's command, and FRAMEWORK to the references that it needs to be
# told of: none for mcs, and the reference assemblies of the SDK that holds csc.dll.
function(_clrkit_find_csharp command framework)
    set(${framework} "" PARENT_SCOPE)
    if(CLRKIT_CSHARP_COMPILER MATCHES "\\.dll$")
        cmake_path(SET root NORMALIZE "${CLRKIT_CSHARP_COMPILER}/../../../../..")
        find_program(CLRKIT_DOTNET dotnet HINTS "${root}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        file(GLOB packs "${root}packs/Microsoft.NETCore.App.Ref/*/ref/*")
        list(SORT packs COMPARE NATURAL)
        list(POP_BACK packs newest)
        if(newest)
            file(GLOB references "${newest}/*.dll")
            set(${framework} "${references}" PARENT_SCOPE)
        endif()
        set(${command} "${CLRKIT_DOTNET}" "${CLRKIT_CSHARP_COMPILER}" -nologo -deterministic
            PARENT_SCOPE)
    elseif(CLRKIT_CSHARP_COMPILER)
        set(${command} "${CLRKIT_CSHARP_COMPILER}" PARENT_SCOPE)
    else()
        find_program(CLRKIT_MCS mcs NO_CMAKE_FIND_ROOT_PATH)
        if(NOT CLRKIT_MCS)
            message(FATAL_ERROR "There is no C# compiler. Install mcs (Debian's mono-mcs), or set "
                                "CLRKIT_CSHARP_COMPILER to the path of Roslyn's csc.dll.")
        endif()
        set(${command} "${CLRKIT_MCS}" PARENT_SCOPE)
    endif()
endfunction()

# Sets VARIABLE to the folders in which the C# compiler finds its framework.
function(_clrkit_framework_folders variable framework)
    set(folder "")
    if(framework)
        list(GET framework 0 first)
        cmake_path(GET first PARENT_PATH folder)
        # Reference assemblies hide the fields of structs; the runtime's own have them.
        cmake_path(SET pack NORMALIZE "${folder}/../..")
        string(REGEX REPLACE "packs/Microsoft.NETCore.App.Ref/([^/]+)/$"
               "shared/Microsoft.NETCore.App/\\1" folder "${pack}")
    elseif(CLRKIT_MCS)
        cmake_path(SET folder NORMALIZE "${CLRKIT_MCS}/../../lib/mono/4.5")
    endif()
    if(NOT IS_DIRECTORY "${folder}")
        set(folder "")
    endif()
    set(${variable} "${folder}" PARENT_SCOPE)
endfunction()

# clrkit_add_csharp(NAME SOURCES file... [TYPE LIBRARY|EXE|MODULE] [OUTPUT file]
#                   [REFERENCES item...] [MODULES item...] [DEFINES name...] [OPTIONS option...]
#                   [RESOURCES file...] [NOSTDLIB] [UNSAFE] [WARNINGS_AS_ERRORS] [EXCLUDE_FROM_ALL])
function(clrkit_add_csharp name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "NOSTDLIB;UNSAFE;WARNINGS_AS_ERRORS;EXCLUDE_FROM_ALL"
                          "TYPE;OUTPUT" "SOURCES;REFERENCES;MODULES;RESOURCES;DEFINES;OPTIONS")
    _clrkit_reject_stray_arguments(clrkit_add_csharp)
    set(extension_LIBRARY dll)
    set(extension_EXE exe)
    set(extension_MODULE netmodule)
    if(NOT arg_TYPE)
        set(arg_TYPE LIBRARY)
    endif()
    if(NOT arg_SOURCES OR NOT DEFINED extension_${arg_TYPE})
        message(FATAL_ERROR "clrkit_add_csharp: needs SOURCES, and a TYPE of LIBRARY, EXE or MODULE")
    endif()
    _clrkit_settle_output("${name}.${extension_${arg_TYPE}}")

    _clrkit_find_csharp(compiler framework)
    _clrkit_resolve_files(sources source_targets ${arg_SOURCES})
    _clrkit_resolve_files(references reference_targets ${arg_REFERENCES})
    _clrkit_resolve_files(modules module_targets ${arg_MODULES})
    string(TOLOWER "${arg_TYPE}" type)
    _clrkit_resolve_files(resources unused ${arg_RESOURCES})
    set(arguments "-target:${type}\n-out:\"${arg_OUTPUT}\"\n")
    set(search_folders "")
    if(arg_NOSTDLIB)
        list(APPEND compiler -noconfig) # Roslyn ignores this one in a response file.
        string(APPEND arguments "-nostdlib\n")
        set(framework "")
    else()
        _clrkit_framework_folders(search_folders "${framework}")
    endif()
    if(arg_UNSAFE)
        string(APPEND arguments "-unsafe\n")
    endif()
    if(arg_WARNINGS_AS_ERRORS)
        string(APPEND arguments "-warnaserror\n")
    endif()
    _clrkit_append_lines(arguments -resource: ${resources})
    _clrkit_append_lines(arguments -r: ${framework} ${references})
    _clrkit_append_lines(arguments -addmodule: ${modules})
    _clrkit_wrap_items(defines -define: "\n" "" ${arg_DEFINES})
    string(CONCAT arguments "${arguments}" ${defines})
    _clrkit_append_lines(arguments "" ${sources})
    _clrkit_append_options(compiler "" ${arg_OPTIONS})

    # A file for each configuration also gives each its own command, so that a build of one
    # compiles again after a build of another.
    set(response "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.rsp")
    if(arguments MATCHES "\\$<")
        set(response "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}-$<CONFIG>.rsp")
    endif()
    file(GENERATE OUTPUT "${response}" CONTENT "${arguments}")

    add_custom_command(OUTPUT "${arg_OUTPUT}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
        COMMAND ${compiler} "@${response}"
        DEPENDS ${sources} ${resources} ${references} ${modules} "${response}"
        COMMENT "Compiling C# to ${output_name}"
        COMMAND_EXPAND_LISTS VERBATIM)
    _clrkit_add_file_target(${name} "${arg_OUTPUT}" ${arg_EXCLUDE_FROM_ALL}
                            ${reference_targets} ${module_targets})
    _clrkit_record_references(${name} "${references}" "${search_folders}"
                              ${reference_targets} ${module_targets})
endfunction()
