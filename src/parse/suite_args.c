/* Tells a command line's arguments from the names of the tests that it selects. */
#include "parse/suite.h"

#include "model/args.h"

void suite_set_args(const struct parse_context *context, struct execution *execution,
                    struct span args)
{
    execution_set_args(execution, context->run->pool, args);
}

void suite_set_device_type(const struct parse_context *context, struct execution *execution,
                           struct span type)
{
    (void)span_strip_prefix(&type, "CL_DEVICE_TYPE_");
    g_autofree char *upper = g_ascii_strup(type.data, (gssize)type.length);
    execution->device_type = pool_intern_text(context->run->pool, upper);
}

/* A word in double quotes keeps them only if it needs them. */
static bool next_word(struct span *rest, struct span *word)
{
    struct span quoted = span_trim_start(*rest);
    struct span inside;
    struct span after;
    if (!span_strip_prefix(&quoted, "\"") || !span_split(quoted, "\"", &inside, &after)) {
        return span_next_token(rest, word);
    }
    *word = inside;
    if (inside.length == 0 || span_contains(inside, " ")) {
        *word = span_between(inside.data - 1, after.data);
    }
    *rest = after;
    return true;
}

static void append_word(GString *words, struct span word)
{
    if (words->len > 0) {
        g_string_append_c(words, ' ');
    }
    span_append(words, word);
}

static bool selects_tests(const struct parse_context *context, const struct execution *execution,
                          struct span word)
{
    const struct suite_info *suite =
        catalogue_suite(context->catalogue, atom_span(execution->suite));
    return span_is(word, "all") || span_ends(word, "*") ||
           catalogue_has_test(context->catalogue, suite, word);
}

void suite_settle_args(const struct parse_context *context, struct execution *execution)
{
    g_autoptr(GHashTable) ran = atom_table_new();
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        g_hash_table_add(ran, (gpointer)test->name);
    }
    g_autoptr(GString) kept = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    struct span rest = atom_span(execution->given_args);
    struct span previous = span_of("");
    struct span word;
    while (next_word(&rest, &word)) {
        bool is_name = selects_tests(context, execution, word) ||
                       g_hash_table_contains(ran, pool_intern(context->run->pool, word));
        if (!is_name || args_takes_value(previous, word)) {
            append_word(kept, word);
        } else if (!span_is(word, "all")) {
            append_word(names, word);
        }
        if (span_starts(word, "CL_DEVICE_TYPE_")) {
            suite_set_device_type(context, execution, word);
        }
        previous = word;
    }
    suite_set_args(context, execution, span_of_string(kept));
    /* Only a whole command line shows which tests were left out. */
    if (execution->selection->length > 0 && names->len > 0) {
        execution->selection = pool_intern(context->run->pool, span_of_string(names));
    }
    execution->wimpy =
        execution->wimpy || span_is_one_of(span_of("--wimpy"), execution->args->text);
}
