#include "store/version1.h"

#include "model/reading.h"
#include "store/store.h"

static bool has_count(const json_t *object, const char *key, uint64_t wanted)
{
    uint64_t count = 0;
    return codec_get_count(object, key, &count) && count == wanted;
}

bool version1_adds_up(const json_t *header, const json_t *trailer, const struct run *run,
                      uint64_t records)
{
    struct run_totals totals = run_totals(run);
    for (enum status status = STATUS_SKIP; status <= STATUS_CRASH; status++) {
        if (!has_count(header, status_name(status), totals.by_status[status])) {
            return false;
        }
    }
    return has_count(trailer, "end", records);
}

/* `stands_after` is by the order of the stored lines, which within one log is that of running. */
static bool ran_after(const struct test *other, const struct test *crash, bool stands_after)
{
    bool ended = other->status != STATUS_CRASH && !other->status_only && !test_is_suite(other);
    return ended && (stands_after || !atom_same(other->file, crash->file));
}

void version1_find_resumes(struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(struct test, crash, execution->tests) {
            const struct test *last = *ARRAY_LAST(execution->tests);
            if (crash->ends_suite && !test_is_suite(crash)) {
                crash->ends_suite = !ran_after(last, crash, last != crash) &&
                                    !ran_after(execution->tests.items[0], crash, false);
            }
        }
    }
}

void version1_mask_again(struct mismatch *mismatch, struct pool *pool, GHashTable *masked)
{
    const struct atom *field = g_hash_table_lookup(masked, mismatch->field);
    if (!field) {
        field = codec_mask(pool, mismatch->field);
        g_hash_table_insert(masked, (gpointer)mismatch->field, (gpointer)field);
    }
    mismatch->field = field;
}

static guint count_up(GHashTable *counts, char *key)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    return count;
}

static char *name_of(const struct test *test)
{
    return g_strjoin("/", test->execution->suite->text, test->name->text, NULL);
}

/* All that 1.0 told results apart by: not the device's name, the wimpy mode or a log's folder. */
static char *version1_key_of(const struct test *test)
{
    const struct execution *execution = test->execution;
    const char *variant = execution->runs_in_variants && !execution->args_known
                              ? span_basename(atom_span(test->origin->path)).data
                              : execution->sorted_args->text;
    return g_strjoin("\n", execution->suite->text, test->name->text,
                     test->origin->device_type->text, variant, NULL);
}

static gboolean is_from_version1(gconstpointer test, G_GNUC_UNUSED gconstpointer unused)
{
    return atom_is(((const struct test *)test)->rules, RULES_FIRST);
}

static GHashTable *counts_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static bool check_not_merged(const struct run *stored, const struct run *other, GError **error)
{
    g_autoptr(GPtrArray) stored_tests = run_list_tests(stored);
    if (!g_ptr_array_find_with_equal_func(stored_tests, NULL, is_from_version1, NULL)) {
        return true;
    }
    g_autoptr(GHashTable) stored_counts = counts_new();
    for (guint index = 0; index < stored_tests->len; index++) {
        (void)count_up(stored_counts, name_of(stored_tests->pdata[index]));
    }
    g_autoptr(GHashTable) other_counts = counts_new();
    g_autoptr(GHashTable) keys = counts_new();
    g_autoptr(GHashTable) merged = counts_new(); /* names of which 1.0 would have kept one result */
    g_autoptr(GPtrArray) other_tests = run_list_tests(other);
    for (guint index = 0; index < other_tests->len; index++) {
        (void)count_up(other_counts, name_of(other_tests->pdata[index]));
        if (count_up(keys, version1_key_of(other_tests->pdata[index])) > 1) {
            (void)count_up(merged, name_of(other_tests->pdata[index]));
        }
    }
    for (guint index = 0; index < stored_tests->len; index++) {
        const struct test *test = stored_tests->pdata[index];
        g_autofree char *name = name_of(test);
        if (is_from_version1(test, NULL) && g_hash_table_contains(merged, name) &&
            GPOINTER_TO_UINT(g_hash_table_lookup(other_counts, name)) >
                GPOINTER_TO_UINT(g_hash_table_lookup(stored_counts, name))) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "%s: ctsdiff 1.0 kept one result of %s for all devices and variants, and "
                        "%s has several; the baseline must be saved again from its logs, with "
                        "'ctsdiff baseline save --force'",
                        stored->name->text, name, other->name->text);
        }
    }
    return true;
}

bool store_check_comparable(const struct run *a, const struct run *b, GError **error)
{
    return check_not_merged(a, b, error) && check_not_merged(b, a, error);
}
