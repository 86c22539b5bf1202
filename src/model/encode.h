/*
 * The model's records as members of a JSON object that the caller has opened, for reports and
 * baselines alike; codec.h reads them back. Positions (file and line) are left to the caller,
 * because baselines store them relative to one another.
 */
#ifndef CTSDIFF_MODEL_ENCODE_H
#define CTSDIFF_MODEL_ENCODE_H

#include "model/json_writer.h"
#include "model/run.h"

enum encode_style {
    ENCODE_REPORT,   /* every member, and a mismatch's field as it is compared */
    ENCODE_BASELINE, /* no member that is empty or follows from others, and the field unmasked */
};

/* The run's own texts. */
void encode_run(struct json_writer *writer, const struct run *run);

/* A merged execution, as it was for the tests that have this origin. */
void encode_execution(struct json_writer *writer, const struct execution *execution,
                      const struct test_origin *origin);

/* Its name, status, message, attempts and flags; its `rules` unless they are `run_rules`. */
void encode_test(struct json_writer *writer, const struct test *test, const struct atom *run_rules,
                 enum encode_style style);
void encode_case(struct json_writer *writer, const struct test_case *test_case,
                 enum encode_style style);
void encode_mismatch(struct json_writer *writer, const struct mismatch *mismatch,
                     enum encode_style style);

#endif
