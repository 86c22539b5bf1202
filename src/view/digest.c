#include "view/digest.h"

#include "view/counts.h"
#include "view/groups.h"
#include "view/item.h"
#include "view/notes.h"

enum {
    MOST_NOTES = 2,
    MOST_ROWS = 24,
    MOST_POINTS = 10,
    NAME_ROOM = 70, /* bytes, for the names of a point's tests */
};

/* "3 more causes are on the sheet Causes." */
static void add_footnote(struct digest *digest, const struct view *view, size_t count,
                         const char *one, const char *many, const char *sheet)
{
    if (count > 0) {
        (void)ARRAY_PUSH(digest->footnotes, view_format(view, "%s %s on the sheet %s.",
                                                        view_count(view, count, one, many),
                                                        count == 1 ? "is" : "are", sheet));
    }
}

static struct digest_row row_of_statuses(const char *name, const size_t statuses[STATUS_COUNT],
                                         size_t mismatches)
{
    return (struct digest_row){.name = name,
                               .counts = {statuses[STATUS_PASS], statuses[STATUS_FAIL],
                                          statuses[STATUS_CRASH], statuses[STATUS_SKIP],
                                          mismatches}};
}

static void use_status_columns(struct digest *digest, const char *rows_title,
                               const char *chart_title)
{
    static const struct digest_column columns[] = {{"Pass", TONE_PLAIN},       {"Fail", TONE_BAD},
                                                   {"Crash", TONE_CRASH},      {"Skip", TONE_PLAIN},
                                                   {"Mismatches", TONE_PLAIN}, {0}};
    digest->rows_title = rows_title;
    digest->columns = columns;
    digest->chart_title = chart_title;
    digest->series[0] = TONE_GOOD;
    digest->series[1] = TONE_BAD;
    digest->series[2] = TONE_CRASH;
    digest->stacked = true;
}

/* All variants and devices of a suite together. */
struct suite_counts {
    const char *name;
    struct entry_counts counts;
};

static int by_concern(const void *left, const void *right)
{
    const struct entry_counts *a = &((const struct suite_counts *)left)->counts;
    const struct entry_counts *b = &((const struct suite_counts *)right)->counts;
    int order = ORDER(b->regressions, a->regressions);
    order = order ? order : ORDER(count_failing(b->statuses), count_failing(a->statuses));
    order = order ? order : ORDER(b->fixed, a->fixed);
    return order ? order
                 : strcmp(((const struct suite_counts *)left)->name,
                          ((const struct suite_counts *)right)->name);
}

static struct digest_row row_of_suite(const struct view *view, const struct suite_counts *suite)
{
    const struct entry_counts *counts = &suite->counts;
    if (!view->report.diff) {
        return row_of_statuses(suite->name, counts->statuses, counts->mismatches);
    }
    return (struct digest_row){
        .name = suite->name,
        .counts = {counts->old_statuses[STATUS_PASS], counts->statuses[STATUS_PASS],
                   count_failing(counts->old_statuses), count_failing(counts->statuses),
                   counts->regressions, counts->fixed}};
}

static void add_counts(struct digest_row *sum, const struct digest_row *row)
{
    for (size_t column = 0; column < DIGEST_COLUMNS; column++) {
        sum->counts[column] += row->counts[column];
    }
}

/* The worst come first, and those that the page has no room for share a row. */
static void add_suites(struct digest *digest, const struct view *view)
{
    ARRAY(struct suite_counts) suites = {0};
    struct entry_groups groups = {0};
    ARRAY_EACH(const struct entry, entry, view->entries) {
        entry_groups_add(&groups, entry->test->execution->suite->text, entry);
    }
    ARRAY_EACH(const struct entry_group, group, groups) {
        struct suite_counts *suite = ARRAY_PUSH(suites, (struct suite_counts){.name = group->key});
        ARRAY_EACH(const struct entry *const, entry, group->entries) {
            entry_counts_add(&suite->counts, *entry);
        }
    }
    entry_groups_release(&groups);
    ARRAY_SORT(suites, by_concern);
    size_t named = suites.count <= MOST_ROWS ? suites.count : MOST_ROWS - 1;
    struct digest_row others = {.name =
                                    view_format(view, "%zu other suites", suites.count - named)};
    struct digest_row total = {.name = "Total", .is_total = true};
    ARRAY_EACH(const struct suite_counts, suite, suites) {
        struct digest_row row = row_of_suite(view, suite);
        add_counts(&total, &row);
        if (digest->rows.count < named) {
            (void)ARRAY_PUSH(digest->rows, row);
        } else {
            add_counts(&others, &row);
        }
    }
    if (named < suites.count) {
        (void)ARRAY_PUSH(digest->rows, others);
    }
    (void)ARRAY_PUSH(digest->rows, total);
    digest->chart_rows = named;
    ARRAY_RELEASE(suites);
}

