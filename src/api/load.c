/* Where runs come from: sources, buffers and the store. */
#include "api/api.h"
#include "store/store.h"

static ctsdiff_run *hand_over(struct run *run, GError *problem, ctsdiff_error **error)
{
    api_pass_error(problem, error);
    if (!run) {
        return NULL;
    }
    ctsdiff_run *handle = g_new(ctsdiff_run, 1);
    *handle = (ctsdiff_run){run, run_list_tests(run)};
    return handle;
}

/* Release the rules whether or not this succeeds. */
static bool add_rules(struct load_options *load, const ctsdiff_options *options, GError **error)
{
    const char *driver = api_setting(options, CTSDIFF_SETTING_DRIVER);
    g_autofree char *key = driver ? g_strconcat(driver, "@" REVISION_LATEST, NULL) : NULL;
    return load_rules(load, api_settings(options, CTSDIFF_SETTING_RULES), error) &&
           (!key || load_rules_of_key(load, key, error));
}

ctsdiff_run *ctsdiff_run_load(const char *const *sources, size_t count,
                              const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    struct load_options load = api_load_options(options);
    /* An empty run would pass any gate as the old side. */
    bool has_sources = count > 0 || FAIL(&problem, ERROR_USAGE, "a run needs at least one source");
    struct run *run = has_sources && add_rules(&load, options, &problem)
                          ? load_run(sources, count, &load, &problem)
                          : NULL;
    load_rules_release(&load);
    return hand_over(run, problem, error);
}

ctsdiff_run *ctsdiff_run_load_buffer(const void *bytes, size_t size, const char *name,
                                     const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    struct load_options load = api_load_options(options);
    struct run *run = add_rules(&load, options, &problem)
                          ? load_run_from_memory((struct span){bytes, size}, name, &load, &problem)
                          : NULL;
    load_rules_release(&load);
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
