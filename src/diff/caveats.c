#include "diff/caveats.h"

#include "diff/pairing_notes.h"
#include "rules/catalogue.h"

enum {
    LEAST_FOREIGN_TESTS = 3, /* fewer may be a vendor's own */
    MOST_DEVICE_PAIRS = 8,
};

/* The tests of one variant that the other run lacks. */
struct strays {
    size_t all;
    size_t foreign; /* today's CTS lacks them too */
};

static struct strays count_strays(const struct paired_variant *variant,
                                  struct catalogue **catalogue)
{
    struct strays strays = {0};
    const struct suite_info *suite = NULL;
    ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
        if (counterpart_of(variant, test)->test || test_is_suite(test)) {
            continue;
        }
        if (strays.all++ == 0) {
            *catalogue = *catalogue ? *catalogue : catalogue_new();
            suite = catalogue_suite(*catalogue, atom_span(variant->execution->suite));
        }
        strays.foreign +=
            suite && !catalogue_has_current_test(*catalogue, suite, atom_span(test->name));
    }
    return strays;
}

/* Another choice of tests also adds and removes some, but only ones that the CTS has. */
static char *find_reorganised_suite(const struct pairing *pairing, bool partial)
{
    struct catalogue *catalogue = NULL;
    char *evidence = NULL;
    size_t most = 0;
    ARRAY_EACH(const struct paired_variant, variant, pairing->new_variants) {
        if (!variant->partner || variant->blocker || variant->partner->blocker) {
            continue;
        }
        struct strays gone = count_strays(variant->partner, &catalogue);
        struct strays come = count_strays(variant, &catalogue);
        size_t foreign =
            come.foreign + (partial && come.all < LEAST_FOREIGN_TESTS ? 0 : gone.foreign);
        if (gone.all > 0 && come.all > 0 && foreign >= LEAST_FOREIGN_TESTS && foreign > most) {
            most = foreign;
            g_free(evidence);
            evidence = g_strdup_printf("%s: %zu tests gone, %zu new",
                                       variant->execution->suite->text, gone.all, come.all);
        }
    }
    catalogue_free(catalogue);
    return evidence;
}

static bool is_older(const struct run *run, const struct run *other)
{
    /* Logs of several versions in one run show nothing about it. */
    return run->cts_before != 0 && run->cts_from < run->cts_before &&
           other->cts_from >= run->cts_before;
}

static char *find_other_cts(const struct diff *diff, const struct pairing *pairing, bool partial)
{
    const struct run *before = diff->old_run;
    const struct run *after = diff->new_run;
    if (before->cts_version->length > 0 && after->cts_version->length > 0) {
        return atom_same(before->cts_version, after->cts_version)
                   ? NULL
                   : g_strdup_printf("%s and %s", before->cts_version->text,
                                     after->cts_version->text);
    }
    char *evidence = find_reorganised_suite(pairing, partial);
    if (!evidence && (is_older(before, after) || is_older(after, before))) {
        evidence = g_strdup_printf("the header lines of the %s run are from an earlier one",
                                   is_older(before, after) ? "old" : "new");
    }
    return evidence;
}

static void notice_other_rules(struct diff *diff)
{
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        const struct test *before = comparison->old_test;
        const struct test *after = comparison->new_test;
        if (before && after && !atom_same(before->rules, after->rules)) {
            diff_notice(diff, "the old run was read by other rules, so a failing test may have got "
                              "worse unseen; save the baseline again from its logs, with --force");
            return;
        }
    }
}

static void warn_of_devices(struct diff *diff)
{
    g_autoptr(GPtrArray) told = g_ptr_array_new_with_free_func(g_free);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (!comparison->old_test || !comparison->new_test || told->len == MOST_DEVICE_PAIRS) {
            continue;
        }
        const struct test_origin *before = comparison->old_test->origin;
        const struct test_origin *after = comparison->new_test->origin;
        if (!atoms_disagree(before->device, after->device)) {
            continue;
        }
        g_autofree char *pair =
            g_strdup_printf("'%s' and '%s'", before->device->text, after->device->text);
        if (!g_ptr_array_find_with_equal_func(told, pair, g_str_equal, NULL)) {
            diff_warn(diff, "the runs are from different devices: %s", pair);
            g_ptr_array_add(told, g_steal_pointer(&pair));
        }
    }
}

static void warn_of_variant(struct diff *diff, const struct execution *before,
                            const struct execution *after)
{
    if (before->args_known && after->args_known && before->wimpy == after->wimpy &&
        !atom_same(before->sorted_args, after->sorted_args)) {
        diff_warn(diff, "%s ran with other arguments: '%s' and '%s'", after->suite->text,
                  before->args->text, after->args->text);
    }
}

static void warn_of_variants(struct diff *diff, const struct pairing *pairing)
{
    g_autoptr(GString) wimpy = g_string_new(NULL);
    ARRAY_EACH(const struct paired_variant, variant, pairing->new_variants) {
        if (!variant->partner) {
            continue;
        }
        const struct execution *before = variant->partner->execution;
        const struct execution *after = variant->execution;
        warn_of_variant(diff, before, after);
        /* A paste that lacks its header may have been wimpy too. */
        const struct execution *full = before->wimpy ? after : before;
        bool is_known = full->device_type->length > 0 || (before->args_known && after->args_known);
        if (before->wimpy != after->wimpy && is_known) {
            g_string_append_printf(wimpy, "%s%s", wimpy->len ? ", " : "", full->suite->text);
        }
    }
    if (wimpy->len > 0) {
        diff_warn(diff, "only one side ran in wimpy mode, which tests fewer inputs: %s",
                  wimpy->str);
    }
}

void caveats_add(struct diff *diff, const struct pairing *pairing, bool partial)
{
    g_autofree char *other_cts = find_other_cts(diff, pairing, partial);
    if (other_cts) {
        diff_notice(diff,
                    "the runs are from different CTS versions (%s), so changes may not be the "
                    "driver's; run the old driver under the new run's CTS, and compare with that",
                    other_cts);
    }
    notice_other_rules(diff);
    if (!diff->doubt) {
        warn_of_devices(diff);
    }
    warn_of_variants(diff, pairing);
    pairing_notes_add(diff, pairing);
}
