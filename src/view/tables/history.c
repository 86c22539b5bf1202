/* The tables of a history. */
#include "view/history.h"

#include "view/tables/tables.h"

#include <math.h>

static void add_revision(struct row_maker *row, size_t index)
{
    const struct history *history = row->view->report.history;
    row_add_atom(row, index == NO_REVISION ? NULL : history->revisions.items[index].name);
}

static void fill_key(struct row_maker *row)
{
    const struct timeline *timeline = row->topic.entry->timeline;
    row_add_atom(row, timeline->suite);
    row_add_atom(row, timeline->args);
    row_add_atom(row, timeline->test);
}
static const struct column_group key = {"suite args test", FOR_ALL, fill_key, NULL};

static void fill_stretch(struct row_maker *row)
{
    const struct history *history = row->view->report.history;
    const struct stretch *stretch = row->topic.other;
    add_revision(row, stretch->first);
    row_add_atom(row, history->revisions.items[stretch->first].date);
    add_revision(row, stretch_last(history, row->topic.entry->timeline, stretch));
    row_add_text(row, CELL_WORD, stretch_status(stretch));
    row_add_count(row, stretch->mismatches);
}
static const struct column_group stretch_columns = {"revision date through status mismatches",
                                                    FOR_CSV_AND_SHEET, fill_stretch, NULL};

static void fill_course(struct row_maker *row)
{
    const struct timeline *timeline = row->topic.entry->timeline;
    add_revision(row, timeline->last_good);
    add_revision(row, timeline->first_bad);
    row_add_flag(row, timeline->flaky);
    row_add_flag(row, timeline->failing);
    row_add_count(row, timeline->flips.count);
    row_add_atom(row, timeline->device);
    row_add_count(row, timeline->runs);
    row_add_count(row, timeline->failures);
    row_add_share(row, timeline->flaky ? (double)timeline->failures / (double)timeline->runs
                                       : (double)NAN);
}
static const struct column_group course = {
    "last_good first_bad flaky failing flips device runs failures flake_rate", FOR_ALL, fill_course,
    NULL};

/* A row for each stretch of each test; in JSON, one for each test. */
static void walk_history(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        if (row->table->use == FOR_JSON) {
            row_emit(row, (struct topic){.entry = entry});
            continue;
        }
        ARRAY_EACH(const struct stretch, stretch, entry->timeline->stretches) {
            row_emit(row, (struct topic){.entry = entry, .other = stretch});
        }
    }
}

const struct table_plan plan_history = {"History", walk_history, {&key, &stretch_columns, &course}};

static void add_flipped_tests(struct row_maker *row, const struct flip_list *flips)
{
    GString *list = row_scratch(row);
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        row_end_list_item(row, g_string_append(list, (*flip)->timeline->name->text));
    }
    row_add_list(row);
}

static void fill_revision(struct row_maker *row)
{
    const struct revision *revision = row->topic.other;
    row_add_atom(row, revision->name);
    row_add_atom(row, revision->date);
    row_add_statuses(row, revision->totals.by_status);
    row_add_count(row, revision->totals.mismatches);
    row_add_count(row, revision->broke.count);
    row_add_count(row, revision->fixed.count);
    add_flipped_tests(row, &revision->broke);
    add_flipped_tests(row, &revision->fixed);
}
static const struct column_group totals = {
    "revision date pass fail crash skip mismatches broke_count fixed_count broke fixed", FOR_ALL,
    fill_revision, NULL};

static void walk_revisions(struct row_maker *row)
{
    ARRAY_EACH(const struct revision, revision, row->view->report.history->revisions) {
        row_emit(row, (struct topic){.other = revision});
    }
}

const struct table_plan plan_revisions = {"Revisions", walk_revisions, {&totals}};

static void fill_flip(struct row_maker *row)
{
    const struct flip *flip = row->topic.other;
    const struct timeline *timeline = flip->timeline;
    add_revision(row, flip->revision);
    row_add_text(row, CELL_WORD, status_is_failing(flip->new_status) ? "broke" : "fixed");
    fill_key(row);
    row_add_text(row, CELL_WORD, status_name(flip->old_status));
    row_add_text(row, CELL_WORD, status_name(flip->new_status));
    add_revision(row, flip->before);
    add_revision(row, flip == ARRAY_LAST(timeline->flips) ? NO_REVISION : flip[1].revision);
    row_add_atom(row, row->view->report.history->revisions.items[flip->revision].date);
    row_add_atom(row, timeline->device);
}
static const struct column_group flip_columns = {
    "revision change suite args test old new old_revision undone_in date device", FOR_ALL,
    fill_flip, NULL};

static void emit_flips(struct row_maker *row, const struct flip_list *flips)
{
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        row_emit(row, (struct topic){.entry = &(struct entry){.timeline = (*flip)->timeline},
                                     .other = *flip});
    }
}

/* The newest revision comes first. */
static void walk_flips(struct row_maker *row)
{
    const struct history *history = row->view->report.history;
    for (size_t index = history->revisions.count; index-- > 0;) {
        emit_flips(row, &history->revisions.items[index].broke);
        emit_flips(row, &history->revisions.items[index].fixed);
    }
}

const struct table_plan plan_flips = {"Changes", walk_flips, {&flip_columns}};
