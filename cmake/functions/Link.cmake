# Runs clrlink.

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
    _clrkit_settle_output("${name}.${extension}")
    if(arg_ENTRY)
        list(APPEND arg_OPTIONS "/ENTRY:${arg_ENTRY}")
    endif()
    if(arg_IMAGE_TYPE)
        list(APPEND arg_OPTIONS "/CLRIMAGETYPE:${arg_IMAGE_TYPE}")
    endif()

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
    _clrkit_wait_for_corlib(${name}) # SAFE output is verified against it.
endfunction()