static struct digest_point point_of_cause(const struct view *view, const struct shown_cause *shown)
{
    const struct expectation *known = cause_known_issue(shown);
    const struct cause *cause = shown->cause;
    const char *remark = known ? issue_text(view, known) : "none";
    if (known && cause->untriaged > 0) {
        remark = view_format(view, "%s; not for %s", remark,
                             view_count(view, cause->untriaged, "test", "tests"));
    }
    return (struct digest_point){cause->title, shown->entries.count, cause->id, remark,
                                 issue_web_link(known)};
}

static void add_group(struct digest *digest, const char *text, size_t tests)
{
    if (tests > 0) {
        (void)ARRAY_PUSH(digest->points, ((struct digest_point){text, tests, "", "", NULL}));
    }
}

static void add_causes(struct digest *digest, const struct view *view)
{
    size_t left_out = 0;
    size_t lost = 0;
    digest->points_title = "Cause";
    digest->has_causes = true;
    ARRAY_EACH(const struct shown_cause, shown, view->causes) {
        if (!shown->cause->explained) {
            continue;
        }
        if (digest->points.count < MOST_POINTS) {
            (void)ARRAY_PUSH(digest->points, point_of_cause(view, shown));
        } else {
            left_out++;
        }
    }
    ARRAY_EACH(const struct entry, entry, view->entries) {
        lost += entry->comparison && entry->comparison->gates &&
                entry->comparison->change == CHANGE_LOST;
    }
    add_group(digest, "Tests with no evidence of a cause, and no known issue",
              view->unexplained.count);
    add_group(digest, "Tests that no longer run, or no longer run all their cases", lost);
    add_footnote(digest, view, left_out, "more cause", "more causes", "Causes");
}

static void digest_of_run(struct digest *digest, const struct view *view)
{
    digest->title = "OpenCL CTS results";
    use_status_columns(digest, "Suite", "Tests by suite");
    add_suites(digest, view);
    add_causes(digest, view);
}

static void digest_of_diff(struct digest *digest, const struct view *view)
{
    enum {
        OLD_PASSING,
        NEW_PASSING,
        OLD_FAILING,
        NEW_FAILING
    };
    static const struct digest_column columns[] = {{"Old passing", TONE_PLAIN},
                                                   {"New passing", TONE_PLAIN},
                                                   {"Old failing", TONE_PLAIN},
                                                   {"New failing", TONE_PLAIN},
                                                   {"Regressions", TONE_BAD},
                                                   {"Fixed", TONE_GOOD},
                                                   {0}};
    digest->title = "OpenCL CTS comparison";
    digest->rows_title = "Suite";
    digest->columns = columns;
    add_suites(digest, view);
    add_causes(digest, view);
    add_footnote(digest, view, view->slower.count, "test that got much slower",
                 "tests that got much slower", "Slower");
    size_t with_failures = 0;
    for (size_t index = 0; index < digest->chart_rows; index++) {
        const size_t *counts = digest->rows.items[index].counts;
        with_failures = counts[OLD_FAILING] + counts[NEW_FAILING] > 0 ? index + 1 : with_failures;
    }
    if (with_failures > 0) {
        digest->chart_title = "Failing tests by suite";
        digest->chart_rows = with_failures;
        digest->series[OLD_FAILING] = TONE_QUIET;
        digest->series[NEW_FAILING] = TONE_BAD;
    } else {
        digest->chart_title = "Passing tests by suite";
        digest->series[OLD_PASSING] = TONE_QUIET;
        digest->series[NEW_PASSING] = TONE_GOOD;
    }
}

/* A point for each revision that broke tests. A history has those of the latest first. */
static void add_first_bad_revisions(struct digest *digest, const struct view *view)
{
    const struct revision *revisions = view->report.history->revisions.items;
    struct entry_groups groups = {0};
    ARRAY_EACH(const struct entry, entry, view->entries) {
        if (entry->timeline->trend == TREND_BROKE) {
            entry_groups_add(&groups, revisions[entry->timeline->first_bad].name->text, entry);
        }
    }
    size_t left_out = 0;
    digest->points_title = "Broke, and still fails";
    ARRAY_EACH(const struct entry_group, group, groups) {
        if (digest->points.count == MOST_POINTS) {
            left_out += group->entries.count;
            continue;
        }
        struct digest_point point = {entry_names(view, group->entries, NAME_ROOM),
                                     group->entries.count, "",
                                     view_format(view, "first bad %s", group->key), NULL};
        (void)ARRAY_PUSH(digest->points, point);
    }
    entry_groups_release(&groups);
    add_footnote(digest, view, left_out, "test that broke earlier", "tests that broke earlier",
                 "Changes");
}

