#include "parse/messages/leftovers.h"

enum {
    MOST_KEPT_SHAPES = 1000, /* of one test; the sum covers the rest too */
};

void leftovers_init(struct leftovers *leftovers)
{
    *leftovers =
        (struct leftovers){.texts = g_string_new(NULL), .numbers = g_hash_table_new(NULL, NULL)};
}

void leftovers_release(struct leftovers *leftovers)
{
    g_string_free(leftovers->texts, TRUE);
    g_hash_table_unref(leftovers->numbers);
    ARRAY_RELEASE(leftovers->shapes);
}

void leftovers_add(struct leftovers *leftovers, struct span text, uint64_t line)
{
    uint32_t shape = unread_shape(text);
    if (shape == 0) {
        return;
    }
    gpointer number = NULL;
    if (!g_hash_table_lookup_extended(leftovers->numbers, GUINT_TO_POINTER(shape), NULL, &number)) {
        leftovers->sum += shape;
        if (leftovers->shapes.count < MOST_KEPT_SHAPES) {
            struct leftover first = {leftovers->texts->len, text.length, line, 0};
            (void)ARRAY_PUSH(leftovers->shapes, first);
            span_append(leftovers->texts, text);
            number = GSIZE_TO_POINTER(leftovers->shapes.count);
        }
        g_hash_table_insert(leftovers->numbers, GUINT_TO_POINTER(shape), number);
    }
    if (number) {
        leftovers->shapes.items[GPOINTER_TO_SIZE(number) - 1].count++;
    }
}

void leftovers_clear(struct leftovers *leftovers)
{
    if (leftovers->shapes.count > 0) {
        string_clear(leftovers->texts);
        g_hash_table_remove_all(leftovers->numbers);
        leftovers->shapes.count = 0;
        leftovers->sum = 0;
    }
}

void leftovers_give(const struct leftovers *leftovers, struct test *test, struct pool *pool)
{
    g_autoptr(GString) lines = g_string_sized_new(leftovers->texts->len * 2);
    ARRAY_EACH(const struct leftover, shape, leftovers->shapes) {
        struct span text = {leftovers->texts->str + shape->start, shape->length};
        unread_append(lines, &(struct unread_line){text, shape->line, shape->count});
    }
    test->unread = leftovers->sum;
    test->unread_lines = pool_intern(pool, span_of_string(lines));
}
