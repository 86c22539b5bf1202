#include "view/notes.h"

#include "model/unread.h"
#include "view/cases.h"
#include "view/gate.h"
#include "view/history.h"
#include "view/matrix.h"
#include "view/words.h"

const char *entry_name(const struct view *view, const struct entry *entry)
{
    if (entry->timeline) {
        return entry->timeline->name->text;
    }
    if (entry->row) {
        return entry->row->name;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    test_append_name(name, entry->test);
    return view_take_text(view, name);
}

const char *entry_names(const struct view *view, struct entry_list entries, size_t room)
{
    g_autoptr(GString) text = g_string_new(NULL);
    struct short_list names = {.out = text, .total = entries.count, .room = room};
    for (size_t index = 0; index < entries.count && !names.ended; index++) {
        short_list_add(&names, entry_name(view, entries.items[index]));
    }
    return view_take_text(view, text);
}

const char *entry_suite_name(const struct view *view, const struct entry *entry)
{
    struct span name = span_of(entry_name(view, entry));
    name.length -= strlen("/") + strlen(entry_test_name(entry));
    return pool_intern(view->pool, name)->text;
}

const char *entry_test_name(const struct entry *entry)
{
    return (entry->timeline ? entry->timeline->test : entry->test->name)->text;
}

const char *entry_plain_name(const struct view *view, const struct entry *entry)
{
    return view_format(view, "%s/%s", entry->test->execution->suite->text, entry->test->name->text);
}

const char *entry_state(const struct view *view, const struct entry *entry)
{
    if (entry->timeline) {
        return stretch_status(ARRAY_LAST(entry->timeline->stretches));
    }
    if (entry->row) {
        return matrix_failing(view, entry->row);
    }
    if (!entry->comparison) {
        return status_name(entry->now->status);
    }
    const char *before = comparison_status(entry->comparison->old_status);
    const char *now = comparison_status(entry->comparison->new_status);
    return strcmp(before, now) == 0 ? now : view_format(view, "%s -> %s", before, now);
}

static void add_part(GString *note, const char *part)
{
    words_add(note, "; ", part);
}

static void describe_test(GString *note, const struct view *view, const struct test *test)
{
    add_part(note, test->message->text);
    add_part(note, cases_failing(view, test));
    if (note->len == 0 && status_is_failing(test->status) && test->mismatches.count == 0 &&
        !test->status_only) {
        add_part(note,
                 test->status == STATUS_CRASH ? "the log ends here" : "the log gives no reason");
    }
}

static const char *mismatch_counts(const struct view *view, const struct comparison *comparison)
{
    size_t counts[RECORD_CHANGED + 1] = {0};
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        counts[change->change]++;
    }
    const char *text =
        view_add_count(view, "", counts[RECORD_NEW], "new mismatch", "new mismatches");
    text = view_add_count(view, text, counts[RECORD_GONE], "mismatch gone", "mismatches gone");
    return view_add_count(view, text, counts[RECORD_CHANGED], "mismatch changed",
                          "mismatches changed");
}

