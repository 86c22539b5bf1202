#include "api/api.h"

ctsdiff_options *ctsdiff_options_new(void)
{
    ctsdiff_options *options = g_new0(ctsdiff_options, 1);
    options->limits = LIMITS_DEFAULT;
    return options;
}

void ctsdiff_options_free(ctsdiff_options *options)
{
    for (size_t index = 0; options && index < G_N_ELEMENTS(options->texts); index++) {
        g_strfreev(options->texts[index]);
    }
    g_free(options);
}

bool ctsdiff_options_set_text(ctsdiff_options *options, enum ctsdiff_setting setting,
                              const char *value)
{
    bool known = (size_t)setting < G_N_ELEMENTS(options->texts);
    if (known) {
        g_clear_pointer(&options->texts[setting], g_strfreev);
    }
    return known && (!value || ctsdiff_options_add_text(options, setting, value));
}

bool ctsdiff_options_add_text(ctsdiff_options *options, enum ctsdiff_setting setting,
                              const char *value)
{
    if ((size_t)setting >= G_N_ELEMENTS(options->texts)) {
        return false;
    }
    char **values = options->texts[setting];
    size_t count = values ? g_strv_length(values) : 0;
    values = options->texts[setting] = g_renew(char *, values, count + 2);
    values[count] = g_strdup(value);
    values[count + 1] = NULL;
    return true;
}

bool ctsdiff_options_set_flag(ctsdiff_options *options, enum ctsdiff_flag flag, bool value)
{
    bool known = (size_t)flag < G_N_ELEMENTS(options->flags);
    if (known) {
        options->flags[flag] = value;
    }
    return known;
}

bool ctsdiff_options_set_limit(ctsdiff_options *options, enum ctsdiff_limit limit, uint64_t value)
{
    uint64_t *limits[] = {
        [CTSDIFF_LIMIT_BYTES] = &options->limits.bytes,
        [CTSDIFF_LIMIT_LINE] = &options->limits.line,
        [CTSDIFF_LIMIT_JSON] = &options->limits.json,
        [CTSDIFF_LIMIT_NESTING] = &options->limits.nesting,
        [CTSDIFF_LIMIT_RECORDS] = &options->limits.records,
    };
    uint64_t *target = API_FIELD(limits, limit);
    if (target) {
        *target = MIN(value, INT64_MAX); /* the command's range, in which sums cannot wrap */
    }
    return target != NULL;
}

const char *const *api_settings(const ctsdiff_options *options, enum ctsdiff_setting setting)
{
    return options ? (const char *const *)options->texts[setting] : NULL;
}

const char *api_setting(const ctsdiff_options *options, enum ctsdiff_setting setting)
{
    char **values = options ? options->texts[setting] : NULL;
    return values ? values[g_strv_length(values) - 1] : NULL;
}

bool api_flag(const ctsdiff_options *options, enum ctsdiff_flag flag)
{
    return options && options->flags[flag];
}

struct load_options api_load_options(const ctsdiff_options *options)
{
    struct load_options load = load_options_default();
    const char *store = api_setting(options, CTSDIFF_SETTING_STORE);
    load.store = store ? store : load.store;
    load.parse.suite = api_setting(options, CTSDIFF_SETTING_SUITE);
    load.parse.limits = options ? options->limits : load.parse.limits;
    return load;
}
