#include "report/digest.h"

#include <inttypes.h>

enum {
    MOST_NAMED_CASES = 3,
    LONGEST_CASE_LIST = 48,
};

void digest_count(GString *out, size_t count, const char *one, const char *many)
{
    g_string_append_printf(out, "%zu %s", count, count == 1 ? one : many);
}

const char *digest_title(const struct tally *tally)
{
    const struct mismatch *example = tally->example;
    bool unmatched = example->kind == MISMATCH_ERROR && example->anonymous;
    return (unmatched ? example->text : tally->pattern->title)->text;
}

void digest_excuse(GString *out, const struct expectation *excuse)
{
    g_string_append_printf(out, "%s: %s", excuse->flaky ? "flaky" : "known failure",
                           *excuse->reason ? excuse->reason : "no reason given");
}

static void separate(GString *out, size_t start, const char *separator)
{
    g_string_append(out, out->len > start ? separator : "");
}

static void append_value(GString *out, const char *label, const struct atom *value)
{
    bool needs_quotes = value->length == 0 || g_ascii_isspace(*value->text) ||
                        g_ascii_isspace(span_last(atom_span(value)));
    g_string_append_printf(out, needs_quotes ? "%s\"%s\"" : "%s%s", label, value->text);
}

/* The case or subject, short enough to leave room for the values. */
static void append_where(GString *out, const struct tally *tally)
{
    const struct mismatch *example = tally->example;
    const char *where =
        example->case_name->length ? example->case_name->text : example->subject->text;
    const char *format = strstr(where, "[CL_");
    if (format) {
        g_string_append_len(out, format + 1, (gssize)strcspn(format + 1, "]"));
    } else if (example->case_name->length || !strstr(tally->pattern->title->text, where)) {
        g_string_append(out, where);
    }
}

/* An edit to a text or an error code says it all; a title such as "off by one" does not. */
static bool title_says_it(const struct tally *tally)
{
    const struct mismatch *example = tally->example;
    const char *title = tally->pattern->title->text;
    bool names_field = example->field->length > 0 && g_str_has_prefix(title, example->field->text);
    return example->kind != MISMATCH_VALUE || span_starts(atom_span(example->expected), "CL_") ||
           (names_field && example->case_name->length == 0 && example->subject->length > 0);
}

static void append_values(GString *out, const struct tally *tally)
{
    append_value(out, "expected ", tally->example->expected);
    append_value(out, ", got ", tally->example->actual);
    if (tally->old_actual) {
        append_value(out, ", was ", tally->old_actual);
    }
}

/* What the message is about: its words up to where the values come in. */
static void append_topic(GString *out, struct span field)
{
    static const char *const ends[] = {"!", " (", ": ", ", ", ". ", " expected", " when"};
    TABLE_EACH(const char *const, end, ends) {
        field = span_take(field, span_find(field, *end));
    }
    if (span_contains(field, " ") && g_ascii_isalpha(*field.data)) {
        g_string_append_printf(out, " (%.*s)", SPAN_ARGS(field));
    }
}

void digest_example(GString *out, const struct tally *tally)
{
    size_t start = out->len;
    append_where(out, tally);
    if (!title_says_it(tally) || tally->old_actual) {
        separate(out, start, ": ");
        append_values(out, tally);
    }
    if (!title_says_it(tally) && tally->example->subject->length == 0) {
        append_topic(out, atom_span(tally->example->field));
    }
}

void digest_place(GString *out, const struct atom *file, uint64_t line)
{
    g_string_append(out, file->text);
    if (file->length > 0 && line > 0) {
        g_string_append_printf(out, ":%" PRIu64, line);
    }
}

static const char *noun_for(const struct test_case *test_case, size_t count)
{
    static const struct noun {
        const char *sign;
        const char *one;
        const char *many;
    } nouns[] = {{"[CL_", "format", "formats"},
                 {"convert_", "conversion", "conversions"},
                 {"printf(", "call", "calls"},
                 {"", "case", "cases"}};
    const struct noun *noun = nouns;
    while (!strstr(test_case->name->text, noun->sign)) {
        noun++;
    }
    return count == 1 ? noun->one : noun->many;
}

/* Names a few cases, and counts more. */
struct case_list {
    GString *names;
    size_t count;
    const struct test_case *first;
};

static void case_list_add(struct case_list *list, const struct test_case *test_case)
{
    list->first = list->first ? list->first : test_case;
    if (++list->count <= MOST_NAMED_CASES) {
        separate(list->names, 0, ", ");
        g_string_append(list->names, test_case->name->text);
    }
}

static bool case_list_is_short(const struct case_list *list)
{
    return list->count <= MOST_NAMED_CASES && list->names->len <= LONGEST_CASE_LIST;
}

static void case_list_append(GString *out, const struct case_list *list)
{
    if (case_list_is_short(list)) {
        g_string_append(out, list->names->str);
    } else {
        g_string_append_printf(out, "%zu %s", list->count, noun_for(list->first, list->count));
    }
}

void digest_failing_cases(GString *out, const struct test *test)
{
    g_autoptr(GString) names = g_string_new(NULL);
    struct case_list failing = {.names = names};
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (status_is_failing(test_case->status)) {
            case_list_add(&failing, test_case);
        }
    }
    if (failing.count == 0) {
        return;
    }
    bool others_pass = failing.count < test->cases.count;
    if (case_list_is_short(&failing)) {
        g_string_append_printf(out, others_pass && test->status == STATUS_FAIL ? "%s only" : "%s",
                               names->str);
    } else if (test->status == STATUS_CRASH) { /* how many there would have been is unknown */
        g_string_append(out, "after failures in ");
        case_list_append(out, &failing);
    } else if (failing.first->fixed) {
        g_string_append_printf(out, "%zu of %zu %s", failing.count, test->cases.count,
                               noun_for(failing.first, test->cases.count));
    } else {
        case_list_append(out, &failing);
    }
}

