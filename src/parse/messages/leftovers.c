#include "parse/messages/leftovers.h"

enum {
    MOST_WAITING_BYTES = 1 << 16,
    MOST_KEPT_SHAPES = 1000, /* of one test; the hash covers the rest too */
    WIDEST_LINE = 500,
};

/* A waiting line's text follows this. */
struct header {
    uint64_t line;
    size_t length;
};

void leftovers_init(struct leftovers *leftovers)
{
    *leftovers = (struct leftovers){.waiting = g_string_new(NULL),
                                    .kept = g_string_new(NULL),
                                    .shape = g_string_new(NULL),
                                    .indices = g_hash_table_new(NULL, NULL)};
}

void leftovers_release(struct leftovers *leftovers)
{
    g_string_free(leftovers->waiting, TRUE);
    g_string_free(leftovers->kept, TRUE);
    g_string_free(leftovers->shape, TRUE);
    g_hash_table_unref(leftovers->indices);
    ARRAY_RELEASE(leftovers->shapes);
}

static void count_line(struct leftovers *leftovers, struct span text, uint64_t line)
{
    unread_shape(leftovers->shape, text);
    if (leftovers->shape->len == 0) {
        return;
    }
    uint32_t hash = unread_hash(span_of_string(leftovers->shape));
    gpointer number = NULL;
    if (!g_hash_table_lookup_extended(leftovers->indices, GUINT_TO_POINTER(hash), NULL, &number)) {
        leftovers->sum += hash;
        if (leftovers->shapes.count < MOST_KEPT_SHAPES) {
            struct leftover first = {leftovers->kept->len, text.length, line, 0};
            (void)ARRAY_PUSH(leftovers->shapes, first);
            span_append(leftovers->kept, text);
            number = GSIZE_TO_POINTER(leftovers->shapes.count);
        }
        g_hash_table_insert(leftovers->indices, GUINT_TO_POINTER(hash), number);
    }
    if (number) {
        leftovers->shapes.items[GPOINTER_TO_SIZE(number) - 1].count++;
    }
}

static void count_waiting(struct leftovers *leftovers)
{
    for (struct span rest = span_of_string(leftovers->waiting); rest.length > 0;) {
        struct header header;
        memcpy(&header, rest.data, sizeof header);
        rest = span_drop(rest, sizeof header);
        count_line(leftovers, span_take(rest, header.length), header.line);
        rest = span_drop(rest, header.length);
    }
    string_clear(leftovers->waiting);
}

/* Cuts between words, since half a number can look like a word. */
static struct span shorten(struct span text)
{
    size_t length = text.length;
    if (length > WIDEST_LINE) {
        length = span_find_last(span_take(text, WIDEST_LINE), " ");
    }
    return span_take(text, MIN(length, WIDEST_LINE));
}

void leftovers_add(struct leftovers *leftovers, struct span text, uint64_t line)
{
    text = shorten(text);
    struct header header = {line, text.length};
    span_append(leftovers->waiting, (struct span){(const char *)&header, sizeof header});
    span_append(leftovers->waiting, text);
    if (leftovers->waiting->len > MOST_WAITING_BYTES) {
        count_waiting(leftovers);
    }
}

void leftovers_clear(struct leftovers *leftovers)
{
    string_clear(leftovers->waiting);
    if (leftovers->shapes.count > 0) {
        string_clear(leftovers->kept);
        g_hash_table_remove_all(leftovers->indices);
        leftovers->shapes.count = 0;
        leftovers->sum = 0;
    }
}

void leftovers_give(struct leftovers *leftovers, struct test *test, struct pool *pool)
{
    count_waiting(leftovers);
    GString *lines = leftovers->waiting;
    ARRAY_EACH(const struct leftover, shape, leftovers->shapes) {
        struct span text = {leftovers->kept->str + shape->start, shape->length};
        unread_append(lines, &(struct unread_line){text, shape->line, shape->count});
    }
    test->unread = leftovers->sum;
    test->unread_lines = pool_intern(pool, span_of_string(lines));
    leftovers_clear(leftovers);
}
