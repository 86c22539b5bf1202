#include "store/times.h"

#include "model/key.h"

#include <math.h>

#define INSTANT_SECONDS 0.5
#define LONGEST_SECONDS 1e9
/* A stored time stays while the new one is this near, so that none flips between two steps. */
#define CLOSE_SECONDS 2.0
#define CLOSE_FACTOR 1.35

static char *name_of(const struct test *test)
{
    GString *name = g_string_new(NULL);
    test_append_name(name, test);
    return g_string_free(name, FALSE);
}

GHashTable *times_index(const struct run *replaced)
{
    GHashTable *tests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(const struct execution, execution, replaced->executions) {
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            if (test->seconds >= 0) {
                g_hash_table_insert(tests, name_of(test), test);
            }
        }
    }
    return tests;
}

/* Twelve steps to a factor of ten. With fewer, shards of a few long tests come out uneven. */
static int64_t nearest_step(double seconds)
{
    static const double steps[] = {1,  2,  3,  4,  5,  6,  8,  10, 12, 15,
                                   18, 22, 27, 33, 39, 47, 56, 68, 82, 100};
    double scale = 1;
    while (seconds > 100 * scale) {
        scale *= 10;
    }
    const double *step = steps;
    while (*step < 100 && seconds * seconds > step[0] * step[1] * scale * scale) {
        step++;
    }
    return seconds < INSTANT_SECONDS ? 0 : (int64_t)(*step * scale);
}

int64_t times_to_store(const struct test *test, GHashTable *earlier)
{
    if (test->seconds < 0) {
        return -1;
    }
    double seconds = fmin(test->seconds, LONGEST_SECONDS);
    g_autofree char *name = earlier ? name_of(test) : NULL;
    const struct test *stored = earlier ? g_hash_table_lookup(earlier, name) : NULL;
    if (stored &&
        (fabs(seconds - stored->seconds) < CLOSE_SECONDS ||
         fmax(seconds, stored->seconds) < CLOSE_FACTOR * fmin(seconds, stored->seconds))) {
        return llround(stored->seconds);
    }
    return nearest_step(seconds);
}
