# Compiles C#, with mcs or Roslyn.

# Writes the remaining arguments to the response file PATH, quoted, if that changes it.
function(_clrkit_write_response_file path)
    set(content "")
    foreach(argument IN LISTS ARGN)
        if(argument MATCHES "[ #,]" AND argument MATCHES "^(-[a-z]+:)?(.*)$")
            set(argument "${CMAKE_MATCH_1}\"${CMAKE_MATCH_2}\"")
        endif()
        string(APPEND content "${argument}\n")
    endforeach()
    file(GENERATE OUTPUT "${path}" CONTENT "${content}")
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
    set(arguments "-target:${type}" "-out:${arg_OUTPUT}")
    _clrkit_resolve_files(resources unused ${arg_RESOURCES})
    list(TRANSFORM resources PREPEND "-resource:" OUTPUT_VARIABLE resource_arguments)
    list(APPEND arguments ${resource_arguments})
    set(search_folders "")
    if(arg_NOSTDLIB)
        list(APPEND compiler -noconfig) # Roslyn ignores this one in a response file.
        list(APPEND arguments -nostdlib)
        set(framework "")
    else()
        _clrkit_framework_folders(search_folders "${framework}")
    endif()
    if(arg_UNSAFE)
        list(APPEND arguments -unsafe)
    endif()
    if(arg_WARNINGS_AS_ERRORS)
        list(APPEND arguments -warnaserror)
    endif()
    foreach(reference IN LISTS framework references)
        list(APPEND arguments "-r:${reference}")
    endforeach()
    list(TRANSFORM modules PREPEND "-addmodule:" OUTPUT_VARIABLE module_arguments)
    list(TRANSFORM arg_DEFINES PREPEND "-define:")
    set(response "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.rsp")
    _clrkit_write_response_file("${response}"
        ${arguments} ${module_arguments} ${arg_DEFINES} ${sources})

    add_custom_command(OUTPUT "${arg_OUTPUT}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
        COMMAND ${compiler} ${arg_OPTIONS} "@${response}"
        DEPENDS ${sources} ${resources} ${references} ${modules} "${response}"
        COMMENT "Compiling C# to ${output_name}"
        VERBATIM)
    _clrkit_add_file_target(${name} "${arg_OUTPUT}" ${arg_EXCLUDE_FROM_ALL}
                            ${reference_targets} ${module_targets})
    _clrkit_record_references(${name} "${references}" "${search_folders}"
                              ${reference_targets} ${module_targets})
endfunction()
