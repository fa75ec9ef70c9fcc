/* How every clrkit function reports failure: a status, and a message in the caller's storage. */
#ifndef CLRKIT_ERROR_H
#define CLRKIT_ERROR_H

/* Marks the functions that the shared libraries export. */
#if defined(__GNUC__)
#define CLR_API __attribute__((visibility("default")))
#else
#define CLR_API
#endif

/* The numbers are fixed; new ones are added at the end. */
typedef enum clr_status {
    CLR_OK = 0,
    CLR_NO_MEMORY = 1,
    CLR_IO_ERROR = 2,     /* A file could not be read or written. */
    CLR_BAD_IMAGE = 3,    /* A binary input is damaged or of the wrong kind. */
    CLR_BAD_INPUT = 4,    /* An input is readable, but what it says is wrong. */
    CLR_BAD_ARGUMENT = 5, /* The call is wrong. */
    CLR_NOT_FOUND = 6,    /* A search matched nothing. */
    CLR_UNRESOLVED = 7,   /* An input refers to something that cannot be found. */
    CLR_UNSUPPORTED = 8,  /* The input is valid, but clrkit does not handle it. */
    CLR_OVER_LIMIT = 9,   /* The input is past a stated limit of size or nesting. */
    CLR_EXCEPTION = 10,   /* Managed code threw an exception. */
    CLR_EXITED = 11       /* Managed code asked to end the process, and its call was ended. */
} clr_status;

#define CLR_ERROR_MESSAGE_SIZE 2048

/* Written only when a call fails. */
typedef struct clr_error {
    clr_status status;
    char message[CLR_ERROR_MESSAGE_SIZE]; /* UTF-8, terminated. */
} clr_error;

#endif