static void describe_unread(GString *note, const struct comparison *comparison)
{
    struct unread_line line;
    if (comparison->change != CHANGE_CHANGED ||
        comparison->old_test->unread == comparison->new_test->unread) {
        return;
    }
    if (unread_find_new(comparison->old_test, comparison->new_test, &line)) {
        add_part(note, "it now prints: ");
        span_append_squeezed(note, line.text);
    } else if (comparison->mismatches.count == 0) {
        add_part(note, "the lines that no rule reads differ");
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

static const char *why_absent(const struct view *view, const struct entry *entry)
{
    const struct test *blocker = entry->comparison->blocker;
    if (blocker) {
        return test_is_suite(blocker)
                   ? "the suite stopped early"
                   : view_format(view, "not run after %s crashed", blocker->name->text);
    }
    if (entry->comparison->change != CHANGE_LOST) {
        return "";
    }
    return has_suite(entry->run, entry->test->execution->suite) ? "no log has it"
                                                                : "the suite's log is missing";
}

static void describe_change(GString *note, const struct view *view, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    const struct test *before = comparison->old_test;
    bool failed = before && status_is_failing(before->status);
    bool ran_now = entry->now && entry->now->status != STATUS_SKIP;
    bool same_status = before && entry->now && before->status == entry->now->status;
    if (!entry->now) {
        add_part(note, why_absent(view, entry));
    } else if (!same_status || comparison->change == CHANGE_NONE) {
        if (comparison->change == CHANGE_LOST && !ran_now && entry->now->message->length == 0) {
            add_part(note, "the suite skips it");
        }
        describe_test(note, view, entry->now);
    } else {
        add_part(note, mismatch_counts(view, comparison));
        add_part(note, cases_changes(view, comparison, false));
        describe_unread(note, comparison);
    }
    /* A test that passed and did not run now has lost all its cases, which goes without saying. */
    if (before && !same_status && (failed || ran_now)) {
        bool is_news = failed && (comparison->breaches || comparison->change == CHANGE_REMOVED);
        add_part(note, cases_changes(view, comparison, !is_news));
    }
    if (failed && (comparison->breaches & BREACH_TEST_STOPPED_PASSING) && ran_now) {
        add_part(note, "it was flaky, and now never passes");
    }
    /* In the other cases, the old and the new status show which rule is broken. */
    const char *rules = gate_broken_rules(comparison);
    if (*rules && (failed || (ran_now && same_status))) {
        add_part(note, strlen(rules) > 1 ? "breaks rules 1 and 2"
                                         : view_format(view, "breaks rule %s", rules));
    }
    add_part(note, cases_drift(view, comparison));
}

const char *entry_note(const struct view *view, const struct entry *entry)
{
    if (entry->timeline) {
        return timeline_note(view, entry->timeline);
    }
    if (entry->row) {
        return matrix_note(view, entry->row);
    }
    g_autoptr(GString) note = g_string_new(NULL);
    if (entry->comparison) {
        describe_change(note, view, entry);
    } else {
        describe_test(note, view, entry->now);
    }
    if (entry->now && test_is_flaky(entry->now)) {
        add_part(note, view_format(view, "flaky: passed %zu of %zu attempts",
                                   test_count_attempts(entry->now, STATUS_PASS),
                                   test_attempt_count(entry->now)));
    }
    return view_take_text(view, note);
}

const char *entry_unrun(const struct view *view, const struct entry *entry, size_t room)
{
    const struct test *test = entry->now;
    if (!test || !test->ends_suite || test->execution->unrun.count == 0 ||
        g_hash_table_contains(view->blockers, test)) {
        return "";
    }
    g_autoptr(GString) text = g_string_new(NULL);
    struct short_list names = {.out = text, .total = test->execution->unrun.count, .room = room};
    ARRAY_EACH(const struct atom *const, name, test->execution->unrun) {
        short_list_add(&names, (*name)->text);
    }
    return view_format(view, "no result for %s of the suite: %s",
                       view_count(view, names.total, "other test", "other tests"), text->str);
}

const char *issue_text(const struct view *view, const struct expectation *issue)
{
    static const char *const kinds[EXPECT_COUNT] = {[EXPECT_FAIL] = "known failure",
                                                    [EXPECT_FLAKY] = "flaky",
                                                    [EXPECT_CRASH] = "known crash",
                                                    [EXPECT_SKIP] = "known skip",
                                                    [EXPECT_EXCLUDE] = "excluded"};
    if (!issue) {
        return "";
    }
    const char *text = view_format(view, "%s: %s", kinds[issue->expect],
                                   *issue->reason ? issue->reason : "no reason given");
    return issue->until ? view_format(view, "%s (until %s)", text, issue->until) : text;
}

const char *issue_web_link(const struct expectation *issue)
{
    return issue && link_is_web(issue->link) ? issue->link : NULL;
}