static void digest_of_history(struct digest *digest, const struct view *view)
{
    static const struct digest_column columns[] = {{"Passing", TONE_PLAIN},
                                                   {"Failing", TONE_PLAIN},
                                                   {"Broke", TONE_BAD},
                                                   {"Fixed", TONE_GOOD},
                                                   {0}};
    const struct history *history = view->report.history;
    size_t count = history->revisions.count;
    size_t first = count - MIN(count, MOST_ROWS);
    for (size_t index = first; index < count; index++) {
        const struct revision *revision = &history->revisions.items[index];
        const size_t *statuses = revision->totals.by_status;
        struct digest_row row = {.name = revision->name->text,
                                 .counts = {statuses[STATUS_PASS], count_failing(statuses),
                                            revision->broke.count, revision->fixed.count}};
        (void)ARRAY_PUSH(digest->rows, row);
    }
    digest->rows_title = "Revision";
    digest->columns = columns;
    digest->chart_title = "Failing tests by revision";
    digest->chart_rows = digest->rows.count;
    digest->series[1] = TONE_BAD;
    digest->over_time = true;
    add_first_bad_revisions(digest, view);
    add_footnote(digest, view, first, "earlier revision", "earlier revisions", "Revisions");
}

static void digest_of_matrix(struct digest *digest, const struct view *view)
{
    const struct matrix *matrix = view->report.matrix;
    digest->title = "OpenCL CTS results side by side";
    use_status_columns(digest, "Driver", "Tests by driver");
    digest->chart_rows = MIN(matrix->columns.count, MOST_ROWS);
    for (size_t index = 0; index < digest->chart_rows; index++) {
        const struct matrix_column *column = &matrix->columns.items[index];
        (void)ARRAY_PUSH(digest->rows, row_of_statuses(column->name, column->totals.by_status,
                                                       column->totals.mismatches));
    }
    digest->points_title = "Where tests fail";
    ARRAY_EACH(const struct section, section, view->sections) {
        add_group(digest, section->title, section->entries.count);
    }
    add_footnote(digest, view, matrix->columns.count - digest->chart_rows, "more driver",
                 "more drivers", "Drivers");
}

static void digest_of_listing(struct digest *digest, const struct view *view)
{
    static const struct digest_column columns[] = {{"Rows", TONE_PLAIN}, {0}};
    const struct listing *listing = view->report.listing;
    struct span rest = span_of(listing->states);
    for (struct span state; span_next_token(&rest, &state);) {
        struct digest_row row = {.name = pool_intern(view->pool, state)->text};
        for (guint index = 0; index < listing->rows->len; index++) {
            row.counts[0] += span_is(state, ((char **)listing->rows->pdata[index])[1]);
        }
        (void)ARRAY_PUSH(digest->rows, row);
    }
    digest->rows_title = "State";
    digest->columns = columns;
    digest->chart_title = "Rows by state";
    digest->chart_rows = digest->rows.count;
    digest->series[0] = TONE_INFO;
}

/* A side with one device and a side with several stand in the same row. */
static const char *common_label(const struct fact *fact)
{
    return strcmp(fact->label, "devices") == 0 ? "device" : fact->label;
}

const char *digest_fact(const struct side *side, const char *label)
{
    ARRAY_EACH(const struct fact, fact, side->facts) {
        if (strcmp(common_label(fact), label) == 0) {
            return fact->value;
        }
    }
    return strcmp(label, "source") == 0 ? side->name : "";
}

static void add_label(struct digest *digest, const char *label)
{
    ARRAY_EACH(const char *const, known, digest->labels) {
        if (strcmp(*known, label) == 0) {
            return;
        }
    }
    (void)ARRAY_PUSH(digest->labels, label);
}

static void add_notes(struct digest *digest, const struct view *view)
{
    if (*view->summary) {
        (void)ARRAY_PUSH(digest->notes, view->summary);
    }
    ARRAY_EACH(const char *const, remark, view->gate_remarks) {
        (void)ARRAY_PUSH(digest->notes, *remark);
    }
    for (size_t index = 0; index < MIN(view->notices.count, MOST_NOTES); index++) {
        (void)ARRAY_PUSH(digest->notes, view_format(view, "Note: %s", view->notices.items[index]));
    }
}

struct digest digest_make(const struct view *view)
{
    static void (*const makers[SUBJECT_COUNT])(struct digest *, const struct view *) = {
        [SUBJECT_RUN] = digest_of_run,
        [SUBJECT_DIFF] = digest_of_diff,
        [SUBJECT_HISTORY] = digest_of_history,
        [SUBJECT_LISTING] = digest_of_listing,
        [SUBJECT_MATRIX] = digest_of_matrix};
    struct digest digest = {.title = view->title};
    add_notes(&digest, view);
    for (size_t index = 0; view_run(view) && index < view->sides.count; index++) {
        add_label(&digest, "source");
        ARRAY_EACH(const struct fact, fact, view->sides.items[index].facts) {
            add_label(&digest, common_label(fact));
        }
    }
    makers[view->subject](&digest, view);
    add_footnote(&digest, view, view->warnings.count, "warning", "warnings", "Warnings");
    return digest;
}

void digest_release(struct digest *digest)
{
    ARRAY_RELEASE(digest->notes);
    ARRAY_RELEASE(digest->labels);
    ARRAY_RELEASE(digest->rows);
    ARRAY_RELEASE(digest->points);
    ARRAY_RELEASE(digest->footnotes);
}
