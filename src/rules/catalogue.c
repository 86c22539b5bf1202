#include "rules/catalogue.h"

#include "base/embedded.h"

EMBEDDED_DECLARE(catalogue_suites_tsv);
EMBEDDED_DECLARE(catalogue_tests_tsv);
EMBEDDED_DECLARE(catalogue_titles_tsv);

enum {
    MOST_COLUMNS = 4
};

/* Cuts the next row into cells, in place. */
static bool next_row(char **cursor, const char *cells[MOST_COLUMNS])
{
    char *row = strsep(cursor, "\n");
    for (size_t column = 0; column < MOST_COLUMNS; column++) {
        cells[column] = row ? strsep(&row, "\t") : "";
    }
    return *cells[0] != '\0';
}

/* The keys are owners, whose first member is the name. */
static guint hash_name(gconstpointer name)
{
    return span_hash(*(const struct span *)name);
}

static gboolean same_name(gconstpointer a, gconstpointer b)
{
    return span_same(*(const struct span *)a, *(const struct span *)b);
}

static char *open_table(char **storage, const char *text)
{
    *storage = g_strdup(text);
    return *storage + strcspn(*storage, "\n") + 1;
}

/* Both tables are sorted by suite. */
static void load_tests(struct catalogue *catalogue)
{
    char *cursor = open_table(&catalogue->texts[2], EMBEDDED(catalogue_tests_tsv));
    const char *cells[MOST_COLUMNS];
    size_t suite = 0;
    while (next_row(&cursor, cells)) {
        while (suite + 1 < catalogue->suites.count &&
               strcmp(catalogue->suites.items[suite].name, cells[0]) != 0) {
            suite++;
        }
        struct test_owner owner = {span_of(cells[1]), suite, strcmp(cells[2], "retired") == 0,
                                   NULL};
        (void)ARRAY_PUSH(catalogue->tests, owner);
    }
    ARRAY_EACH(struct test_owner, owner, catalogue->tests) {
        owner->next = g_hash_table_lookup(catalogue->owners, &owner->test);
        g_hash_table_add(catalogue->owners, owner);
    }
}

struct catalogue *catalogue_new(void)
{
    struct catalogue *catalogue = g_new0(struct catalogue, 1);
    catalogue->owners = g_hash_table_new(hash_name, same_name);
    const char *cells[MOST_COLUMNS];
    char *cursor = open_table(&catalogue->texts[0], EMBEDDED(catalogue_suites_tsv));
    while (next_row(&cursor, cells)) {
        struct suite_info suite = {cells[0], cells[2], strcmp(cells[1], "yes") == 0};
        (void)ARRAY_PUSH(catalogue->suites, suite);
    }
    cursor = open_table(&catalogue->texts[1], EMBEDDED(catalogue_titles_tsv));
    while (next_row(&cursor, cells)) {
        struct title_info title = {cells[0], cells[1], cells[2], cells[3]};
        (void)ARRAY_PUSH(catalogue->titles, title);
    }
    load_tests(catalogue);
    return catalogue;
}

void catalogue_free(struct catalogue *catalogue)
{
    if (!catalogue) {
        return;
    }
    TABLE_EACH(char *, text, catalogue->texts) {
        g_free(*text);
    }
    ARRAY_RELEASE(catalogue->suites);
    ARRAY_RELEASE(catalogue->titles);
    ARRAY_RELEASE(catalogue->tests);
    g_hash_table_unref(catalogue->owners);
    g_free(catalogue);
}

const struct test_owner *catalogue_owners(const struct catalogue *catalogue, struct span test)
{
    return g_hash_table_lookup(catalogue->owners, &test);
}

const struct title_info *catalogue_title(const struct catalogue *catalogue, struct span title)
{
    ARRAY_EACH(const struct title_info, info, catalogue->titles) {
        if (span_is_caseless(title, info->title)) {
            return info;
        }
    }
    return NULL;
}

const struct suite_info *catalogue_suite(const struct catalogue *catalogue, struct span name)
{
    if (span_is_caseless(span_take(name, strlen("test_")), "test_")) {
        name = span_drop(name, strlen("test_"));
    }
    ARRAY_EACH(const struct suite_info, suite, catalogue->suites) {
        if (span_is_one_of(name, suite->name) || span_is_one_of(name, suite->other_names)) {
            return suite;
        }
    }
    return NULL;
}

const struct suite_info *catalogue_suite_within(const struct catalogue *catalogue, struct span stem)
{
    const size_t longest_name = 48;
    const struct suite_info *best = NULL;
    size_t best_length = 0;
    for (size_t start = 0; start < stem.length; start++) {
        if (g_ascii_isalnum(span_at(stem, start - 1))) {
            continue;
        }
        struct span rest = span_take(span_drop(stem, start), longest_name);
        for (size_t length = best_length + 1; length <= rest.length; length++) {
            const struct suite_info *suite =
                g_ascii_isalnum(span_at(stem, start + length))
                    ? NULL
                    : catalogue_suite(catalogue, span_take(rest, length));
            if (suite) {
                best = suite;
                best_length = length;
            }
        }
    }
    return best;
}

struct suite_tests catalogue_tests_of(const struct catalogue *catalogue,
                                      const struct suite_info *suite)
{
    struct suite_tests tests = {0};
    ARRAY_EACH(const struct test_owner, owner, catalogue->tests) {
        if (&catalogue->suites.items[owner->suite] == suite && !owner->retired) {
            tests.items = tests.items ? tests.items : owner;
            tests.count++;
        }
    }
    return tests;
}

static const struct test_owner *find_test(const struct catalogue *catalogue,
                                          const struct suite_info *suite, struct span test)
{
    const struct test_owner *owner = catalogue_owners(catalogue, test);
    while (owner && &catalogue->suites.items[owner->suite] != suite) {
        owner = owner->next;
    }
    return owner;
}

bool catalogue_has_test(const struct catalogue *catalogue, const struct suite_info *suite,
                        struct span test)
{
    return find_test(catalogue, suite, test) != NULL;
}

bool catalogue_has_current_test(const struct catalogue *catalogue, const struct suite_info *suite,
                                struct span test)
{
    const struct test_owner *owner = find_test(catalogue, suite, test);
    return owner && !owner->retired;
}
