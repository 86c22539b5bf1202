#include "load/load.h"
#include "rules/rule_set.h"
#include "store/names.h"
#include "store/store.h"

#include <errno.h>
#include <sys/stat.h>

static bool add_file(struct load_options *options, const char *path, GError **error)
{
    if (!options->user_rules) {
        options->parse.user_rules = options->user_rules = g_new0(struct rule_set, 1);
    }
    inputs_note(options->parse.inputs, path);
    return rule_set_add_file(options->user_rules, path, error);
}

bool load_rules(struct load_options *options, const char *const *paths, GError **error)
{
    for (const char *const *path = paths; path && *path; path++) {
        if (!add_file(options, *path, error)) {
            return false;
        }
    }
    return true;
}

/* Only a missing file means that the driver has no rules. */
static bool add_from_folder(struct load_options *options, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, STORE_RULES, NULL);
    struct stat status;
    bool missing = lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
    return options->user_rules || missing || add_file(options, path, error);
}

bool load_rules_of_driver(struct load_options *options, const char *driver, GError **error)
{
    g_autofree char *folder = names_path(options->store, driver, "");
    return add_from_folder(options, folder, error);
}

bool load_rules_of_key(struct load_options *options, const char *key, GError **error)
{
    const char *revision = NULL;
    g_autofree char *driver = store_split_key(key, &revision, NULL);
    /* A bad key is refused, with more to say, by whatever opens it. */
    return !driver || load_rules_of_driver(options, driver, error);
}

bool load_rules_beside(struct load_options *options, const char *source, GError **error)
{
    enum source_kind kind = load_source_kind(source);
    if (kind == SOURCE_BASELINE_FILE) {
        g_autofree char *folder = g_path_get_dirname(source);
        return add_from_folder(options, folder, error);
    }
    return kind != SOURCE_KEY || load_rules_of_key(options, source, error);
}

void load_rules_release(struct load_options *options)
{
    if (options->user_rules) {
        rule_set_release(options->user_rules);
        g_free(options->user_rules);
    }
    options->parse.user_rules = options->user_rules = NULL;
}
