/* Typed growable arrays. One that is all zeros is empty; release `items` with g_free(). */
#ifndef CTSDIFF_BASE_ARRAY_H
#define CTSDIFF_BASE_ARRAY_H

#include <glib.h>
#include <stdlib.h>

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

void *array_grow(void *items, size_t *capacity, size_t item_size);

static inline void *array_make_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    return count < *capacity ? items : array_grow(items, capacity, item_size);
}

/* Appends an item and yields its address, which is valid until the next push. */
#define ARRAY_PUSH(array, item)                                                                    \
    ((array).items =                                                                               \
         array_make_room((array).items, (array).count, &(array).capacity, sizeof *(array).items),  \
     (array).items[(array).count] = (item), &(array).items[(array).count++])

#define ARRAY_LAST(array) (&(array).items[(array).count - 1])

#define ARRAY_RELEASE(array)                                                                       \
    (g_free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

#define ARRAY_SORT(array, compare)                                                                 \
    ((array).count > 1 ? qsort((array).items, (array).count, sizeof *(array).items, compare)       \
                       : (void)0)

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` form a declaration. */
#define ARRAY_EACH(type, item, array)                                                              \
    for (type *item = (array).items; item && item < (array).items + (array).count; item++)

/* The same for an array of pointers, none of which is NULL. `item` is each pointer in turn. */
#define ARRAY_EACH_POINTER(type, item, array)                                                      \
    for (type *const *item##_at = (type *const *)(array).items, *item = NULL;                      \
         item##_at && item##_at < (type *const *)(array).items + (array).count &&                  \
         (item = *item##_at);                                                                      \
         item##_at++)

/* The same for a C array of known size. */
#define TABLE_EACH(type, item, table)                                                              \
    for (type *item = (table); item < (table) + G_N_ELEMENTS(table); item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
