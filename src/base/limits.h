/* Bounds on input. Each is far above real use, and a refusal names the option that raises it. */
#ifndef CTSDIFF_BASE_LIMITS_H
#define CTSDIFF_BASE_LIMITS_H

#include "base/error.h"

#include <inttypes.h>

struct limits {
    uint64_t bytes;   /* per source, after decompression */
    uint64_t line;    /* bytes in one line */
    uint64_t json;    /* bytes in one JSON document, which must be held in memory whole */
    uint64_t nesting; /* archives inside one another */
    uint64_t records; /* tests, cases and mismatches per run */
};

#define LIMITS_DEFAULT                                                                             \
    ((struct limits){.bytes = UINT64_C(16) << 30,                                                  \
                     .line = UINT64_C(16) << 20,                                                   \
                     .json = UINT64_C(256) << 20,                                                  \
                     .nesting = 4,                                                                 \
                     .records = 4000000})

/* For counting a file that was accepted when it was written. Only its lines are held in memory. */
#define LIMITS_NONE                                                                                \
    ((struct limits){.bytes = INT64_MAX, .line = LIMITS_DEFAULT.line, .records = INT64_MAX})

static inline bool fail_limit(GError **error, const char *file, uint64_t limit, const char *unit,
                              const char *option)
{
    return FAIL(error, ERROR_LIMIT, "%s: past the limit of %" PRIu64 " %s; raise it with %s", file,
                limit, unit, option);
}

static inline bool fail_bytes_limit(GError **error, const char *file, const struct limits *limits)
{
    return fail_limit(error, file, limits->bytes, "bytes per source", "--max-bytes");
}

static inline bool fail_line_limit(GError **error, const char *file, const struct limits *limits)
{
    return fail_limit(error, file, limits->line, "bytes per line", "--max-line");
}

static inline bool fail_records_limit(GError **error, const char *file, const struct limits *limits)
{
    return fail_limit(error, file, limits->records, "records per run", "--max-records");
}

#endif
