/*
 * Interned strings. Logs repeat themselves, so a run stores each distinct text once, with its hash.
 * An atom is always valid UTF-8 without NULs, and lives as long as its pool.
 */
#ifndef CTSDIFF_MODEL_ATOM_H
#define CTSDIFF_MODEL_ATOM_H

#include "base/span.h"

struct atom {
    uint32_t hash;
    uint32_t length;
    char text[];
};

struct pool;

struct pool *pool_new(void);
void pool_free(struct pool *pool);

/* Bytes that are not UTF-8 become U+FFFD. */
const struct atom *pool_intern(struct pool *pool, struct span text);
const struct atom *pool_intern_text(struct pool *pool, const char *text);

const struct atom *pool_empty(const struct pool *pool);

/* Skips the look-up, for a word that is unlikely to come again. It must be ASCII and not empty. */
const struct atom *pool_add_word(struct pool *pool, struct span word);

/* Memory that lives as long as the pool, for a record that points at its atoms. It is not cleared.
 */
void *pool_allocate(struct pool *pool, size_t size);

/* Frees `other` but keeps its atoms alive in `pool`. */
void pool_adopt(struct pool *pool, struct pool *other);

static inline struct span atom_span(const struct atom *atom)
{
    return (struct span){atom->text, atom->length};
}

/* Works across pools, which is why atoms are never compared by address alone. */
static inline bool atom_same(const struct atom *a, const struct atom *b)
{
    return a == b || (a->hash == b->hash && span_same(atom_span(a), atom_span(b)));
}

static inline bool atom_is(const struct atom *atom, const char *text)
{
    return span_is(atom_span(atom), text);
}

/* Whether both are known, and differ. */
static inline bool atoms_disagree(const struct atom *a, const struct atom *b)
{
    return a->length > 0 && b->length > 0 && !atom_same(a, b);
}

static inline int atom_compare(const struct atom *a, const struct atom *b)
{
    return a == b ? 0 : strcmp(a->text, b->text);
}

/* Folds an atom into the hash of a compound key. */
static inline uint32_t atom_mix(uint32_t hash, const struct atom *atom)
{
    return (hash ^ atom->hash) * 0x9E3779B1U + (hash >> 15);
}

/* A table keyed by atoms. It owns neither keys nor values. */
GHashTable *atom_table_new(void);

/* For tables that map an atom to a position in an array. A miss gives SIZE_MAX. */
void atom_table_set_index(GHashTable *table, const struct atom *key, size_t index);
bool atom_table_get_index(GHashTable *table, const struct atom *key, size_t *index);

#endif
