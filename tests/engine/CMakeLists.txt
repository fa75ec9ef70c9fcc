if(NOT TARGET clrrun)
    return()
endif()

find_package(Threads REQUIRED)

foreach(generator random_il random_signatures)
    add_executable(${generator} ${generator}.c)
    clrkit_configure_target(${generator})
    target_link_libraries(${generator} PRIVATE clrkit_base)
endforeach()

# Scripts build these for themselves; the target tells the linter how.
file(GLOB sources CONFIGURE_DEPENDS inputs/*.c programs/*.c)
add_library(engine_test_inputs OBJECT ${sources})
target_link_libraries(engine_test_inputs PRIVATE ClrKit::engine)

# Adds a test that is a host. It runs inputs/SCRIPT.cs, and links that one's internal calls and image.
function(add_host_test test script name)
    clrkit_add_csharp(${script} SOURCES inputs/${script}.cs ${ARGN})
    add_executable(${test} ${test}.c)
    clrkit_configure_target(${test})
    target_include_directories(${test} PRIVATE ../support)
    target_link_libraries(${test} PRIVATE ClrKit::engine PkgConfig::CMOCKA Threads::Threads)
    target_compile_definitions(${test} PRIVATE SCRIPT_PATH="${CMAKE_CURRENT_BINARY_DIR}/${script}.dll")
    clrkit_add_internal_calls(${test} ASSEMBLY ${script} NAME ${name})
    clrkit_add_native_image(${test} ASSEMBLY ${script} NAME ${name}_image)
    clrkit_register_test("${CMAKE_CURRENT_SOURCE_DIR}/${test}.c" $<TARGET_FILE:${test}>)
endfunction()

add_host_test(embedding_test EmbeddedScript script)
add_host_test(collector_test Graph graph)

add_executable(ir_check_test ir_check_test.c)
clrkit_configure_target(ir_check_test)
target_include_directories(ir_check_test PRIVATE ../support)
target_link_libraries(ir_check_test PRIVATE clrkit_engine PkgConfig::CMOCKA)
clrkit_register_test("${CMAKE_CURRENT_SOURCE_DIR}/ir_check_test.c" $<TARGET_FILE:ir_check_test>)

# For missing_back_ends.sh. Each is clrrun as CLRKIT_BACK_ENDS would build it, but made from this
# build's objects: all but those of one folder, and the table of back ends, which is compiled again.
function(add_clrrun_without name folder)
    set(target clrrun_without_${name})
    set(left_out "clrkit_engine[.]dir/([.]/)?(${folder}/|driver/back_ends)")
    add_executable(${target} "${PROJECT_SOURCE_DIR}/engine/driver/back_ends.c"
        "$<TARGET_OBJECTS:clrrun>" "$<FILTER:$<TARGET_OBJECTS:clrkit_engine>,EXCLUDE,${left_out}>")
    add_dependencies(${target} clrrun)
    clrkit_configure_target(${target})
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:clrkit_engine,INCLUDE_DIRECTORIES>)
    foreach(other images jit interpreter)
        string(TOUPPER ${other} upper)
        target_compile_definitions(${target} PRIVATE HAS_${upper}=$<NOT:$<STREQUAL:${other},${name}>>)
    endforeach()
    target_link_libraries(${target} PRIVATE clrkit_verify clrkit_options
        $<TARGET_PROPERTY:clrkit_engine_static,INTERFACE_LINK_LIBRARIES>)
endfunction()

get_target_property(engine_sources clrkit_engine SOURCES)
if(TARGET clrngen AND engine_sources MATCHES "/jit/jit\\.c" AND engine_sources MATCHES "/interpreter\\.c")
    add_clrrun_without(images ngen)
    add_clrrun_without(jit jit)
    add_clrrun_without(interpreter interp)
endif()

clrkit_discover_program_tests(programs)
clrkit_discover_script_tests()
