#include "base/error.h"

void error_set(GError **error, enum error_code code, const char *format, ...)
{
    /* The first error is the cause; later ones follow from it. */
    if (!error || *error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    *error =
        g_error_new_valist(g_quark_from_static_string("ctsdiff"), (int)code, format, arguments);
    va_end(arguments);
}

bool error_forgive(GError **error, enum error_code code)
{
    bool matches = error && *error && (*error)->code == (int)code;
    if (matches) {
        g_clear_error(error);
    }
    return matches;
}
