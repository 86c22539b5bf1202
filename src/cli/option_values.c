#include "cli/option_values.h"

#include <errno.h>
#include <unistd.h>

enum {
    LONGEST_TIMEOUT = 1000 * 1000 * 1000
};

bool text_to_number(const char *text, unsigned least, unsigned most, unsigned *number)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL)) {
        return false;
    }
    *number = (unsigned)value;
    return true;
}

bool option_read_count(const char *text, const char *option, unsigned least, unsigned most,
                       unsigned *count, GError **error)
{
    return !text || text_to_number(text, least, most, count) ||
           FAIL(error, ERROR_USAGE, "%s takes a number from %u to %u, not '%s'", option, least,
                most, text);
}

bool option_read_timeout(const char *text, double *seconds, GError **error)
{
    if (!text) {
        return true;
    }
    char *end = NULL;
    *seconds = g_ascii_strtod(text, &end);
    return (!*end && *seconds > 0 && *seconds <= LONGEST_TIMEOUT) ||
           FAIL(error, ERROR_USAGE, "--timeout takes a number of seconds such as 600, not '%s'",
                text);
}

bool path_is_within(const char *path, const char *folder)
{
    g_autofree char *inner = g_canonicalize_filename(path, NULL);
    g_autofree char *outer = g_canonicalize_filename(folder, NULL);
    struct span rest = span_of(inner);
    return span_strip_prefix(&rest, outer) && (rest.length == 0 || span_starts(rest, "/"));
}

bool option_check_outputs(const struct invocation *invocation, const char *logs, GError **error)
{
    for (char **output = invocation->outputs; output && *output; output++) {
        if (strcmp(*output, "-") == 0) {
            continue;
        }
        if (inputs_include(&invocation->inputs, *output)) {
            return FAIL(error, ERROR_USAGE, "%s: the report would replace its own source", *output);
        }
        g_autofree char *folder = g_path_get_dirname(*output);
        if (access(*output, F_OK) != 0 && !(logs && path_is_within(logs, folder)) &&
            access(folder, W_OK) != 0) {
            return FAIL_ERRNO(error, *output);
        }
    }
    return true;
}
