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

static bool lies_in(const struct atom *inner, const struct atom *outer)
{
    struct span rest = atom_span(inner);
    return outer->length > 0 && span_strip_prefix(&rest, outer->text) &&
           (rest.length == 0 || *rest.data == '/' || atom_is(outer, "/"));
}

/* How many of the sources of `inner` were read for `outer` too. */
static size_t count_inside(const struct run *inner, const struct run *outer)
{
    size_t count = 0;
    ARRAY_EACH(const struct run_source, source, inner->sources) {
        bool inside = false;
        ARRAY_EACH(const struct run_source, other, outer->sources) {
            inside = inside || lies_in(source->path, other->path);
        }
        count += inside;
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

char *doubts_find(const struct diff *diff, bool any_device)
{
    g_autofree char *doubt = any_device ? NULL : find_stand_in(diff);
    doubt = doubt ? doubt : find_overlap(diff);
    doubt = doubt ? doubt : find_no_pass(diff->old_run, diff->new_run);
    return doubt ? g_utf8_make_valid(doubt, -1) : NULL;
}
