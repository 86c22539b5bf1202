#include "base/name_list.h"

enum {
    MOST_NAMED = 4
};

void name_list_append(GString *out, const GPtrArray *names)
{
    for (guint index = 0; index < MIN(names->len, MOST_NAMED); index++) {
        g_string_append(out, index > 0 ? ", " : "");
        g_string_append(out, names->pdata[index]);
    }
    if (names->len > MOST_NAMED) {
        g_string_append_printf(out, " and %u more", names->len - MOST_NAMED);
    }
}

char *name_list_join(const GPtrArray *names)
{
    GString *text = g_string_new(NULL);
    for (guint index = 0; index < names->len; index++) {
        g_string_append(text, index > 0 ? " " : "");
        g_string_append(text, names->pdata[index]);
    }
    return g_string_free(text, FALSE);
}
