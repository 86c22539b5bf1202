#include "store/version1.h"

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

static bool ran_after(const struct test *other, const struct test *crash)
{
    bool ended = other->status != STATUS_CRASH && !other->status_only && !test_is_suite(other);
    return ended && (other > crash || !atom_same(other->file, crash->file));
}

void version1_find_resumes(struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(struct test, crash, execution->tests) {
            const struct test *other = ARRAY_LAST(execution->tests);
            if (crash->ends_suite && !test_is_suite(crash)) {
                crash->ends_suite =
                    !ran_after(other, crash) && !ran_after(execution->tests.items, crash);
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
