/* What a compiler said, without what differs from one kernel to the next. */
#include "base/literal.h"
#include "causes/statements.h"
#include "model/details.h"

/* LLVM's names for types: i64, f16, v4f32. */
static bool is_machine_type(struct span word)
{
    if (span_starts(word, "v") && is_digit(span_at(word, 1))) {
        word = span_drop(word, 1 + span_digits(span_drop(word, 1)).length);
    }
    return span_is_one_of(word, "i8 i16 i32 i64 f16 f32 f64");
}

/* Types go, be they a word, a part of one as in convert_float4, or the end of a mangled name. */
static void append_word_without_types(GString *out, struct span word)
{
    if (span_starts(word, "_Z") && is_digit(span_at(word, 2))) {
        struct span digits = span_digits(span_drop(word, 2));
        word = span_take(span_drop(word, 2 + digits.length), (size_t)span_to_integer(digits));
    }
    if (word.length > 1 && word.data[0] == 't' &&
        span_digits(span_drop(word, 1)).length == word.length - 1) {
        word = span_of("t#"); /* LLVM numbers the nodes that it cannot select */
    }
    for (bool more = true; more;) {
        struct span part;
        more = span_split(word, "_", &part, &word);
        bool is_type = part.length > 0 && (literal_type(part) || is_machine_type(part));
        span_append(out, is_type ? span_of("<type>") : part);
        g_string_append(out, more ? "_" : "");
    }
}

static bool skip_aside(struct span *rest)
{
    struct span aside;
    return (span_starts(*rest, " (aka ") || span_starts(*rest, " (vector of ")) &&
           span_split(*rest, ")", &aside, rest);
}

/* Whether a word names the kernel that was being built, as in "in function 'test_fn'". */
static bool is_kernel_name(struct span before, struct span word)
{
    bool is_quoted = span_strip_suffix(&before, "'") || span_strip_suffix(&before, "\"") ||
                     span_strip_suffix(&before, "`");
    if (!is_quoted && !span_contains(word, "_")) {
        return false;
    }
    return span_ends(before, "ernel ") || span_ends(before, "in function ") ||
           span_ends(before, "ntry function ") || span_ends(before, "ernel function ");
}

static void append_without_types(GString *out, struct span rest)
{
    while (rest.length > 0 && !span_starts(rest, "; did you mean") && !span_starts(rest, " [-W")) {
        struct span word = span_word(rest);
        if (skip_aside(&rest) || span_strip_prefix(&rest, "unsigned ")) {
            continue;
        }
        if (word.length > 0 && is_kernel_name(span_of_string(out), word)) {
            g_string_append(out, "<kernel>");
        } else if (word.length > 0 && span_ends(span_of_string(out), "variable '")) {
            g_string_append(out, "<name>");
        } else if (word.length > 0) {
            append_word_without_types(out, word);
        } else {
            g_string_append_c(out, rest.data[0]);
        }
        rest = span_drop(rest, MAX(word.length, 1));
    }
}

bool name_diagnostic(const struct mismatch *record, struct cause_name *name)
{
    struct span severity = details_find(record->details, "severity");
    struct span text = atom_span(record->field);
    if (span_is_one_of(severity, "warning note remark") || span_starts(text, "warning")) {
        return false;
    }
    (void)span_strip_prefix(&text, "fatal ");
    (void)span_strip_prefix(&text, "error: ");
    (void)span_strip_prefix(&text, "use of ");
    GString *key = g_string_new(NULL);
    append_without_types(key, text);
    name->key = g_string_free(key, FALSE);
    name->title = title_without_masks(name->key, "", record);
    return true;
}
