#include "diff/pairing_explain.h"

#include "diff/pairing.h"

#include <inttypes.h>

/* Tests that one rule paired between two variants, or that are left over in one. */
struct paired_tests {
    enum pairing_rule_id rule; /* PAIRING_RULES if they are left over */
    const struct test *before; /* the first of them; either may be NULL */
    const struct test *after;
    size_t tests;
};

struct paired_tests_list {
    struct paired_tests *items;
    size_t count;
    size_t capacity;
};

static const struct execution *execution_of(const struct test *test)
{
    return test ? test->execution : NULL;
}

static const struct atom *file_of(const struct test *test)
{
    return test ? test->file : NULL;
}

static void add_link(struct paired_tests_list *links, struct paired_tests link)
{
    struct paired_tests *last = links->count > 0 ? ARRAY_LAST(*links) : NULL;
    if (last && last->rule == link.rule &&
        execution_of(last->before) == execution_of(link.before) &&
        execution_of(last->after) == execution_of(link.after) &&
        file_of(last->before) == file_of(link.before) &&
        file_of(last->after) == file_of(link.after)) {
        last->tests += link.tests;
    } else {
        (void)ARRAY_PUSH(*links, link);
    }
}

static void collect_new(const struct paired_variant *variant,
                        struct paired_tests_list by_rule[PAIRING_RULES + 1])
{
    size_t paired = 0;
    ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
        const struct counterpart *other = counterpart_of(variant, test);
        enum pairing_rule_id rule = other->test ? other->rule : PAIRING_RULES;
        add_link(&by_rule[rule], (struct paired_tests){rule, other->test, test, 1});
        paired += other->test != NULL;
    }
    if (variant->partner && paired == 0) { /* as when one of the two crashed at once */
        add_link(&by_rule[variant->rule],
                 (struct paired_tests){variant->rule, variant->partner->execution->tests.items[0],
                                       variant->execution->tests.items[0], 0});
    }
}

static void append_source(GString *line, enum key_source source)
{
    static const char *const names[] = {
        [FROM_ITS_SOURCE] = NULL,
        [FROM_TESTS] = "its tests' names",
        [FROM_FILE_NAME] = "its file's name",
        [FROM_MESSAGES] = "its messages",
        [FROM_OPTION] = "--suite",
        [FROM_SAME_PROCESS] = "the log or result file beside it",
        [FROM_OTHER_LOGS] = "the suite's other logs",
    };
    if (names[source]) {
        g_string_append_printf(line, " (from %s)", names[source]);
    }
}

static char *describe(const char *run, const struct test *test)
{
    const struct execution *execution = test->execution;
    const struct test_origin *origin = test->origin;
    GString *line = g_string_new(NULL);
    g_string_printf(line, "    %s %s", run, test->file->text);
    if (origin->number_in_log > 1) {
        g_string_append_printf(line, ", process %" PRIu32, origin->number_in_log);
    }
    g_string_append_printf(line, ": %s", execution->suite->text);
    append_source(line, execution->sources.suite);
    if (execution->args_known) {
        g_string_append_printf(line, ", arguments '%s'", execution->args->text);
        append_source(line, execution->sources.args);
    } else {
        g_string_append(line, execution->wimpy ? ", wimpy, other arguments unknown"
                                               : ", arguments unknown");
    }
    const struct atom *device[] = {origin->device, origin->device_type, origin->device_index};
    const char *separator = ", on ";
    TABLE_EACH(const struct atom *, part, device) {
        if ((*part)->length > 0) {
            g_string_append_printf(line, "%s%s", separator, (*part)->text);
            separator = " ";
        }
    }
    append_source(line, execution->sources.device);
    return g_string_free(line, FALSE);
}

static char *count_tests(const char *before, size_t count, const char *after)
{
    return g_strdup_printf("%s%zu %s%s", before, count, count == 1 ? "test" : "tests", after);
}

static void explain_rule(GPtrArray *lines, enum pairing_rule_id rule,
                         struct paired_tests_list links)
{
    size_t tests = 0;
    ARRAY_EACH(const struct paired_tests, link, links) {
        tests += link->tests;
    }
    g_autofree char *title = rule < PAIRING_RULES
                                 ? g_strdup_printf(" paired by %s: %s", pairing_rules[rule].name,
                                                   pairing_rules[rule].meaning)
                                 : g_strdup(" not paired");
    g_ptr_array_add(lines, count_tests("", tests, title));
    if (rule == PAIR_BY_KEY) {
        return;
    }
    ARRAY_EACH(const struct paired_tests, link, links) {
        const struct test *first = link->after ? link->after : link->before;
        g_autofree char *name =
            g_strdup_printf(": %s%s", first->name->text, link->tests > 1 ? ", ..." : "");
        g_ptr_array_add(lines,
                        count_tests("  ", link->tests, link->tests > 0 ? name : " in common"));
        if (link->before) {
            g_ptr_array_add(lines, describe("old", link->before));
        }
        if (link->after) {
            g_ptr_array_add(lines, describe("new", link->after));
        }
    }
}

GPtrArray *pairing_explain(const struct run *old_run, const struct run *new_run)
{
    struct pairing pairing = pairing_make(old_run, new_run);
    struct paired_tests_list by_rule[PAIRING_RULES + 1] = {0};
    ARRAY_EACH(const struct paired_variant, variant, pairing.old_variants) {
        ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
            if (!counterpart_of(variant, test)->test) {
                add_link(&by_rule[PAIRING_RULES],
                         (struct paired_tests){PAIRING_RULES, test, NULL, 1});
            }
        }
    }
    ARRAY_EACH(const struct paired_variant, variant, pairing.new_variants) {
        collect_new(variant, by_rule);
    }
    pairing_release(&pairing);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (enum pairing_rule_id rule = 0; rule <= PAIRING_RULES; rule++) {
        if (by_rule[rule].count > 0) {
            explain_rule(lines, rule, by_rule[rule]);
        }
        ARRAY_RELEASE(by_rule[rule]);
    }
    return lines;
}
