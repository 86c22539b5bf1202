/* Several drivers side by side: the failing tests, by how many of the drivers fail them. */
#include "view/matrix.h"

#include "view/build.h"
#include "view/records.h"
#include "view/words.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

enum {
    LETTER_COUNT = sizeof LETTERS - 1,
    MOST_SPACED_COLUMNS = 10, /* more stand close together, in groups */
    GROUP = 5,
    COMMON_FAULT = 0,
    RAN_ON_ONE = 2 + SPREAD_ONE,
};

static const struct section sections[] = {
    [COMMON_FAULT] =
        {"common",
         "Fails everywhere by one cause, which points at the CTS or at code they share",
         TONE_NOTICE,
         WEIGHT_URGENT,
         {0}},
    [1 + SPREAD_ALL] = {"all", "Fails everywhere", TONE_BAD, WEIGHT_URGENT, {0}},
    [1 + SPREAD_SOME] = {"some", "Fails on some", TONE_BAD, WEIGHT_URGENT, {0}},
    [1 + SPREAD_ONE] = {"one", "Fails on one", TONE_BAD, WEIGHT_URGENT, {0}},
    [RAN_ON_ONE] = {"alone", "Fails on the only one that ran it", TONE_NOTICE, WEIGHT_URGENT, {0}},
};

/* With no other result beside it, a failure says nothing about the driver. */
static bool ran_on_one(const struct matrix_row *row)
{
    return row->spread == SPREAD_ONE && row->passing == 0;
}

static size_t standing_of(const struct entry *entry)
{
    if (ran_on_one(entry->row)) {
        return RAN_ON_ONE;
    }
    return matrix_row_is_common_fault(entry->row) ? COMMON_FAULT : 1U + entry->row->spread;
}

static void add_column(struct view *view, const struct matrix_column *column, size_t index)
{
    char letter = LETTERS[index % LETTER_COUNT];
    const char *title = index < LETTER_COUNT
                            ? view_format(view, "%c", letter)
                            : view_format(view, "%c%zu", letter, index / LETTER_COUNT + 1);
    struct side side = side_make(view, title, column->run);
    const size_t *by_status = column->totals.by_status;
    side.name = column->name;
    side_add_fact(&side, "failing",
                  view_format(view, "%zu of %zu", by_status[STATUS_FAIL] + by_status[STATUS_CRASH],
                              column->totals.tests));
    side_add_fact(&side, "device",
                  strstr(column->name, column->device->text) ? "" : column->device->text);
    view_add_side(view, side);
}

void view_build_matrix(struct view *view)
{
    const struct matrix *matrix = view->report.matrix;
    for (size_t index = 0; index < matrix->columns.count; index++) {
        add_column(view, &matrix->columns.items[index], index);
    }
    size_t spreads[SPREAD_ONE + 1] = {0};
    size_t alone = 0;
    ARRAY_EACH(const struct matrix_row, row, matrix->rows) {
        (void)ARRAY_PUSH(view->entries, ((struct entry){.test = row->test, .row = row}));
        spreads[row->spread] += !ran_on_one(row);
        alone += ran_on_one(row);
    }
    view_add_warnings(view, matrix->warnings);
    view_add_sections(view, sections, G_N_ELEMENTS(sections), standing_of);
    g_autoptr(GString) text = g_string_new(NULL);
    words_count(text, matrix->columns.count, "column", "columns side by side");
    view->title = view_format(view, "Matrix of %s", text->str);
    words_count(string_clear(text), matrix->tests, "test", "tests");
    view->headline = view_format(view, "%zu of %s %s somewhere", matrix->rows.count, text->str,
                                 matrix->rows.count == 1 ? "fails" : "fail");
    view->summary = view_format(view, "%zu everywhere, %zu on some, %zu on one",
                                spreads[SPREAD_ALL], spreads[SPREAD_SOME], spreads[SPREAD_ONE]);
    if (alone > 0) {
        view->summary = view_format(view, "%s, %zu where no other ran", view->summary, alone);
    }
    view->verdict = view_format(view, "%s: %s", view->headline, view->summary);
    view->scope = matrix->filter ? matrix->filter : "";
    view->tone = matrix->rows.count > 0 ? TONE_BAD : TONE_GOOD;
}

