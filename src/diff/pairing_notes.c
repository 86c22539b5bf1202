#include "diff/pairing_notes.h"

#include "model/device.h"

#define ANY_SUITE "*"
#define UNSURE_SUITE "?"

static GHashTable *string_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void warn_of_weak_pairs(struct diff *diff, const struct pairing *pairing)
{
    g_autoptr(GHashTable) told = string_table_new();
    ARRAY_EACH(const struct paired_variant, variant, pairing->new_variants) {
        if (!variant->partner ||
            (variant->rule != PAIR_BY_ORDER && variant->rule != PAIR_BY_ALL_ALIKE)) {
            continue;
        }
        const char *old_file = variant->partner->execution->file->text;
        const char *new_file = variant->execution->file->text;
        if (g_hash_table_add(told, g_strjoin("\n", old_file, new_file, NULL))) {
            diff_warn(diff, "%s is compared with %s for want of a better match; give them one path",
                      new_file, old_file);
        }
    }
}

static bool is_left_over(const struct paired_variant *variant, const struct test *test)
{
    return !counterpart_of(variant, test)->test && !test_is_suite(test);
}

/* Maps "suite/test" to an old test that did not pair. */
static GHashTable *index_leftovers(const struct pairing *pairing)
{
    GHashTable *leftovers = string_table_new();
    ARRAY_EACH(const struct paired_variant, variant, pairing->old_variants) {
        const struct execution *execution = variant->execution;
        const char *suites[] = {execution->unsure_suite ? UNSURE_SUITE : execution->suite->text,
                                ANY_SUITE};
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            for (size_t index = 0; is_left_over(variant, test) && index < G_N_ELEMENTS(suites);
                 index++) {
                g_hash_table_insert(leftovers,
                                    g_strjoin("/", suites[index], test->name->text, NULL), test);
            }
        }
    }
    return leftovers;
}

/* Nothing is known to differ between the two; only their logs' names do not say that they agree. */
static bool may_be_the_same(const struct test *before, const struct test *after)
{
    const struct execution *a = before->execution;
    const struct execution *b = after->execution;
    g_autofree char *old_device = device_without_versions(atom_span(before->origin->device));
    g_autofree char *new_device = device_without_versions(atom_span(after->origin->device));
    bool other_device = (a->several_devices || b->several_devices) && *old_device && *new_device &&
                        strcmp(old_device, new_device) != 0;
    bool named_fully = a->args_known && b->args_known && !a->unsure_suite && !b->unsure_suite;
    return !other_device && !named_fully;
}

static const struct test *find_lookalike(GHashTable *leftovers, const struct test *test)
{
    const char *suites[] = {
        test->execution->unsure_suite ? ANY_SUITE : test->execution->suite->text, UNSURE_SUITE};
    TABLE_EACH(const char *, suite, suites) {
        g_autofree char *name = g_strjoin("/", *suite, test->name->text, NULL);
        const struct test *before = g_hash_table_lookup(leftovers, name);
        if (before && may_be_the_same(before, test)) {
            return before;
        }
    }
    return NULL;
}

static void notice_unpaired_logs(struct diff *diff, const struct pairing *pairing)
{
    g_autoptr(GHashTable) leftovers = index_leftovers(pairing);
    ARRAY_EACH(const struct paired_variant, variant, pairing->new_variants) {
        ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
            const struct test *before =
                is_left_over(variant, test) ? find_lookalike(leftovers, test) : NULL;
            if (before) {
                diff_notice(diff,
                            "nothing tells whether %s and %s ran %s, so they are "
                            "not compared; give each log the folder and name that it had in the "
                            "old run; 'diff --explain' lists all such logs",
                            test->file->text, before->file->text,
                            before->execution->unsure_suite ? "one suite"
                                                            : "with the same arguments");
                return;
            }
        }
    }
}

void pairing_notes_add(struct diff *diff, const struct pairing *pairing)
{
    notice_unpaired_logs(diff, pairing);
    warn_of_weak_pairs(diff, pairing);
}
