#include "parse/salvage/test_name.h"

enum {
    LONGEST_NAME = 96
};

bool test_name_is_like_progress(struct span name)
{
    return g_ascii_isupper(span_at(name, 0)) && span_ends(name, "ing");
}

struct span test_name_last_word(struct span text)
{
    size_t start = text.length;
    while (is_word_char(span_at(text, start - 1))) {
        start--;
    }
    return span_drop(text, start);
}

bool test_name_is_sibling(const struct process *process, struct span name)
{
    const struct catalogue *catalogue = process->context->catalogue;
    const struct execution *execution = &process->execution;
    const struct test_owner *owners = catalogue_owners(catalogue, name);
    const struct test_owner *firsts = NULL;
    if (owners && execution->tests.count > 0) {
        firsts = catalogue_owners(catalogue, atom_span(execution->tests.items[0]->name));
    }
    for (const struct test_owner *owner = owners; owner; owner = owner->next) {
        for (const struct test_owner *first = firsts; first; first = first->next) {
            if (first->suite == owner->suite) {
                return true;
            }
        }
    }
    return owners && !firsts;
}

struct span test_name_glued(const struct catalogue *catalogue, struct span before,
                            enum status status)
{
    struct span word = test_name_last_word(before);
    char glue = span_last(span_trim(span_take(before, before.length - word.length)));
    bool is_set_apart = glue != ',' && !is_word_char(glue);
    bool is_unusual = span_contains(word, "_");
    if (catalogue_owners(catalogue, word)) {
        bool is_sure =
            status == STATUS_FAIL ? is_set_apart || is_unusual : is_set_apart && is_unusual;
        return span_take(word, is_sure ? word.length : 0);
    }
    /* Glued to a number or a word, a pass may be a look-alike. */
    word = span_drop(word, word.length - MIN(word.length, LONGEST_NAME));
    for (; status == STATUS_FAIL && span_contains(word, "_"); word = span_drop(word, 1)) {
        if (catalogue_owners(catalogue, word)) {
            return word;
        }
    }
    return span_of("");
}
