# What the functions of the ClrKit package share.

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
# Either may stand within a generator expression that chooses between items.
function(_clrkit_resolve_files files targets)
    set(found_files "")
    set(found_targets "")
    _clrkit_whole_items(items ${ARGN})
    foreach(item IN LISTS items)
        _clrkit_read_choice("${item}")
        if(NOT condition STREQUAL "")
            foreach(branch if_true if_false)
                _clrkit_resolve_files(chosen chosen_targets ${${branch}})
                list(TRANSFORM chosen PREPEND "$<${condition}:")
                list(TRANSFORM chosen APPEND ">")
                list(APPEND found_files ${chosen})
                list(APPEND found_targets ${chosen_targets})
                set(condition "$<NOT:${condition}>")
            endforeach()
            continue()
        endif()
        set(output "")
        if(TARGET "${item}")
            get_target_property(output "${item}" CLRKIT_OUTPUT)
        endif()
        if(output)
            list(APPEND found_targets "${item}")
            set(item "${output}")
        elseif(NOT item MATCHES "^\\$<" OR item MATCHES "^\\$<(CONFIG|LOWER_CASE:.*|PLATFORM_ID)>")
            cmake_path(ABSOLUTE_PATH item NORMALIZE)
        endif()
        list(APPEND found_files "${item}")
    endforeach()
    set(${files} "${found_files}" PARENT_SCOPE)
    set(${targets} "${found_targets}" PARENT_SCOPE)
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

# Makes the caller's arg_OUTPUT absolute, with DEFAULT if it has none, and sets its output_folder
# and output_name.
function(_clrkit_settle_output default)
    if(NOT arg_OUTPUT)
        set(arg_OUTPUT "${default}")
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    cmake_path(GET arg_OUTPUT PARENT_PATH output_folder)
    cmake_path(GET arg_OUTPUT FILENAME output_name)
    return(PROPAGATE arg_OUTPUT output_folder output_name)
endfunction()

# Adds to the lists REFERENCE_LIST and FOLDER_LIST what was recorded for the targets that follow.
function(_clrkit_inherit_references reference_list folder_list)
    foreach(target IN LISTS ARGN)
        get_property(more TARGET ${target} PROPERTY CLRKIT_REFERENCES)
        list(APPEND ${reference_list} ${more})
        get_property(more TARGET ${target} PROPERTY CLRKIT_SEARCH_FOLDERS)
        list(APPEND ${folder_list} ${more})
    endforeach()
    list(REMOVE_DUPLICATES ${reference_list})
    list(REMOVE_DUPLICATES ${folder_list})
    return(PROPAGATE ${reference_list} ${folder_list})
endfunction()

# Records where the references of NAME's output are, with those of the targets that follow.
function(_clrkit_record_references name references folders)
    _clrkit_inherit_references(references folders ${ARGN})
    set_target_properties(${name} PROPERTIES
        CLRKIT_REFERENCES "${references}" CLRKIT_SEARCH_FOLDERS "${folders}")
endfunction()

# Where clrkit is built within the project, has TARGET built after the core library.
function(_clrkit_wait_for_corlib target)
    if(TARGET clrkit_corlib)
        add_dependencies(${target} clrkit_corlib)
    endif()
endfunction()
