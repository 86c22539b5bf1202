#include "reproduce/smallest.h"

/*
 * Finding one needed test takes a binary search. A fault that needs very many, as a leak does,
 * would take one for each, so the search ends after this many and keeps the rest.
 */
enum {
    MOST_NEEDS_SOUGHT = 8
};

struct seeker {
    struct trials *trials;
    const struct target *target;
    GError **error;
};

/* Stops early at the fault if `until_fault`, and always if the test gets no verdict. */
static bool repeat(const struct seeker *seeker, struct tries *tries, unsigned times,
                   bool until_fault)
{
    while (tries->count < times && !(until_fault && tries->by_seen[SEEN_FAULT] > 0) &&
           (tries->count == 0 || tries_judged(tries) > 0)) {
        if (!trials_add(seeker->trials, tries, seeker->error)) {
            return false;
        }
    }
    return true;
}

/* The first `length` of `earlier`, then `later`. It borrows the names. */
static GPtrArray *join_tests(const GPtrArray *earlier, guint length, const GPtrArray *later)
{
    GPtrArray *tests = g_ptr_array_new();
    for (guint index = 0; index < length; index++) {
        g_ptr_array_add(tests, earlier->pdata[index]);
    }
    for (guint index = 0; later && index < later->len; index++) {
        g_ptr_array_add(tests, later->pdata[index]);
    }
    return tests;
}

static bool shows_after(const struct seeker *seeker, GPtrArray *owned_needs, unsigned times,
                        bool *shows)
{
    g_autoptr(GPtrArray) needs = owned_needs;
    struct tries *tries =
        trials_find(seeker->trials, seeker->target, (struct variation){.needs = needs});
    bool went_on = !tries || repeat(seeker, tries, times, true);
    *shows = tries && tries->by_seen[SEEN_FAULT] > 0;
    return went_on;
}

/*
 * The last test of the shortest start of the list that still gives the fault is needed, and the
 * others are sought before it. At each step, the start that is kept and the tests that were found
 * have been seen to give the fault together.
 */
static bool drop_needless(const struct seeker *seeker, struct smallest *smallest, unsigned times)
{
    const GPtrArray *earlier = smallest->needs;
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    guint length = earlier->len;
    while (length > 0 && needed->len < MOST_NEEDS_SOUGHT) {
        guint too_few = 0;
        bool shows = false;
        if (!shows_after(seeker, join_tests(earlier, 0, needed), times, &shows)) {
            return false;
        }
        length = shows ? 0 : length;
        while (length > too_few + 1) {
            guint middle = too_few + (length - too_few) / 2;
            if (!shows_after(seeker, join_tests(earlier, middle, needed), times, &shows)) {
                return false;
            }
            *(shows ? &length : &too_few) = middle;
        }
        if (length > 0) {
            g_ptr_array_insert(needed, 0, earlier->pdata[--length]);
        }
    }
    GPtrArray *needs = join_tests(earlier, length, needed);
    g_ptr_array_unref(smallest->needs);
    smallest->needs = needs;
    smallest->may_need_fewer = length > 0;
    return true;
}

static bool measure(const struct seeker *seeker, struct smallest *smallest, unsigned times)
{
    struct tries *tries = trials_find(seeker->trials, seeker->target, smallest_variation(smallest));
    smallest->tries = tries;
    if (!repeat(seeker, tries, times, false)) {
        return false;
    }
    if (tries->by_seen[SEEN_FAULT] < tries->count) {
        smallest->recurs = RECURS_SOMETIMES;
    } else {
        smallest->recurs = smallest->needs->len > 0 ? RECURS_AFTER : RECURS_ALONE;
    }
    return true;
}

/* One try of each selection will do, until the fault turns out to come only sometimes. */
static bool shrink(const struct seeker *seeker, struct smallest *smallest, unsigned times)
{
    if (!drop_needless(seeker, smallest, 1) || !measure(seeker, smallest, times)) {
        return false;
    }
    return smallest->recurs != RECURS_SOMETIMES ||
           (drop_needless(seeker, smallest, times) && measure(seeker, smallest, times));
}

static void take(struct smallest *smallest, struct variation variation, const struct tries *tries,
                 enum recurrence recurs)
{
    smallest_release(smallest);
    *smallest = (struct smallest){.recurs = recurs,
                                  .needs = join_tests(NULL, 0, variation.needs),
                                  .one_case = variation.one_case,
                                  .tries = tries};
}

bool smallest_find(struct trials *trials, const struct target *target, unsigned times,
                   struct smallest *smallest, GError **error)
{
    const struct seeker seeker = {trials, target, error};
    const struct variation variations[] = {
        {.one_case = true}, {.one_case = false}, {.needs = target->origin.earlier}};
    *smallest = (struct smallest){.recurs = RECURS_UNKNOWN};
    TABLE_EACH(const struct variation, variation, variations) {
        struct tries *tries = trials_find(trials, target, *variation);
        if (!tries) {
            continue;
        }
        if (!repeat(&seeker, tries, times, true)) {
            return false;
        }
        if (tries->by_seen[SEEN_FAULT] > 0) {
            take(smallest, *variation, tries, RECURS_SOMETIMES);
            return shrink(&seeker, smallest, times);
        }
        /* The fault is gone only if the test passes in the way that it ran, which comes last. */
        if (smallest->recurs != RECURS_DIFFERENTLY) {
            enum recurrence recurs = tries_judged(tries) > 0 ? RECURS_NEVER : RECURS_UNKNOWN;
            take(smallest, *variation, tries,
                 tries->by_seen[SEEN_OTHER_FAULT] > 0 ? RECURS_DIFFERENTLY : recurs);
        }
    }
    return true;
}

void smallest_release(struct smallest *smallest)
{
    g_clear_pointer(&smallest->needs, g_ptr_array_unref);
}
