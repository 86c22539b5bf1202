#include "report/tables.h"

#include "model/details.h"
#include "report/digest.h"

enum {
    MOST_COLUMNS = 20,
    COUNT_DIGITS = 20,
};

#define MISMATCH_COLUMNS                                                                           \
    "suite args test case kind subject field expected actual pattern details file line text"

struct row {
    const struct table_sink *sink;
    struct cell cells[MOST_COLUMNS];
    char digits[MOST_COLUMNS][COUNT_DIGITS];
    size_t count;
    GString *scratch; /* for one composed cell per row */
};

static void add_atom(struct row *row, const struct atom *atom)
{
    row->cells[row->count++] = (struct cell){atom_span(atom), atom, false};
}

static void add_text(struct row *row, const char *text)
{
    row->cells[row->count++] = (struct cell){span_of(text ? text : ""), NULL, false};
}

static void add_count(struct row *row, uint64_t value)
{
    char *end = row->digits[row->count] + COUNT_DIGITS;
    char *start = end;
    do {
        *--start = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    row->cells[row->count++] = (struct cell){span_between(start, end), NULL, true};
}

static void add_place(struct row *row, const struct atom *file, uint64_t line)
{
    add_atom(row, file);
    if (line > 0) {
        add_count(row, line);
    } else {
        add_text(row, "");
    }
}

static void add_test(struct row *row, const struct test *test)
{
    add_atom(row, test->execution->suite);
    add_atom(row, test->execution->label);
    add_atom(row, test->name);
}

static void emit(struct row *row)
{
    row->sink->row(row->sink->state, row->cells, row->count);
    row->count = 0;
    string_clear(row->scratch);
}

static void emit_header(struct row *row, const char *columns)
{
    struct span rest = span_of(columns);
    struct span name;
    while (span_next_token(&rest, &name)) {
        row->cells[row->count++] = (struct cell){name, NULL, false};
    }
    emit(row);
}

static void add_mismatch(struct row *row, const struct run *run, const struct test *test,
                         const struct mismatch *mismatch)
{
    add_test(row, test);
    add_atom(row, mismatch->case_name);
    add_text(row, mismatch_kind_name(mismatch->kind));
    add_atom(row, mismatch->subject);
    add_atom(row, mismatch->field);
    add_atom(row, mismatch->expected);
    add_atom(row, mismatch->actual);
    add_atom(row, run_pattern(run, mismatch)->title);
    if (mismatch->details->length > 0) {
        details_append_readable(row->scratch, mismatch->details);
    }
    add_text(row, row->scratch->str);
    add_place(row, mismatch->file, mismatch->line);
    add_atom(row, mismatch->text);
}

static void run_mismatches(struct row *row, const struct report *report)
{
    emit_header(row, MISMATCH_COLUMNS);
    ARRAY_EACH(const struct execution, execution, report->run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
                add_mismatch(row, report->run, test, mismatch);
                emit(row);
            }
        }
    }
}

static void run_tests(struct row *row, const struct report *report)
{
    emit_header(row, "suite args test status cases failing_cases mismatches message file line");
    ARRAY_EACH(const struct execution, execution, report->run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            add_test(row, test);
            add_text(row, status_name(test->status));
            add_count(row, test->cases.count);
            digest_failing_cases(row->scratch, test);
            add_text(row, row->scratch->str);
            add_count(row, test->mismatches.count);
            add_atom(row, test->message);
            add_place(row, test->file, test->line);
            emit(row);
        }
    }
}

static void run_patterns(struct row *row, const struct report *report)
{
    struct tallies tallies = {0};
    ARRAY_EACH(const struct execution, execution, report->run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            tallies_add_test(&tallies, report->run, test);
        }
    }
    emit_header(row, "pattern count suite args test case subject expected actual file line");
    ARRAY_EACH(const struct pattern, pattern, report->run->patterns) {
        size_t position = 0;
        if (!tallies.list.items ||
            !atom_table_get_index(tallies.positions, pattern->title, &position)) {
            continue;
        }
        const struct tally *tally = &tallies.list.items[position];
        add_atom(row, pattern->title);
        add_count(row, pattern->count);
        add_test(row, tally->test);
        add_atom(row, tally->example->case_name);
        add_atom(row, tally->example->subject);
        add_atom(row, tally->example->expected);
        add_atom(row, tally->example->actual);
        add_place(row, tally->example->file, tally->example->line);
        emit(row);
    }
    tallies_release(&tallies);
}

static void diff_mismatches(struct row *row, const struct report *report)
{
    emit_header(row, "change " MISMATCH_COLUMNS " old_actual");
    ARRAY_EACH(const struct comparison, comparison, report->diff->comparisons) {
        ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
            add_text(row, record_change_name(change->change));
            add_mismatch(row, diff_run_of(report->diff, change), comparison_test(comparison),
                         change->mismatch);
            add_text(row, change->old_actual ? change->old_actual->text : "");
            emit(row);
        }
    }
}

