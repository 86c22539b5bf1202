/* The rows of expectations.csv that a report offers for pasting. */
#include "diff/triage.h"

#include <csv.h>

/* The user's own columns, if a row with a cause fits them. */
static const struct expectations_layout *own_layout(const struct triage *triage)
{
    const struct expectations *file = triage->expectations;
    bool fits =
        file && file->layout.separator && file->layout.positions[EXPECTATION_CAUSE] != SIZE_MAX;
    return fits ? &file->layout : NULL;
}

static void append_cell(GString *out, const char *cell, char separator)
{
    if (!strchr(cell, separator) && !strchr(cell, '"')) {
        g_string_append(out, cell);
        return;
    }
    size_t start = out->len;
    size_t length = csv_write(NULL, 0, cell, strlen(cell));
    g_string_set_size(out, start + length);
    (void)csv_write(out->str + start, length, cell, strlen(cell));
}

static void append_line(GString *out, const struct triage *triage,
                        const char *const cells[EXPECTATION_COLUMNS])
{
    static const struct expectations_layout standard = {
        ',', {0, 1, 2, 3, 4, SIZE_MAX}, EXPECTATION_UNTIL};
    const struct expectations_layout *layout = own_layout(triage) ? own_layout(triage) : &standard;
    for (size_t position = 0; position < layout->width; position++) {
        for (enum expectation_column column = 0; column < EXPECTATION_COLUMNS; column++) {
            if (layout->positions[column] == position && cells[column]) {
                append_cell(out, cells[column], layout->separator);
            }
        }
        g_string_append_c(out, position + 1 < layout->width ? layout->separator : '\n');
    }
}

bool triage_append_header(GString *out, const struct triage *triage)
{
    if (own_layout(triage)) {
        return false;
    }
    const char *names[EXPECTATION_COLUMNS];
    for (enum expectation_column column = 0; column < EXPECTATION_COLUMNS; column++) {
        names[column] = expectation_column_name(column);
    }
    append_line(out, triage, names);
    return true;
}

static char *replace_controls(char *text, char stand_in)
{
    for (char *at = text; *at; at++) {
        if (g_ascii_iscntrl(*at)) {
            *at = stand_in;
        }
    }
    return text;
}

static enum expect expect_of(const struct test *test, const struct symptom *symptom)
{
    if (symptom->is_ending) {
        return EXPECT_CRASH;
    }
    return test_is_flaky(test) ? EXPECT_FLAKY : EXPECT_FAIL;
}

/* The title, without a start that a spreadsheet would take for a formula. */
static char *reason_of(const struct cause *cause)
{
    return replace_controls(g_strdup(cause->title + strspn(cause->title, "=+-@ ")), ' ');
}

void triage_append_row(GString *out, const struct triage *triage, const struct failure *failure,
                       const struct cause *cause)
{
    const struct test *test = failure->test;
    const struct symptom *symptom = failure_symptom(failure, cause);
    if (!symptom || symptom->known) {
        return;
    }
    /* A row for `*` would also excuse a later outage that ends in the same error. */
    g_autofree char *glob =
        g_strdup_printf("%s/%s", test->execution->suite->text, test->name->text);
    g_autofree char *reason = reason_of(cause);
    const char *cells[EXPECTATION_COLUMNS] = {[EXPECTATION_TEST] = replace_controls(glob, '?'),
                                              [EXPECTATION_EXPECT] =
                                                  expect_name(expect_of(test, symptom)),
                                              [EXPECTATION_CAUSE] = cause->id,
                                              [EXPECTATION_REASON] = reason};
    append_line(out, triage, cells);
}

void triage_append_rows(GString *out, const struct triage *triage, const struct cause *cause)
{
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(const struct failure *const, failure, cause->failures) {
        size_t start = out->len;
        triage_append_row(out, triage, *failure, cause);
        if (!g_hash_table_add(written, g_strdup(out->str + start))) {
            g_string_truncate(out, start);
        }
    }
}