void digest_test(GString *out, const struct test *test)
{
    size_t start = out->len;
    g_string_append(out, test->message->text);
    g_autoptr(GString) cases = g_string_new(NULL);
    digest_failing_cases(cases, test);
    if (cases->len > 0) {
        separate(out, start, "; ");
        g_string_append(out, cases->str);
    }
    if (out->len == start && status_is_failing(test->status) && test->mismatches.count == 0 &&
        !test->status_only) {
        g_string_append(out, test->status == STATUS_CRASH ? "the log ends here"
                                                          : "the log gives no reason");
    }
}

static void describe_mismatch_counts(GString *out, const struct comparison *comparison)
{
    size_t counts[RECORD_CHANGED + 1] = {0};
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        counts[change->change]++;
    }
    static const char *const phrases[][2] = {{"new mismatch", "new mismatches"},
                                             {"mismatch gone", "mismatches gone"},
                                             {"mismatch changed", "mismatches changed"}};
    size_t start = out->len;
    for (size_t change = 0; change < G_N_ELEMENTS(counts); change++) {
        if (counts[change] > 0) {
            separate(out, start, ", ");
            digest_count(out, counts[change], phrases[change][0], phrases[change][1]);
        }
    }
}

/* The cases that began to fail, or else those that are gone. */
static void describe_cases(GString *out, size_t start, const struct comparison *comparison,
                           bool gone)
{
    g_autoptr(GString) names = g_string_new(NULL);
    struct case_list list = {.names = names};
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        const struct test_case *after = change->new_case;
        if (gone ? !after || after->status == STATUS_SKIP
                 : after && status_is_failing(after->status)) {
            case_list_add(&list, gone ? change->old_case : after);
        }
    }
    if (list.count > 0) {
        separate(out, start, "; ");
        case_list_append(out, &list);
        g_string_append(out, gone ? " no longer run" : " now fail");
        g_string_append(out, list.count == 1 ? "s" : "");
    }
}

static void describe_drift(GString *out, const struct comparison *comparison)
{
    size_t start = out->len;
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (change->old_case && change->new_case) {
            separate(out, start, "; ");
            g_string_append_printf(out, "%s: %s -> %s ulp", change->new_case->name->text,
                                   change->old_case->max_ulp->text,
                                   change->new_case->max_ulp->text);
        }
    }
}

void digest_change(GString *out, const struct comparison *comparison)
{
    size_t start = out->len;
    const struct test *after = comparison->new_test;
    bool same_status =
        after && comparison->old_test && after->status == comparison->old_test->status;
    if (comparison->change == CHANGE_DRIFT) {
        describe_drift(out, comparison);
    } else if (comparison->change == CHANGE_LOST && same_status) {
        describe_cases(out, start, comparison, true);
    } else if (comparison->change != CHANGE_NONE && same_status) {
        describe_mismatch_counts(out, comparison);
        describe_cases(out, start, comparison, false);
    } else if (after) {
        digest_test(out, after);
    } else if (comparison->blocker && test_is_suite(comparison->blocker)) {
        g_string_append(out, "the suite stopped early");
    } else if (comparison->blocker) {
        g_string_append_printf(out, "not run after %s crashed", comparison->blocker->name->text);
    }
}

const char *digest_change_title(enum change change)
{
    static const char *const titles[] = {"Regressed", "Worse", "New failure", "Lost",
                                         "Revealed",  "Fixed", "Better",      "Changed",
                                         "Drift",     "Added", "Removed",     "Unchanged"};
    return titles[change];
}

void digest_verdict(GString *out, const struct diff *diff)
{
    size_t others[CHANGE_NONE + 1] = {0};
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        others[comparison->change] += !comparison->gates && !comparison->excuse;
    }
    if (diff->gating > 0) {
        g_string_append(out, "FAIL: ");
        digest_count(out, diff->gating, "regression", "regressions");
    } else {
        bool let_through = others[CHANGE_REGRESSED] + others[CHANGE_WORSE] +
                               others[CHANGE_NEW_FAILURE] + others[CHANGE_LOST] >
                           0;
        g_string_append(out, let_through ? "PASS: nothing fails the gate" : "PASS: no regressions");
    }
    if (diff->excused > 0) {
        g_string_append_printf(out, ", %zu excused", diff->excused);
    }
    for (enum change change = CHANGE_REGRESSED; change <= CHANGE_NONE; change++) {
        if (others[change] > 0 || change == CHANGE_NONE) {
            g_string_append_printf(out, ", %zu %s", others[change], change_name(change));
        }
    }
    if (diff->persisting_crashes > 0) {
        g_string_append_printf(out, " (%zu still crashing)", diff->persisting_crashes);
    }
}

void digest_run(GString *out, const struct run *run)
{
    static const enum status order[] = {STATUS_PASS, STATUS_FAIL, STATUS_CRASH, STATUS_SKIP};
    struct run_totals totals = run_totals(run);
    digest_count(out, totals.tests, "test", "tests");
    const char *separator = ":";
    TABLE_EACH(const enum status, status, order) {
        if (totals.by_status[*status] > 0) {
            g_string_append_printf(out, "%s %zu %s", separator, totals.by_status[*status],
                                   status_name(*status));
            separator = ",";
        }
    }
    if (totals.mismatches > 0) {
        digest_count(g_string_append(out, "; "), totals.mismatches, "mismatch", "mismatches");
        digest_count(g_string_append(out, " in "), run->patterns.count, "pattern", "patterns");
    }
}
