/* The baseline file: a header line, then one JSON record per line. docs/formats.md describes it. */
#ifndef CTSDIFF_STORE_BASELINE_H
#define CTSDIFF_STORE_BASELINE_H

#include "base/limits.h"
#include "base/output.h"
#include "model/run.h"

#define BASELINE_FORMAT "ctsdiff-baseline"
#define BASELINE_ENDING ".jsonl"

enum {
    BASELINE_VERSION = 1
};

struct baseline_label {
    const char *driver;
    const char *revision;
    const char *date; /* as date_format() gives it */
};

void baseline_write(const struct run *run, const struct baseline_label *label,
                    struct output *output);

enum baseline_depth {
    BASELINE_HEADER,   /* the run's texts, and `totals` */
    BASELINE_STATUSES, /* tests too; their mismatches are only counted */
    BASELINE_WHOLE,
};

struct baseline_request {
    const char *name; /* of the file, for messages */
    enum baseline_depth depth;
    const struct limits *limits;
    struct run_totals *totals; /* gets what the header says; may be NULL */
};

/* Returns a run that is not finished yet, or NULL. */
struct run *baseline_read(FILE *file, const struct baseline_request *request, GError **error);

/* The same, from the file that `request->name` names. */
struct run *baseline_load(const struct baseline_request *request, GError **error);

#endif
