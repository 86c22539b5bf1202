#include "report/rerun.h"

#include "base/template.h"

enum {
    MOST_CONVERSIONS = 12 /* beyond these, running the whole suite is simpler */
};

static void append_word(GString *command, struct span word)
{
    g_autofree char *text = span_dup(word);
    bool plain = *text != '\0';
    for (const char *c = text; *c; c++) {
        plain = plain && (is_word_char(*c) || strchr("-./", *c));
    }
    g_autofree char *quoted = plain ? NULL : g_shell_quote(text);
    g_string_append_printf(command, "%s%s", command->len ? " " : "", plain ? text : quoted);
}

static void append_program(GString *command, const struct execution *execution)
{
    if (execution->has_variants && span_is_word(atom_span(execution->device_type)) &&
        span_starts(atom_span(execution->label), execution->device_type->text)) {
        g_string_append_printf(command, "CL_DEVICE_TYPE=CL_DEVICE_TYPE_%s",
                               execution->device_type->text);
    }
    g_autofree char *program = g_strconcat("./test_", execution->suite->text, NULL);
    append_word(command, span_of(program));
    struct span rest = atom_span(execution->given_args);
    struct span word;
    while (span_next_token(&rest, &word)) {
        append_word(command, word);
    }
    if (execution->wimpy && !execution->args_known) {
        append_word(command, span_of("-w"));
    }
}

/* The conversions suite is one test, but takes cases as arguments: int_sat_rte_float. */
static void append_conversions(GString *names, const struct comparison *comparison)
{
    struct match match;
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        const struct test_case *after = change->new_case;
        if (comparison->cases.count > MOST_CONVERSIONS || !after ||
            !status_is_failing(after->status) ||
            !template_match(atom_span(after->name), "convert_%w( %w )", &match)) {
            continue;
        }
        struct span destination = span_take(match.captures[0], span_find(match.captures[0], "_"));
        g_autofree char *name = g_strdup_printf(
            "%.*s%.*s_%.*s", SPAN_ARGS(span_take(destination, destination.length - 1)),
            SPAN_ARGS(span_drop(match.captures[0], destination.length)),
            SPAN_ARGS(span_take(match.captures[1], match.captures[1].length - 1)));
        append_word(names, span_of(name));
    }
}

static bool can_rerun(const struct comparison *comparison)
{
    const struct atom *suite = comparison_test(comparison)->execution->suite;
    /* What a crash kept from running did not regress itself; the crash is what to rerun. */
    return comparison->gates && !comparison->blocker && !atom_is(suite, SUITE_TOOLCHAIN) &&
           !atom_is(suite, SUITE_UNKNOWN);
}

GPtrArray *rerun_commands(const struct diff *diff)
{
    GPtrArray *commands = g_ptr_array_new_with_free_func(g_free);
    const struct comparison *all = diff->comparisons.items;
    for (size_t first = 0, next = 0; first < diff->comparisons.count; first = next) {
        g_autoptr(GString) names = g_string_new(NULL);
        size_t wanted = 0;
        bool whole_suite = false;
        for (; next < diff->comparisons.count && comparison_same_suite(&all[first], &all[next]);
             next++) {
            const struct atom *name = comparison_test(&all[next])->name;
            if (!can_rerun(&all[next])) {
                continue;
            }
            wanted++;
            whole_suite = whole_suite || *name->text == '(';
            if (atom_is(name, "conversions")) {
                append_conversions(names, &all[next]);
            } else {
                append_word(names, atom_span(name));
            }
        }
        if (wanted > 0) {
            GString *command = g_string_new(NULL);
            append_program(command, comparison_test(&all[first])->execution);
            if (!whole_suite && names->len > 0) {
                g_string_append_printf(command, " %s", names->str);
            }
            g_ptr_array_add(commands, g_string_free(command, FALSE));
        }
    }
    return commands;
}
