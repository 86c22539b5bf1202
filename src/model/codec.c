#include "model/codec.h"

#include "model/details.h"
#include "model/mask.h"
#include "model/reading.h"

static void require_memory(int result)
{
    if (result != 0) {
        g_error("out of memory");
    }
}

void codec_put(json_t *object, const char *key, json_t *value)
{
    require_memory(json_object_set_new_nocheck(object, key, value));
}

void codec_append(json_t *array, json_t *value)
{
    require_memory(json_array_append_new(array, value));
}

void codec_put_text(json_t *object, const char *key, const struct atom *text,
                    enum codec_style style)
{
    if (text->length > 0 || style == CODEC_FULL) {
        codec_put(object, key, json_stringn_nocheck(text->text, text->length));
    }
}

void codec_put_count(json_t *object, const char *key, uint64_t count)
{
    codec_put(object, key, json_integer((json_int_t)count));
}

static void put_flag(json_t *object, const char *key, bool flag)
{
    if (flag) {
        codec_put(object, key, json_true());
    }
}

static int append_bytes(const char *bytes, size_t length, void *out)
{
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

void codec_dump(GString *out, json_t *value)
{
    require_memory(json_dump_callback(value, append_bytes, out, JSON_ENCODE_ANY));
    json_decref(value);
}

bool codec_get_text(const json_t *object, const char *key, struct pool *pool,
                    const struct atom **text)
{
    const json_t *value = json_object_get(object, key);
    *text = pool_intern_text(pool, json_string_value(value));
    return !value || json_is_string(value) || json_is_null(value);
}

bool codec_get_count(const json_t *object, const char *key, uint64_t *count)
{
    const json_t *value = json_object_get(object, key);
    *count = (uint64_t)json_integer_value(value);
    return !value || json_is_integer(value) || json_is_null(value);
}

static bool get_flag(const json_t *object, const char *key, bool *flag)
{
    const json_t *value = json_object_get(object, key);
    *flag = json_is_true(value);
    return !value || json_is_boolean(value);
}

static bool get_number(const json_t *object, const char *key, uint32_t *number)
{
    uint64_t count = 0;
    bool valid = codec_get_count(object, key, &count) && count <= UINT32_MAX;
    *number = (uint32_t)count;
    return valid;
}

static bool get_status(const json_t *object, enum status *status)
{
    return status_from_name(json_string_value(json_object_get(object, "status")), status);
}

static void put_text_or_null(json_t *object, const char *key, const struct atom *text)
{
    codec_put(object, key, text->length ? json_string_nocheck(text->text) : json_null());
}

void codec_put_run(json_t *object, const struct run *run)
{
    put_text_or_null(object, "driver", run->driver);
    put_text_or_null(object, "revision", run->revision);
    put_text_or_null(object, "date", run->date);
    put_text_or_null(object, "device", run->device);
    put_text_or_null(object, "driver_version", run->driver_version);
    put_text_or_null(object, "cts_version", run->cts_version);
    put_flag(object, "unlisted_pass", run->unlisted_pass);
}

bool codec_get_run(const json_t *object, struct run *run)
{
    const char *rules = json_string_value(json_object_get(object, "rules"));
    run->rules = pool_intern_text(run->pool, rules ? rules : RULES_FIRST);
    return get_number(object, "cts_from", &run->cts_from) &&
           get_number(object, "cts_before", &run->cts_before) &&
           codec_get_text(object, "driver", run->pool, &run->driver) &&
           codec_get_text(object, "revision", run->pool, &run->revision) &&
           codec_get_text(object, "date", run->pool, &run->date) &&
           codec_get_text(object, "device", run->pool, &run->device) &&
           codec_get_text(object, "driver_version", run->pool, &run->driver_version) &&
           codec_get_text(object, "cts_version", run->pool, &run->cts_version) &&
           get_flag(object, "unlisted_pass", &run->unlisted_pass);
}

void codec_put_totals(json_t *object, const struct run_totals *totals)
{
    for (enum status status = STATUS_SKIP; status <= STATUS_CRASH; status++) {
        codec_put_count(object, status_name(status), totals->by_status[status]);
    }
    codec_put_count(object, "mismatches", totals->mismatches);
}

void codec_put_execution(json_t *object, const struct execution *execution)
{
    codec_put_text(object, "suite", execution->suite, CODEC_FULL);
    if (execution->args_known) {
        codec_put_text(object, "arguments", execution->given_args, CODEC_FULL);
    }
    codec_put_text(object, "device_type", execution->device_type, CODEC_SPARSE);
    codec_put_text(object, "device", execution->device, CODEC_SPARSE);
    codec_put_text(object, "file", execution->file, CODEC_SPARSE);
    codec_put_text(object, "stem", execution->stem, CODEC_SPARSE);
    put_flag(object, "split_by_stem", execution->split_by_stem);
    put_flag(object, "wimpy", execution->wimpy);
}

bool codec_get_execution(const json_t *object, struct pool *pool, struct execution *execution)
{
    *execution = execution_make(pool);
    const struct atom *arguments = NULL;
    if (!codec_get_text(object, "arguments", pool, &arguments)) {
        return false;
    }
    if (json_is_string(json_object_get(object, "arguments"))) {
        execution_set_args(execution, pool, atom_span(arguments));
    }
    bool valid = codec_get_text(object, "suite", pool, &execution->suite) &&
                 execution->suite->length > 0 &&
                 codec_get_text(object, "revealed_arguments", pool, &execution->revealed_args) &&
                 codec_get_text(object, "device_type", pool, &execution->device_type) &&
                 codec_get_text(object, "device", pool, &execution->device) &&
                 codec_get_text(object, "device_index", pool, &execution->device_index) &&
                 codec_get_text(object, "file", pool, &execution->file) &&
                 codec_get_text(object, "stem", pool, &execution->stem) &&
                 codec_get_text(object, "place", pool, &execution->place) &&
                 get_number(object, "turn", &execution->turn) &&
                 get_flag(object, "split_by_stem", &execution->split_by_stem) &&
                 get_flag(object, "unsure_suite", &execution->unsure_suite) &&
                 get_flag(object, "wimpy", &execution->wimpy) &&
                 get_flag(object, "embedded_profile", &execution->embedded_profile);
    execution->stored = true;
    /* 1.0 wrote neither of these. */
    execution->place = execution->place->length ? execution->place : execution->stem;
    execution->unsure_suite = execution->unsure_suite || atom_is(execution->suite, SUITE_UNKNOWN);
    return valid;
}

void codec_put_test(json_t *object, const struct test *test)
{
    codec_put_text(object, "test", test->name, CODEC_FULL);
    codec_put(object, "status", json_string_nocheck(status_name(test->status)));
    codec_put_text(object, "message", test->message, CODEC_SPARSE);
    put_flag(object, "status_only", test->status_only);
    put_flag(object, "ends_suite", test->ends_suite);
}

static bool get_attempts(const json_t *object, struct pool *pool, struct test *test)
{
    const json_t *names = json_object_get(object, "attempts");
    size_t count = json_array_size(names);
    if (count == 0) {
        return !names;
    }
    g_autofree enum status *statuses = g_new(enum status, count);
    for (size_t index = 0; index < count; index++) {
        if (!status_from_name(json_string_value(json_array_get(names, index)), &statuses[index])) {
            return false;
        }
    }
    enum status stated = test->status;
    test_set_attempts(test, pool, statuses, count);
    return test->status == stated;
}

bool codec_get_test(const json_t *object, struct pool *pool, struct test *test)
{
    *test = test_make(pool, pool_empty(pool), STATUS_CRASH);
    return codec_get_text(object, "test", pool, &test->name) && test->name->length > 0 &&
           get_status(object, &test->status) && get_attempts(object, pool, test) &&
           codec_get_text(object, "rules", pool, &test->rules) &&
           get_number(object, "unread", &test->unread) &&
           codec_get_text(object, "message", pool, &test->message) &&
           get_flag(object, "status_only", &test->status_only) &&
           get_flag(object, "ends_suite", &test->ends_suite);
}

void codec_put_case(json_t *object, const struct test_case *test_case, enum codec_style style)
{
    codec_put_text(object, "case", test_case->name, CODEC_FULL);
    codec_put(object, "status", json_string_nocheck(status_name(test_case->status)));
    if (style == CODEC_FULL || test_case->max_ulp->length > 0) {
        put_text_or_null(object, "max_ulp", test_case->max_ulp);
    }
    put_flag(object, "optional", !test_case->fixed);
}

bool codec_get_case(const json_t *object, struct pool *pool, struct test_case *test_case)
{
    bool optional = false;
    bool valid = codec_get_text(object, "case", pool, &test_case->name) &&
                 get_status(object, &test_case->status) &&
                 codec_get_text(object, "max_ulp", pool, &test_case->max_ulp) &&
                 get_flag(object, "optional", &optional);
    test_case->fixed = !optional;
    return valid;
}

static json_t *details_to_json(const struct atom *details)
{
    json_t *object = json_object();
    struct span rest = atom_span(details);
    struct span key;
    struct span value;
    while (details_next(&rest, &key, &value)) {
        g_autofree char *name = span_dup(key);
        codec_put(object, name, json_stringn_nocheck(value.data, value.length));
    }
    return object;
}

static bool get_details(json_t *members, struct pool *pool, const struct atom **details)
{
    if (json_object_size(members) == 0) {
        *details = pool_empty(pool);
        return json_is_object(members);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(members, key, value) {
        if (!json_is_string(value) || !span_is_word(span_of(key))) {
            return false;
        }
        details_append(text, key, span_of(json_string_value(value)));
    }
    *details = pool_intern(pool, span_of_string(text));
    return true;
}

void codec_put_mismatch(json_t *object, const struct mismatch *mismatch, enum codec_style style)
{
    codec_put(object, "kind", json_string_nocheck(mismatch_kind_name(mismatch->kind)));
    codec_put_text(object, "case", mismatch->case_name, style);
    codec_put_text(object, "subject", mismatch->subject, style);
    codec_put_text(object, "field", mismatch->field, style);
    codec_put_text(object, "expected", mismatch->expected, style);
    codec_put_text(object, "actual", mismatch->actual, style);
    if (style == CODEC_FULL || mismatch->details->length > 0) {
        codec_put(object, "details", details_to_json(mismatch->details));
    }
    codec_put_text(object, "text", mismatch->text, style);
    put_flag(object, "anonymous", mismatch->anonymous);
}

const struct atom *codec_mask(struct pool *pool, const struct atom *wording)
{
    g_autoptr(GString) masked = g_string_sized_new(wording->length);
    mask_append(masked, atom_span(wording));
    return pool_intern(pool, span_of_string(masked));
}

struct member codec_member(struct span key, json_t *value)
{
    if (json_is_string(value)) {
        return (struct member){key, {json_string_value(value), json_string_length(value)}, NULL};
    }
    return (struct member){key, span_of(""), value};
}

struct mismatch_draft codec_begin_mismatch(struct pool *pool)
{
    const struct atom *empty = pool_empty(pool);
    struct mismatch mismatch = {.case_name = empty,
                                .subject = empty,
                                .field = empty,
                                .expected = empty,
                                .actual = empty,
                                .details = empty,
                                .file = empty,
                                .text = empty};
    return (struct mismatch_draft){pool, mismatch, empty, empty};
}

static const struct atom **text_named(struct mismatch_draft *draft, struct span key)
{
    struct mismatch *mismatch = &draft->mismatch;
    const struct text_member {
        struct span key;
        const struct atom **text;
    } texts[] = {
        {span_of("kind"), &draft->kind},
        {span_of("case"), &mismatch->case_name},
        {span_of("subject"), &mismatch->subject},
        {span_of("field"), &mismatch->field},
        {span_of("expected"), &mismatch->expected},
        {span_of("actual"), &mismatch->actual},
        {span_of("text"), &mismatch->text},
        {span_of("mask"), &draft->mask},
    };
    TABLE_EACH(const struct text_member, each, texts) {
        if (span_same(key, each->key)) {
            return each->text;
        }
    }
    return NULL;
}

bool codec_add_member(struct mismatch_draft *draft, const struct member *member)
{
    struct mismatch *mismatch = &draft->mismatch;
    const struct atom **text = text_named(draft, member->key);
    if (text) {
        *text = pool_intern(draft->pool, member->text);
        return !member->other || json_is_null(member->other);
    }
    if (span_is(member->key, "details")) {
        return get_details(member->other, draft->pool, &mismatch->details);
    }
    if (span_is(member->key, "anonymous")) {
        mismatch->anonymous = json_is_true(member->other);
        return json_is_boolean(member->other);
    }
    if (span_is(member->key, "rule")) {
        mismatch->rule = (uint32_t)json_integer_value(member->other);
        return json_is_integer(member->other);
    }
    return true;
}

bool codec_end_mismatch(struct mismatch_draft *draft)
{
    struct mismatch *mismatch = &draft->mismatch;
    enum mismatch_kind kind = MISMATCH_ERROR;
    if (!mismatch_kind_from_name(draft->kind->text, &kind)) {
        return false;
    }
    mismatch->kind = (uint8_t)kind;
    if (draft->mask->length == 0) {
        return true;
    }
    bool from_text = atom_is(draft->mask, "text");
    mismatch->wording = from_text ? mismatch->text : mismatch->field;
    mismatch->field = codec_mask(draft->pool, mismatch->wording);
    return from_text || atom_is(draft->mask, "field");
}

bool codec_get_mismatch(const json_t *object, struct pool *pool, struct mismatch *mismatch)
{
    struct mismatch_draft draft = codec_begin_mismatch(pool);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value) {
        struct member member = codec_member(span_of(key), value);
        if (!codec_add_member(&draft, &member)) {
            return false;
        }
    }
    bool valid = codec_end_mismatch(&draft);
    *mismatch = draft.mismatch;
    return valid;
}
