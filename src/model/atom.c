#include "model/atom.h"

#include "base/array.h"

#include <stdalign.h>

enum {
    FIRST_SLOTS = 64,
    FIRST_CHUNK = 2048,
    LARGEST_CHUNK = 1 << 20,
};

/* Open addressing: GStringChunk would need a NUL-terminated copy of every span looked up. */
struct pool {
    const struct atom **slots;
    uint32_t *hashes; /* beside the slots, so that a probe does not touch other atoms */
    size_t slot_count;
    size_t atom_count;
    const struct atom *empty;
    ARRAY(char *) chunks;
    char *free_space;
    size_t free_size;
    size_t chunk_size;
};

static size_t find_slot(const struct pool *pool, struct span text, uint32_t hash)
{
    size_t mask = pool->slot_count - 1;
    size_t slot = hash & mask;
    while (pool->slots[slot] &&
           (pool->hashes[slot] != hash || !span_same(atom_span(pool->slots[slot]), text))) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

static void resize(struct pool *pool, size_t slot_count)
{
    const struct atom **slots = g_new0(const struct atom *, slot_count);
    uint32_t *hashes = g_new(uint32_t, slot_count);
    for (size_t from = 0; from < pool->slot_count; from++) {
        if (pool->slots[from]) {
            size_t to = pool->hashes[from] & (slot_count - 1);
            while (slots[to]) {
                to = (to + 1) & (slot_count - 1);
            }
            slots[to] = pool->slots[from];
            hashes[to] = pool->hashes[from];
        }
    }
    g_free(pool->slots);
    g_free(pool->hashes);
    pool->slots = slots;
    pool->hashes = hashes;
    pool->slot_count = slot_count;
}

void *pool_allocate(struct pool *pool, size_t size)
{
    size = (size + alignof(void *) - 1) & ~(alignof(void *) - 1);
    if (size > pool->free_size) {
        pool->chunk_size = CLAMP(pool->chunk_size * 2, FIRST_CHUNK, LARGEST_CHUNK);
        pool->free_size = MAX(size, pool->chunk_size);
        pool->free_space = g_malloc(pool->free_size);
        (void)ARRAY_PUSH(pool->chunks, pool->free_space);
    }
    void *space = pool->free_space;
    pool->free_space += size;
    pool->free_size -= size;
    return space;
}

static const struct atom *make_atom(struct pool *pool, struct span text, uint32_t hash)
{
    struct atom *atom = pool_allocate(pool, sizeof *atom + text.length + 1);
    atom->hash = hash;
    atom->length = (uint32_t)text.length;
    memcpy(atom->text, text.data, text.length);
    atom->text[text.length] = '\0';
    return atom;
}

static const struct atom *insert(struct pool *pool, struct span text, uint32_t hash, size_t slot)
{
    const struct atom *atom = pool->slots[slot] = make_atom(pool, text, hash);
    pool->hashes[slot] = hash;
    if (++pool->atom_count > pool->slot_count / 2) {
        resize(pool, pool->slot_count * 2);
    }
    return atom;
}

const struct atom *pool_add_word(struct pool *pool, struct span word)
{
    return make_atom(pool, word, span_hash(word));
}

const struct atom *pool_intern(struct pool *pool, struct span text)
{
    if (text.length == 0) {
        return pool->empty;
    }
    text = span_take(text, G_MAXINT32 / 4);
    uint32_t hash = span_hash(text);
    size_t slot = find_slot(pool, text, hash);
    if (pool->slots[slot]) {
        return pool->slots[slot];
    }
    if (span_is_plain_ascii(text) || g_utf8_validate_len(text.data, text.length, NULL)) {
        return insert(pool, text, hash, slot);
    }
    g_autofree char *repaired = g_utf8_make_valid(text.data, (gssize)text.length);
    text = span_of(repaired);
    hash = span_hash(text);
    slot = find_slot(pool, text, hash);
    return pool->slots[slot] ? pool->slots[slot] : insert(pool, text, hash, slot);
}

const struct atom *pool_intern_text(struct pool *pool, const char *text)
{
    return pool_intern(pool, span_of(text ? text : ""));
}

const struct atom *pool_empty(const struct pool *pool)
{
    return pool->empty;
}

struct pool *pool_new(void)
{
    struct pool *pool = g_new0(struct pool, 1);
    resize(pool, FIRST_SLOTS);
    pool->empty = make_atom(pool, span_of(""), 0);
    return pool;
}

void pool_free(struct pool *pool)
{
    ARRAY_EACH(char *, chunk, pool->chunks) {
        g_free(*chunk);
    }
    ARRAY_RELEASE(pool->chunks);
    g_free(pool->slots);
    g_free(pool->hashes);
    g_free(pool);
}

void pool_adopt(struct pool *pool, struct pool *other)
{
    ARRAY_EACH(char *, chunk, other->chunks) {
        (void)ARRAY_PUSH(pool->chunks, *chunk);
    }
    other->chunks.count = 0;
    pool_free(other);
}

static guint hash_key(gconstpointer key)
{
    return ((const struct atom *)key)->hash;
}

static gboolean same_key(gconstpointer a, gconstpointer b)
{
    return atom_same(a, b);
}

GHashTable *atom_table_new(void)
{
    return g_hash_table_new(hash_key, same_key);
}

void atom_table_set_index(GHashTable *table, const struct atom *key, size_t index)
{
    g_hash_table_insert(table, (gpointer)key, GSIZE_TO_POINTER(index + 1));
}

bool atom_table_get_index(GHashTable *table, const struct atom *key, size_t *index)
{
    size_t stored = GPOINTER_TO_SIZE(g_hash_table_lookup(table, key));
    *index = stored - 1;
    return stored > 0;
}
