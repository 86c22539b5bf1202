/* Where runs come from and go to: sources, buffers and the store. */
#include "api/api.h"
#include "store/store.h"

static ctsdiff_run *hand_over(struct run *run, GError *problem, ctsdiff_error **error)
{
    api_pass_error(problem, error);
    if (!run) {
        return NULL;
    }
    ctsdiff_run *handle = g_new(ctsdiff_run, 1);
    *handle = (ctsdiff_run){run, g_ptr_array_new()};
    ARRAY_EACH(struct execution, execution, run->executions) {
        ARRAY_EACH(struct test, test, execution->tests) {
            g_ptr_array_add(handle->tests, test);
        }
    }
    return handle;
}

ctsdiff_run *ctsdiff_run_load(const char *const *sources, size_t count,
                              const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    struct load_options load = api_load_options(options);
    /* An empty run would pass any gate as the old side. */
    bool has_sources = count > 0 || FAIL(&problem, ERROR_USAGE, "a run needs at least one source");
    struct run *run = has_sources ? load_run(sources, count, &load, &problem) : NULL;
    return hand_over(run, problem, error);
}

ctsdiff_run *ctsdiff_run_load_buffer(const void *bytes, size_t size, const char *name,
                                     const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    struct load_options load = api_load_options(options);
    struct run *run = load_run_from_memory((struct span){bytes, size}, name, &load, &problem);
    return hand_over(run, problem, error);
}

ctsdiff_run *ctsdiff_baseline_load(const char *key, const ctsdiff_options *options,
                                   ctsdiff_error **error)
{
    GError *problem = NULL;
    struct load_options load = api_load_options(options);
    struct run *run = load_baseline(key, &load, &problem);
    return hand_over(run, problem, error);
}

void ctsdiff_run_free(ctsdiff_run *run)
{
    if (run) {
        g_ptr_array_unref(run->tests);
        run_free(run->run);
        g_free(run);
    }
}

static bool save(const struct store_key *key, const struct run *run, const ctsdiff_options *options,
                 GError **error)
{
    g_autofree char *date = store_date(api_setting(options, CTSDIFF_SETTING_DATE), error);
    struct baseline_label label = {key->driver, key->revision, date};
    return date && store_save(api_load_options(options).store, &label, run,
                              api_flag(options, CTSDIFF_FLAG_FORCE), error);
}

bool ctsdiff_baseline_save(const char *key, const ctsdiff_run *run, const ctsdiff_options *options,
                           ctsdiff_error **error)
{
    GError *problem = NULL;
    struct store_key parts;
    bool saved =
        store_key_parse(&parts, key, &problem) && save(&parts, run->run, options, &problem);
    store_key_release(&parts);
    api_pass_error(problem, error);
    return saved;
}
