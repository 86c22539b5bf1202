#include "cli/unread.h"

#include "base/printable.h"
#include "model/key.h"
#include "model/unread.h"

#include <inttypes.h>

enum {
    MOST_SHAPES = 40 /* without --all */
};

struct shape {
    const struct test *test; /* the first that has it */
    struct unread_line first;
    uint64_t lines;
    size_t tests;
    size_t order;
};

struct survey {
    ARRAY(struct shape) shapes;
    uint64_t lines;
    size_t failing_tests;
    size_t stored_tests; /* those with unread lines that a baseline does not keep */
};

void *unread_add_option(GOptionContext *context)
{
    gboolean *wanted = g_new0(gboolean, 1);
    const GOptionEntry entries[] = {
        OPTION_FLAG("unread", wanted, "List the lines of failing tests that no rule read"),
        OPTION_END};
    g_option_context_add_main_entries(context, entries, NULL);
    return wanted;
}

bool unread_is_wanted(const struct invocation *invocation)
{
    return *(const gboolean *)invocation->own;
}

bool unread_check(const struct invocation *invocation, GError **error)
{
    bool other_format = invocation->format && g_ascii_strcasecmp(invocation->format, "text") != 0;
    if (unread_is_wanted(invocation) &&
        (other_format || invocation->outputs || invocation->table)) {
        return FAIL(error, ERROR_USAGE,
                    "--unread prints text to standard output; leave out --format, -o and --table");
    }
    return true;
}

static void survey_test(struct survey *survey, const struct test *test, GHashTable *numbers)
{
    survey->failing_tests += status_is_failing(test->status);
    survey->stored_tests += test->unread != 0 && test->unread_lines->length == 0;
    struct unread_line line;
    for (struct span rest = atom_span(test->unread_lines); unread_next(&rest, &line);) {
        gpointer hash = GUINT_TO_POINTER(unread_shape(line.text));
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, hash));
        if (number == 0) {
            struct shape shape = {.test = test, .first = line, .order = survey->shapes.count};
            (void)ARRAY_PUSH(survey->shapes, shape);
            number = survey->shapes.count;
            g_hash_table_insert(numbers, hash, GSIZE_TO_POINTER(number));
        }
        survey->shapes.items[number - 1].lines += line.count;
        survey->shapes.items[number - 1].tests++;
        survey->lines += line.count;
    }
}

static int commonest_first(const void *a, const void *b)
{
    const struct shape *first = a;
    const struct shape *second = b;
    return first->lines != second->lines ? ORDER(second->lines, first->lines)
                                         : ORDER(first->order, second->order);
}

static struct survey survey_run(const struct run *run)
{
    struct survey survey = {0};
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            survey_test(&survey, test, numbers);
        }
    }
    ARRAY_SORT(survey.shapes, commonest_first);
    return survey;
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void write_shape(GString *out, const struct shape *shape)
{
    g_autoptr(GString) place = g_string_new(NULL);
    test_append_name(place, shape->test);
    if (shape->tests > 1) {
        g_string_append_printf(place, " and %zu more", shape->tests - 1);
    }
    g_string_append_printf(place, ", %s:%" PRIu64, shape->test->file->text, shape->first.line);
    g_autoptr(GString) text = g_string_new(NULL);
    span_append_squeezed(text, shape->first.text);
    g_string_append_printf(out, "%8" PRIu64 "  ", shape->lines);
    printable_append(out, span_of_string(text), UNLIMITED);
    g_string_append(out, "\n              in ");
    printable_append(out, span_of_string(place), UNLIMITED);
    g_string_append_c(out, '\n');
}

static void write_survey(GString *out, const struct survey *survey, bool all)
{
    size_t count = survey->shapes.count;
    if (count == 0) {
        g_string_append_printf(out, "no unread lines in %zu failing test%s\n",
                               survey->failing_tests, plural(survey->failing_tests));
        return;
    }
    g_string_append_printf(out, "%" PRIu64 " unread line%s of %zu shape%s in failing tests\n\n",
                           survey->lines, plural(survey->lines), count, plural(count));
    size_t shown = all ? count : MIN(count, MOST_SHAPES);
    for (size_t index = 0; index < shown; index++) {
        write_shape(out, &survey->shapes.items[index]);
    }
    if (shown < count) {
        g_string_append_printf(out, "\n%zu more; --all shows them\n", count - shown);
    }
}

bool unread_print(struct invocation *invocation, const struct run *run, GError **error)
{
    struct survey survey = survey_run(run);
    g_autoptr(GString) out = g_string_new(NULL);
    write_survey(out, &survey, invocation->all);
    ARRAY_RELEASE(survey.shapes);
    progress_stop(&invocation->progress);
    if (survey.stored_tests > 0) {
        return FAIL(error, ERROR_USAGE,
                    "%s: a baseline or report does not keep unread lines; give the logs",
                    run->name->text);
    }
    return console_print(out->str, error);
}
