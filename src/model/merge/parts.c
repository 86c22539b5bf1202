#include "model/merge/parts.h"

static gint by_key_then_running(gconstpointer left, gconstpointer right, gpointer key)
{
    const struct part *a = left;
    const struct part *b = right;
    int order = (*(part_order **)key)(a, b);
    return order ? order : ORDER(a->order, b->order);
}

void parts_sort(struct parts parts, part_order *key)
{
    g_qsort_with_data(parts.items, (gint)parts.count, sizeof *parts.items, by_key_then_running,
                      &key);
}

bool parts_next_group(struct parts *rest, part_order *key, struct parts *group)
{
    *group = (struct parts){rest->items, 0};
    while (group->count < rest->count && key(group->items, &group->items[group->count]) == 0) {
        group->count++;
    }
    if (group->count > 0) {
        *rest = (struct parts){rest->items + group->count, rest->count - group->count};
    }
    return group->count > 0;
}

size_t parts_count_tests(struct parts parts)
{
    size_t count = 0;
    ARRAY_EACH(const struct part, part, parts) {
        count += part->execution->tests.count;
    }
    return count;
}
