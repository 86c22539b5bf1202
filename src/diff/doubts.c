#include "diff/doubts.h"

#include "model/device.h"

/* A loader that cannot load the driver may fall back on another, on which everything passes. */
static char *find_stand_in(const struct diff *diff)
{
    g_autoptr(GHashTable) old_devices = devices_of_run(diff->old_run);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (!comparison->old_test || !comparison->new_test) {
            continue;
        }
        const struct atom *before = comparison->old_test->origin->device;
        const struct atom *after = comparison->new_test->origin->device;
        if (atoms_disagree(before, after) && devices_lack(old_devices, after)) {
            return g_strdup_printf("'%s' stands in for '%s', so another driver may have been "
                                   "tested; if that is meant, give --any-device",
                                   after->text, before->text);
        }
    }
    return NULL;
}

/* How many of the sources of `inner` were read for `outer` too. */
static size_t count_inside(const struct run *inner, const struct run *outer)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_EACH(const struct run_source, source, outer->sources) {
        g_hash_table_add(paths, (gpointer)source->path->text);
    }
    size_t count = 0;
    ARRAY_EACH(const struct run_source, source, inner->sources) {
        g_autofree char *path = g_strdup(source->path->text);
        while (strlen(path) > 1 && !g_hash_table_contains(paths, path)) {
            g_autofree char *below = path;
            path = g_path_get_dirname(below);
        }
        count += *path != '\0' && g_hash_table_contains(paths, path);
    }
    return count;
}

/* Whether the old run has no result of the new run's tests but the new run's own. */
static bool is_part_of_itself(const struct diff *diff)
{
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        const struct test *before = comparison->old_test;
        const struct test *after = comparison->new_test;
        if (before && after &&
            (before->execution->has_variants ||
             test_attempt_count(before) != test_attempt_count(after))) {
            return false;
        }
    }
    return true;
}

/*
 * A log that both sides read agrees with itself, and fills in for one that is missing. To compare
 * a run with itself, or with a part of itself under --partial, hides nothing.
 */
static char *find_overlap(const struct diff *diff)
{
    size_t old_inside = count_inside(diff->old_run, diff->new_run);
    size_t new_inside = count_inside(diff->new_run, diff->old_run);
    bool is_itself = new_inside == diff->new_run->sources.count &&
                     (old_inside == diff->old_run->sources.count ||
                      (diff->gate.partial && is_part_of_itself(diff)));
    if (is_itself || old_inside + new_inside == 0) {
        return NULL;
    }
    return g_strdup_printf("the %s run lies inside the %s one, so some logs are compared with "
                           "themselves; keep the two apart",
                           old_inside ? "old" : "new", old_inside ? "new" : "old");
}

/* A list of failures says that the rest passed, without saying what the rest is. */
static char *find_no_pass(const struct run *old_run, const struct run *new_run)
{
    if (!old_run->unlisted_pass || new_run->unlisted_pass ||
        run_totals(new_run).by_status[STATUS_PASS] > 0) {
        return NULL;
    }
    return g_strdup("the old run lists only its failures, and no test passes now");
}

static bool names_no_device(const struct test *test)
{
    return test->status_only && test->origin->device->length == 0;
}

/*
 * The CTS's JSON names no device, so the files of two devices read as attempts. That matters where
 * a pass and a failure have changed places: it is a flake, or a regression beside a fix.
 */
static bool has_swapped_results(const struct test *before, const struct test *after)
{
    size_t count = test_attempt_count(after);
    if (!test_is_flaky(before) || !test_is_flaky(after) || test_attempt_count(before) != count ||
        !names_no_device(before) || !names_no_device(after)) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        if (test_attempt(before, index) == STATUS_PASS &&
            status_is_failing(test_attempt(after, index))) {
            return true;
        }
    }
    return false;
}

static char *find_swapped_results(const struct diff *diff)
{
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        const struct test *before = comparison->old_test;
        const struct test *after = comparison->new_test;
        if (before && after && has_swapped_results(before, after)) {
            return g_strdup_printf(
                "%s/%s now fails in another of its result files, which name no device; if they "
                "are from several, keep the logs beside them; if not, give --allow-flakes",
                after->execution->suite->text, after->name->text);
        }
    }
    return NULL;
}

char *doubts_find(const struct diff *diff, bool any_device)
{
    g_autofree char *doubt = any_device ? NULL : find_stand_in(diff);
    doubt = doubt ? doubt : find_overlap(diff);
    doubt = doubt ? doubt : find_no_pass(diff->old_run, diff->new_run);
    doubt = doubt || diff->gate.allow_flakes ? doubt : find_swapped_results(diff);
    return doubt ? g_utf8_make_valid(doubt, -1) : NULL;
}
