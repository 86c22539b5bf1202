/* One mismatch, as the example of its pattern. */
#include "report/digest.h"

const char *digest_title(const struct tally *tally)
{
    const struct mismatch *example = tally->example;
    bool unmatched = example->kind == MISMATCH_ERROR && example->anonymous;
    return (unmatched ? example->text : tally->pattern->title)->text;
}

static void append_value(GString *out, const char *label, const struct atom *value)
{
    bool needs_quotes = value->length == 0 || g_ascii_isspace(*value->text) ||
                        g_ascii_isspace(span_last(atom_span(value)));
    g_string_append_printf(out, needs_quotes ? "%s\"%s\"" : "%s%s", label, value->text);
}

/* The case or subject, short enough to leave room for the values. */
static void append_where(GString *out, const struct tally *tally)
{
    const struct mismatch *example = tally->example;
    const char *where =
        example->case_name->length ? example->case_name->text : example->subject->text;
    const char *format = strstr(where, "[CL_");
    if (format) {
        g_string_append_len(out, format + 1, (gssize)strcspn(format + 1, "]"));
    } else if (example->case_name->length || !strstr(tally->pattern->title->text, where)) {
        g_string_append(out, where);
    }
}

/* An edit to a text or an error code says it all; a title such as "off by one" does not. */
static bool title_says_it(const struct tally *tally)
{
    const struct mismatch *example = tally->example;
    const char *title = tally->pattern->title->text;
    bool names_field = example->field->length > 0 && g_str_has_prefix(title, example->field->text);
    return example->kind != MISMATCH_VALUE || span_starts(atom_span(example->expected), "CL_") ||
           (names_field && example->case_name->length == 0 && example->subject->length > 0);
}

static void append_values(GString *out, const struct tally *tally)
{
    append_value(out, "expected ", tally->example->expected);
    append_value(out, ", got ", tally->example->actual);
    if (tally->old_actual) {
        append_value(out, ", was ", tally->old_actual);
    }
}

/* What the message is about: its words up to where the values come in. */
static void append_topic(GString *out, struct span field)
{
    static const char *const ends[] = {"!", " (", ": ", ", ", ". ", " expected", " when"};
    TABLE_EACH(const char *const, end, ends) {
        field = span_take(field, span_find(field, *end));
    }
    if (span_contains(field, " ") && g_ascii_isalpha(*field.data)) {
        g_string_append_printf(out, " (%.*s)", SPAN_ARGS(field));
    }
}

void digest_example(GString *out, const struct tally *tally)
{
    size_t start = out->len;
    append_where(out, tally);
    if (!title_says_it(tally) || tally->old_actual) {
        digest_separate(out, start, ": ");
        append_values(out, tally);
    }
    if (!title_says_it(tally) && tally->example->subject->length == 0) {
        append_topic(out, atom_span(tally->example->field));
    }
}
