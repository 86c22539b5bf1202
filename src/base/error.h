/* Errors travel as GError. A message is one line: the file, then the cause, with no final stop. */
#ifndef CTSDIFF_BASE_ERROR_H
#define CTSDIFF_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

enum error_code {
    ERROR_USAGE,     /* the request makes no sense */
    ERROR_SYSTEM,    /* a file could not be read or written */
    ERROR_BAD_INPUT, /* the content is damaged or holds no results */
    ERROR_LIMIT,     /* the input is past one of `struct limits` */
    ERROR_MISSING,   /* a system error: the file is not there, or not any more */
    ERROR_CLOSED,    /* a system error: a pipe's reader has gone */
};

void error_set(GError **error, enum error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets the error and yields false, so that a failing function can return it. */
#define FAIL(error, code, ...) (error_set(error, code, __VA_ARGS__), false)

/* Clears the error if it has this code, and says whether it did. */
bool error_forgive(GError **error, enum error_code code);

/* "<path>: <errno in words>". */
#define FAIL_ERRNO(error, path) FAIL(error, ERROR_SYSTEM, "%s: %s", path, g_strerror(errno))

#endif
