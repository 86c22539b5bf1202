#include "view/notes.h"

#include "model/unread.h"
#include "view/cases.h"
#include "view/gate.h"
#include "view/history.h"
#include "view/matrix.h"
#include "view/words.h"

void entry_append_name(GString *out, const struct entry *entry)
{
    if (entry->timeline) {
        g_string_append(out, entry->timeline->name->text);
    } else if (entry->row) {
        g_string_append(out, entry->row->name);
    } else {
        test_append_name(out, entry->test);
    }
}

void entry_append_state(GString *out, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    if (comparison && g_strcmp0(comparison->old_status, comparison->new_status) != 0) {
        g_string_append_printf(out, "%s -> ", comparison_status(comparison->old_status));
    }
    if (comparison) {
        g_string_append(out, comparison_status(comparison->new_status));
    } else if (entry->now) {
        g_string_append(out, status_name(entry->now->status));
    } else if (entry->timeline) {
        g_string_append(out, stretch_status(ARRAY_LAST(entry->timeline->stretches)));
    }
}

void entry_append_outcome(GString *out, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    if (comparison && comparison->change != CHANGE_NONE) {
        g_string_append_printf(out, "%s (%s to %s)", change_name(comparison->change),
                               comparison_status(comparison->old_status),
                               comparison_status(comparison->new_status));
    } else if (comparison && entry_fails(entry)) {
        g_string_append(out,
                        entry->now->status == STATUS_CRASH ? "still crashing" : "still failing");
    } else {
        entry_append_state(out, entry);
    }
}

/* The parts of a note, of which the empty ones get no separator. */
struct note {
    GString *out;
    size_t start;
    GString *part;
};

/* Ends the part before, and returns the next to write into. */
static GString *next_part(struct note *note)
{
    if (note->part->len > 0) {
        words_separate(note->out, note->start, "; ");
        g_string_append(note->out, note->part->str);
    }
    return string_clear(note->part);
}

static void describe_test(struct note *note, const struct test *test)
{
    g_string_append(next_part(note), test->message->text);
    cases_append_failing(next_part(note), test);
    GString *part = next_part(note);
    if (note->out->len == note->start && status_is_failing(test->status) &&
        test->mismatches.count == 0 && !test->status_only) {
        g_string_append(part, test->status == STATUS_CRASH ? "the log ends here"
                                                           : "the log gives no reason");
    }
}

static void append_mismatch_counts(GString *out, const struct comparison *comparison)
{
    static const char *const phrases[][2] = {
        [RECORD_NEW] = {"new mismatch", "new mismatches"},
        [RECORD_GONE] = {"mismatch gone", "mismatches gone"},
        [RECORD_CHANGED] = {"mismatch changed", "mismatches changed"}};
    size_t counts[G_N_ELEMENTS(phrases)] = {0};
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        counts[change->change]++;
    }
    for (size_t change = 0; change < G_N_ELEMENTS(counts); change++) {
        if (counts[change] > 0) {
            words_separate(out, 0, ", ");
            words_count(out, counts[change], phrases[change][0], phrases[change][1]);
        }
    }
}

static void append_unread(GString *out, const struct comparison *comparison)
{
    struct unread_line line;
    if (comparison->change != CHANGE_CHANGED ||
        comparison->old_test->unread == comparison->new_test->unread) {
        return;
    }
    if (unread_find_new(comparison->old_test, comparison->new_test, &line)) {
        span_append_squeezed(g_string_append(out, "it now prints: "), line.text);
    } else if (comparison->mismatches.count == 0) {
        g_string_append(out, "the lines that no rule reads differ");
    }
}

static int by_suite(const void *suite, const void *execution)
{
    return atom_compare(suite, ((const struct execution *)execution)->suite);
}

static bool has_suite(const struct run *run, const struct atom *suite)
{
    return run->executions.count > 0 && bsearch(suite, run->executions.items, run->executions.count,
                                                sizeof *run->executions.items, by_suite);
}

