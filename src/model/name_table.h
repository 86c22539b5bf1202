/*
 * A number for each test name. GHashTable cannot be given its size beforehand, and growing one took
 * a tenth of a large parse.
 */
#ifndef CTSDIFF_MODEL_NAME_TABLE_H
#define CTSDIFF_MODEL_NAME_TABLE_H

#include "model/atom.h"

struct name_slot {
    const struct atom *name;
    uint32_t hash;
    uint32_t number;
};

struct name_table {
    struct name_slot *slots;
    size_t mask;
};

static inline struct name_table name_table_make(size_t most_names)
{
    size_t size = (size_t)1 << g_bit_storage(most_names + most_names / 2 + 1);
    return (struct name_table){g_new0(struct name_slot, size), size - 1};
}

static inline void name_table_release(struct name_table *table)
{
    g_free(table->slots);
}

/* Adds the name, with the number 0, if it is new. */
static inline uint32_t *name_table_at(struct name_table *table, const struct atom *name)
{
    size_t index = name->hash & table->mask;
    struct name_slot *slot = &table->slots[index];
    while (slot->name && (slot->hash != name->hash || !atom_same(slot->name, name))) {
        index = (index + 1) & table->mask;
        slot = &table->slots[index];
    }
    slot->name = name;
    slot->hash = name->hash;
    return &slot->number;
}

#endif
