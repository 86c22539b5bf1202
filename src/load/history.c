#include "base/parallel.h"
#include "diff/glob.h"
#include "load/load.h"
#include "store/store.h"

enum {
    BATCH_SIZE = 8 /* baselines in memory at once */
};

struct baseline_batch {
    const struct store_entry *entries[BATCH_SIZE];
    size_t revisions[BATCH_SIZE];
    size_t count;
    enum baseline_depth depth;
    const struct limits *limits;
    struct run *runs[BATCH_SIZE];
    GError *errors[BATCH_SIZE];
};

static bool load_one(size_t index, void *data)
{
    struct baseline_batch *batch = data;
    struct baseline_request request = {batch->entries[index]->path, batch->depth, batch->limits,
                                       NULL};
    batch->runs[index] = baseline_load(&request, &batch->errors[index]);
    if (batch->runs[index]) {
        run_finish(batch->runs[index]);
    }
    /* A baseline that was removed since the listing is no longer part of the history. */
    return batch->runs[index] || error_forgive(&batch->errors[index], ERROR_MISSING);
}

/* Loads the batch and empties it. `added` gets the entry of each revision that is new. */
static bool add_batch(struct history *history, struct baseline_batch *batch, GPtrArray *added,
                      const struct load_options *options, GError **error)
{
    parallel_for(batch->count, options->parse.threads, load_one, batch);
    bool whole = true;
    for (size_t index = 0; index < batch->count; index++) {
        if (whole && batch->errors[index]) {
            g_propagate_error(error, g_steal_pointer(&batch->errors[index]));
            whole = false;
        } else if (whole && batch->runs[index] && batch->depth == BASELINE_WHOLE) {
            history_add_causes(history, batch->revisions[index], batch->runs[index]);
        } else if (whole && batch->runs[index]) {
            history_add(history, batch->runs[index]);
            g_ptr_array_add(added, (void *)batch->entries[index]);
        }
        g_clear_pointer(&batch->runs[index], run_free);
        g_clear_error(&batch->errors[index]);
    }
    batch->count = 0;
    return whole;
}

/* Statuses first; then records, which cost more, only where they can tell a flake from a bug. */
static bool add_all(struct history *history, const struct store_listing *listing,
                    const struct load_options *options, GError **error)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    struct baseline_batch batch = {.depth = BASELINE_STATUSES, .limits = &options->parse.limits};
    ARRAY_EACH(const struct store_entry, entry, listing->entries) {
        inputs_note(options->parse.inputs, entry->path);
        batch.entries[batch.count++] = entry;
        if (batch.count == BATCH_SIZE && !add_batch(history, &batch, added, options, error)) {
            return false;
        }
    }
    if (!add_batch(history, &batch, added, options, error)) {
        return false;
    }
    batch.depth = BASELINE_WHOLE;
    for (size_t revision = 0; revision < added->len; revision++) {
        if (history_needs_causes(history, revision)) {
            batch.revisions[batch.count] = revision;
            batch.entries[batch.count++] = added->pdata[revision];
        }
        if (batch.count == BATCH_SIZE && !add_batch(history, &batch, added, options, error)) {
            return false;
        }
    }
    return add_batch(history, &batch, added, options, error);
}

struct history *load_history(const char *driver, const char *glob,
                             const struct load_options *options, GError **error)
{
    struct store_listing listing;
    bool whole = store_list(options->store, driver, &listing, error);
    if (whole && listing.entries.count == 0) {
        store_fail_unknown(options->store, driver, driver, error);
        whole = false;
    }
    struct history *history = history_new(driver, glob);
    whole = whole && add_all(history, &listing, options, error);
    store_listing_release(&listing);
    if (!whole || !glob_filter_check(history->filter, error)) {
        history_free(history);
        return NULL;
    }
    history_finish(history);
    return history;
}
