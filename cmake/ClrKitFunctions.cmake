# The functions of the ClrKit package, which clrkit's own build uses too. See docs/cmake.md.

include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

set(CLRKIT_CSHARP_COMPILER "" CACHE STRING
    "The C# compiler: a command, or the path of Roslyn's csc.dll. Empty means mcs.")
set(CLRKIT_HOST_TOOLS "" CACHE PATH
    "The folder that holds the icallgen and clrlink which run on the build machine")

# Stops if cmake_parse_arguments, with the prefix "arg", met anything that CALLER does not take.
function(_clrkit_reject_stray_arguments caller)
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${caller}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()
endfunction()

# Sets VARIABLE to the program NAME that runs on the build machine: a target or a path.
function(_clrkit_find_tool variable name)
    set(tool "tool-NOTFOUND") # Or find_program would take a caller's variable for its result.
    set(imported FALSE)
    get_property(runs_here GLOBAL PROPERTY CLRKIT_TOOLS_RUN_ON_HOST)
    if(TARGET ClrKit::${name})
        get_target_property(imported ClrKit::${name} IMPORTED)
    endif()
    if(CLRKIT_HOST_TOOLS)
        find_program(tool ${name} PATHS "${CLRKIT_HOST_TOOLS}" PATH_SUFFIXES bin
                     NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
    elseif(TARGET ClrKit::${name} AND (NOT CMAKE_CROSSCOMPILING OR (imported AND runs_here)))
        set(tool "$<TARGET_FILE:ClrKit::${name}>")
    elseif(CMAKE_CROSSCOMPILING AND COMMAND clrkit_build_host_tool)
        clrkit_build_host_tool(tool ${name})
    else()
        find_program(tool ${name} NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH NO_CMAKE_SYSTEM_PATH NO_CACHE)
    endif()
    if(NOT tool)
        message(FATAL_ERROR "There is no ${name} that runs on this machine. Install clrkit for "
                            "it, and set CLRKIT_HOST_TOOLS to the folder of its programs.")
    endif()
    set(${variable} "${tool}" PARENT_SCOPE)
endfunction()

# Sets FILES to the files that the remaining items stand for, and TARGETS to the targets among them.
# An item is a path, or a target made by clrkit_add_csharp or clrkit_link.
function(_clrkit_resolve_files files targets)
    set(found_files "")
    set(found_targets "")
    foreach(item IN LISTS ARGN)
        set(output "")
        if(TARGET "${item}")
            get_target_property(output "${item}" CLRKIT_OUTPUT)
        endif()
        if(output)
            list(APPEND found_targets "${item}")
            set(item "${output}")
        elseif(NOT item MATCHES "^\\$<")
            cmake_path(ABSOLUTE_PATH item NORMALIZE)
        endif()
        list(APPEND found_files "${item}")
    endforeach()
    set(${files} "${found_files}" PARENT_SCOPE)
    set(${targets} "${found_targets}" PARENT_SCOPE)
endfunction()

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

# Adds the target NAME, which builds OUTPUT after the targets that follow.
function(_clrkit_add_file_target name output exclude_from_all)
    if(exclude_from_all)
        add_custom_target(${name} DEPENDS "${output}")
    else()
        add_custom_target(${name} ALL DEPENDS "${output}")
    endif()
    set_target_properties(${name} PROPERTIES CLRKIT_OUTPUT "${output}")
    if(ARGN)
        add_dependencies(${name} ${ARGN})
    endif()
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
    if(NOT arg_OUTPUT)
        set(arg_OUTPUT "${name}.${extension_${arg_TYPE}}")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    cmake_path(GET arg_OUTPUT PARENT_PATH output_folder)
    cmake_path(GET arg_OUTPUT FILENAME output_name)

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

# Records where the references of NAME's output are, with those of the targets that follow.
function(_clrkit_record_references name references folders)
    foreach(target IN LISTS ARGN)
        get_property(more TARGET ${target} PROPERTY CLRKIT_REFERENCES)
        list(APPEND references ${more})
        get_property(more TARGET ${target} PROPERTY CLRKIT_SEARCH_FOLDERS)
        list(APPEND folders ${more})
    endforeach()
    list(REMOVE_DUPLICATES references)
    list(REMOVE_DUPLICATES folders)
    set_target_properties(${name} PROPERTIES
        CLRKIT_REFERENCES "${references}" CLRKIT_SEARCH_FOLDERS "${folders}")
endfunction()

# clrkit_link(NAME INPUTS item... [DLL] [OUTPUT file] [ENTRY method] [IMAGE_TYPE SAFE|PURE|IJW]
#             [OPTIONS option...] [DEPENDS file...] [EXCLUDE_FROM_ALL])
function(clrkit_link name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DLL;EXCLUDE_FROM_ALL" "OUTPUT;ENTRY;IMAGE_TYPE"
                          "INPUTS;OPTIONS;DEPENDS")
    _clrkit_reject_stray_arguments(clrkit_link)
    if(NOT arg_INPUTS)
        message(FATAL_ERROR "clrkit_link: needs INPUTS")
    endif()
    set(extension exe)
    if(arg_DLL)
        set(extension dll)
        list(APPEND arg_OPTIONS /DLL)
    endif()
    if(NOT arg_OUTPUT)
        set(arg_OUTPUT "${name}.${extension}")
    endif()
    if(arg_ENTRY)
        list(APPEND arg_OPTIONS "/ENTRY:${arg_ENTRY}")
    endif()
    if(arg_IMAGE_TYPE)
        list(APPEND arg_OPTIONS "/CLRIMAGETYPE:${arg_IMAGE_TYPE}")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    cmake_path(GET arg_OUTPUT PARENT_PATH output_folder)
    cmake_path(GET arg_OUTPUT FILENAME output_name)

    set(inputs "")
    set(targets "")
    foreach(item IN LISTS arg_INPUTS)
        set(type "")
        if(TARGET "${item}")
            get_target_property(type "${item}" TYPE)
            list(APPEND targets "${item}")
        endif()
        if(type STREQUAL "OBJECT_LIBRARY")
            set(item "$<TARGET_OBJECTS:${item}>")
        elseif(type MATCHES "^(STATIC|SHARED)_LIBRARY$")
            set(item "$<TARGET_LINKER_FILE:${item}>")
        endif()
        list(APPEND inputs "${item}")
    endforeach()
    _clrkit_resolve_files(inputs managed_targets ${inputs})
    _clrkit_resolve_files(depends depend_targets ${arg_DEPENDS})
    _clrkit_find_tool(clrlink clrlink)
    add_custom_command(OUTPUT "${arg_OUTPUT}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
        COMMAND "${clrlink}" "/OUT:${arg_OUTPUT}" ${arg_OPTIONS} ${inputs}
        DEPENDS ${inputs} ${depends} "${clrlink}"
        COMMENT "Linking ${output_name} with clrlink"
        COMMAND_EXPAND_LISTS VERBATIM)
    _clrkit_add_file_target(${name} "${arg_OUTPUT}" ${arg_EXCLUDE_FROM_ALL}
                            ${targets} ${depend_targets})
    _clrkit_record_references(${name} "" "" ${managed_targets})
endfunction()

# Sets VARIABLE to icallgen's name for the ABI that this build compiles for.
function(_clrkit_target_abi variable)
    string(TOLOWER "${CMAKE_C_COMPILER_TARGET} ${CMAKE_CXX_COMPILER_TARGET} ${CMAKE_SYSTEM_PROCESSOR}"
           processor)
    string(STRIP "${processor}" processor)
    if(WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        set(abi win64)
    elseif(WIN32)
        set(abi win32)
    elseif(CMAKE_SIZEOF_VOID_P EQUAL 8 AND processor MATCHES "^(aarch64|arm64)")
        set(abi aarch64)
    elseif(CMAKE_SIZEOF_VOID_P EQUAL 8 AND processor MATCHES "^(x86_64|amd64)")
        set(abi x86-64)
    elseif(CMAKE_SIZEOF_VOID_P EQUAL 4 AND processor MATCHES "^(x86|amd64|i.86)")
        set(abi i386)
    elseif(CMAKE_SIZEOF_VOID_P EQUAL 4 AND processor MATCHES "^(arm|aarch64|thumb)")
        set(abi arm)
    elseif(CMAKE_SIZEOF_VOID_P EQUAL 4 AND processor MATCHES "^mips")
        set(abi mipsel)
    else()
        message(FATAL_ERROR "clrkit_add_internal_calls: cannot tell the ABI of the processor "
                            "'${processor}'. Give ABI with one that lays out structs as it does.")
    endif()
    set(${variable} ${abi} PARENT_SCOPE)
endfunction()

# Appends to the list VARIABLE the libraries that TARGET links, directly or not.
function(_clrkit_linked_libraries variable target)
    get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
    get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    foreach(item IN LISTS private public)
        if(TARGET "${item}" AND NOT item IN_LIST ${variable})
            list(APPEND ${variable} "${item}")
            _clrkit_linked_libraries(${variable} "${item}")
        endif()
    endforeach()
    set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# Has icallgen check a static or object library, which no linker sees, with the libraries that it
# links. This runs at the end of the folder, when those are known.
function(_clrkit_check_library target name)
    get_target_property(command ${target} CLRKIT_CHECK_${name})
    get_target_property(optimised ${target} INTERPROCEDURAL_OPTIMIZATION)
    if(optimised)
        return() # Its objects hold the compiler's own format, so the final link has to tell.
    endif()
    set(libraries ${target})
    set(files "")
    _clrkit_linked_libraries(libraries ${target})
    foreach(library IN LISTS libraries)
        get_target_property(type ${library} TYPE)
        if(type STREQUAL "OBJECT_LIBRARY")
            list(APPEND files "$<TARGET_OBJECTS:${library}>")
            list(APPEND command "--check=$<JOIN:$<TARGET_OBJECTS:${library}>,$<SEMICOLON>--check=>")
        elseif(type MATCHES "^(STATIC|SHARED)_LIBRARY$")
            list(APPEND command "--check=$<TARGET_LINKER_FILE:${library}>")
        endif()
    endforeach()
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "STATIC_LIBRARY")
        add_custom_command(TARGET ${target} POST_BUILD COMMAND ${command}
                           COMMAND_EXPAND_LISTS VERBATIM)
    else()
        set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_${name}.checked")
        add_custom_command(OUTPUT "${stamp}" COMMAND ${command}
            COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
            DEPENDS ${files} COMMENT "Checking the internal calls of ${target}"
            COMMAND_EXPAND_LISTS VERBATIM)
        _clrkit_add_file_target(${target}_${name}_check "${stamp}" FALSE ${target})
    endif()
endfunction()

# Makes the link of TARGET, or of what uses it, keep SYMBOL and so need all that it refers to.
function(_clrkit_keep_symbol target symbol)
    if(APPLE OR (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4))
        set(symbol "_${symbol}")
    endif()
    if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL "MSVC" OR CMAKE_CXX_SIMULATE_ID STREQUAL "MSVC")
        set(option "LINKER:/INCLUDE:${symbol}")
    else()
        set(option "LINKER:-u,${symbol}")
    endif()
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
        target_link_options(${target} INTERFACE "$<BUILD_INTERFACE:${option}>")
    else()
        target_link_options(${target} PRIVATE "${option}")
    endif()
