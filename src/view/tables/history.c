/* A history has a row for each stretch of each test; nested, it has one for each test. */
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
static const struct column_group key = {"suite args test", SHAPE_ANY, fill_key, NULL};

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
                                                    SHAPE_FLAT, fill_stretch, NULL};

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
    row_add_real(row, timeline->flaky ? (double)timeline->failures / (double)timeline->runs
                                      : (double)NAN);
}
static const struct column_group course = {
    "last_good first_bad flaky failing flips device runs failures flake_rate", SHAPE_ANY,
    fill_course, NULL};

static void walk_history(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        if (row->table->shape == SHAPE_NESTED) {
            row_emit(row, (struct topic){.entry = entry});
            continue;
        }
        ARRAY_EACH(const struct stretch, stretch, entry->timeline->stretches) {
            row_emit(row, (struct topic){.entry = entry, .other = stretch});
        }
    }
}

const struct table_plan plan_history = {"History", walk_history, {&key, &stretch_columns, &course}};
