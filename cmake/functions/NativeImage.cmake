# Runs clrngen, for an image that is linked into a host.

# clrkit_add_native_image(TARGET ASSEMBLY item NAME name [SEARCH folder...])
function(clrkit_add_native_image target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSEMBLY;NAME" "SEARCH")
    _clrkit_reject_stray_arguments(clrkit_add_native_image)
    if(NOT TARGET ${target} OR NOT arg_ASSEMBLY OR NOT arg_NAME)
        message(FATAL_ERROR "clrkit_add_native_image: needs a target, and then ASSEMBLY and NAME")
    endif()
    _clrkit_resolve_files(assembly assembly_target "${arg_ASSEMBLY}")
    _clrkit_resolve_files(folders unused ${arg_SEARCH})
    set(references "")
    _clrkit_inherit_references(references unused ${assembly_target})
    foreach(reference IN LISTS references)
        cmake_path(GET reference PARENT_PATH beside)
        list(APPEND folders "${beside}")
    endforeach()
    list(TRANSFORM folders PREPEND "--search=")
    _clrkit_find_tool(clrngen clrngen)

    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.${arg_NAME}.c")
    add_custom_command(OUTPUT "${source}"
        COMMAND "${clrngen}" --emit-c "--name=${arg_NAME}" "--corlib=${ClrKit_CORLIB}" ${folders}
                -o "${source}" "${assembly}"
        DEPENDS "${assembly}" ${references} "${clrngen}" "${ClrKit_CORLIB}"
        COMMENT "Generating the native image ${arg_NAME}"
        VERBATIM)
    _clrkit_add_file_target(${target}_${arg_NAME} "${source}" TRUE ${assembly_target})
    _clrkit_wait_for_corlib(${target}_${arg_NAME})
    add_dependencies(${target} ${target}_${arg_NAME})
    target_sources(${target} PRIVATE "${source}")

    # Without optimisation, even floor is a call. target_link_libraries would clash with a project
    # that uses its other signature.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES m)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:m>)
    set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES
        GENERATED ON COMPILE_OPTIONS "-fno-fast-math;-ffp-contract=off;-fno-math-errno;-funwind-tables")
endfunction()
