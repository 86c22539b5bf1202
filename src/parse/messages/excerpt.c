#include "parse/messages/excerpt.h"

enum {
    LINES_BEFORE = 3,
    LINES_AFTER = 5,
    LAST_LINES = 8,
};

/* Copies the latest lines, from the one with that number on. */
static void keep_from(struct excerpt *excerpt, uint64_t first)
{
    excerpt->around_count = 0;
    for (size_t index = excerpt->count - MIN(excerpt->count, EXCERPT_LINES); index < excerpt->count;
         index++) {
        const struct kept_line *line = &excerpt->latest[index % EXCERPT_LINES];
        if (line->number >= first) {
            excerpt->around[excerpt->around_count++] = *line;
        }
    }
}

static void keep_around_mismatch(struct excerpt *excerpt)
{
    keep_from(excerpt, excerpt->mismatch_line - MIN(excerpt->mismatch_line, LINES_BEFORE));
}

void excerpt_note_line(struct excerpt *excerpt, const struct line *line)
{
    if (excerpt->around_count == 0 && excerpt->mismatch_line > 0 &&
        line->number > excerpt->mismatch_line + LINES_AFTER) {
        keep_around_mismatch(excerpt);
    }
    kept_line_set(&excerpt->latest[excerpt->count++ % EXCERPT_LINES], line->raw, line->number);
}

void excerpt_note_mismatch(struct excerpt *excerpt, uint64_t line)
{
    if (excerpt->mismatch_line == 0) {
        excerpt->mismatch_line = line;
    }
}

void excerpt_clear(struct excerpt *excerpt)
{
    excerpt->count = excerpt->around_count = 0;
    excerpt->mismatch_line = 0;
}

/* Readers count lines from the first, so the lines of other processes in between become empty. */
static void write_lines(const struct excerpt *excerpt, GString *text)
{
    uint64_t number = excerpt->around[0].number;
    for (size_t index = 0; index < excerpt->around_count; index++) {
        const struct kept_line *line = &excerpt->around[index];
        if (line->number > excerpt->around[0].number + UINT64_C(2) * EXCERPT_LINES) {
            break;
        }
        for (; number < line->number; number++) {
            g_string_append_c(text, '\n');
        }
        span_append(text, (struct span){line->text, line->length});
        g_string_append(text, line->length == EXCERPT_WIDTH ? "..." : "");
    }
}

void excerpt_give(struct excerpt *excerpt, struct test *test, struct pool *pool)
{
    if (excerpt->count == 0) {
        return;
    }
    if (test->status == STATUS_CRASH || excerpt->mismatch_line == 0) {
        uint64_t last = excerpt->latest[(excerpt->count - 1) % EXCERPT_LINES].number;
        keep_from(excerpt, last - MIN(last, LAST_LINES - 1));
    } else if (excerpt->around_count == 0) {
        keep_around_mismatch(excerpt);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    write_lines(excerpt, text);
    test->excerpt = pool_intern(pool, span_of_string(text));
    test->excerpt_line = excerpt->around[0].number;
}
