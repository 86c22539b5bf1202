/* ctsdiff's own JSON report of a run. */
#include "parse/import/import.h"

enum {
    NEWEST_VERSION = 1
};

struct importer {
    struct parse_context *context;
    struct pool *pool;
    GHashTable *executions; /* by key_of(), to a position in the run's executions */
    GHashTable *tests;      /* by key_of(), to a test */
    size_t suites;          /* items of "suites" read so far */
    GString *key;
};

static void append_member(GString *key, const json_t *record, const char *member)
{
    const char *text = json_string_value(json_object_get(record, member));
    g_string_append_printf(key, "%s\n", text ? text : "");
}

/* "variant" is an index into "suites". Without it, as in 1.0, suite and args name the item. */
static const struct atom *key_of(struct importer *importer, const json_t *record, bool with_test)
{
    const json_t *variant = json_object_get(record, "variant");
    GString *key = string_clear(importer->key);
    if (json_is_integer(variant)) {
        g_string_printf(key, "%" JSON_INTEGER_FORMAT "\n", json_integer_value(variant));
    } else {
        append_member(key, record, "suite");
        append_member(key, record, "args");
    }
    if (with_test) {
        append_member(key, record, "test");
    }
    return pool_intern(importer->pool, span_of_string(key));
}

static struct execution *add_execution(struct importer *importer, const json_t *record)
{
    struct run *run = importer->context->run;
    struct execution execution;
    const struct atom *args = NULL;
    if (!codec_get_execution(record, importer->pool, &execution) ||
        !codec_get_text(record, "args", importer->pool, &args)) {
        return NULL;
    }
    if (json_object_get(record, "test") && args->length > 0) { /* the report has no "suites" */
        execution_set_args(&execution, importer->pool, atom_span(args));
    }
    atom_table_set_index(importer->executions, key_of(importer, record, false),
                         run->executions.count);
    run_add_execution(run, &execution);
    return ARRAY_LAST(run->executions);
}

/* The record's execution; if "suites" lacks it, the first record that names it describes it. */
static struct execution *execution_of(struct importer *importer, const json_t *record)
{
    size_t position = 0;
    if (atom_table_get_index(importer->executions, key_of(importer, record, false), &position)) {
        return &importer->context->run->executions.items[position];
    }
    return add_execution(importer, record);
}

static bool read_run(const json_t *record, struct run *run)
{
    return codec_get_run(record, run) &&
           codec_get_text(record, "unfinished", run->pool, &run->unfinished) &&
           codec_get_text(record, "missing_shards", run->pool, &run->missing_shards) &&
           codec_get_text(record, "mixed_builds", run->pool, &run->mixed_builds);
}

static bool read_suite(struct importer *importer, const json_t *record)
{
    g_string_printf(importer->key, "%zu\n", importer->suites++);
    atom_table_set_index(importer->executions,
                         pool_intern(importer->pool, span_of_string(importer->key)),
                         importer->context->run->executions.count);
    return add_execution(importer, record) != NULL;
}

static bool read_test(struct importer *importer, const json_t *record)
{
    struct execution *execution = execution_of(importer, record);
    struct test parsed;
    if (!execution || !codec_get_test(record, importer->pool, &parsed) ||
        !codec_get_text(record, "file", importer->pool, &parsed.file) ||
        !codec_get_count(record, "line", &parsed.line)) {
        return false;
    }
    struct test *test = execution_add_test(execution, importer->pool, parsed);
    g_hash_table_insert(importer->tests, (gpointer)key_of(importer, record, true), test);
    const json_t *cases = json_object_get(record, "cases");
    for (size_t index = 0; index < json_array_size(cases); index++) {
        struct test_case test_case;
        if (!codec_get_case(json_array_get(cases, index), importer->pool, &test_case)) {
            return false;
        }
        (void)ARRAY_PUSH(test->cases, test_case);
    }
    context_count_records(importer->context, (int64_t)test->cases.count + 1);
    return true;
}

static bool read_mismatch(struct importer *importer, const json_t *record)
{
    struct test *test = g_hash_table_lookup(importer->tests, key_of(importer, record, true));
    struct mismatch mismatch;
    if (!test || !codec_get_mismatch(record, importer->pool, &mismatch) ||
        !codec_get_text(record, "file", importer->pool, &mismatch.file) ||
        !codec_get_count(record, "line", &mismatch.line)) {
        return false;
    }
    (void)ARRAY_PUSH(test->mismatches, mismatch);
    context_count_records(importer->context, 1);
    return true;
}

static bool read_all(struct importer *importer, const json_t *document, const char *member,
                     bool (*read)(struct importer *, const json_t *), GError **error)
{
    const json_t *records = json_object_get(document, member);
    for (size_t index = 0; index < json_array_size(records); index++) {
        if (!read(importer, json_array_get(records, index))) {
            return FAIL(error, ERROR_BAD_INPUT, "%s: item %zu of \"%s\" is damaged",
                        importer->context->file->text, index + 1, member);
        }
    }
    return true;
}

bool import_report(struct parse_context *context, const json_t *document, GError **error)
{
    uint64_t version = 0;
    if (!codec_get_count(document, "version", &version) || version > NEWEST_VERSION ||
        !read_run(json_object_get(document, "run"), context->run)) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: the report is damaged or from a newer ctsdiff",
                    context->file->text);
    }
    struct importer importer = {context, context->run->pool, atom_table_new(), atom_table_new(),
                                0,       g_string_new(NULL)};
    bool whole = read_all(&importer, document, "suites", read_suite, error) &&
                 read_all(&importer, document, "tests", read_test, error) &&
                 read_all(&importer, document, "mismatches", read_mismatch, error);
    g_hash_table_unref(importer.executions);
    g_hash_table_unref(importer.tests);
    g_string_free(importer.key, TRUE);
    return whole;
}