endfunction()

# clrkit_add_internal_calls(TARGET ASSEMBLY item [NAME name] [RUNTIME clrkit|mono] [ABI abi]
#                           [REFERENCES item...] [SEARCH folder...] [EXCLUDE file...]
#                           [BINDINGS file...] [LANGUAGE C|CXX] [IMPLEMENTED_ELSEWHERE])
function(clrkit_add_internal_calls target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "IMPLEMENTED_ELSEWHERE"
        "ASSEMBLY;NAME;RUNTIME;ABI;LANGUAGE" "REFERENCES;SEARCH;EXCLUDE;BINDINGS")
    _clrkit_reject_stray_arguments(clrkit_add_internal_calls)
    if(NOT TARGET ${target} OR NOT arg_ASSEMBLY)
        message(FATAL_ERROR "clrkit_add_internal_calls: needs a target, and then ASSEMBLY")
    endif()
    _clrkit_resolve_files(assembly assembly_target "${arg_ASSEMBLY}")
    _clrkit_resolve_files(references reference_targets ${arg_REFERENCES})
    _clrkit_resolve_files(folders unused ${arg_SEARCH})
    _clrkit_resolve_files(exclusions unused ${arg_EXCLUDE})
    _clrkit_resolve_files(bindings unused ${arg_BINDINGS})
    foreach(known IN LISTS assembly_target reference_targets)
        get_property(more TARGET ${known} PROPERTY CLRKIT_REFERENCES)
        list(APPEND references ${more})
        get_property(more TARGET ${known} PROPERTY CLRKIT_SEARCH_FOLDERS)
        list(APPEND folders ${more})
    endforeach()
    if(NOT arg_NAME)
        cmake_path(GET assembly STEM LAST_ONLY stem)
        string(MAKE_C_IDENTIFIER "${stem}" arg_NAME)
    endif()
    if(NOT arg_RUNTIME)
        set(arg_RUNTIME clrkit)
    endif()
    if(NOT arg_ABI)
        _clrkit_target_abi(arg_ABI)
    endif()
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    if(NOT arg_LANGUAGE AND CMAKE_CXX_COMPILER_LOADED AND (bindings OR NOT CMAKE_C_COMPILER_LOADED))
        set(arg_LANGUAGE CXX)
    elseif(NOT arg_LANGUAGE)
        set(arg_LANGUAGE C)
    elseif(NOT arg_LANGUAGE MATCHES "^(C|CXX)$" OR NOT arg_LANGUAGE IN_LIST languages)
        message(FATAL_ERROR "clrkit_add_internal_calls: LANGUAGE is C or CXX, and must be enabled")
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.icalls")
    set(header "${folder}/${arg_NAME}_icalls.h")
    set(source "${folder}/${arg_NAME}_icalls.c")
    if(arg_LANGUAGE STREQUAL "CXX")
        string(APPEND source pp)
    endif()
    file(MAKE_DIRECTORY "${folder}")
    _clrkit_find_tool(icallgen icallgen)
    set(command "${icallgen}" "${assembly}" "--name=${arg_NAME}" "--target=${arg_RUNTIME}"
        "--abi=${arg_ABI}" "--header=${header}")
    foreach(reference IN LISTS references)
        list(APPEND command -r "${reference}")
    endforeach()
    foreach(search IN LISTS folders)
        list(APPEND command -L "${search}")
    endforeach()
    list(TRANSFORM exclusions PREPEND "--exclude=" OUTPUT_VARIABLE exclude_arguments)
    list(TRANSFORM bindings PREPEND "--bindings=" OUTPUT_VARIABLE binding_arguments)
    list(APPEND command ${exclude_arguments} ${binding_arguments})

    # An output that has not changed keeps its time. Ninja notices; Make would run this for ever.
    set(touch "")
    if(NOT CMAKE_GENERATOR MATCHES "Ninja")
        set(touch COMMAND "${CMAKE_COMMAND}" -E touch "${source}")
    endif()
    add_custom_command(OUTPUT "${source}" BYPRODUCTS "${header}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND ${command} -o "${source}" "--depfile=${source}.d"
        ${touch}
        DEPENDS "${assembly}" ${references} ${exclusions} ${bindings} "${icallgen}"
        DEPFILE "${source}.d"
        COMMENT "Generating the internal calls of ${arg_NAME}"
        VERBATIM)
    set(generate ${target}_${arg_NAME}_icalls)
    _clrkit_add_file_target(${generate} "${source}" TRUE ${assembly_target} ${reference_targets})
    add_dependencies(${target} ${generate})
    target_sources(${target} PRIVATE "${source}")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    foreach(file IN LISTS bindings)
        cmake_path(GET file PARENT_PATH beside)
        target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${beside}>")
    endforeach()

    if(arg_RUNTIME STREQUAL "mono")
        _clrkit_keep_symbol(${target} ${arg_NAME}_register_icalls)
    else()
        _clrkit_keep_symbol(${target} ${arg_NAME}_icalls)
    endif()
    get_target_property(type ${target} TYPE)
    if(arg_IMPLEMENTED_ELSEWHERE OR type STREQUAL "EXECUTABLE")
        return()
    elseif(type MATCHES "^(SHARED|MODULE)_LIBRARY$")
        # An ELF library may leave a symbol undefined, unless the symbol is hidden. A function of
        # the host's is declared by the host, so for those the linker must refuse them all.
        set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} APPEND PROPERTY
                     COMPILE_DEFINITIONS CLR_ICALLS_HIDDEN)
        if(bindings AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
            target_link_options(${target} PRIVATE "LINKER:-z,defs")
        endif()
    else()
        set_target_properties(${target} PROPERTIES CLRKIT_CHECK_${arg_NAME} "${command}")
        get_target_property(home ${target} SOURCE_DIR)
        cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${home}]]
                                  CALL _clrkit_check_library ${target} ${arg_NAME})")
    endif()
