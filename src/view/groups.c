#include "view/groups.h"

void entry_groups_add(struct entry_groups *groups, const char *key, const struct entry *entry)
{
    if (!groups->positions) {
        groups->positions = g_hash_table_new(g_str_hash, g_str_equal);
    }
    gpointer position = NULL;
    if (!g_hash_table_lookup_extended(groups->positions, key, NULL, &position)) {
        position = GSIZE_TO_POINTER(groups->count);
        g_hash_table_insert(groups->positions, (gpointer)key, position);
        (void)ARRAY_PUSH(*groups, (struct entry_group){.key = key});
    }
    (void)ARRAY_PUSH(groups->items[GPOINTER_TO_SIZE(position)].entries, entry);
}

void entry_groups_release(struct entry_groups *groups)
{
    ARRAY_EACH(struct entry_group, group, *groups) {
        ARRAY_RELEASE(group->entries);
    }
    ARRAY_RELEASE(*groups);
    g_clear_pointer(&groups->positions, g_hash_table_unref);
}

struct entry_list entries_take_neighbours(struct entry_list *rest, entries_together *together)
{
    struct entry_list taken = {.items = rest->items, .count = 1};
    while (taken.count < rest->count && together(taken.items[0], taken.items[taken.count])) {
        taken.count++;
    }
    rest->items += taken.count;
    rest->count -= taken.count;
    return taken;
}
