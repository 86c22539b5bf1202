/* A pattern's title masks what varies. People are shown the words of one of its records instead. */
#include "base/template.h"
#include "model/pattern.h"

bool mask_is_in(struct span title)
{
    static const char *const masks[] = {"#", "<type>", "<path>", "<kernel>", "<name>"};
    TABLE_EACH(const char *const, mask, masks) {
        if (span_contains(title, *mask)) {
            return true;
        }
    }
    return false;
}

void mismatch_append_sentence(GString *out, const struct mismatch *mismatch)
{
    bool is_worded = mismatch->wording && mismatch->kind != MISMATCH_VALUE;
    struct span line = span_trim(atom_span(is_worded ? mismatch->wording : mismatch->text));
    static const char *const prefixes[] = {"ERROR:", "Error:", "error:", "FAILED:"};
    TABLE_EACH(const char *const, prefix, prefixes) {
        (void)span_strip_prefix(&line, *prefix);
    }
    size_t from = span_find_last(line, " from ");
    bool has_origin =
        from != SPAN_NOT_FOUND && template_match(span_drop(line, from), " from %s:%d)%$", NULL);
    line = has_origin ? span_take(line, from) : line;
    size_t start = out->len;
    for (struct span word; span_next_token(&line, &word);) {
        bool is_path =
            span_count(word, '/') + span_count(word, '\\') > 2 && span_contains(word, ".");
        g_string_append(out, out->len > start ? " " : "");
        span_append(out, is_path ? span_basename(word) : word);
    }
    g_string_append(out, has_origin ? ")" : "");
}
