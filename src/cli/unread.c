#include "cli/unread.h"

#include "base/printable.h"
#include "model/key.h"
#include "model/unread.h"

#include <inttypes.h>

enum {
    MOST_SHAPES = 40 /* without --all */
};

/* The unread lines that have one unread_shape(). */
struct line_shape {
    const struct test *test; /* the first that has it */
    struct unread_line first;
    uint64_t lines;
    size_t tests;
    size_t order;
};

struct survey {
    ARRAY(struct line_shape) shapes;
    uint64_t lines;
    size_t failing_tests;
    size_t stored_tests; /* those with unread lines that a baseline does not keep */
};

static void survey_test(struct survey *survey, const struct test *test, GHashTable *numbers)
{
    survey->failing_tests += status_is_failing(test->status);
    survey->stored_tests += test->unread != 0 && test->unread_lines->length == 0;
    struct unread_line line;
    for (struct span rest = atom_span(test->unread_lines); unread_next(&rest, &line);) {
        gpointer hash = GUINT_TO_POINTER(unread_shape(line.text));
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(numbers, hash));
        if (number == 0) {
            struct line_shape shape = {.test = test, .first = line, .order = survey->shapes.count};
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
    const struct line_shape *first = a;
    const struct line_shape *second = b;
    return first->lines != second->lines ? ORDER(second->lines, first->lines)
                                         : ORDER(first->order, second->order);
}

static struct survey survey_run(const struct run *run)
{
    struct survey survey = {0};
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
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

static void write_shape(GString *out, const struct line_shape *shape)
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
