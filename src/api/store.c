/* Changes and lists the store. */
#include "store/store.h"

#include "api/api.h"
#include "load/accept.h"

bool ctsdiff_baseline_save(const char *key, const ctsdiff_run *run, const ctsdiff_options *options,
                           ctsdiff_error **error)
{
    GError *problem = NULL;
    struct save_request request = {key, api_setting(options, CTSDIFF_SETTING_DATE),
                                   api_flag(options, CTSDIFF_FLAG_FORCE)};
    bool saved = store_save(api_load_options(options).store, &request, run->run, &problem);
    api_pass_error(problem, error);
    return saved;
}

bool ctsdiff_baseline_accept(const char *key, const ctsdiff_run *run,
                             const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    struct load_options load = api_load_options(options);
    struct accept_request request = {.key = key,
                                     .run = run->run,
                                     .only = api_settings(options, CTSDIFF_SETTING_ONLY),
                                     .remove_absent = api_flag(options, CTSDIFF_FLAG_FORCE),
                                     .any_device = api_flag(options, CTSDIFF_FLAG_ANY_DEVICE),
                                     .improved = api_flag(options, CTSDIFF_FLAG_IMPROVED),
                                     .partial = api_flag(options, CTSDIFF_FLAG_PARTIAL),
                                     .expectations =
                                         api_setting(options, CTSDIFF_SETTING_EXPECTATIONS)};
    struct acceptance result;
    bool accepted = accept_into_baseline(&request, &load, &result, &problem);
    api_pass_error(problem, error);
    return accepted;
}

bool ctsdiff_baseline_remove(const char *key, const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    bool removed = store_remove(api_load_options(options).store, key, &problem);
    api_pass_error(problem, error);
    return removed;
}

ctsdiff_listing *ctsdiff_baseline_list(const char *driver, const ctsdiff_options *options,
                                       ctsdiff_error **error)
{
    GError *problem = NULL;
    struct store_listing *listing = g_new0(struct store_listing, 1);
    ctsdiff_listing *handle = (ctsdiff_listing *)listing;
    if (!store_list(api_load_options(options).store, driver, listing, &problem)) {
        g_clear_pointer(&handle, ctsdiff_listing_free);
    }
    api_pass_error(problem, error);
    return handle;
}

void ctsdiff_listing_free(ctsdiff_listing *listing)
{
    if (listing) {
        store_listing_release((struct store_listing *)listing);
        g_free(listing);
    }
}

const char *ctsdiff_listing_text(const ctsdiff_listing *listing, size_t index,
                                 enum ctsdiff_listing_field field)
{
    const struct store_listing *inner = (const struct store_listing *)listing;
    if (index >= inner->entries.count) {
        return NULL;
    }
    const struct store_entry *entry = &inner->entries.items[index];
    const char *texts[] = {
        [CTSDIFF_LISTING_DRIVER] = entry->driver,
        [CTSDIFF_LISTING_REVISION] = entry->revision,
        [CTSDIFF_LISTING_DATE] = entry->date,
        [CTSDIFF_LISTING_DEVICE] = entry->device,
    };
    return API_FIELD(texts, field);
}
