/*
 * Reads back what encode.h writes, for reports and baselines alike, and helps with jansson's
 * objects. Getting returns false if a member is of the wrong type. Positions are left to the
 * caller.
 */
#ifndef CTSDIFF_MODEL_CODEC_H
#define CTSDIFF_MODEL_CODEC_H

#include "model/run.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* These take over `value`. They fail only if memory runs out, which ends the program. */
void codec_put(json_t *object, const char *key, json_t *value);
void codec_append(json_t *array, json_t *value);
void codec_put_count(json_t *object, const char *key, uint64_t count);

/* These replace bytes that are not UTF-8. A NULL text gives null. */
json_t *codec_text(const char *text);
json_t *codec_texts(const GPtrArray *texts);
void codec_put_text(json_t *object, const char *key, const char *text);

/* Appends the value on one line, and releases it. */
void codec_dump(GString *out, json_t *value);

/* A missing or null member gives an empty text, or 0. */
bool codec_get_text(const json_t *object, const char *key, struct pool *pool,
                    const struct atom **text);
bool codec_get_count(const json_t *object, const char *key, uint64_t *count);

bool codec_get_run(const json_t *object, struct run *run);
bool codec_get_execution(const json_t *object, struct pool *pool, struct execution *execution);
bool codec_get_test(const json_t *object, struct pool *pool, struct test *test);
bool codec_get_case(const json_t *object, struct pool *pool, struct test_case *test_case);
bool codec_get_mismatch(const json_t *object, struct pool *pool, struct mismatch *mismatch);

/*
 * The same from a line of a baseline, which names the mismatch's file only if it is not `file`.
 * `lines_on` gets its distance in the log from the record before it.
 */
bool codec_read_mismatch(struct span line, struct pool *pool, const struct atom *file,
                         struct mismatch *mismatch, uint64_t *lines_on);

/* The field that a stored sentence stands for under today's masking. */
const struct atom *codec_mask(struct pool *pool, const struct atom *wording);

#endif
