# Runs clraudit as a part of the build.

# clrkit_add_audit(TARGET ASSEMBLY item [SOURCES file...] [NAME name] [ABI abi]
#                  [REFERENCES item...] [SEARCH folder...] [ACCEPT file...] [LIBRARIES name...]
#                  [USES target...] [OPTIONS option...] [EXCLUDE_FROM_ALL])
function(clrkit_add_audit target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "ASSEMBLY;NAME;ABI"
                          "SOURCES;REFERENCES;SEARCH;ACCEPT;LIBRARIES;USES;OPTIONS")
    _clrkit_reject_stray_arguments(clrkit_add_audit)
    if(NOT arg_ASSEMBLY OR (NOT TARGET ${target} AND NOT arg_SOURCES))
        message(FATAL_ERROR "clrkit_add_audit: needs ASSEMBLY, and a target or SOURCES")
    endif()
    _clrkit_resolve_files(assembly assembly_target "${arg_ASSEMBLY}")
    _clrkit_resolve_files(sources unused ${arg_SOURCES})
    _clrkit_resolve_files(references reference_targets ${arg_REFERENCES})
    _clrkit_resolve_files(folders unused ${arg_SEARCH})
    _clrkit_resolve_files(accepted unused ${arg_ACCEPT})
    _clrkit_inherit_references(references folders ${assembly_target} ${reference_targets})
    if(NOT arg_ABI AND CMAKE_CROSSCOMPILING)
        _clrkit_target_abi(arg_ABI)
    endif()

    _clrkit_find_tool(clraudit clraudit)
    set(command "${clraudit}" "${assembly}")
    set(inputs "${clraudit}" "${assembly}" ${sources} ${references} ${accepted})
    set(home "${CMAKE_CURRENT_SOURCE_DIR}")
    set(name ${target})
    set(built_first "")
    if(TARGET ${target})
        # The compile commands have each file's own flags. The target is built first, so that the
        # headers that it generates exist.
        set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
        get_target_property(home ${target} SOURCE_DIR)
        list(APPEND command -p "${CMAKE_BINARY_DIR}")
        list(APPEND inputs "${CMAKE_BINARY_DIR}/compile_commands.json")
        set(name ${target}_audit)
        set(built_first ${target})
        if(NOT sources)
            set(sources "$<FILTER:$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>,INCLUDE,\\.(c|cc|cpp|cxx|C|m|mm)$>")
        endif()
    endif()
    if(arg_NAME)
        set(name ${arg_NAME})
    endif()

    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.passed")
    list(APPEND command ${sources} "--stamp=${stamp}")
    _clrkit_append_options(command --abi= ${arg_ABI})
    _clrkit_append_options(command --reference= ${references})
    _clrkit_append_options(command --search= ${folders})
    _clrkit_append_options(command --accept= ${accepted})
    _clrkit_append_options(command --library= ${arg_LIBRARIES})
    list(APPEND command --)
    foreach(used IN LISTS arg_USES)
        _clrkit_append_options(command -I "$<TARGET_PROPERTY:${used},INTERFACE_INCLUDE_DIRECTORIES>")
        _clrkit_append_options(command -D "$<TARGET_PROPERTY:${used},INTERFACE_COMPILE_DEFINITIONS>")
        _clrkit_append_options(command "" "$<TARGET_PROPERTY:${used},INTERFACE_COMPILE_OPTIONS>")
    endforeach()
    _clrkit_append_options(command "" ${arg_OPTIONS})

    add_custom_command(OUTPUT "${stamp}"
        COMMAND ${command}
        DEPENDS ${inputs}
        DEPFILE "${stamp}.d"
        WORKING_DIRECTORY "${home}"
        COMMENT "Auditing ${name}"
        COMMAND_EXPAND_LISTS VERBATIM)
    _clrkit_add_file_target(${name} "${stamp}" ${arg_EXCLUDE_FROM_ALL}
                            ${assembly_target} ${reference_targets} ${built_first})
endfunction()
