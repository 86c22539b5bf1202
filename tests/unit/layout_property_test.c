/*
 * The gate's promise, on generated runs with devices, variants, shards and retries: the verdict
 * does not depend on how the logs are laid out, and no pass can turn into a failure unseen.
 */
#include "store/store.h"
#include "support/support.h"

enum {
    MOST_TESTS = 5,
    MOST_ATTEMPTS = 3,
    MOST_SHARDS = 3,
};

static const struct family {
    const char *stem;
    const char *variant; /* the folder or part of a name that is all that tells it apart */
    const char *tests[MOST_TESTS];
    bool is_retried; /* only a known suite's repeats are known to be attempts */
} families[] = {
    {"basic", "", {"if", "loop", "hostptr", "constant", "barrier"}, true},
    {"atomics", "", {"atomic_add", "atomic_sub", "atomic_min"}, true},
    {"cl_fill_images", "max", {"1D", "2D", "3D"}, false},
    {"cl_fill_images", "pitch", {"1D", "2D", "3D"}, false},
    {"cl_fill_images", "small", {"1D", "2D", "3D"}, false},
    {"dma", "", {"dma_copy", "smoke"}, false},
    {"perf", "", {"counters", "smoke"}, false},
};
static const char *const devices[] = {"Acme G1", "Acme G2", "Acme G3"};

struct planned_test {
    int attempts; /* 0 if the test is not run */
    bool fails[MOST_ATTEMPTS];
};

struct world {
    struct planned_test results[G_N_ELEMENTS(devices)][G_N_ELEMENTS(families)][MOST_TESTS];
    bool is_joined;
};

static struct world make_world(GRand *random)
{
    struct world world = {.is_joined = g_rand_int_range(random, 0, 3) == 0};
    int device_count = g_rand_int_range(random, 1, G_N_ELEMENTS(devices) + 1);
    for (size_t family = 0; family < G_N_ELEMENTS(families); family++) {
        bool runs = family == 0 || g_rand_int_range(random, 0, 4) > 0;
        for (int device = 0; runs && device < device_count; device++) {
            for (size_t test = 0; test < MOST_TESTS && families[family].tests[test]; test++) {
                struct planned_test *result = &world.results[device][family][test];
                bool retried = families[family].is_retried && g_rand_int_range(random, 0, 3) == 0;
                result->attempts = retried ? g_rand_int_range(random, 2, MOST_ATTEMPTS + 1) : 1;
                for (int attempt = 0; attempt < result->attempts; attempt++) {
                    result->fails[attempt] = g_rand_int_range(random, 0, 5) < 2;
                }
            }
        }
    }
    return world;
}

enum style {
    STYLE_FOLDERS, /* g1/max/cl_fill_images.2.log */
    STYLE_FLAT,    /* cl_fill_images-g1-max-2.log */
    STYLE_JOINED,  /* cl_fill_images.log, with all devices, variants and shards in it */
    STYLE_COUNT,
};

struct layout {
    GRand *random;
    const char *folder;
    enum style style;
    GHashTable *files;
};

static void add_process(struct layout *layout, size_t device, const struct family *family,
                        int number, const char *results)
{
    const char *names[STYLE_COUNT] = {
        text_of("g%zu/%s/%s.%d.log", device, family->variant, family->stem, number),
        text_of("%s-g%zu-%s-%d.log", family->stem, device, family->variant, number),
        text_of("%s.log", family->stem)};
    const char *path = text_of("%s/%s", layout->folder, names[layout->style]);
    const char *before = g_hash_table_lookup(layout->files, path);
    const char *text = text_of("%s%s", before ? before : "", log_on(devices[device], results));
    g_hash_table_insert(layout->files, (gpointer)path, (gpointer)text);
    write_file(path, text);
}

