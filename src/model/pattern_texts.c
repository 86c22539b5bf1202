/* Titles for wrong texts: the edit that turns the expected text into the actual one. */
#include "base/literal.h"
#include "model/pattern.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

enum {
    LONGEST_QUOTE = 32, /* longer texts make no title that anyone could take in */
    MOST_WORDS = 8,
};

struct words {
    struct span items[MOST_WORDS];
    size_t count;
};

static bool split_words(struct span text, struct words *words)
{
    struct span word;
    for (words->count = 0; span_next_token(&text, &word); words->count++) {
        if (words->count == MOST_WORDS || word.length > LONGEST_QUOTE) {
            return false;
        }
        words->items[words->count] = word;
    }
    return true;
}

static struct words words_missing(const struct words *from, const struct words *in)
{
    struct words missing = {0};
    for (size_t index = 0; index < from->count; index++) {
        bool found = false;
        for (size_t other = 0; other < in->count; other++) {
            found = found || span_same(from->items[index], in->items[other]);
        }
        if (!found) {
            missing.items[missing.count++] = from->items[index];
        }
    }
    return missing;
}

static void append_words(GString *title, const struct words *words, const char *verb)
{
    for (size_t index = 0; index < words->count; index++) {
        if (index > 0) {
            g_string_append(title, index + 1 == words->count ? " and " : ", ");
        }
        span_append(title, words->items[index]);
    }
    g_string_append_printf(title, " %s", verb);
}

/* If words were only "dropped" or only "added", gives them and returns that verb; else NULL. */
static const char *find_word_edits(struct span expected, struct span actual, struct words *edited)
{
    struct words wanted;
    struct words got;
    if (!split_words(expected, &wanted) || !split_words(actual, &got)) {
        return NULL;
    }
    struct words dropped = words_missing(&wanted, &got);
    struct words added = words_missing(&got, &wanted);
    if ((dropped.count > 0) == (added.count > 0)) {
        return NULL;
    }
    *edited = dropped.count > 0 ? dropped : added;
    return dropped.count > 0 ? "dropped" : "added";
}

/* Whether `longer` is the integer type `shorter` with the mark of an unsigned type in front. */
static bool is_unsigned_form(struct span longer, struct span shorter)
{
    return literal_type(shorter) > 0 &&
           (span_strip_prefix(&longer, "unsigned ") || span_strip_prefix(&longer, "u")) &&
           span_same(longer, shorter);
}

/* `text` without the bytes in `set`. */
static GString *without(struct span text, const char *set)
{
    GString *kept = g_string_sized_new(text.length);
    for (size_t index = 0; index < text.length; index++) {
        if (!strchr(set, text.data[index])) {
            g_string_append_c(kept, text.data[index]);
        }
    }
    return kept;
}

static bool same_without(struct span a, struct span b, const char *set)
{
    g_autoptr(GString) left = without(a, set);
    g_autoptr(GString) right = without(b, set);
    return g_string_equal(left, right);
}

static size_t common_prefix(struct span a, struct span b)
{
    size_t length = 0;
    while (length < a.length && length < b.length && a.data[length] == b.data[length]) {
        length++;
    }
    return length;
}

/* One text is the other with more at one end, or with more of one punctuation mark. */
static bool describe_insertion(struct span shorter, struct span longer, const char *verb,
                               GString *title)
{
    size_t prefix = common_prefix(shorter, longer);
    struct span extra = span_take(span_drop(longer, prefix), longer.length - shorter.length);
    char mark[] = {extra.data[0], '\0'};
    if (g_ascii_ispunct(*mark) && same_without(shorter, longer, mark)) {
        extra.length = 1;
    } else if (span_ends_with(longer, shorter)) {
        extra = span_take(longer, extra.length);
    } else if (prefix < shorter.length) {
        return false;
    }
    if (span_digits(extra).length == extra.length) {
        g_string_append_printf(title, "%s %s", literal_type(longer) ? "vector width" : "digits",
                               verb);
    } else if (extra.length <= LONGEST_QUOTE && shorter.length > 0) {
        g_string_append_printf(title, "\"%.*s\" %s", SPAN_ARGS(extra), verb);
    } else {
        return false;
    }
    return true;
}

