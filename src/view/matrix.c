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
};

enum matrix_section {
    SECTION_COMMON_FAULT,
    SECTION_ALL,
    SECTION_SOME,
    SECTION_ONE,
    SECTION_ALONE,
};

static const struct section sections[] = {
    [SECTION_COMMON_FAULT] =
        {"common",
         "Fails everywhere by one cause, which points at the CTS or at code they share",
         TONE_NOTICE,
         WEIGHT_URGENT,
         {0}},
    [SECTION_ALL] = {"all", "Fails everywhere", TONE_BAD, WEIGHT_URGENT, {0}},
    [SECTION_SOME] = {"some", "Fails on some", TONE_BAD, WEIGHT_URGENT, {0}},
    [SECTION_ONE] = {"one", "Fails on one", TONE_BAD, WEIGHT_URGENT, {0}},
    [SECTION_ALONE] =
        {"alone", "Fails on the only one that ran it", TONE_NOTICE, WEIGHT_URGENT, {0}},
};

static size_t section_of(const struct entry *entry)
{
    const struct matrix_row *row = entry->row;
    if (row->spread == SPREAD_ONE) {
        /* With no other result beside it, a failure says nothing about the driver. */
        return row->passing == 0 ? SECTION_ALONE : SECTION_ONE;
    }
    if (row->spread == SPREAD_SOME) {
        return SECTION_SOME;
    }
    return matrix_row_is_common_fault(row) ? SECTION_COMMON_FAULT : SECTION_ALL;
}

static void add_column(struct view *view, const struct matrix_column *column, size_t index)
{
    char letter = LETTERS[index % LETTER_COUNT];
    const char *title = index < LETTER_COUNT
                            ? view_format(view, "%c", letter)
                            : view_format(view, "%c%zu", letter, index / LETTER_COUNT + 1);
    struct side side = side_make(view, title, column->run);
    side.name = column->name;
    side_add_fact(&side, "failing",
                  view_format(view, "%zu of %zu", count_failing(column->totals.by_status),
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
    size_t counts[G_N_ELEMENTS(sections)] = {0};
    ARRAY_EACH(const struct matrix_row, row, matrix->rows) {
        struct entry entry = {.test = row->test, .row = row};
        (void)ARRAY_PUSH(view->entries, entry);
        counts[section_of(&entry)]++;
    }
    view_add_warnings(view, matrix->warnings);
    view_add_sections(view, sections, G_N_ELEMENTS(sections), section_of);
    view->title =
        view_format(view, "Matrix of %s",
                    view_count(view, matrix->columns.count, "column", "columns side by side"));
    view->headline = view_format(view, "%zu of %s %s somewhere", matrix->rows.count,
                                 view_count(view, matrix->tests, "test", "tests"),
                                 matrix->rows.count == 1 ? "fails" : "fail");
    view->summary = view_format(view, "%zu everywhere, %zu on some, %zu on one",
                                counts[SECTION_COMMON_FAULT] + counts[SECTION_ALL],
                                counts[SECTION_SOME], counts[SECTION_ONE]);
    if (counts[SECTION_ALONE] > 0) {
        view->summary =
            view_format(view, "%s, %zu where no other ran", view->summary, counts[SECTION_ALONE]);
    }
    view->verdict = view_format(view, "%s: %s", view->headline, view->summary);
    view->scope = matrix->filter ? matrix->filter : "";
    view->tone = matrix->rows.count > 0 ? TONE_BAD : TONE_GOOD;
}

static void append_mark(GString *out, const struct view *view, size_t column, char mark)
{
    bool spaced = view->sides.count <= MOST_SPACED_COLUMNS || column % GROUP == 0;
    g_string_append(out, column > 0 && spaced ? " " : "");
    g_string_append_c(out, mark);
}

const char *matrix_ruler(const struct view *view)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t column = 0; column < view->sides.count; column++) {
        append_mark(text, view, column, LETTERS[column % LETTER_COUNT]);
    }
    return view_take_text(view, text);
}

const char *matrix_marks(const struct view *view, const struct matrix_row *row)
{
    static const char marks[STATUS_COUNT] = {
        [STATUS_SKIP] = 's', [STATUS_PASS] = '.', [STATUS_FAIL] = 'F', [STATUS_CRASH] = 'C'};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t column = 0; column < view->sides.count; column++) {
        enum status status = STATUS_SKIP;
        char mark = '-';
        if (status_from_name(row->cells[column].status, &status)) {
            mark = marks[status];
        }
        append_mark(text, view, column, mark);
    }
    return view_take_text(view, text);
}

const char *matrix_failing(const struct view *view, const struct matrix_row *row)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    for (size_t column = 0; column < view->sides.count; column++) {
        words_add(letters, ", ", row->cells[column].failure ? view->sides.items[column].title : "");
    }
    return view_format(view, "fails on %s", letters->str);
}

const char *matrix_cause_titles(const struct view *view, const struct failure *failure)
{
    g_autoptr(GString) titles = g_string_new(NULL);
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        words_add(titles, "; ", symptom->cause->explained ? symptom->cause->title : "");
    }
    return view_take_text(view, titles);
}

const char *matrix_note(const struct view *view, const struct matrix_row *row)
{
    if (row->same_cause == SAME_CAUSE_NO) {
        return "different causes";
    }
    const struct matrix_cell *cell = row->cells;
    while (!cell->failure) { /* every row fails somewhere */
        cell++;
    }
    const struct failure *failure = cell->failure;
    const char *titles = matrix_cause_titles(view, failure);
    if (row->same_cause == SAME_CAUSE_YES) {
        bool several = failure->symptoms.count > 1 && failure->symptoms.items[1].cause->explained;
        return view_format(view, "same %s: %s", several ? "causes" : "cause",
                           *titles ? titles : failure->cause->title);
    }
    return row->failing == 1 ? titles : "";
}

const struct mismatch *matrix_cell_example(const struct matrix_cell *cell)
{
    if (!cell->failure || cell->test->mismatches.count == 0) {
        return NULL;
    }
    return cell->failure->example ? cell->failure->example : cell->test->mismatches.items;
}

const char *matrix_evidence(const struct view *view, const struct matrix_cell *cell, bool whole)
{
    if (matrix_cell_example(cell)) {
        return mismatch_evidence(view, matrix_cell_example(cell), whole);
    }
    return cell->failure ? cell->test->message->text : "";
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
    for (size_t column = 0; column < view->sides.count; column++) {
        const struct matrix_cell *cell = &row->cells[column];
        const struct side *side = &view->sides.items[column];
        const char *evidence = matrix_evidence(view, cell, whole);
        struct detail *alike = detail_with(item, evidence);
        if (alike) {
            alike->title = view_join(view, alike->title, " ", side->title);
        } else if (*evidence) {
            item_add_detail(
                item, 0, side->title, evidence,
                view_place_in_test(view, side->run, cell->test, matrix_cell_example(cell)));
        }
    }
}
