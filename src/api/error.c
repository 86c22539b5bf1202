#include "api/api.h"

void api_pass_error(GError *problem, ctsdiff_error **error)
{
    if (problem && error) {
        *error = (ctsdiff_error *)problem;
    } else {
        g_clear_error(&problem);
    }
}

enum ctsdiff_error_kind ctsdiff_error_code(const ctsdiff_error *error)
{
    switch ((enum error_code)((const GError *)error)->code) {
    case ERROR_USAGE:
        return CTSDIFF_ERROR_USAGE;
    case ERROR_BAD_INPUT:
        return CTSDIFF_ERROR_BAD_INPUT;
    case ERROR_LIMIT:
        return CTSDIFF_ERROR_LIMIT;
    case ERROR_SYSTEM:
    case ERROR_MISSING:
    case ERROR_CLOSED:
        break;
    }
    return CTSDIFF_ERROR_SYSTEM;
}

const char *ctsdiff_error_message(const ctsdiff_error *error)
{
    return ((const GError *)error)->message;
}

void ctsdiff_error_free(ctsdiff_error *error)
{
    if (error) {
        g_error_free((GError *)error);
    }
}
