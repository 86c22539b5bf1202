/*
 * A shift-or search over pairs of bytes. The state has lanes of 8 bits, one bit for each bucket of
 * keys. A zero in lane n says that the last n + 1 pairs could open some key of that bucket. A zero
 * that reaches the last lane is rare, and is then checked against the keys. Higher lanes keep that
 * outcome for the pairs before, so that one test serves four pairs.
 */
#include "rules/scanner.h"

enum {
    LANES = 4,
    LANE_BITS = 8,
    LAST_LANE_SHIFT = (LANES - 1) * LANE_BITS,
    WINDOW = LANES + 1, /* the bytes at a key's start that the search looks at */
    SHORT_BUCKETS = WINDOW - RULE_SHORTEST_KEY, /* one for each length below a whole window */
    PAIRS = 1 << 16,
    CLASS_BITS = 11,
};

struct key {
    struct span text;
    ARRAY(size_t) rules;
    ARRAY(size_t) opened_rules; /* those whose match would start with it */
    size_t next; /* 1 + the index of another key whose window ends in the same class; else 0 */
};

struct scanner {
    uint32_t lanes_of[PAIRS];
    uint32_t first_key[1 << CLASS_BITS]; /* 1 + its index; else 0 */
    uint32_t start;
    ARRAY(struct key) keys;
    ARRAY(const struct rule *) rules;
    ARRAY(size_t) keyless;
};

static inline uint16_t pair_at(const char *bytes)
{
    uint16_t pair = 0;
    memcpy(&pair, bytes, sizeof pair);
    return pair;
}

/* Pairs that differ only in letter case are in one class. */
static inline size_t pair_class(const char *bytes)
{
    return (uint32_t)((pair_at(bytes) | 0x2020U) * 0x9E3779B1U) >> (32 - CLASS_BITS);
}

static void enter_pair(struct scanner *scanner, const char *pair, size_t lane, size_t bucket)
{
    const char cases[][2] = {{pair[0], pair[1]},
                             {g_ascii_toupper(pair[0]), pair[1]},
                             {pair[0], g_ascii_toupper(pair[1])},
                             {g_ascii_toupper(pair[0]), g_ascii_toupper(pair[1])}};
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        scanner->lanes_of[pair_at(cases[index])] &= ~(UINT32_C(1) << (lane * LANE_BITS + bucket));
    }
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
        enter_pair(scanner, key->text.data + at, WINDOW - window + at, bucket);
    }
    uint32_t *first = &scanner->first_key[pair_class(key->text.data + window - 2)];
    key->next = *first;
    *first = (uint32_t)index + 1;
}

