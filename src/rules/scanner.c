#include "rules/scanner.h"

#include "rules/key_finder.h"

struct key_rules {
    ARRAY(size_t) holding;
    ARRAY(size_t) opening; /* those whose match would start with the key */
};

struct scanner {
    struct key_finder *finder;
    ARRAY(struct key_rules) by_key;
    ARRAY(const struct rule *) rules;
    size_t words; /* in a set of rules, which has a bit for each */
    uint64_t *keyless;
    uint64_t *by_first_byte; /* a set for each byte: the rules that let a line start with it */
    uint64_t *by_last_byte;
    bool has_keyless;
};

static inline void add_to_set(uint64_t *set, size_t rule, bool belongs)
{
    set[rule / 64] |= (uint64_t)belongs << (rule % 64);
}

static void add_rule(struct scanner *scanner, const struct rule *rule)
{
    size_t index = scanner->rules.count;
    (void)ARRAY_PUSH(scanner->rules, rule);
    add_to_set(scanner->keyless, index, !*rule->keys);
    scanner->has_keyless = scanner->has_keyless || !*rule->keys;
    for (size_t byte = 0; byte <= UCHAR_MAX; byte++) {
        add_to_set(&scanner->by_first_byte[byte * scanner->words], index,
                   !rule->parsed.anchored || rule->starts[byte]);
        add_to_set(&scanner->by_last_byte[byte * scanner->words], index, rule->ends[byte]);
    }
    for (char **text = rule->keys; *text; text++) {
        size_t key = key_finder_add(scanner->finder, span_of(*text));
        if (key == scanner->by_key.count) {
            (void)ARRAY_PUSH(scanner->by_key, (struct key_rules){0});
        }
        if (rule->key_opens) {
            (void)ARRAY_PUSH(scanner->by_key.items[key].opening, index);
        } else {
            (void)ARRAY_PUSH(scanner->by_key.items[key].holding, index);
        }
    }
}

struct scanner *scanner_new(const struct rule *const *rules, size_t count)
{
    struct scanner *scanner = g_new0(struct scanner, 1);
    scanner->finder = key_finder_new();
    scanner->words = count / 64 + 1;
    scanner->keyless = g_new0(uint64_t, scanner->words);
    scanner->by_first_byte = g_new0(uint64_t, scanner->words * (UCHAR_MAX + 1));
    scanner->by_last_byte = g_new0(uint64_t, scanner->words * (UCHAR_MAX + 1));
    for (size_t index = 0; index < count; index++) {
        add_rule(scanner, rules[index]);
    }
    return scanner;
}

void scanner_free(struct scanner *scanner)
{
    ARRAY_EACH(struct key_rules, rules, scanner->by_key) {
        ARRAY_RELEASE(rules->holding);
        ARRAY_RELEASE(rules->opening);
    }
    ARRAY_RELEASE(scanner->by_key);
    ARRAY_RELEASE(scanner->rules);
    key_finder_free(scanner->finder);
    g_free(scanner->keyless);
    g_free(scanner->by_first_byte);
    g_free(scanner->by_last_byte);
    g_free(scanner);
}

void candidates_init(struct candidates *candidates, const struct scanner *scanner)
{
    candidates->scanner = scanner;
    candidates->bits = g_new0(uint64_t, scanner->words);
    candidates->earliest = g_new0(uint32_t, scanner->rules.count);
}

void candidates_release(struct candidates *candidates)
{
    g_free(candidates->bits);
    g_free(candidates->earliest);
}

static bool add_rules_of(void *state, size_t key, size_t offset)
{
    struct candidates *candidates = state;
    const struct key_rules rules = candidates->scanner->by_key.items[key];
    uint64_t *bits = candidates->bits;
    ARRAY_EACH(const size_t, rule, rules.holding) {
        add_to_set(bits, *rule, true);
    }
    ARRAY_EACH(const size_t, rule, rules.opening) {
        if (!(bits[*rule / 64] >> (*rule % 64) & 1)) {
            candidates->earliest[*rule] = (uint32_t)offset;
            add_to_set(bits, *rule, true);
        }
    }
    return false;
}

void candidates_take(struct candidates *candidates, struct span line)
{
    const struct scanner *scanner = candidates->scanner;
    size_t words = scanner->words;
    candidates->line = line;
    memcpy(candidates->bits, scanner->keyless, words * sizeof *candidates->bits);
    (void)key_finder_search(scanner->finder, line, add_rules_of, candidates);
    const uint64_t *by_first = &scanner->by_first_byte[(unsigned char)span_at(line, 0) * words];
    const uint64_t *by_last = &scanner->by_last_byte[(unsigned char)span_last(line) * words];
    for (size_t word = 0; word < words; word++) {
        candidates->bits[word] &= by_first[word] & by_last[word];
    }
}

bool candidates_try(struct candidates *candidates, size_t rule, struct hit *hit)
{
    return rule_match_from(candidates->scanner->rules.items[rule], candidates->line,
                           candidates->earliest[rule], hit);
}

/* The state of scanner_finds_match(). */
struct probe {
    const struct scanner *scanner;
    struct span text;
    size_t longest_line;
};

static struct span line_around(struct span text, size_t at)
{
    const char *before = memrchr(text.data, '\n', at);
    const char *after = memchr(text.data + at, '\n', text.length - at);
    return span_between(before ? before + 1 : text.data, after ? after : span_end(text));
}

static bool matches_around(void *state, size_t key, size_t offset)
{
    const struct probe *probe = state;
    const struct rule *const *all = probe->scanner->rules.items;
    const struct key_rules *rules = &probe->scanner->by_key.items[key];
    struct span line = span_trim(line_around(probe->text, offset));
    /* Each of a long line's many keys would search it again. */
    if (line.length > probe->longest_line) {
        return true;
    }
    struct hit hit;
    ARRAY_EACH(const size_t, rule, rules->holding) {
        if (rule_match(all[*rule], line, &hit)) {
            return true;
        }
    }
    size_t from = (size_t)(probe->text.data + offset - line.data);
    ARRAY_EACH(const size_t, rule, rules->opening) {
        if (rule_match_from(all[*rule], line, from, &hit)) {
            return true;
        }
    }
    return false;
}

bool scanner_finds_match(const struct scanner *scanner, struct span text, size_t longest_line)
{
    return scanner->has_keyless || key_finder_search(scanner->finder, text, matches_around,
                                                     &(struct probe){scanner, text, longest_line});
}
