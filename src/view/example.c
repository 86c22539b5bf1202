/* One mismatch, as the example of its pattern or cause. */
#include "model/details.h"
#include "model/pattern.h"
#include "view/records.h"

enum {
    LONGEST_VALUE = 32, /* bytes */
    CONTEXT = 10,       /* bytes that are kept before the first difference */
};

static const char *sentence_of(const struct view *view, const struct mismatch *mismatch)
{
    g_autoptr(GString) sentence = g_string_new(NULL);
    mismatch_append_sentence(sentence, mismatch);
    return view_take_text(view, sentence);
}

const char *record_title(const struct view *view, struct record record, bool others)
{
    const struct mismatch *mismatch = record.mismatch;
    const struct atom *title = run_pattern(record.run, mismatch)->title;
    if (mismatch->kind == MISMATCH_ERROR && mismatch->anonymous) {
        return mismatch->text->text;
    }
    if (mismatch->kind != MISMATCH_VALUE && mask_is_in(atom_span(title))) {
        return view_format(view, "%s%s", others ? "e.g. " : "", sentence_of(view, mismatch));
    }
    return title->text;
}

static bool is_inside_word(struct span text, size_t position)
{
    char c = span_at(text, position);
    bool continues_character = ((unsigned char)c & 0xC0U) == 0x80U;
    return continues_character || (is_word_char(c) && is_word_char(span_at(text, position - 1)));
}

/* Where to start showing two values, so that their first difference is in view. */
static size_t first_shown(struct span a, struct span b)
{
    size_t same = 0;
    while (same < MIN(a.length, b.length) && a.data[same] == b.data[same]) {
        same++;
    }
    if (MAX(a.length, b.length) <= LONGEST_VALUE || same <= CONTEXT) {
        return 0;
    }
    size_t start = same;
    while (start > same - CONTEXT && (is_inside_word(a, start) || is_inside_word(b, start))) {
        start--;
    }
    return (size_t)(g_utf8_find_prev_char(a.data, a.data + start + 1) - a.data);
}

/* Appends the mismatch's expected or its actual value. */
static void append_value(GString *out, const char *label, const struct mismatch *mismatch,
                         const struct atom *atom, bool whole)
{
    struct span value = atom_span(atom);
    size_t start =
        whole ? 0 : first_shown(atom_span(mismatch->expected), atom_span(mismatch->actual));
    struct span rest = span_drop(value, start);
    struct span shown = rest;
    if (!whole && rest.length > LONGEST_VALUE) {
        shown = span_between(rest.data,
                             g_utf8_find_prev_char(rest.data, rest.data + LONGEST_VALUE + 1));
    }
    bool needs_quotes =
        value.length == 0 || g_ascii_isspace(*value.data) || g_ascii_isspace(span_last(value));
    const char *quote = needs_quotes ? "\"" : "";
    g_string_append_printf(out, "%s%s%s%.*s%s%s", label, quote, start > 0 ? "..." : "",
                           SPAN_ARGS(shown), shown.length < rest.length ? "..." : "", quote);
}

static void append_old_value(GString *out, const struct mismatch *before,
                             const struct mismatch *after, bool whole)
{
    append_value(out, ", was ", before, before->actual, whole);
    if (!atom_same(before->expected, after->expected) ||
        !span_same(details_find(before->details, "input"), details_find(after->details, "input"))) {
        append_value(out, " instead of ", before, before->expected, whole);
        g_string_append(out, " at another input");
    }
}

static void append_values(GString *out, const struct mismatch *mismatch, bool whole)
{
    append_value(out, out->len > 0 ? ": expected " : "expected ", mismatch, mismatch->expected,
                 whole);
    append_value(out, ", got ", mismatch, mismatch->actual, whole);
}

/* The case or subject, short enough to leave room for the values. */
static void append_where(GString *out, const struct mismatch *mismatch, const char *title)
{
    const char *where =
        mismatch->case_name->length ? mismatch->case_name->text : mismatch->subject->text;
    const char *format = strstr(where, "[CL_");
    if (format) {
        g_string_append_len(out, format + 1, (gssize)strcspn(format + 1, "]"));
    } else if (mismatch->case_name->length || !strstr(title, where)) {
        g_string_append(out, where);
    }
}

/* An edit to a text or an error code says it all; a title such as "off by one" does not. */
static bool title_says_it(const struct mismatch *mismatch, const char *title)
{
    bool names_field =
        mismatch->field->length > 0 && g_str_has_prefix(title, mismatch->field->text);
    return mismatch->kind != MISMATCH_VALUE ||
           (span_starts(atom_span(mismatch->expected), "CL_") &&
            strstr(title, mismatch->actual->text)) ||
           (names_field && mismatch->case_name->length == 0 && mismatch->subject->length > 0);
}

/* What the message is about: its words up to where the values come in. */
static void append_topic(GString *out, const struct view *view, const struct mismatch *mismatch)
{
    struct span field = mask_is_in(atom_span(mismatch->field))
                            ? span_of(sentence_of(view, mismatch))
                            : atom_span(mismatch->field);
    static const char *const ends[] = {"!", " (", ": ", ", ", ". ", " expected", " when"};
    TABLE_EACH(const char *const, end, ends) {
        field = span_take(field, span_find(field, *end));
    }
    if (span_contains(field, " ") && g_ascii_isalpha(*field.data)) {
        g_string_append_printf(out, " (%.*s)", SPAN_ARGS(field));
    }
}

const char *record_example(const struct view *view, struct record record, bool whole)
{
    const struct mismatch *mismatch = record.mismatch;
    const struct mismatch *before = record.change ? record.change->before : NULL;
    const char *title = run_pattern(record.run, mismatch)->title->text;
    g_autoptr(GString) out = g_string_new(NULL);
    append_where(out, mismatch, title);
    if (title_says_it(mismatch, title) && !before) {
        return view_take_text(view, out);
    }
    append_values(out, mismatch, whole);
    struct span input = details_find(mismatch->details, "input");
    if (whole && input.length > 0) {
        g_string_append_printf(out, " at %.*s", SPAN_ARGS(input));
    }
    if (before) {
        append_old_value(out, before, mismatch, whole);
    }
    if (whole && mismatch->subject->length == 0) {
        append_topic(out, view, mismatch);
    }
    return view_take_text(view, out);
}

const char *mismatch_evidence(const struct view *view, const struct mismatch *mismatch, bool whole)
{
    if (mismatch->kind != MISMATCH_VALUE) {
        return sentence_of(view, mismatch);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    append_where(out, mismatch, "");
    append_values(out, mismatch, whole);
    return view_take_text(view, out);
}
