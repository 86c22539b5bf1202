/* What changed: first what fails the gate, last the verdict. */
#include "report/rerun.h"
#include "report/text/screen.h"

enum {
    MOST_SINGLE_TESTS = 12, /* beyond these, a section is shown suite by suite */
    MOST_SINGLE_ASIDES = 5, /* the same for changes that need no action */
    PATTERNS_PER_TEST = 6,
    PATTERNS_PER_SUITE = 2,
};

struct page {
    struct screen screen;
    const struct diff *diff;
    GHashTable *blocked; /* a crash that is shown, to the number of tests it kept from running */
};

struct section {
    ARRAY(const struct comparison *) entries;
    bool with_patterns;
};

/* Tests behind a new crash are one line under that crash. */
static void find_blocked(struct page *page)
{
    ARRAY_EACH(const struct comparison, comparison, page->diff->comparisons) {
        gpointer count = NULL;
        if (comparison->new_test && comparison->new_test->ends_suite && comparison->gates) {
            g_hash_table_insert(page->blocked, (gpointer)comparison->new_test, NULL);
        } else if (g_hash_table_lookup_extended(page->blocked, comparison->blocker, NULL, &count)) {
            g_hash_table_insert(page->blocked, (gpointer)comparison->blocker,
                                GSIZE_TO_POINTER(GPOINTER_TO_SIZE(count) + 1));
        }
    }
}

static char *transition(const struct comparison *comparison)
{
    if (g_strcmp0(comparison->old_status, comparison->new_status) == 0) {
        return g_strdup("");
    }
    return g_strdup_printf("%s -> %s", comparison_status(comparison->old_status),
                           comparison_status(comparison->new_status));
}

static void show_test(struct page *page, const struct section *section,
                      const struct comparison *comparison, size_t most)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);
    g_autofree char *state = transition(comparison);
    struct tallies tallies = {0};
    test_append_name(name, comparison_test(comparison));
    digest_change(note, comparison);
    if (section->with_patterns || page->screen.all) {
        tallies_add_comparison(&tallies, page->diff, comparison);
    }
    if (note->len == 0 && tallies.total > 1) {
        digest_count(note, tallies.total, "mismatch", "mismatches");
    }
    const struct test *placed =
        comparison->new_test && status_is_failing(comparison->new_test->status)
            ? comparison->new_test
            : NULL;
    screen_test(&page->screen, placed, name->str, state, note->str, &tallies, most);
    size_t blocked = GPOINTER_TO_SIZE(g_hash_table_lookup(page->blocked, comparison->new_test));
    if (blocked > 0) {
        screen_remark(&page->screen, "%zu later %s not run", blocked,
                      blocked == 1 ? "test was" : "tests were");
    }
    if (comparison->excuse) {
        digest_excuse(string_clear(note), comparison->excuse);
        screen_remark(&page->screen, "%s", note->str);
    }
}

static bool stands_alone(const struct comparison *comparison)
{
    const struct test *test = comparison->new_test;
    return comparison->excuse || (test && (test->status == STATUS_CRASH || test_is_suite(test)));
}

static void show_suite(struct page *page, const struct section *section, size_t first, size_t end)
{
    const struct comparison *const *entries = section->entries.items;
    size_t total = 0;
    for (size_t index = first; index < end; index++) {
        total += !stands_alone(entries[index]);
    }
    g_autoptr(GString) names = g_string_new(NULL);
    struct tallies tallies = {0};
    size_t listed = 0;
    for (size_t index = first; index < end; index++) {
        if (total == 1 || stands_alone(entries[index])) {
            show_test(page, section, entries[index], PATTERNS_PER_SUITE);
            continue;
        }
        screen_list_name(&page->screen, names, comparison_test(entries[index])->name->text,
                         listed++, total);
        if (section->with_patterns) {
            tallies_add_comparison(&tallies, page->diff, entries[index]);
        }
    }
    if (listed > 0) {
        g_autoptr(GString) name = g_string_new(NULL);
        g_autofree char *state = g_strdup_printf("%zu tests", total);
        execution_append_name(name, comparison_test(entries[first])->execution);
        screen_entry(&page->screen, name->str, state, names->str, "");
    }
    screen_patterns(&page->screen, &tallies, PATTERNS_PER_SUITE, true);
}

