#include "rules/catalogue.h"

#include "base/embedded.h"

EMBEDDED_DECLARE(catalogue_suites_tsv);
EMBEDDED_DECLARE(catalogue_tests_tsv);
EMBEDDED_DECLARE(catalogue_titles_tsv);

enum {
    MOST_COLUMNS = 4,
    LONGEST_SUITE_NAME = 48,
};

enum suite_column {
    SUITE_NAME,
    SUITE_RUNS_IN_VARIANTS,
    SUITE_OTHER_NAMES,
    SUITE_LISTING,
    SUITE_SELECTS,
    SUITE_NUMBERED_CASES,
    SUITE_SHARED_INPUTS,
    SUITE_OWN_OPTIONS,
    SUITE_OWN_NUMBERS,
};

static struct span cell_of(struct span row, enum suite_column column)
{
    struct span cell = span_of("");
    for (unsigned index = 0; index <= column; index++) {
        (void)span_split(row, "\t", &cell, &row);
    }
    return cell;
}

static struct span find_suite_row(struct span suite)
{
    struct span rest = span_of(EMBEDDED(catalogue_suites_tsv));
    struct span row;
    (void)span_split(rest, "\n", &row, &rest);
    while (span_split(rest, "\n", &row, &rest)) {
        if (span_same(cell_of(row, SUITE_NAME), suite)) {
            return row;
        }
    }
    return span_of("");
}

struct suite_usage catalogue_usage(struct span suite)
{
    struct span row = find_suite_row(suite);
    struct suite_usage usage = {.listing = cell_of(row, SUITE_LISTING),
                                .numbered_cases =
                                    (unsigned)span_to_integer(cell_of(row, SUITE_NUMBERED_CASES)),
                                .shared_inputs = span_is(cell_of(row, SUITE_SHARED_INPUTS), "yes"),
                                .own_options = cell_of(row, SUITE_OWN_OPTIONS),
                                .own_numbers = span_is(cell_of(row, SUITE_OWN_NUMBERS), "yes")};
    if (usage.listing.length == 0) {
        usage.listing = span_of("--list --help"); /* --list came in August 2025 */
    } else if (span_is(usage.listing, "none")) {
        usage.listing = span_of("");
    }
    if (span_is(cell_of(row, SUITE_SELECTS), "cases")) {
        usage.selects = SELECTS_CASES;
    } else if (span_is(cell_of(row, SUITE_SELECTS), "nothing")) {
        usage.selects = SELECTS_NOTHING;
    }
    return usage;
}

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
                                   strcmp(cells[3], "own") == 0, NULL};
        (void)ARRAY_PUSH(catalogue->tests, owner);
    }
    ARRAY_EACH(struct test_owner, owner, catalogue->tests) {
        owner->next = g_hash_table_lookup(catalogue->owners, &owner->test);
        g_hash_table_add(catalogue->owners, owner);
        struct suite_tests *current = &catalogue->suites.items[owner->suite].current;
        if (!owner->retired && current->count++ == 0) {
            current->items = owner;
        }
    }
}

static void index_names(struct catalogue *catalogue)
{
    catalogue->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(struct suite_info, suite, catalogue->suites) {
        struct span others = span_of(suite->other_names);
        struct span name = span_of(suite->name);
        do {
            g_hash_table_insert(catalogue->by_name, g_ascii_strdown(name.data, (gssize)name.length),
                                suite);
        } while (span_next_token(&others, &name));
    }
}

struct catalogue *catalogue_new(void)
{
    struct catalogue *catalogue = g_new0(struct catalogue, 1);
    catalogue->owners = g_hash_table_new(hash_name, same_name);
    const char *cells[MOST_COLUMNS];
    char *cursor = open_table(&catalogue->texts[0], EMBEDDED(catalogue_suites_tsv));
    while (next_row(&cursor, cells)) {
        struct suite_info suite = {cells[0], cells[2], strcmp(cells[1], "yes") == 0, {0}};
        (void)ARRAY_PUSH(catalogue->suites, suite);
    }
    cursor = open_table(&catalogue->texts[1], EMBEDDED(catalogue_titles_tsv));
    while (next_row(&cursor, cells)) {
        struct title_info title = {cells[0], cells[1], cells[2], cells[3]};
        (void)ARRAY_PUSH(catalogue->titles, title);
    }
    index_names(catalogue);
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
    g_hash_table_unref(catalogue->by_name);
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
    if (name.length == 0 || name.length > LONGEST_SUITE_NAME) {
        return NULL;
    }
    char lower[LONGEST_SUITE_NAME + 1];
    for (size_t index = 0; index < name.length; index++) {
        lower[index] = g_ascii_tolower(name.data[index]);
    }
    lower[name.length] = '\0';
    return g_hash_table_lookup(catalogue->by_name, lower);
}

const struct suite_info *catalogue_suite_within(const struct catalogue *catalogue, struct span stem)
{
    const struct suite_info *best = NULL;
    size_t best_length = 0;
    for (size_t start = 0; start < stem.length; start++) {
        if (g_ascii_isalnum(span_at(stem, start - 1))) {
            continue;
        }
        struct span rest = span_take(span_drop(stem, start), LONGEST_SUITE_NAME);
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

bool catalogue_has_own_inputs(const struct catalogue *catalogue, const struct suite_info *suite,
                              struct span test)
{
    const struct test_owner *owner = find_test(catalogue, suite, test);
    return owner && owner->own_inputs;
}
