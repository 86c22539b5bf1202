/* Sorts entries into groups: by a key, or as they follow one another. */
#ifndef CTSDIFF_VIEW_GROUPS_H
#define CTSDIFF_VIEW_GROUPS_H

#include "view/view.h"

struct entry_group {
    const char *key;
    struct entry_list entries;
};

/* Start from all zeros. The groups are in the order in which their keys first came. */
struct entry_groups {
    struct entry_group *items;
    size_t count;
    size_t capacity;
    GHashTable *positions; /* by key; they are wrong once the groups are sorted */
};

/* The key must outlive the groups. */
void entry_groups_add(struct entry_groups *groups, const char *key, const struct entry *entry);
void entry_groups_release(struct entry_groups *groups);

typedef bool entries_together(const struct entry *a, const struct entry *b);

/* Takes the first entry off `rest`, with those after it that go with it. The result borrows. */
struct entry_list entries_take_neighbours(struct entry_list *rest, entries_together *together);

#endif