static void describe_replacement(struct span expected, struct span actual, GString *title)
{
    if (same_without(expected, actual, "0123456789")) {
        g_string_append(title, literal_type(expected) ? "wrong vector width" : "wrong digits");
        return;
    }
    if (expected.length > LONGEST_QUOTE || actual.length > LONGEST_QUOTE) {
        g_string_append(title, "other text");
        return;
    }
    /* Digits are left out, so that float2 as half2 and float4 as half4 are one fault. */
    g_autoptr(GString) from = without(expected, "0123456789");
    g_autoptr(GString) to = without(actual, "0123456789");
    bool without_digits = literal_type(expected)
                              ? same_without(expected, actual, LETTERS "_ *")
                              : span_is_word(expected) && is_digit(span_last(expected));
    g_string_append_printf(title, "%.*s reported as %.*s",
                           SPAN_ARGS(without_digits ? span_of_string(from) : expected),
                           SPAN_ARGS(without_digits ? span_of_string(to) : actual));
}

static bool describe_edit(struct span expected, struct span actual, GString *title)
{
    if (actual.length == 0 && (literal_type(expected) || g_ascii_islower(span_at(expected, 0)))) {
        g_string_append(title, "reported as empty");
        return true;
    }
    struct words edited;
    const char *verb = find_word_edits(expected, actual, &edited);
    if (verb) {
        append_words(title, &edited, verb);
        return true;
    }
    if (actual.length < expected.length) {
        return describe_insertion(actual, expected, "dropped", title);
    }
    return actual.length > expected.length && describe_insertion(expected, actual, "added", title);
}

void pattern_describe_texts(struct span expected, struct span actual, GString *title)
{
    if (span_same(expected, actual)) {
        g_string_append(title, "differs, but prints alike");
    } else if (same_without(expected, actual, " \t\n")) {
        g_string_append(title, "white space differs");
    } else if (is_unsigned_form(expected, actual)) {
        g_string_append(title, "unsigned reported as signed");
    } else if (is_unsigned_form(actual, expected)) {
        g_string_append(title, "signed reported as unsigned");
    } else if (span_starts(actual, "unsigned ") &&
               is_unsigned_form(expected, span_drop(actual, strlen("unsigned ")))) {
        g_string_append(title, "unsigned spelt out");
    } else if (!describe_edit(expected, actual, title)) {
        describe_replacement(expected, actual, title);
    }
}

static bool says_how(struct span title)
{
    static const char *const vague[] = {"other text", "wrong digits", "digits dropped",
                                        "digits added", "differs, but prints alike"};
    TABLE_EACH(const char *const, ending, vague) {
        if (span_ends(title, *ending)) {
            return false;
        }
    }
    return true;
}

GPtrArray *pattern_list_edits(const struct mismatch *mismatch)
{
    GPtrArray *edits = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) title = g_string_new(NULL);
    (void)pattern_describe(mismatch, title);
    g_autoptr(GString) listed = g_string_new(NULL);
    struct words words = {.count = 0};
    const char *verb =
        find_word_edits(atom_span(mismatch->expected), atom_span(mismatch->actual), &words);
    if (verb) {
        append_words(listed, &words, verb);
    }
    /* Qualifiers are set one by one. A line of output that lacks two words is one fault. */
    if (verb && g_str_has_suffix(title->str, listed->str) && !atom_is(mismatch->field, "output")) {
        for (const struct span *word = words.items; word < words.items + words.count; word++) {
            g_ptr_array_add(edits, g_strdup_printf("%.*s%.*s %s", (int)(title->len - listed->len),
                                                   title->str, SPAN_ARGS(*word), verb));
        }
    } else if (says_how(span_of_string(title))) {
        g_ptr_array_add(edits, g_strdup(title->str));
    }
    return edits;
}