static void lay_out_suite(struct layout *layout, const struct world *world, size_t device,
                          size_t index)
{
    const struct family *family = &families[index];
    /* Only its file's name keeps the tests of a suite together that nothing names. */
    bool is_known = family->is_retried || *family->variant;
    int shard_count = is_known ? g_rand_int_range(layout->random, 1, MOST_SHARDS + 1) : 1;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        const char *shards[MOST_SHARDS] = {"", "", ""};
        for (size_t test = 0; test < MOST_TESTS; test++) {
            const struct planned_test *result = &world->results[device][index][test];
            const char **shard = &shards[g_rand_int_range(layout->random, 0, shard_count)];
            if (attempt < result->attempts) {
                *shard = text_of("%s %s:%s", *shard, family->tests[test],
                                 result->fails[attempt] ? "fail" : "pass");
            }
        }
        for (int shard = 0; shard < shard_count; shard++) {
            if (*shards[shard]) {
                add_process(layout, device, family, attempt * MOST_SHARDS + shard, shards[shard]);
            }
        }
    }
}

/* Nothing tells which run in a joined log is which named one, so two runs are both joined or not.
 */
static const struct run *lay_out(const struct world *world, GRand *random)
{
    enum style style =
        world->is_joined ? STYLE_JOINED : (enum style)g_rand_int_range(random, 0, STYLE_JOINED);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    struct layout layout = {random, text_of("run%u", g_rand_int(random)), style, files};
    for (size_t device = 0; device < G_N_ELEMENTS(devices); device++) {
        for (size_t family = 0; family < G_N_ELEMENTS(families); family++) {
            lay_out_suite(&layout, world, device, family);
        }
    }
    return parse_path(scratch_path(layout.folder));
}

/* Returns "device test" of the attempt that it turned, or NULL if this pick was no pass. */
static const char *turn_a_pass(struct world *world, GRand *random)
{
    int device = g_rand_int_range(random, 0, G_N_ELEMENTS(devices));
    int family = g_rand_int_range(random, 0, G_N_ELEMENTS(families));
    int test = g_rand_int_range(random, 0, MOST_TESTS);
    int attempt = g_rand_int_range(random, 0, MOST_ATTEMPTS);
    struct planned_test *result = &world->results[device][family][test];
    if (attempt >= result->attempts || result->fails[attempt]) {
        return NULL;
    }
    /* A flake that is still a flake breaks no rule. */
    int passes = 0;
    for (int each = 0; each < result->attempts; each++) {
        passes += !result->fails[each];
    }
    if (passes > 1 && passes < result->attempts) {
        return NULL;
    }
    result->fails[attempt] = true;
    return text_of("%s %s\n", devices[device], families[family].tests[test]);
}

static const char *gating_of(const struct diff *diff)
{
    const char *text = "";
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        const struct test *test = comparison_test(comparison);
        if (comparison->gates) {
            text = text_of("%s%s %s\n", text, test->origin->device->text, test->name->text);
        }
    }
    return text;
}

static const struct run *as_baseline(const struct run *run)
{
    const char *store = scratch_path("store");
    struct save_request request = {"acme@1", "2026-01-01", true};
    ck_assert(store_save(store, &request, run, NULL));
    return parse_path(scratch_path("store/acme/1.jsonl"));
}

START_TEST(the_layout_changes_nothing_and_every_turned_pass_fails_the_gate)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    struct world world = make_world(random);
    const struct run *before = lay_out(&world, random);
    const struct run *stored = as_baseline(before);
    ck_assert_str_eq(statuses_of(stored), statuses_of(before));
    ck_assert_str_eq(changes_of(diff_of(before, lay_out(&world, random))), "");
    ck_assert_str_eq(changes_of(diff_of(stored, lay_out(&world, random))), "");
    int turned = 0;
    for (int pick = 0; pick < 1000 && turned < 3; pick++) {
        struct world worse = world;
        const char *victim = turn_a_pass(&worse, random);
        if (victim) {
            const struct run *after = lay_out(&worse, random);
            ck_assert_str_eq(gating_of(diff_of(before, after)), victim);
            ck_assert_str_eq(gating_of(diff_of(stored, after)), victim);
            turned++;
        }
    }
    ck_assert_int_eq(turned, 3);
}
END_TEST

void layout_property_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_layout_changes_nothing_and_every_turned_pass_fails_the_gate, 0,
                        rounds(8, 60));
}
