/* The tables of a history. */
#include "view/tables/tables.h"

#include <math.h>

static void put_revision(struct row_maker *row, const char *name, size_t index)
{
    const struct history *history = row->view->report.history;
    row_put_atom(row, name, index == NO_REVISION ? NULL : history->revisions.items[index].name);
}

static void put_timeline(struct row_maker *row, const struct timeline *timeline)
{
    row_put_atom(row, "suite", timeline->suite);
    row_put_atom(row, "args", timeline->args);
    row_put_atom(row, "test", timeline->test);
    row_put_atom(row, "device", timeline->device);
    put_revision(row, "last_good", timeline->last_good);
    put_revision(row, "first_bad", timeline->first_bad);
    row_put_flag(row, "flaky", timeline->flaky);
    row_put_flag(row, "failing", timeline->failing);
    row_put_count(row, "flips", timeline->flips.count);
    row_put_count(row, "runs", timeline->runs);
    row_put_count(row, "failures", timeline->failures);
    row_put_real(row, "flake_rate", CELL_SHARE,
                 timeline->flaky ? (double)timeline->failures / (double)timeline->runs
                                 : (double)NAN);
}

/* A row for each stretch of each test; in JSON, one for each test. */
static void make_history(struct row_maker *row)
{
    const struct history *history = row->view->report.history;
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        ARRAY_EACH(const struct stretch, stretch, entry->timeline->stretches) {
            put_timeline(row, entry->timeline);
            put_revision(row, "revision", stretch->first);
            row_put_atom(row, "date", history->revisions.items[stretch->first].date);
            put_revision(row, "through", stretch_last(history, entry->timeline, stretch));
            row_put_word(row, "status", stretch_status(stretch));
            row_put_count(row, "mismatches", stretch->mismatches);
            row_end_about(row, entry, NULL);
            if (row->table->use == FOR_JSON) {
                break;
            }
        }
    }
}

const struct table_plan plan_history = {
    .title = "History",
    .make_rows = make_history,
    .columns = "suite args test revision date through status mismatches last_good first_bad flaky "
               "failing flips device runs failures flake_rate",
    .json_columns =
        "suite args test last_good first_bad flaky failing flips device runs failures flake_rate",
};

static void put_flipped_tests(struct row_maker *row, const char *name,
                              const struct flip_list *flips)
{
    GString *list = row_scratch(row);
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        row_add_to_list(row, list, (*flip)->timeline->name->text);
    }
    row_put_list(row, name, list);
}

static void make_revisions(struct row_maker *row)
{
    ARRAY_EACH(const struct revision, revision, row->view->report.history->revisions) {
        row_put_atom(row, "revision", revision->name);
        row_put_atom(row, "date", revision->date);
        row_put_statuses(row, revision->totals.by_status);
        row_put_count(row, "mismatches", revision->totals.mismatches);
        row_put_count(row, "broke_count", revision->broke.count);
        row_put_count(row, "fixed_count", revision->fixed.count);
        put_flipped_tests(row, "broke", &revision->broke);
        put_flipped_tests(row, "fixed", &revision->fixed);
        row_end(row);
    }
}

const struct table_plan plan_revisions = {
    .title = "Revisions",
    .make_rows = make_revisions,
    .columns = "revision date pass fail crash skip mismatches broke_count fixed_count broke fixed",
};

static void make_flip_rows(struct row_maker *row, const struct revision *revision,
                           const struct flip_list *flips)
{
    ARRAY_EACH(const struct flip *const, each, *flips) {
        const struct flip *flip = *each;
        bool is_last = flip == ARRAY_LAST(flip->timeline->flips);
        put_timeline(row, flip->timeline);
        row_put_atom(row, "revision", revision->name);
        row_put_atom(row, "date", revision->date);
        row_put_word(row, "change", status_is_failing(flip->new_status) ? "broke" : "fixed");
        row_put_word(row, "old", status_name(flip->old_status));
        row_put_word(row, "new", status_name(flip->new_status));
        put_revision(row, "old_revision", flip->before);
        put_revision(row, "undone_in", is_last ? NO_REVISION : flip[1].revision);
        row_end(row);
    }
}

/* The newest revision comes first. */
static void make_flips(struct row_maker *row)
{
    const struct history *history = row->view->report.history;
    for (size_t index = history->revisions.count; index-- > 0;) {
        const struct revision *revision = &history->revisions.items[index];
        make_flip_rows(row, revision, &revision->broke);
        make_flip_rows(row, revision, &revision->fixed);
    }
}

const struct table_plan plan_flips = {
    .title = "Changes",
    .make_rows = make_flips,
    .columns = "revision change suite args test old new old_revision undone_in date device",
};