static void show_section(struct page *page, struct section *section, enum tone tone,
                         const char *title)
{
    size_t count = section->entries.count;
    bool singly = page->screen.all ||
                  count <= (section->with_patterns ? MOST_SINGLE_TESTS : MOST_SINGLE_ASIDES);
    if (count > 0) {
        screen_heading(&page->screen, tone, title, count);
    }
    for (size_t first = 0, end = 1; first < count; first = end++) {
        const struct comparison *const *entries = section->entries.items;
        while (!singly && end < count && comparison_same_suite(entries[first], entries[end])) {
            end++;
        }
        if (singly) {
            show_test(page, section, entries[first],
                      count <= 2 ? PATTERNS_PER_TEST : PATTERNS_PER_SUITE);
        } else {
            show_suite(page, section, first, end);
        }
    }
    ARRAY_RELEASE(section->entries);
}

static enum tone tone_of(enum change change, bool gates)
{
    if (gates) {
        return TONE_BAD;
    }
    if (change == CHANGE_FIXED || change == CHANGE_BETTER) {
        return TONE_GOOD;
    }
    return change == CHANGE_ADDED || change == CHANGE_REMOVED ? TONE_STRONG : TONE_NOTICE;
}

static void show_changes(struct page *page, bool gates)
{
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        struct section section = {.with_patterns =
                                      change <= CHANGE_NEW_FAILURE || change == CHANGE_REVEALED ||
                                      change == CHANGE_BETTER || change == CHANGE_CHANGED ||
                                      change == CHANGE_DRIFT};
        ARRAY_EACH(const struct comparison, comparison, page->diff->comparisons) {
            bool folded =
                !page->screen.all && g_hash_table_contains(page->blocked, comparison->blocker);
            if (comparison->change == change && comparison->gates == gates && !comparison->excuse &&
                !folded) {
                (void)ARRAY_PUSH(section.entries, comparison);
            }
        }
        show_section(page, &section, tone_of(change, gates), digest_change_title(change));
    }
}

static bool is_excused(const struct comparison *comparison)
{
    return comparison->excuse != NULL;
}

static void show_where(struct page *page, bool (*wanted)(const struct comparison *),
                       const char *title)
{
    struct section section = {0};
    ARRAY_EACH(const struct comparison, comparison, page->diff->comparisons) {
        if (wanted(comparison)) {
            (void)ARRAY_PUSH(section.entries, comparison);
        }
    }
    show_section(page, &section, TONE_NOTICE, title);
}

static void show_rerun(struct screen *screen, const struct diff *diff)
{
    g_autoptr(GPtrArray) commands = rerun_commands(diff);
    if (commands->len > 0) {
        screen_line(screen, TONE_PLAIN, "%s", "");
        screen_line(screen, TONE_STRONG, "Rerun");
    }
    for (guint index = 0; index < commands->len; index++) {
        screen_line(screen, TONE_PLAIN, "  %s", (const char *)commands->pdata[index]);
    }
}

bool text_write_diff(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct diff *diff = report->diff;
    struct page page = {screen_make(report, output), diff, g_hash_table_new(NULL, NULL)};
    find_blocked(&page);
    screen_line(&page.screen, TONE_STRONG, "%s -> %s", diff->old_run->name->text,
                diff->new_run->name->text);
    screen_line(&page.screen, TONE_PLAIN, "%s", "");
    show_changes(&page, true);
    show_where(&page, is_excused, "Excused");
    show_changes(&page, false);
    show_where(&page, comparison_is_persisting_crash, "Still crashing");
    show_rerun(&page.screen, diff);
    g_autoptr(GString) verdict = g_string_new(NULL);
    digest_verdict(verdict, diff);
    screen_finish(&page.screen, diff->gating ? TONE_BAD : TONE_GOOD, verdict->str);
    g_hash_table_unref(page.blocked);
    return true;
}
