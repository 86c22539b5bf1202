/* The baseline file: a header line, then one JSON record per line. docs/baselines.md shows it. */
#ifndef CTSDIFF_STORE_BASELINE_H
#define CTSDIFF_STORE_BASELINE_H

#include "base/limits.h"
#include "base/output.h"
#include "model/json_writer.h"
#include "model/run.h"

#define BASELINE_FORMAT "ctsdiff-baseline"
#define BASELINE_ENDING ".jsonl"
/* Closes a test's lines. git merges two changes only if a line that neither touches parts them. */
#define BASELINE_TEST_END "{}"

enum {
    BASELINE_VERSION = 2
};

struct baseline_label {
    const char *driver;
    const char *revision;
    const char *date; /* as date_format() gives it */
};

/* `replaced` is the finished run that the file held until now, or NULL; see times.h. */
void baseline_write(const struct run *run, const struct baseline_label *label,
                    const struct run *replaced, struct output *output);

/* The pieces of that, for changing a baseline in place. `writer` appends to the output's text. */
struct baseline_writer {
    struct output *output;
    struct json_writer json;
    const struct atom *rules;  /* that the header names */
    GHashTable *earlier_times; /* may be NULL; see times.h */
};

/* The line that the tests of one execution and origin stand under. */
void baseline_write_suite(struct baseline_writer *writer, const struct test *first);

/* `suite_file` is the file that its suite's line names. */
void baseline_write_test(struct baseline_writer *writer, const struct test *test,
                         const struct atom *suite_file);

enum baseline_depth {
    BASELINE_HEADER,   /* the run's texts */
    BASELINE_STATUSES, /* tests too; their mismatches are only counted */
    BASELINE_WHOLE,
};

struct baseline_request {
    const char *name; /* of the file, for messages */
    enum baseline_depth depth;
    const struct limits *limits;
    uint64_t *version; /* gets the file's format version; may be NULL */
};

/* Returns a run that is not finished yet, or NULL. Each test has its `stored_line`. */
struct run *baseline_read(FILE *file, const struct baseline_request *request, GError **error);

/* The same, from the file that `request->name` names. If there is none, that is ERROR_MISSING. */
struct run *baseline_load(const struct baseline_request *request, GError **error);

/* Whether a regular file starts as a baseline does, even a damaged or a newer one. */
bool baseline_is_at(const char *path);

/*
 * Reads a baseline to `depth`, and gives its `text` in the current format version, which the tests'
 * `stored_line` refers to. The file is not changed. The caller frees both, even after a failure.
 */
struct run *baseline_load_current(const char *path, enum baseline_depth depth,
                                  const struct limits *limits, GBytes **text, bool *migrated,
                                  GError **error);

#endif
