/* The machine: its names, its clocks and its source of random bytes. */
#ifndef BASE_PLATFORM_MACHINE_H
#define BASE_PLATFORM_MACHINE_H

#include "base/common.h"

enum {
    PLATFORM_NAME_SIZE = 65,
};

typedef struct {
    char system[PLATFORM_NAME_SIZE];    /* "Linux" */
    char release[PLATFORM_NAME_SIZE];   /* "6.1.0" */
    char host[PLATFORM_NAME_SIZE];      /* Its name on the network. */
    char processor[PLATFORM_NAME_SIZE]; /* "x86_64" */
} machine_names;

machine_names platform_machine_names(void);

/* Counts those that this process may use. It is at least 1. */
uint32_t platform_processor_count(void);

uint32_t platform_page_bytes(void);

/* Nanoseconds from some fixed moment. It never goes back. */
int64_t platform_clock(void);

/* The time of day, in units of 100 ns from 1970. */
int64_t platform_calendar_time(void);

/* Returns how many seconds local time is ahead of UTC, at a moment in seconds from 1970. */
int32_t platform_utc_offset(int64_t seconds);

/* Fills bytes with ones fit for keys. False means that the system gives none. */
bool platform_fill_random(uint8_t *bytes, size_t size);

#endif
