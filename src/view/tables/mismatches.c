/* The tables with a row for each mismatch. */
#include "model/details.h"
#include "view/records.h"
#include "view/tables/tables.h"

#include <math.h>

enum {
    EXACT_DIGITS = 15 /* that a spreadsheet keeps */
};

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

/* A number if a spreadsheet can hold it as it is printed, else text. */
static void put_printed(struct row_maker *row, const char *name, struct span text)
{
    struct span rest = text;
    (void)span_strip_prefix(&rest, "-");
    struct span whole = span_digits(rest);
    rest = span_drop(rest, whole.length);
    if (span_strip_prefix(&rest, ".")) {
        rest = span_drop(rest, span_digits(rest).length);
    }
    bool is_number = whole.length > 0 && whole.length <= EXACT_DIGITS && rest.length == 0;
    row_put_span(row, name, is_number ? CELL_NUMBER : CELL_TEXT, text);
}

/* A spreadsheet shows a large error to fifteen digits, but can then sort by it. */
static void put_error(struct row_maker *row, struct span ulp)
{
    double error = value_of(ulp);
    if (isfinite(error)) {
        row_put_real(row, "ulp", CELL_NUMBER, error);
    } else {
        row_put_span(row, "ulp", CELL_TEXT, ulp);
    }
}

/* Some suites print an index in hex. */
static void put_index(struct row_maker *row, struct span index)
{
    g_autofree char *digits = span_starts(index, "0x") ? span_dup(span_drop(index, 2)) : NULL;
    guint64 number = 0;
    if (digits && g_ascii_string_to_unsigned(digits, 16, 0, G_MAXUINT32, &number, NULL)) {
        row_put_real(row, "index", CELL_NUMBER, (double)number);
    } else {
        put_printed(row, "index", index);
    }
}

/* JSON has these from the model's encoder. */
static void put_values(struct row_maker *row, const struct mismatch *mismatch)
{
    row_put_atom(row, "case", mismatch->case_name);
    row_put_word(row, "kind", mismatch_kind_name(mismatch->kind));
    row_put_atom(row, "subject", mismatch->subject);
    row_put_atom(row, "field", mismatch->field);
    row_put_atom(row, "expected", mismatch->expected);
    row_put_atom(row, "actual", mismatch->actual);
    row_put_atom(row, "text", mismatch->text);
    GString *details = row_scratch(row);
    struct span input = span_of("");
    struct span ulp = input;
    struct span index = input;
    if (mismatch->details->length > 0) {
        details_append_readable(details, mismatch->details);
        input = details_find(mismatch->details, "input");
        ulp = details_find(mismatch->details, "ulp");
        index = details_find(mismatch->details, "index");
    }
    row_put_span(row, "details", CELL_TEXT, span_of_string(details));
    put_printed(row, "input", input);
    row_put_real(row, "input_value", CELL_NUMBER, value_of(input));
    put_error(row, ulp);
    put_index(row, index);
    put_printed(row, "vector_width", mismatch_vector_width(mismatch));
}

/* The old run may have failed on another input, so its value is shown with that input. */
static void put_change(struct row_maker *row, const struct mismatch_change *change)
{
    const struct mismatch *before = change->before;
    struct span input = before ? details_find(before->details, "input") : span_of("");
    row_put_word(row, "change", record_change_name(change->change));
    row_put_atom(row, "old_actual", before ? before->actual : NULL);
    row_put_atom(row, "old_expected", before ? before->expected : NULL);
    row_put_span(row, "old_input", input.length > 0 ? CELL_TEXT : CELL_NULL, input);
}

/* A mismatch that is gone has nothing to do with why its test fails now. */
static const struct cause *cause_of(const struct failure *failure, struct record record)
{
    if (!failure || (record.change && record.change->change == RECORD_GONE)) {
        return NULL;
    }
    return failure->symptoms.count == 1 ? failure->cause
                                        : failure_cause_of(failure, record.mismatch);
}

/* A diff has no rows for the mismatches that did not change. */
static void make_mismatches(struct row_maker *row)
{
    const struct view *view = row->view;
    const struct cause *last_cause = NULL; /* most rows have that of the row before */
    const struct atom *id = NULL;
    const struct atom *title = NULL;
    ARRAY_EACH(const struct entry, entry, view->entries) {
        size_t count =
            entry->comparison ? entry->comparison->mismatches.count : entry_record_count(entry);
        for (size_t index = 0; index < count; index++) {
            struct record record = entry_record(view, entry, index);
            const struct cause *cause = cause_of(entry->failure, record);
            if (cause != last_cause) {
                last_cause = cause;
                id = cause ? pool_intern_text(view->pool, cause->id) : NULL;
                title = cause ? pool_intern_text(view->pool, cause->title) : NULL;
            }
            row_put_key(row, entry->test);
            row_put_atom(row, "pattern", run_pattern(record.run, record.mismatch)->title);
            row_put_place(row, record.mismatch->file, record.mismatch->line);
            row_put_atom(row, "cause", id);
            row_put_atom(row, "cause_title", title);
            if (record.change) {
                put_change(row, record.change);
            }
            if (row->table->use != FOR_JSON) {
                put_values(row, record.mismatch);
            }
            row_end_about(row, entry, record.mismatch);
        }
    }
}

const struct table_plan plan_run_mismatches = {
    .title = "Mismatches",
    .make_rows = make_mismatches,
    .columns = "suite args test case kind subject field expected actual pattern details file line "
               "text device cause input input_value ulp index vector_width cause_title",
    .json_columns = "suite args test pattern file line device cause",
    .sheet_columns = "suite args test case expected actual subject field pattern cause_title input "
                     "ulp kind details file line text device cause input_value index vector_width",
    .leading = 6,
};

const struct table_plan plan_diff_mismatches = {
    .title = "Mismatches",
    .make_rows = make_mismatches,
    .columns = "change suite args test case kind subject field expected actual pattern details "
               "file line text old_actual device cause input input_value ulp index vector_width "
               "old_expected old_input cause_title",
    .json_columns =
        "change suite args test pattern file line old_actual device cause old_expected old_input",
    .sheet_columns = "change suite args test case expected actual old_actual subject field pattern "
                     "cause_title input ulp kind details file line text device cause input_value "
                     "index vector_width old_expected old_input",
    .leading = 7,
};
