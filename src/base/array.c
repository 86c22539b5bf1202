#include "base/array.h"

void *array_grow(void *items, size_t *capacity, size_t item_size)
{
    *capacity = *capacity * 2 + 4;
    return g_realloc_n(items, *capacity, item_size);
}