static void diff_tests(struct row *row, const struct report *report)
{
    emit_header(row, "change suite args test old new gates note reason file line");
    for (enum change change = CHANGE_REGRESSED; change <= CHANGE_NONE; change++) {
        ARRAY_EACH(const struct comparison, comparison, report->diff->comparisons) {
            if (comparison->change != change ||
                (change == CHANGE_NONE && !comparison_is_persisting_crash(comparison))) {
                continue;
            }
            const struct test *placed =
                comparison->new_test ? comparison->new_test : comparison->old_test;
            add_text(row, change_name(change));
            add_test(row, comparison_test(comparison));
            add_text(row, comparison->old_status);
            add_text(row, comparison->new_status);
            add_text(row, comparison->gates ? "true" : "false");
            digest_change(row->scratch, comparison);
            add_text(row, row->scratch->str);
            add_text(row, comparison->excuse ? comparison->excuse->reason : "");
            add_place(row, placed->file, placed->line);
            emit(row);
        }
    }
}

static void diff_patterns(struct row *row, const struct report *report)
{
    emit_header(row, "pattern old new");
    ARRAY_EACH(const struct pattern_change, pattern, report->diff->patterns) {
        add_atom(row, pattern->title);
        add_count(row, pattern->old_count);
        add_count(row, pattern->new_count);
        emit(row);
    }
}

static void add_revision(struct row *row, const struct history *history, size_t index)
{
    add_text(row, index == NO_REVISION ? "" : history->revisions.items[index].name->text);
}

static void history_stretches(struct row *row, const struct history *history)
{
    emit_header(
        row, "suite args test revision date through status mismatches last_good first_bad flaky");
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        ARRAY_EACH(const struct stretch, stretch, timeline->stretches) {
            add_atom(row, timeline->suite);
            add_atom(row, timeline->args);
            add_atom(row, timeline->test);
            add_revision(row, history, stretch->first);
            add_atom(row, history->revisions.items[stretch->first].date);
            add_revision(row, history, stretch_last(history, timeline, stretch));
            add_text(row, stretch_status(stretch));
            add_count(row, stretch->mismatches);
            add_revision(row, history, timeline->last_good);
            add_revision(row, history, timeline->first_bad);
            add_text(row, timeline->flaky ? "true" : "false");
            emit(row);
        }
    }
}

void tables_emit(const struct report *report, enum report_table table,
                 const struct table_sink *sink)
{
    static void (*const emitters[][2])(struct row *, const struct report *) = {
        [TABLE_MISMATCHES] = {run_mismatches, diff_mismatches},
        [TABLE_TESTS] = {run_tests, diff_tests},
        [TABLE_PATTERNS] = {run_patterns, diff_patterns},
    };
    g_autoptr(GString) scratch = g_string_new(NULL);
    struct row row = {.sink = sink, .scratch = scratch};
    if (report->history) {
        history_stretches(&row, report->history);
    } else {
        emitters[table][report->diff != NULL](&row, report);
    }
}

void tables_emit_comparisons(const struct diff *diff, const struct table_sink *sink)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    struct row row = {.sink = sink, .scratch = scratch};
    emit_header(&row, "suite args test old new change mismatches note file line");
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        const struct test *after = comparison->new_test;
        const struct test *placed = after ? after : comparison->old_test;
        add_test(&row, comparison_test(comparison));
        add_text(&row, comparison->old_status);
        add_text(&row, comparison->new_status);
        add_text(&row, change_name(comparison->change));
        add_count(&row, after ? after->mismatches.count : 0);
        digest_change(scratch, comparison);
        add_text(&row, scratch->str);
        add_place(&row, placed->file, placed->line);
        emit(&row);
    }
}

static void emit_suite(struct row *row, const struct execution *execution, const size_t *counts,
                       size_t count)
{
    execution_append_name(row->scratch, execution);
    add_text(row, row->scratch->str);
    for (size_t index = 0; index < count; index++) {
        add_count(row, counts[index]);
    }
    emit(row);
}

static void run_suites(struct row *row, const struct run *run)
{
    emit_header(row, "suite tests pass fail crash skip mismatches");
    ARRAY_EACH(const struct execution, execution, run->executions) {
        struct run_totals totals = {0};
        execution_add_totals(execution, &totals);
        const size_t *by = totals.by_status;
        const size_t counts[] = {totals.tests,     by[STATUS_PASS], by[STATUS_FAIL],
                                 by[STATUS_CRASH], by[STATUS_SKIP], totals.mismatches};
        emit_suite(row, execution, counts, G_N_ELEMENTS(counts));
    }
}

static void diff_suites(struct row *row, const struct diff *diff)
{
    enum {
        TESTS,
        REGRESSIONS,
        EXCUSED,
        FIXED,
        OTHER,
        UNCHANGED,
        COUNTS
    };
    emit_header(row, "suite tests regressions excused fixed other unchanged");
    size_t counts[COUNTS] = {0};
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        counts[TESTS]++;
        counts[comparison->gates                    ? REGRESSIONS
               : comparison->excuse                 ? EXCUSED
               : comparison->change == CHANGE_FIXED ? FIXED
               : comparison->change == CHANGE_NONE  ? UNCHANGED
                                                    : OTHER]++;
        if (comparison == ARRAY_LAST(diff->comparisons) ||
            !comparison_same_suite(comparison, comparison + 1)) {
            emit_suite(row, comparison_test(comparison)->execution, counts, COUNTS);
            memset(counts, 0, sizeof counts);
        }
    }
}

void tables_emit_suites(const struct report *report, const struct table_sink *sink)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    struct row row = {.sink = sink, .scratch = scratch};
    if (report->diff) {
        diff_suites(&row, report->diff);
    } else {
        run_suites(&row, report->run);
    }
}
