#include "base/parallel.h"
#include "load/load.h"
#include "store/store.h"

enum {
    BATCH_SIZE = 8 /* baselines in memory at once */
};

struct batch {
    const struct store_entry *entries;
    const struct limits *limits;
    struct run *runs[BATCH_SIZE];
    GError *errors[BATCH_SIZE];
};

static bool load_one(size_t index, void *data)
{
    struct batch *batch = data;
    struct baseline_request request = {batch->entries[index].path, BASELINE_STATUSES, batch->limits,
                                       NULL};
    batch->runs[index] = baseline_load(&request, &batch->errors[index]);
    if (batch->runs[index]) {
        run_finish(batch->runs[index]);
    }
    /* A baseline that was removed since the listing is no longer part of the history. */
    return batch->runs[index] || error_forgive(&batch->errors[index], ERROR_MISSING);
}

static bool add_batch(struct history *history, const struct store_entry *entries, size_t count,
                      const struct load_options *options, GError **error)
{
    struct batch batch = {.entries = entries, .limits = &options->parse.limits};
    parallel_for(count, options->parse.threads, load_one, &batch);
    bool whole = true;
    for (size_t index = 0; index < count; index++) {
        if (whole && batch.errors[index]) {
            g_propagate_error(error, g_steal_pointer(&batch.errors[index]));
            whole = false;
        } else if (whole && batch.runs[index]) {
            history_add(history, batch.runs[index]);
        }
        run_free(batch.runs[index]);
        g_clear_error(&batch.errors[index]);
    }
    return whole;
}

struct history *load_history(const char *driver, const char *glob,
                             const struct load_options *options, GError **error)
{
    struct store_listing listing;
    bool whole = store_list(options->store, driver, &listing, error);
    size_t count = listing.entries.count;
    if (whole && count == 0) {
        store_fail_unknown(options->store, driver, driver, error);
        whole = false;
    }
    struct history *history = history_new(driver, glob);
    for (size_t first = 0; whole && first < count; first += BATCH_SIZE) {
        whole = add_batch(history, &listing.entries.items[first], MIN(BATCH_SIZE, count - first),
                          options, error);
    }
    store_listing_release(&listing);
    if (whole && glob && history->timelines.count == 0) {
        whole = FAIL(error, ERROR_USAGE,
                     "no test of %s matches '%s'; a glob covers all of suite/test, as in '*/sin*'",
                     driver, glob);
    }
    if (!whole) {
        history_free(history);
        return NULL;
    }
    history_finish(history);
    return history;
}
