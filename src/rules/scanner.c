/*
 * A shift-or search over pairs of bytes. The state has four lanes of 16 bits, one bit for each
 * bucket of keys. A zero in lane n says that the last n + 1 pairs could be the first of a window of
 * some key in that bucket. A zero in the top lane is rare, and is then checked against the keys.
 */
#include "rules/scanner.h"

enum {
    LANES = 4,
    LANE_BITS = 16,
    WINDOW = LANES + 1, /* the bytes at a key's start that the search looks at */
    SHORT_BUCKETS = WINDOW - RULE_SHORTEST_KEY, /* one for each length below a whole window */
    PAIR_BITS = 11,
    PAIR_CLASSES = 1 << PAIR_BITS,
};

#define TOP_LANE (UINT64_MAX << (LANES - 1) * LANE_BITS)

struct key {
    struct span text;
    ARRAY(size_t) rules;
    size_t next; /* 1 + the index of another key whose window ends in the same class; else 0 */
};

struct scanner {
    uint64_t lanes_of[PAIR_CLASSES];
    uint32_t first_key[PAIR_CLASSES]; /* 1 + its index; else 0 */
    uint64_t start;
    ARRAY(struct key) keys;
    ARRAY(const struct rule *) rules;
    ARRAY(size_t) keyless;
};

/* Pairs that differ only in letter case are in one class. */
static inline size_t pair_class(const char *bytes)
{
    uint16_t pair = 0;
    memcpy(&pair, bytes, sizeof pair);
    return (uint32_t)((pair | 0x2020U) * 0x9E3779B1U) >> (32 - PAIR_BITS);
}

static size_t window_of(const struct key *key)
{
    return MIN(key->text.length, WINDOW);
}

static void enter_key(struct scanner *scanner, size_t index)
{
    struct key *key = &scanner->keys.items[index];
    size_t window = window_of(key);
    size_t bucket = window < WINDOW ? window - RULE_SHORTEST_KEY
                                    : SHORT_BUCKETS + index % (LANE_BITS - SHORT_BUCKETS);
    for (size_t at = 0; at + 1 < window; at++) {
        size_t lane = WINDOW - window + at;
        scanner->lanes_of[pair_class(key->text.data + at)] &=
            ~(UINT64_C(1) << (lane * LANE_BITS + bucket));
    }
    uint32_t *first = &scanner->first_key[pair_class(key->text.data + window - 2)];
    key->next = *first;
    *first = (uint32_t)index + 1;
}

/* A short key leaves its bucket's first lanes open to any pair. */
static uint64_t open_lanes(void)
{
    uint64_t lanes = UINT64_MAX;
    for (size_t bucket = 0; bucket < SHORT_BUCKETS; bucket++) {
        for (size_t lane = 0; lane < SHORT_BUCKETS - bucket; lane++) {
            lanes &= ~(UINT64_C(1) << (lane * LANE_BITS + bucket));
        }
    }
    return lanes;
}

static void add_rule(struct scanner *scanner, const struct rule *rule, GHashTable *known)
{
    size_t index = scanner->rules.count;
    (void)ARRAY_PUSH(scanner->rules, rule);
    if (!*rule->keys) {
        (void)ARRAY_PUSH(scanner->keyless, index);
    }
    for (char **text = rule->keys; *text; text++) {
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(known, *text));
        if (number == 0) {
            (void)ARRAY_PUSH(scanner->keys, ((struct key){.text = span_of(*text)}));
            number = scanner->keys.count;
            g_hash_table_insert(known, *text, GSIZE_TO_POINTER(number));
            enter_key(scanner, number - 1);
        }
        (void)ARRAY_PUSH(scanner->keys.items[number - 1].rules, index);
    }
}

struct scanner *scanner_new(const struct rule *const *rules, size_t count)
{
    struct scanner *scanner = g_new0(struct scanner, 1);
    scanner->start = open_lanes();
    TABLE_EACH(uint64_t, lanes, scanner->lanes_of) {
        *lanes = scanner->start;
    }
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < count; index++) {
        add_rule(scanner, rules[index], known);
    }
    return scanner;
}

