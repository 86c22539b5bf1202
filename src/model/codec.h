/*
 * The model's records as JSON objects, for reports and baselines alike. Putting adds members to an
 * object. Getting returns false if a member is missing or of the wrong type. Positions (file and
 * line) are left to the caller, because baselines store them relative to one another.
 */
#ifndef CTSDIFF_MODEL_CODEC_H
#define CTSDIFF_MODEL_CODEC_H

#include "model/run.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum codec_style {
    CODEC_FULL,   /* empty texts are written too */
    CODEC_SPARSE, /* they are left out */
};

/* Takes over `value`. jansson fails only when memory runs out, which ends the program as in GLib.
 */
void codec_put(json_t *object, const char *key, json_t *value);
void codec_append(json_t *array, json_t *value);
void codec_put_text(json_t *object, const char *key, const struct atom *text,
                    enum codec_style style);
void codec_put_count(json_t *object, const char *key, uint64_t count);

/* Appends the value on one line, and releases it. */
void codec_dump(GString *out, json_t *value);

/* A missing or null member gives an empty text, or 0. */
bool codec_get_text(const json_t *object, const char *key, struct pool *pool,
                    const struct atom **text);
bool codec_get_count(const json_t *object, const char *key, uint64_t *count);

/* The run's own texts; unknown ones are null. */
void codec_put_run(json_t *object, const struct run *run);
bool codec_get_run(const json_t *object, struct run *run);

/* A count per status, and one of mismatches. */
void codec_put_totals(json_t *object, const struct run_totals *totals);

void codec_put_execution(json_t *object, const struct execution *execution);
bool codec_get_execution(const json_t *object, struct pool *pool, struct execution *execution);

void codec_put_test(json_t *object, const struct test *test);
bool codec_get_test(const json_t *object, struct pool *pool, struct test *test);

void codec_put_case(json_t *object, const struct test_case *test_case, enum codec_style style);
bool codec_get_case(const json_t *object, struct pool *pool, struct test_case *test_case);

void codec_put_mismatch(json_t *object, const struct mismatch *mismatch, enum codec_style style);
bool codec_get_mismatch(const json_t *object, struct pool *pool, struct mismatch *mismatch);

/* The same a member at a time, for a caller that has no object. */
struct member {
    struct span key;
    struct span text; /* of a string */
    json_t *other;    /* any other value; NULL for a string */
};

struct mismatch_draft {
    struct pool *pool;
    struct mismatch mismatch;
    const struct atom *kind;
    const struct atom *mask;
};

struct member codec_member(struct span key, json_t *value);
struct mismatch_draft codec_begin_mismatch(struct pool *pool);
bool codec_add_member(struct mismatch_draft *draft, const struct member *member);
bool codec_end_mismatch(struct mismatch_draft *draft);

/* The field that a stored sentence stands for under today's masking. */
const struct atom *codec_mask(struct pool *pool, const struct atom *wording);

#endif
