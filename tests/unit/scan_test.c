/* The quick searches give what a plain loop gives. */
#include "rules/key_finder.h"
#include "rules/scanner.h"
#include "support/support.h"

enum {
    ROUNDS = 8,
    TEXTS = 300,
    KEYS = 60,
    TEMPLATES = 150,
};

static char *random_text(GRand *random, const char *alphabet, int shortest, int longest)
{
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, shortest, longest + 1); left > 0; left--) {
        g_string_append_c(text, alphabet[g_rand_int_range(random, 0, (gint32)strlen(alphabet))]);
    }
    return g_string_free(text, FALSE);
}

struct tally {
    size_t count;
    size_t sum;
};

static bool count_key(void *state, size_t key, size_t offset)
{
    struct tally *tally = state;
    tally->count++;
    tally->sum += (key + 1) * (offset + 1);
    return false;
}

static struct tally find_plainly(const GPtrArray *keys, struct span text)
{
    struct tally tally = {0};
    for (size_t at = 0; at < text.length; at++) {
        bool inside_word = is_word_char(text.data[at]) && is_word_char(span_at(text, at - 1));
        for (guint key = 0; key < keys->len && !inside_word; key++) {
            if (span_starts_folded(span_drop(text, at), span_of(keys->pdata[key]))) {
                (void)count_key(&tally, key, at);
            }
        }
    }
    return tally;
}

START_TEST(every_key_is_found_and_nothing_else)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    struct key_finder *finder = key_finder_new();
    while (keys->len < KEYS) {
        g_autofree char *key = random_text(random, "aaaz9_[\xE9", SHORTEST_KEY, 11);
        if (key_finder_add(finder, span_of(key)) == keys->len) {
            g_ptr_array_add(keys, g_steal_pointer(&key));
        }
    }
    size_t total = 0;
    for (int round = 0; round < TEXTS; round++) {
        g_autofree char *before = random_text(random, "aAzZ9_[{@`/: \n\xE9\xC9", 0, 140);
        g_autofree char *after = random_text(random, "aAzZ9_[{ ", 0, round % 9);
        g_autofree char *key = g_ascii_strup(keys->pdata[round % KEYS], -1);
        g_autofree char *text = g_strconcat(before, " ", key, after, NULL);
        struct tally found = {0};
        ck_assert(!key_finder_search(finder, span_of(text), count_key, &found));
        struct tally wanted = find_plainly(keys, span_of(text));
        ck_assert_msg(found.count == wanted.count && found.sum == wanted.sum, "in %s", text);
        total += found.count;
    }
    ck_assert_uint_ge(total, TEXTS);
    key_finder_free(finder);
}
END_TEST

START_TEST(spans_compare_and_search_as_strings_do)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int round = 0; round < TEXTS; round++) {
        g_autofree char *text = random_text(random, "a b", 1, 24);
        g_autofree char *needle = random_text(random, "a b", 1, 3);
        const char *found = strstr(text, needle);
        ck_assert_uint_eq(span_find(span_of(text), needle),
                          found ? (size_t)(found - text) : SPAN_NOT_FOUND);
        g_autofree char *copy = g_strdup(text);
        ck_assert(span_is(span_of(text), copy));
        copy[g_rand_int_range(random, 0, (gint32)strlen(copy))] = 'x';
        ck_assert(!span_is(span_of(text), copy));
    }
}
END_TEST

static const char *const glued[][2] = {
    {"%{n:d}mismatches", "12mismatches"},
    {"<un|>supported format", "unsupported format"},
    {"<re|pre>allocation:failed", "preallocation:failed"},
    {"%{n:d}<ms|us> late", "7us late"},
};

START_TEST(a_rule_is_found_though_its_longest_word_is_glued_on)
{
    g_autoptr(GError) error = NULL;
    struct rule *rule = rule_new(span_of(glued[_i][0]), &error);
    ck_assert_ptr_nonnull(rule);
    struct scanner *scanner = scanner_new((const struct rule *const *)&rule, 1);
    struct candidates candidates;
    struct hit hit;
    candidates_init(&candidates, scanner);
    candidates_take(&candidates, span_of(glued[_i][1]));
    ck_assert_uint_eq(candidates_next(&candidates, 0, 1), 0);
    ck_assert(candidates_try(&candidates, 0, &hit));
    ck_assert(scanner_finds_match(scanner, span_of(glued[_i][1]), SIZE_MAX));
    candidates_release(&candidates);
    scanner_free(scanner);
    rule_free(rule);
}
END_TEST

static char *random_join(GRand *random, const char *const *parts, size_t count)
{
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 1, 6); left > 0; left--) {
        g_string_append(text, parts[g_rand_int_range(random, 0, (gint32)count)]);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

/* Returns whether the line matches. */
static bool check_prefilters(const struct rule *rule, struct candidates *candidates,
                             struct span line)
{
    struct openings anywhere;
    memset(&anywhere, UINT8_MAX, sizeof anywhere);
    bool wanted = rule->parsed.anchored
                      ? template_match_parsed(&rule->parsed, line, NULL)
                      : template_search_parsed(&rule->parsed, line, &anywhere, NULL);
    struct hit hit;
    candidates_take(candidates, line);
    bool found = candidates_next(candidates, 0, 1) == 0 && candidates_try(candidates, 0, &hit);
    if (found != wanted || (wanted && !scanner_finds_match(candidates->scanner, line, SIZE_MAX))) {
        ck_abort_msg("'%s' on '%.*s'", rule->template, SPAN_ARGS(line));
    }
    return wanted;
}

START_TEST(no_prefilter_hides_a_match)
{
    static const char *const pieces[] = {
        "ab", "Error", ":",  " ",  " ",  "%d",        "%w",    "%s",
        "%v", "%t",    "%_", "%=", "%$", "<ab|c d|>", "<:|x>", "%{n}"};
    static const char *const words[] = {"ab", "AB", "Error", ":", " ",
                                        " ",  "12", "c d",   "x", "int"};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    size_t matches = 0;
    for (int round = 0; round < TEMPLATES; round++) {
        g_autofree char *template = random_join(random, pieces, G_N_ELEMENTS(pieces));
        struct rule *rule = rule_new(span_of(template), NULL);
        if (!rule) {
            continue;
        }
        struct scanner *scanner = scanner_new((const struct rule *const *)&rule, 1);
        struct candidates candidates;
        candidates_init(&candidates, scanner);
        for (int text = 0; text < TEXTS; text++) {
            g_autofree char *line = random_join(random, words, G_N_ELEMENTS(words));
            matches += *line != '\0' && check_prefilters(rule, &candidates, span_of(line));
        }
        candidates_release(&candidates);
        scanner_free(scanner);
        rule_free(rule);
    }
    ck_assert_uint_gt(matches, TEMPLATES);
}
END_TEST

void scan_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_key_is_found_and_nothing_else, 0, ROUNDS);
    tcase_add_loop_test(tests, spans_compare_and_search_as_strings_do, 0, ROUNDS);
    tcase_add_loop_test(tests, no_prefilter_hides_a_match, 0, ROUNDS);
    ADD_LOOP(tests, a_rule_is_found_though_its_longest_word_is_glued_on, glued);
}