void scanner_free(struct scanner *scanner)
{
    ARRAY_EACH(struct key, key, scanner->keys) {
        ARRAY_RELEASE(key->rules);
    }
    ARRAY_RELEASE(scanner->keys);
    ARRAY_RELEASE(scanner->rules);
    ARRAY_RELEASE(scanner->keyless);
    g_free(scanner);
}

static size_t mark_words(const struct scanner *scanner)
{
    return scanner->rules.count / 64 + 1;
}

uint64_t *scanner_new_marks(const struct scanner *scanner)
{
    return g_new0(uint64_t, mark_words(scanner));
}

struct search {
    const struct scanner *scanner;
    struct span text;
    size_t next_pair;
    uint64_t state;
    size_t next_key; /* 1 + the index of a key that is yet to be checked at this pair; else 0 */
};

/* Goes on until the top lane has a zero; false at the end of the text. */
static inline bool find_window(struct search *search)
{
    const uint64_t *lanes_of = search->scanner->lanes_of;
    const char *bytes = search->text.data;
    size_t pairs = MAX(search->text.length, 1) - 1;
    uint64_t state = search->state;
#pragma GCC unroll 4
    for (size_t at = search->next_pair; at < pairs; at++) {
        state = state << LANE_BITS | lanes_of[pair_class(bytes + at)];
        if (G_UNLIKELY(state < TOP_LANE)) {
            search->state = state;
            search->next_pair = at + 1;
            search->next_key = search->scanner->first_key[pair_class(bytes + at)];
            return true;
        }
    }
    return false;
}

/* The next key in the text, whose window ends with the pair before `next_pair`; else NULL. */
static inline const struct key *find_key(struct search *search)
{
    do {
        while (search->next_key != 0) {
            const struct key *key = &search->scanner->keys.items[search->next_key - 1];
            size_t window_end = search->next_pair + 1;
            search->next_key = key->next;
            if (window_end >= window_of(key) &&
                span_starts_folded(span_drop(search->text, window_end - window_of(key)),
                                   key->text)) {
                return key;
            }
        }
    } while (find_window(search));
    return NULL;
}

static void mark(uint64_t *marks, size_t rule)
{
    marks[rule / 64] |= UINT64_C(1) << (rule % 64);
}

void scanner_mark(const struct scanner *scanner, struct span line, uint64_t *marks)
{
    memset(marks, 0, mark_words(scanner) * sizeof *marks);
    ARRAY_EACH(const size_t, rule, scanner->keyless) {
        mark(marks, *rule);
    }
    struct search search = {.scanner = scanner, .text = line, .state = scanner->start};
    for (const struct key *key = find_key(&search); key; key = find_key(&search)) {
        ARRAY_EACH(const size_t, rule, key->rules) {
            mark(marks, *rule);
        }
    }
}

static struct span line_around(struct span text, size_t at)
{
    const char *before = memrchr(text.data, '\n', at);
    const char *after = memchr(text.data + at, '\n', text.length - at);
    return span_between(before ? before + 1 : text.data, after ? after : span_end(text));
}

bool scanner_finds_match(const struct scanner *scanner, struct span text, size_t longest_line)
{
    if (scanner->keyless.count > 0) {
        return true;
    }
    struct search search = {.scanner = scanner, .text = text, .state = scanner->start};
    for (const struct key *key = find_key(&search); key; key = find_key(&search)) {
        struct span line = line_around(text, search.next_pair);
        if (line.length > longest_line) { /* each of its many keys would search it again */
            return true;
        }
        ARRAY_EACH(const size_t, rule, key->rules) {
            struct hit hit;
            if (rule_match(scanner->rules.items[*rule], span_trim(line), &hit)) {
                return true;
            }
        }
    }
    return false;
}
