#include "model/pattern.h"

#include "base/literal.h"

enum {
    CACHE_SLOTS = 4096,
    LONGEST_LABEL = 24, /* a field up to this long is a label such as "Arg Type", not a sentence */
};

static bool is_constant(const struct atom *value)
{
    struct span text = atom_span(value);
    return !span_starts(text, "\"") && literal_value(text) == text.length && text.length > 0;
}

/* Suites repeat one message for every type and every set of buffer flags; that is one pattern. */
static void describe_error(const struct mismatch *mismatch, GString *title)
{
    struct span message = atom_span(mismatch->field);
    size_t flags = span_find(message, "cl_mem_flags");
    if (flags != SPAN_NOT_FOUND && flags > 0) {
        message.length = flags;
        while (message.length > 1 && !is_word_char(span_last(message))) {
            message.length--;
        }
    }
    while (message.length > 0) {
        struct span word = span_take(message, MAX(span_word(message).length, 1));
        bool is_case = literal_type(word) && span_same(word, atom_span(mismatch->case_name));
        span_append(title, is_case ? span_of("<type>") : word);
        message = span_drop(message, word.length);
    }
}

static bool has_label(const struct mismatch *mismatch)
{
    return mismatch->field->length > 0 && mismatch->field->length <= LONGEST_LABEL &&
           !strchr(mismatch->field->text, '#');
}

static enum pattern_class describe_values(const struct mismatch *mismatch, GString *title)
{
    enum pattern_class comparison = PATTERN_EXACT;
    if (pattern_describe_numbers(mismatch, title, &comparison)) {
        return comparison;
    }
    if (is_constant(mismatch->expected) && is_constant(mismatch->actual) &&
        span_contains(atom_span(mismatch->expected), "CL_")) {
        g_string_append_printf(title, "%s instead of %s", mismatch->actual->text,
                               mismatch->expected->text);
        return comparison;
    }
    if (has_label(mismatch)) {
        g_string_append_printf(title, "%s: ", mismatch->field->text);
    }
    pattern_describe_texts(atom_span(mismatch->expected), atom_span(mismatch->actual), title);
    return comparison;
}

enum pattern_class pattern_describe(const struct mismatch *mismatch, GString *title)
{
    if (mismatch->kind == MISMATCH_VALUE) {
        return describe_values(mismatch, title);
    }
    if (mismatch->kind == MISMATCH_ERROR) {
        describe_error(mismatch, title);
    } else {
        g_string_append(title, mismatch->field->text);
    }
    return PATTERN_EXACT;
}

struct recent_mismatch {
    const struct mismatch *mismatch;
    uint32_t hash; /* here, so that a miss does not touch a record that has left the CPU's cache */
};

struct deriver {
    struct run *run;
    GHashTable *positions;
    GString *title;
    /* Large runs repeat a few wrong values, so most titles need not be worked out again. */
    struct recent_mismatch *recent;
};

static bool same_description(const struct mismatch *a, const struct mismatch *b)
{
    return a->kind == b->kind && a->field == b->field && a->expected == b->expected &&
           a->actual == b->actual && a->case_name == b->case_name && a->details == b->details;
}

static uint32_t position_of(struct deriver *deriver, struct span title,
                            enum pattern_class comparison)
{
    struct pattern pattern = {pool_intern(deriver->run->pool, title), comparison, 0};
    size_t position = 0;
    if (!atom_table_get_index(deriver->positions, pattern.title, &position)) {
        position = deriver->run->patterns.count;
        atom_table_set_index(deriver->positions, pattern.title, position);
        (void)ARRAY_PUSH(deriver->run->patterns, pattern);
    }
    return (uint32_t)position;
}

static uint32_t find_pattern(struct deriver *deriver, const struct test *test,
                             const struct mismatch *mismatch)
{
    /* The last lines of a test that gave no reason are often only progress. */
    if (mismatch->anonymous && mismatch->kind == MISMATCH_ERROR && !test->status_only) {
        return position_of(deriver, span_of(PATTERN_UNREAD), PATTERN_EXACT);
    }
    uint32_t hash = atom_mix(atom_mix(mismatch->field->hash, mismatch->expected), mismatch->actual);
    hash = atom_mix(hash, mismatch->details);
    struct recent_mismatch *recent = &deriver->recent[hash % CACHE_SLOTS];
    if (recent->mismatch && recent->hash == hash && same_description(recent->mismatch, mismatch)) {
        return recent->mismatch->pattern;
    }
    *recent = (struct recent_mismatch){mismatch, hash};
    enum pattern_class comparison = pattern_describe(mismatch, string_clear(deriver->title));
    return position_of(deriver, span_of_string(deriver->title), comparison);
}

static int by_count(const void *left, const void *right)
{
    const struct pattern *a = left;
    const struct pattern *b = right;
    return a->count != b->count ? ORDER(b->count, a->count) : atom_compare(a->title, b->title);
}

static void sort_patterns(const struct deriver *deriver)
{
    struct run *run = deriver->run;
    ARRAY_SORT(run->patterns, by_count);
    uint32_t *moved_to = g_new0(uint32_t, run->patterns.count);
    for (uint32_t position = 0; position < run->patterns.count; position++) {
        size_t old_position = 0;
        if (atom_table_get_index(deriver->positions, run->patterns.items[position].title,
                                 &old_position)) {
            moved_to[old_position] = position;
        }
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            ARRAY_EACH(struct mismatch, mismatch, test->mismatches) {
                mismatch->pattern = moved_to[mismatch->pattern];
            }
        }
    }
    g_free(moved_to);
}

void patterns_derive(struct run *run)
{
    struct deriver deriver = {run, atom_table_new(), g_string_new(NULL),
                              g_new0(struct recent_mismatch, CACHE_SLOTS)};
    run->patterns.count = 0;
    ARRAY_EACH(struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            ARRAY_EACH(struct mismatch, mismatch, test->mismatches) {
                mismatch->pattern = find_pattern(&deriver, test, mismatch);
                run->patterns.items[mismatch->pattern].count++;
            }
        }
    }
    if (run->patterns.count > 1) {
        sort_patterns(&deriver);
    }
    g_hash_table_unref(deriver.positions);
    g_string_free(deriver.title, TRUE);
    g_free(deriver.recent);
}