static void append_absence(GString *out, const struct view *view, const struct entry *entry)
{
    const struct test *blocker = entry->comparison->blocker;
    if (blocker && test_is_suite(blocker)) {
        g_string_append(out, "the suite stopped early");
    } else if (blocker) {
        g_string_append_printf(out, "not run after %s crashed", blocker->name->text);
    } else if (entry->comparison->change != CHANGE_LOST) {
        return;
    } else if (has_suite(view_run(view), entry->test->execution->suite)) {
        g_string_append(out, "no log has it");
    } else {
        g_string_append(out, "the suite's log is missing");
    }
}

static void describe_change(struct note *note, const struct view *view, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    const struct test *before = comparison->old_test;
    bool failed = before && status_is_failing(before->status);
    bool ran_now = entry->now && entry->now->status != STATUS_SKIP;
    if (!entry->now) {
        append_absence(next_part(note), view, entry);
    } else if (!before || before->status != entry->now->status ||
               comparison->change == CHANGE_NONE) {
        if (comparison->change == CHANGE_LOST && !ran_now && entry->now->message->length == 0) {
            g_string_append(next_part(note), "the suite skips it");
        }
        describe_test(note, entry->now);
    } else {
        append_mismatch_counts(next_part(note), comparison);
        cases_append_changes(next_part(note), comparison);
        append_unread(next_part(note), comparison);
    }
    /* A test that passed and did not run now has lost all its cases, which goes without saying. */
    if (before && (!entry->now || before->status != entry->now->status) && (failed || ran_now)) {
        bool is_news = failed && (comparison->breaches || comparison->change == CHANGE_REMOVED);
        (is_news ? cases_append_changes : cases_append_lost)(next_part(note), comparison);
    }
    if (failed && (comparison->breaches & BREACH_TEST_STOPPED_PASSING) && ran_now) {
        g_string_append(next_part(note), "it was flaky, and now never passes");
    }
    /* Elsewhere the statuses show which rule it is. */
    if (failed || (before && ran_now && before->status == entry->now->status)) {
        gate_append_broken_rules(next_part(note), comparison);
    }
    cases_append_drift(next_part(note), comparison);
}

void entry_append_note(GString *out, const struct view *view, const struct entry *entry)
{
    g_autoptr(GString) part = g_string_new(NULL);
    struct note note = {out, out->len, part};
    if (entry->timeline) {
        timeline_append_note(part, view->report.history, entry->timeline);
    } else if (entry->row) {
        matrix_append_note(part, view->report.matrix, entry->row);
    } else if (entry->comparison) {
        describe_change(&note, view, entry);
    } else {
        describe_test(&note, entry->now);
    }
    if (entry->now && test_is_flaky(entry->now)) {
        g_string_append_printf(next_part(&note), "flaky: passed %zu of %zu attempts",
                               test_count_attempts(entry->now, STATUS_PASS),
                               test_attempt_count(entry->now));
    }
    (void)next_part(&note);
}

void entry_append_reason(GString *out, const struct view *view, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    bool is_lost = comparison && comparison->change == CHANGE_LOST;
    if (entry->timeline || is_lost || (comparison && !entry->now)) {
        entry_append_note(out, view, entry);
    }
}

void entry_append_unrun(GString *out, const struct view *view, const struct entry *entry,
                        size_t room)
{
    const struct test *test = entry->now;
    if (!test || !test->ends_suite || test->execution->unrun.count == 0 ||
        g_hash_table_contains(view->blockers, test)) {
        return;
    }
    struct name_list names = {.out = out, .total = test->execution->unrun.count, .room = room};
    words_count(g_string_append(out, "no result for "), names.total, "other test", "other tests");
    g_string_append(out, " of the suite: ");
    ARRAY_EACH(const struct atom *const, name, test->execution->unrun) {
        name_list_add(&names, (*name)->text);
    }
}
