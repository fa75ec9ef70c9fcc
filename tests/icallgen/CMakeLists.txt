add_executable(icallgen_all_symbols support/all_symbols.c)
clrkit_configure_target(icallgen_all_symbols)
target_link_libraries(icallgen_all_symbols PRIVATE clrkit_icallgen)

add_executable(icallgen_random_structs support/random_structs.c)
clrkit_configure_target(icallgen_random_structs)

clrkit_add_csharp(icallgen_drift SOURCES support/Drift.cs OUTPUT Game.dll)
add_executable(icallgen_check_table support/check_table.c support/drift_natives.c)
clrkit_configure_target(icallgen_check_table)
target_link_libraries(icallgen_check_table PRIVATE clrkit_types)
clrkit_add_internal_calls(icallgen_check_table ASSEMBLY icallgen_drift
                          EXCLUDE support/drift_exclusions.txt)

clrkit_discover_script_tests()
