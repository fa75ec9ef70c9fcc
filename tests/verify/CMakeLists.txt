# Each .il and .cs file here is a test. See support/case.sh.
file(GLOB cases CONFIGURE_DEPENDS *.il *.cs)
foreach(case IN LISTS cases)
    clrkit_register_test("${case}" bash "${CMAKE_CURRENT_SOURCE_DIR}/support/case.sh" "${case}")
endforeach()

clrkit_add_csharp(verify_guest SOURCES support/Guest.cs OUTPUT Guest.dll UNSAFE)
clrkit_discover_unit_tests(clrkit_verify)
add_dependencies(verify_library_test verify_guest)
clrkit_discover_script_tests()
