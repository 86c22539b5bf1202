/*
 * Keys are put in eight buckets. At each word and symbol of the text, three tables tell which
 * buckets have a key with that first, second and third pair of bytes. Only where all three agree
 * are keys compared.
 */
#include "rules/key_finder.h"

#include "base/array.h"
#include "base/chunk.h"

enum {
    WINDOW_PAIRS = 3,
    WINDOW = 2 * WINDOW_PAIRS,
    SHORT_BUCKETS = WINDOW - SHORTEST_KEY, /* one for each length below a whole window */
    CLASS_BITS = 12,
};

struct key {
    struct span text;
    uint64_t bits; /* of the first eight bytes, the bits in `mask` must be these */
    uint64_t mask;
    uint32_t next; /* 1 + the number of another key of its class; else 0 */
};

struct key_finder {
    uint8_t buckets[WINDOW_PAIRS][1 << 16];
    uint32_t first_key[1 << CLASS_BITS]; /* 1 + its number; else 0 */
    ARRAY(struct key) keys;
};

static inline uint16_t pair_at(const char *bytes)
{
    uint16_t pair = 0;
    memcpy(&pair, bytes, sizeof pair);
    return pair;
}

/*
 * Keys are chained by their first four bytes, or by their first two if they are shorter, since many
 * start with the same pair. Letter case makes no difference.
 */
static inline size_t class_of(uint64_t first_bytes, bool is_short)
{
    uint32_t folded = (uint32_t)first_bytes | 0x20202020U;
    return ((is_short ? folded & UINT16_MAX : folded) * 0x9E3779B1U) >> (32 - CLASS_BITS);
}

struct key_finder *key_finder_new(void)
{
    return g_new0(struct key_finder, 1);
}

void key_finder_free(struct key_finder *finder)
{
    ARRAY_RELEASE(finder->keys);
    g_free(finder);
}

/* `rest` is the key from that pair on; where it ends, any byte may follow. */
static void enter_pair(uint8_t *buckets, struct span rest, uint8_t bucket)
{
    for (unsigned second = 0; second <= UCHAR_MAX; second++) {
        if (rest.length == 1 || fold_case((char)second) == rest.data[1]) {
            buckets[pair_at((char[]){rest.data[0], (char)second})] |= bucket;
            buckets[pair_at((char[]){g_ascii_toupper(rest.data[0]), (char)second})] |= bucket;
        }
    }
}

size_t key_finder_add(struct key_finder *finder, struct span key)
{
    uint32_t *first =
        &finder->first_key[class_of(span_eight_at(key, 0), key.length < sizeof(uint32_t))];
    for (uint32_t known = *first; known != 0; known = finder->keys.items[known - 1].next) {
        if (span_same(finder->keys.items[known - 1].text, key)) {
            return known - 1;
        }
    }
    size_t number = finder->keys.count;
    size_t bucket = key.length < WINDOW ? key.length - SHORTEST_KEY
                                        : SHORT_BUCKETS + number % (CHAR_BIT - SHORT_BUCKETS);
    for (size_t pair = 0; pair < WINDOW_PAIRS && 2 * pair < key.length; pair++) {
        enter_pair(finder->buckets[pair], span_drop(key, 2 * pair), (uint8_t)(1U << bucket));
    }
    struct key added = {.text = key, .next = *first};
    for (size_t at = 0; at < MIN(key.length, sizeof added.mask); at++) {
        added.mask |= (uint64_t)caseless_mask(key.data[at]) << at * CHAR_BIT;
    }
    added.bits = span_eight_at(key, 0) & added.mask;
    (void)ARRAY_PUSH(finder->keys, added);
    *first = (uint32_t)number + 1;
    return number;
}

/* A whole window can be read at `bytes`. */
static inline bool may_start_key(const struct key_finder *finder, const char *bytes)
{
    /* The buckets of the keys that end before a pair. */
    const unsigned before_second = (1U << (2 - SHORTEST_KEY + 1)) - 1;
    const unsigned before_third = (1U << (4 - SHORTEST_KEY + 1)) - 1;
    return (finder->buckets[0][pair_at(bytes)] &
            (finder->buckets[1][pair_at(bytes + 2)] | before_second) &
            (finder->buckets[2][pair_at(bytes + 4)] | before_third)) != 0;
}

static inline bool visit_class(const struct key_finder *finder, size_t key_class, struct span text,
                               size_t at, key_visitor *visit, void *state)
{
    uint64_t bytes = span_eight_at(text, at);
    uint32_t next = finder->first_key[key_class];
    while (next != 0) {
        const struct key *key = &finder->keys.items[next - 1];
        if ((bytes & key->mask) == key->bits &&
            span_starts_folded(span_drop(text, at + sizeof bytes),
                               span_drop(key->text, sizeof bytes)) &&
            visit(state, next - 1, at)) {
            return true;
        }
        next = key->next;
    }
    return false;
}

static bool visit_keys_at(const struct key_finder *finder, struct span text, size_t at,
                          key_visitor *visit, void *state)
{
    uint64_t bytes = span_eight_at(text, at);
    size_t of_long = class_of(bytes, false);
    size_t of_short = class_of(bytes, true);
    return at + SHORTEST_KEY <= text.length &&
           (visit_class(finder, of_long, text, at, visit, state) ||
            (of_short != of_long && visit_class(finder, of_short, text, at, visit, state)));
}

bool key_finder_search(const struct key_finder *finder, struct span text, key_visitor *visit,
                       void *state)
{
    char padded[CHUNK + WINDOW];
    uint64_t words = 0;
    for (size_t start = 0; start < text.length; start += CHUNK) {
        const char *chunk = text.data + start;
        if (text.length - start < sizeof padded) {
            chunk = memcpy(memset(padded, ' ', sizeof padded), chunk, text.length - start);
        }
        uint64_t carry = words >> (CHUNK - 1);
        words = chunk_word_chars(chunk);
        uint64_t places = ~(chunk_equal_to(chunk, ' ') | (words & (words << 1 | carry)));
        for (; places != 0; places &= places - 1) {
            size_t at = (unsigned)__builtin_ctzll(places);
            if (G_UNLIKELY(may_start_key(finder, chunk + at)) &&
                visit_keys_at(finder, text, start + at, visit, state)) {
                return true;
            }
        }
    }
    return false;
}
