#include "diff/change.h"

#include "base/error.h"
#include "base/span.h"

static const char *const change_names[] = {"regressed", "worse", "new-failure", "lost",
                                           "revealed",  "fixed", "better",      "changed",
                                           "drift",     "added", "removed",     "unchanged"};

const char *change_name(enum change change)
{
    return change_names[change];
}

const char *record_change_name(enum record_change change)
{
    static const char *const names[] = {"new", "gone", "changed"};
    return names[change];
}

static bool fail_unknown_change(const char *word, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        g_string_append_printf(known, "%s, ", change_name(change));
    }
    return FAIL(error, ERROR_USAGE, "unknown kind of change '%s'; choose from %sor none", word,
                known->str);
}

bool change_set_parse(const char *list, uint32_t *set, GError **error)
{
    *set = 0;
    if (span_is_caseless(span_trim(span_of(list)), "none")) {
        return true;
    }
    g_auto(GStrv) words = g_strsplit_set(list, ",; ", -1);
    for (char **word = words; *word; word++) {
        enum change change = CHANGE_REGRESSED;
        while (change < CHANGE_NONE && g_ascii_strcasecmp(*word, change_name(change)) != 0) {
            change++;
        }
        if (change < CHANGE_NONE) {
            *set |= CHANGE_BIT(change);
        } else if (**word) {
            return fail_unknown_change(*word, error);
        }
    }
    /* An empty list, as from an unset variable, must not switch the gate off. */
    return *set != 0 || fail_unknown_change(list, error);
}
