#include "model/codec.h"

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

void codec_put_count(json_t *object, const char *key, uint64_t count)
{
    codec_put(object, key, json_integer((json_int_t)count));
}

json_t *codec_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *codec_texts(const GPtrArray *texts)
{
    json_t *array = json_array();
    for (guint index = 0; index < texts->len; index++) {
        codec_append(array, codec_text(texts->pdata[index]));
    }
    return array;
}

void codec_put_text(json_t *object, const char *key, const char *text)
{
    codec_put(object, key, codec_text(text));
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
           get_flag(object, "unlisted_pass", &run->unlisted_pass) &&
           get_flag(object, "omits_expected", &run->omits_expected);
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
                 codec_get_text(object, "place", pool, &execution->path) &&
                 get_number(object, "turn", &execution->number_in_log) &&
                 get_flag(object, "split_by_stem", &execution->runs_in_variants) &&
                 get_flag(object, "unsure_suite", &execution->unsure_suite) &&
                 get_flag(object, "wimpy", &execution->wimpy) &&
                 get_flag(object, "embedded_profile", &execution->embedded_profile);
    execution->stored = true;
    /* These two follow from the others where a record leaves them out. */
    execution->path = execution->path->length ? execution->path : execution->stem;
    execution->unsure_suite = execution->unsure_suite || atom_is(execution->suite, SUITE_UNKNOWN);
    return valid;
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
    const json_t *seconds = json_object_get(object, "seconds");
    if (json_is_number(seconds)) {
        test->seconds = json_number_value(seconds);
    }
    return codec_get_text(object, "test", pool, &test->name) && test->name->length > 0 &&
           get_status(object, &test->status) && get_attempts(object, pool, test) &&
           codec_get_text(object, "rules", pool, &test->rules) &&
           get_number(object, "unread", &test->unread) &&
           codec_get_text(object, "message", pool, &test->message) &&
           get_flag(object, "status_only", &test->status_only) &&
           get_flag(object, "ends_suite", &test->ends_suite);
}

bool codec_get_case(const json_t *object, struct pool *pool, struct test_case *test_case)
{
    bool optional = false;
    bool valid = codec_get_text(object, "case", pool, &test_case->name) &&
                 get_status(object, &test_case->status) &&
                 codec_get_text(object, "max_ulp", pool, &test_case->max_ulp) &&
                 get_flag(object, "optional", &optional) &&
                 get_flag(object, "flaky", &test_case->flaky);
    test_case->in_every_run = !optional;
    return valid;
}
