#include "parse/messages/unread_lines.h"

enum {
    MOST_KEPT_SHAPES = 1000, /* of one test; the sum covers the rest too */
};

void unread_lines_init(struct unread_lines *unread_lines)
{
    *unread_lines =
        (struct unread_lines){.texts = g_string_new(NULL), .numbers = g_hash_table_new(NULL, NULL)};
}

void unread_lines_release(struct unread_lines *unread_lines)
{
    g_string_free(unread_lines->texts, TRUE);
    g_hash_table_unref(unread_lines->numbers);
    ARRAY_RELEASE(unread_lines->shapes);
}

void unread_lines_add(struct unread_lines *unread_lines, struct span text, uint64_t line)
{
    uint32_t shape = unread_shape(text);
    if (shape == 0) {
        return;
    }
    gpointer number = NULL;
    if (!g_hash_table_lookup_extended(unread_lines->numbers, GUINT_TO_POINTER(shape), NULL,
                                      &number)) {
        unread_lines->sum += shape;
        if (unread_lines->shapes.count < MOST_KEPT_SHAPES) {
            struct unread_sample first = {unread_lines->texts->len, text.length, line, 0};
            (void)ARRAY_PUSH(unread_lines->shapes, first);
            span_append(unread_lines->texts, text);
            number = GSIZE_TO_POINTER(unread_lines->shapes.count);
        }
        g_hash_table_insert(unread_lines->numbers, GUINT_TO_POINTER(shape), number);
    }
    if (number) {
        unread_lines->shapes.items[GPOINTER_TO_SIZE(number) - 1].count++;
    }
}

void unread_lines_clear(struct unread_lines *unread_lines)
{
    if (unread_lines->shapes.count > 0) {
        string_clear(unread_lines->texts);
        g_hash_table_remove_all(unread_lines->numbers);
        unread_lines->shapes.count = 0;
        unread_lines->sum = 0;
    }
}

void unread_lines_give(const struct unread_lines *unread_lines, struct test *test,
                       struct pool *pool)
{
    g_autoptr(GString) lines = g_string_sized_new(unread_lines->texts->len * 2);
    ARRAY_EACH(const struct unread_sample, shape, unread_lines->shapes) {
        struct span text = {unread_lines->texts->str + shape->start, shape->length};
        unread_append(lines, &(struct unread_line){text, shape->line, shape->count});
    }
    test->unread = unread_lines->sum;
    test->unread_lines = pool_intern(pool, span_of_string(lines));
}