/* A short key leaves its bucket's first lanes open to any pair. */
static uint32_t open_lanes(void)
{
    uint32_t lanes = UINT32_MAX;
    for (size_t bucket = 0; bucket < SHORT_BUCKETS; bucket++) {
        for (size_t lane = 0; lane < SHORT_BUCKETS - bucket; lane++) {
            lanes &= ~(UINT32_C(1) << (lane * LANE_BITS + bucket));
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
        struct key *key = &scanner->keys.items[number - 1];
        if (rule->key_opens) {
            (void)ARRAY_PUSH(key->opened_rules, index);
        } else {
            (void)ARRAY_PUSH(key->rules, index);
        }
    }
}

struct scanner *scanner_new(const struct rule *const *rules, size_t count)
{
    struct scanner *scanner = g_new0(struct scanner, 1);
    uint32_t start = open_lanes();
    scanner->start = start;
    for (size_t pair = 0; pair < PAIRS; pair++) {
        scanner->lanes_of[pair] = start;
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
        ARRAY_RELEASE(key->opened_rules);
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

void marks_init(struct marks *marks, const struct scanner *scanner)
{
    marks->bits = g_new0(uint64_t, mark_words(scanner));
    marks->froms = g_new0(uint32_t, scanner->rules.count);
}

void marks_release(struct marks *marks)
{
    g_free(marks->bits);
    g_free(marks->froms);
}

struct search {
    const struct scanner *scanner;
    struct span text;
    size_t next_pair;
    uint64_t state;
    size_t key_at;
    size_t next_key; /* 1 + the index of a key that is yet to be checked at this pair; else 0 */
};

/* Goes on until the last lane has a zero; false at the end of the text. */
static inline bool find_window(struct search *search)
{
    const uint32_t *lanes_of = search->scanner->lanes_of;
    const char *bytes = search->text.data;
    size_t pairs = MAX(search->text.length, 1) - 1;
    uint64_t state = search->state;
    size_t at = search->next_pair;
    for (; at + LANES <= pairs; at += LANES) {
        uint64_t four = lanes_of[pair_at(bytes + at)];
        four = four << LANE_BITS | lanes_of[pair_at(bytes + at + 1)];
        four = four << LANE_BITS | lanes_of[pair_at(bytes + at + 2)];
        four = four << LANE_BITS | lanes_of[pair_at(bytes + at + 3)];
        four |= state << LANES * LANE_BITS;
        if ((uint32_t)(four >> LAST_LANE_SHIFT) != UINT32_MAX) {
            break;
        }
        state = four;
    }
    for (; at < pairs; at++) {
        state = state << LANE_BITS | lanes_of[pair_at(bytes + at)];
        if ((uint8_t)(state >> LAST_LANE_SHIFT) != UINT8_MAX) {
            search->state = state;
            search->next_pair = at + 1;
            search->next_key = search->scanner->first_key[pair_class(bytes + at)];
            return true;
        }
    }
    return false;
}

/* The next key in the text, which then stands at `key_at`; else NULL. */
static inline const struct key *find_key(struct search *search)
{
    do {
        while (search->next_key != 0) {
            const struct key *key = &search->scanner->keys.items[search->next_key - 1];
            size_t window_end = search->next_pair + 1;
            search->next_key = key->next;
            search->key_at = window_end - window_of(key);
            if (span_starts_folded(span_drop(search->text, search->key_at), key->text)) {
                return key;
            }
        }
    } while (find_window(search));
    return NULL;
}

static inline bool is_inside_word(const struct search *search)
{
    return is_word_char(search->text.data[search->key_at]) &&
           is_word_char(span_at(search->text, search->key_at - 1));
}

/* Keys are found in the order of their windows' ends, which is not quite that of their starts. */
static inline void mark(struct marks *marks, size_t rule, size_t from)
{
    uint64_t bit = UINT64_C(1) << (rule % 64);
    if (!(marks->bits[rule / 64] & bit) || from < marks->froms[rule]) {
        marks->froms[rule] = (uint32_t)from;
    }
    marks->bits[rule / 64] |= bit;
}

void scanner_mark(const struct scanner *scanner, struct span line, struct marks *marks)
{
    marks->line = line;
    marks->is_signed = false;
    memset(marks->bits, 0, mark_words(scanner) * sizeof *marks->bits);
    ARRAY_EACH(const size_t, rule, scanner->keyless) {
        mark(marks, *rule, 0);
    }
    struct search search = {.scanner = scanner, .text = line, .state = scanner->start};
    for (const struct key *key = find_key(&search); key; key = find_key(&search)) {
        ARRAY_EACH(const size_t, rule, key->rules) {
            mark(marks, *rule, 0);
        }
        if (is_inside_word(&search)) {
            continue;
        }
        ARRAY_EACH(const size_t, rule, key->opened_rules) {
            mark(marks, *rule, search.key_at);
        }
    }
}

bool scanner_try(const struct scanner *scanner, struct marks *marks, size_t rule, struct hit *hit)
{
    const struct rule *tried = scanner->rules.items[rule];
    if (tried->anchored && !openings_allow(&tried->openings, marks->line, 0)) {
        return false;
    }
    if (!marks->is_signed && !tried->anchored) {
        signature_take(&marks->signature, marks->line);
        marks->is_signed = true;
    }
    return (!marks->is_signed || rule_fits(tried, &marks->signature)) &&
           rule_match_from(tried, marks->line, marks->froms[rule], hit);
}

static struct span line_around(struct span text, size_t at)
{
    const char *before = memrchr(text.data, '\n', at);
    const char *after = memchr(text.data + at, '\n', text.length - at);
    return span_between(before ? before + 1 : text.data, after ? after : span_end(text));
}

static bool any_matches(const struct scanner *scanner, const size_t *rules, size_t count,
                        struct span line)
{
    struct hit hit;
    for (size_t index = 0; index < count; index++) {
        if (rule_match(scanner->rules.items[rules[index]], line, &hit)) {
            return true;
        }
    }
    return false;
}

bool scanner_finds_match(const struct scanner *scanner, struct span text, size_t longest_line)
{
    if (scanner->keyless.count > 0) {
        return true;
    }
    struct search search = {.scanner = scanner, .text = text, .state = scanner->start};
    for (const struct key *key = find_key(&search); key; key = find_key(&search)) {
        size_t opened = is_inside_word(&search) ? 0 : key->opened_rules.count;
        if (opened + key->rules.count == 0) {
            continue;
        }
        /* Each of a long line's many keys would search it again. */
        struct span line = span_trim(line_around(text, search.key_at));
        if (line.length > longest_line ||
            any_matches(scanner, key->rules.items, key->rules.count, line) ||
            any_matches(scanner, key->opened_rules.items, opened, line)) {
            return true;
        }
    }
    return false;
}
