/* How the value of each kind of switch is read. Private to options/. */
#ifndef CLRLINK_VALUES_H
#define CLRLINK_VALUES_H

#include "options/options.h"

typedef struct {
    arena *memory;
    link_options *options;
    void *field;        /* The member of options that the switch sets. */
    const char *syntax; /* For a keyword, the choices, separated by "|". */
    const char *value;  /* NULL if the switch is bare. */
    const char *origin;
} switch_use;

/* Each gives CLR_BAD_ARGUMENT for a value that does not fit, or CLR_NO_MEMORY. */
typedef clr_status (*value_reader)(const switch_use *use);

clr_status read_flag(const switch_use *use);
clr_status read_text(const switch_use *use);
clr_status read_list_item(const switch_use *use);
clr_status read_pair(const switch_use *use);      /* A list item of the form a=b. */
clr_status read_keyword(const switch_use *use);   /* Stores its place, counted from 1. */
clr_status read_no_effect(const switch_use *use); /* Checks it against any keywords. */
clr_status read_debug(const switch_use *use);
clr_status read_warning_numbers(const switch_use *use);
clr_status read_optimisations(const switch_use *use);
clr_status read_machine(const switch_use *use);
clr_status read_subsystem(const switch_use *use);
clr_status read_manifest(const switch_use *use);
clr_status read_version(const switch_use *use);
clr_status read_allocation(const switch_use *use);
clr_status read_base(const switch_use *use);
clr_status read_section(const switch_use *use);
clr_status read_force(const switch_use *use);
clr_status read_profile(const switch_use *use);
clr_status read_file_alignment(const switch_use *use);
clr_status read_load_flags(const switch_use *use);

#endif
