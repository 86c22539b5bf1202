/* The tables with a row for each mismatch. */
#include "model/details.h"
#include "view/tables/tables.h"

#include <math.h>

static void fill_change(struct row_maker *row)
{
    const struct mismatch_change *change = row->topic.record.change;
    row_add_text(row, CELL_WORD, change ? record_change_name(change->change) : NULL);
}
static const struct column_group change = {"change", FOR_ALL, fill_change, NULL};

static void fill_values(struct row_maker *row)
{
    const struct mismatch *mismatch = row->topic.record.mismatch;
    row_add_atom(row, mismatch->case_name);
    row_add_text(row, CELL_WORD, mismatch_kind_name(mismatch->kind));
    row_add_atom(row, mismatch->subject);
    row_add_atom(row, mismatch->field);
    row_add_atom(row, mismatch->expected);
    row_add_atom(row, mismatch->actual);
}
static const struct column_group values = {"case kind subject field expected actual",
                                           FOR_CSV_AND_SHEET, fill_values, NULL};

static void fill_pattern(struct row_maker *row)
{
    row_add_atom(row, run_pattern(row->topic.record.run, row->topic.record.mismatch)->title);
}
static const struct column_group pattern = {"pattern", FOR_ALL, fill_pattern, NULL};

static void fill_details(struct row_maker *row)
{
    const struct atom *details = row->topic.record.mismatch->details;
    GString *readable = row_scratch(row);
    if (details->length > 0) {
        details_append_readable(readable, details);
    }
    row_add_scratch(row, CELL_TEXT);
}
static const struct column_group details = {"details", FOR_CSV_AND_SHEET, fill_details, NULL};

static void fill_place(struct row_maker *row)
{
    row_add_place(row, row->topic.record.mismatch->file, row->topic.record.mismatch->line);
}
const struct column_group columns_record_place = {"file line", FOR_ALL, fill_place, NULL};

static void fill_text(struct row_maker *row)
{
    row_add_atom(row, row->topic.record.mismatch->text);
}
static const struct column_group text = {"text", FOR_CSV_AND_SHEET, fill_text, NULL};

static const struct mismatch *before_of(const struct row_maker *row)
{
    return row->topic.record.change ? row->topic.record.change->before : NULL;
}

static void fill_old_actual(struct row_maker *row)
{
    row_add_atom(row, before_of(row) ? before_of(row)->actual : NULL);
}
static const struct column_group old_actual = {"old_actual", FOR_ALL, fill_old_actual, NULL};

/* The old run may have failed on another input, so its value is shown with that input. */
static void fill_old_input(struct row_maker *row)
{
    const struct mismatch *before = before_of(row);
    struct span input = before ? details_find(before->details, "input") : span_of("");
    row_add_atom(row, before ? before->expected : NULL);
    row_add(row, input.length > 0 ? CELL_TEXT : CELL_NULL, input);
}
static const struct column_group old_input = {"old_expected old_input", FOR_ALL, fill_old_input,
                                              NULL};

/* The first of the input's values, unless it is printed as bits, whose type is unknown. */
static double value_of(struct span input)
{
    if (input.length == 0) {
        return (double)NAN;
    }
    g_autofree char *copy = span_dup(input);
    const char *start = copy + strspn(copy, "{( ");
    char *end = NULL;
    double value = g_ascii_strtod(start, &end);
    struct span number = span_between(start, end);
    bool is_bits = span_contains(number, "0x") && !span_contains(number, "p");
    return number.length == 0 || is_bits || is_word_char(*end) ? (double)NAN : value;
}

/* A spreadsheet shows a large error to fifteen digits, but can then sort by it. */
static void add_error(struct row_maker *row, struct span ulp)
{
    double error = value_of(ulp);
    if (isfinite(error)) {
        row_add_real(row, error);
    } else {
        row_add(row, CELL_TEXT, ulp);
    }
}

/* Some suites print an index in hex. */
static void add_index(struct row_maker *row, struct span index)
{
    g_autofree char *digits = span_starts(index, "0x") ? span_dup(span_drop(index, 2)) : NULL;
    guint64 number = 0;
    if (digits && g_ascii_string_to_unsigned(digits, 16, 0, G_MAXUINT32, &number, NULL)) {
        row_add_real(row, (double)number);
    } else {
        row_add_printed(row, index);
    }
}

static void fill_numbers(struct row_maker *row)
{
    static const char *const keys[] = {"input", "ulp", "index"};
    struct span found[G_N_ELEMENTS(keys)] = {{"", 0}, {"", 0}, {"", 0}};
    struct span rest = atom_span(row->topic.record.mismatch->details);
    struct span width = mismatch_vector_width(row->topic.record.mismatch);
    if (rest.length == 0) {
        for (size_t column = 0; column <= G_N_ELEMENTS(keys); column++) {
            row_add_atom(row, NULL);
        }
        row_add_printed(row, width);
        return;
    }
    struct span key;
    struct span value;
    while (details_next(&rest, &key, &value)) {
        for (size_t index = 0; index < G_N_ELEMENTS(keys); index++) {
            found[index] = span_is(key, keys[index]) ? value : found[index];
        }
    }
    row_add_printed(row, found[0]);
    row_add_real(row, value_of(found[0]));
    add_error(row, found[1]);
    add_index(row, found[2]);
    row_add_printed(row, width);
}
static const struct column_group numbers = {"input input_value ulp index vector_width",
                                            FOR_CSV_AND_SHEET, fill_numbers, NULL};

/* A mismatch that is gone has nothing to do with why its test fails now. */
static const struct cause *cause_of(const struct row_maker *row)
{
    const struct record *record = &row->topic.record;
    const struct failure *failure = row->topic.entry->failure;
    if (!failure || (record->change && record->change->change == RECORD_GONE)) {
        return NULL;
    }
    return failure->symptoms.count == 1 ? failure->cause
                                        : failure_cause_of(failure, record->mismatch);
}

static void fill_cause(struct row_maker *row)
{
    const struct cause *cause = cause_of(row);
    if (cause != row->cause) {
        row->cause = cause;
        row->cause_id = cause ? pool_intern_text(row->view->pool, cause->id) : NULL;
        row->cause_title = cause ? pool_intern_text(row->view->pool, cause->title) : NULL;
    }
    row_add_atom(row, row->cause_id);
}
static const struct column_group cause = {"cause", FOR_ALL, fill_cause, NULL};

/* It must come after the group above, which finds the row's cause. */
static void fill_cause_title(struct row_maker *row)
{
    row_add_atom(row, row->cause_title);
}
static const struct column_group cause_title = {"cause_title", FOR_CSV_AND_SHEET, fill_cause_title,
                                                NULL};

/* A diff has no rows for the mismatches that did not change. */
static void walk_records(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        size_t count =
            entry->comparison ? entry->comparison->mismatches.count : entry_record_count(entry);
        for (size_t index = 0; index < count; index++) {
            row_emit(row, (struct topic){.entry = entry,
                                         .record = entry_record(row->view, entry, index)});
        }
    }
}

const struct table_plan plan_run_mismatches = {"Mismatches",
                                               walk_records,
                                               {&columns_key, &values, &pattern, &details,
                                                &columns_record_place, &text, &columns_device,
                                                &cause, &numbers, &cause_title}};

const struct table_plan plan_diff_mismatches = {
    "Mismatches",
    walk_records,
    {&change, &columns_key, &values, &pattern, &details, &columns_record_place, &text, &old_actual,
     &columns_device, &cause, &numbers, &old_input, &cause_title}};