endfunction()

# clrkit_add_native_image(TARGET ASSEMBLY item NAME name [SEARCH folder...])
function(clrkit_add_native_image target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSEMBLY;NAME" "SEARCH")
    _clrkit_reject_stray_arguments(clrkit_add_native_image)
    if(NOT TARGET ${target} OR NOT arg_ASSEMBLY OR NOT arg_NAME)
        message(FATAL_ERROR "clrkit_add_native_image: needs a target, and then ASSEMBLY and NAME")
    endif()
    _clrkit_resolve_files(assembly assembly_target "${arg_ASSEMBLY}")
    _clrkit_resolve_files(folders unused ${arg_SEARCH})
    list(TRANSFORM folders PREPEND "--search=")
    _clrkit_find_tool(clrngen clrngen)

    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.${arg_NAME}.c")
    add_custom_command(OUTPUT "${source}"
        COMMAND "${clrngen}" --emit-c "--name=${arg_NAME}" "--corlib=${ClrKit_CORLIB}" ${folders}
                -o "${source}" "${assembly}"
        DEPENDS "${assembly}" "${clrngen}" "${ClrKit_CORLIB}"
        COMMENT "Generating the native image ${arg_NAME}"
        VERBATIM)
    _clrkit_add_file_target(${target}_${arg_NAME} "${source}" TRUE ${assembly_target})
    if(TARGET corlib)
        add_dependencies(${target}_${arg_NAME} corlib)
    endif()
    add_dependencies(${target} ${target}_${arg_NAME})
    target_sources(${target} PRIVATE "${source}")
    set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES
        GENERATED ON COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno")
endfunction()
