#include "base/array.h"

#include <stdint.h>
#include <sys/mman.h>

#define HUGE_PAGE ((uintptr_t)2 << 20)

/* Faulting a large array in by 4 KiB pages takes longer than filling it. It is only a hint. */
static void *prefer_huge_pages(void *items, size_t size)
{
    uintptr_t start = ((uintptr_t)items + HUGE_PAGE - 1) & ~(HUGE_PAGE - 1);
    uintptr_t end = ((uintptr_t)items + size) & ~(HUGE_PAGE - 1);
    if (start < end) {
        (void)madvise((void *)start, end - start, MADV_HUGEPAGE);
    }
    return items;
}

void *array_allocate(size_t count, size_t item_size)
{
    return prefer_huge_pages(g_malloc0_n(count, item_size), count * item_size);
}

void *array_grow(void *items, size_t *capacity, size_t item_size)
{
    *capacity = *capacity * 2 + 4;
    return g_realloc_n(items, *capacity, item_size);
}