static void append_mark(GString *out, const struct matrix *matrix, size_t column, char mark)
{
    bool spaced = matrix->columns.count <= MOST_SPACED_COLUMNS || column % GROUP == 0;
    g_string_append(out, column > 0 && spaced ? " " : "");
    g_string_append_c(out, mark);
}

void matrix_append_ruler(GString *out, const struct matrix *matrix)
{
    for (size_t column = 0; column < matrix->columns.count; column++) {
        append_mark(out, matrix, column, LETTERS[column % LETTER_COUNT]);
    }
}

void matrix_append_marks(GString *out, const struct matrix *matrix, const struct matrix_row *row)
{
    static const char marks[STATUS_COUNT] = {
        [STATUS_SKIP] = 's', [STATUS_PASS] = '.', [STATUS_FAIL] = 'F', [STATUS_CRASH] = 'C'};
    for (size_t column = 0; column < matrix->columns.count; column++) {
        enum status status = STATUS_SKIP;
        char mark = '-';
        if (status_from_name(row->cells[column].status, &status)) {
            mark = marks[status];
        }
        append_mark(out, matrix, column, mark);
    }
}

void matrix_append_failing(GString *out, const struct view *view, const struct matrix_row *row)
{
    const char *separator = "fails on ";
    for (size_t column = 0; column < view->sides.count; column++) {
        if (row->cells[column].failure) {
            g_string_append(g_string_append(out, separator), view->sides.items[column].title);
            separator = ", ";
        }
    }
}

static void append_causes(GString *out, const struct failure *failure)
{
    size_t start = out->len;
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (symptom->cause->explained || symptom == failure->symptoms.items) {
            words_separate(out, start, "; ");
            g_string_append(out, symptom->cause->title);
        }
    }
}

void matrix_append_note(GString *out, const struct matrix *matrix, const struct matrix_row *row)
{
    if (row->same_cause == SAME_CAUSE_NO) {
        g_string_append(out, "different causes");
        return;
    }
    for (size_t column = 0; column < matrix->columns.count; column++) {
        const struct failure *failure = row->cells[column].failure;
        if (failure && row->same_cause == SAME_CAUSE_YES) {
            bool several =
                failure->symptoms.count > 1 && failure->symptoms.items[1].cause->explained;
            append_causes(g_string_append(out, several ? "same causes: " : "same cause: "),
                          failure);
            return;
        }
        if (failure && row->failing == 1 && failure->cause->explained) {
            append_causes(out, failure);
        }
    }
}

const struct mismatch *matrix_cell_example(const struct matrix_cell *cell)
{
    if (!cell->failure || cell->test->mismatches.count == 0) {
        return NULL;
    }
    return cell->failure->example ? cell->failure->example : cell->test->mismatches.items;
}

void matrix_append_evidence(GString *out, const struct matrix_cell *cell, bool whole)
{
    if (matrix_cell_example(cell)) {
        mismatch_append_evidence(out, matrix_cell_example(cell), whole);
    } else if (cell->failure) {
        g_string_append(out, cell->test->message->text);
    }
}

static struct detail *detail_with(struct item *item, const char *example)
{
    ARRAY_EACH(struct detail, detail, item->details) {
        if (strcmp(detail->example, example) == 0) {
            return detail;
        }
    }
    return NULL;
}

void matrix_add_details(struct item *item, const struct view *view, const struct matrix_row *row,
                        bool whole)
{
    g_autoptr(GString) evidence = g_string_new(NULL);
    g_autoptr(GString) place = g_string_new(NULL);
    for (size_t column = 0; column < view->sides.count; column++) {
        const struct matrix_cell *cell = &row->cells[column];
        const struct side *side = &view->sides.items[column];
        matrix_append_evidence(string_clear(evidence), cell, whole);
        if (evidence->len == 0) {
            continue;
        }
        struct detail *alike = detail_with(item, evidence->str);
        if (alike) {
            g_autofree char *others = alike->title;
            alike->title = g_strconcat(others, " ", side->title, NULL);
            continue;
        }
        const struct mismatch *example = matrix_cell_example(cell);
        view_append_place(string_clear(place), view, side->run,
                          example ? example->file : cell->test->file,
                          example ? example->line : cell->test->line);
        item_add_detail(item, 0, side->title, evidence->str, place->str);
    }
}
