/* Globs on "suite/test". Only * and ? are special, so "suite[args]/test" needs no escaping. */
#ifndef CTSDIFF_DIFF_GLOB_H
#define CTSDIFF_DIFF_GLOB_H

#include <glib.h>
#include <stdbool.h>

/* Letter case is ignored: a spreadsheet capitalises the first letter of a cell. */
static inline GPatternSpec *glob_new(const char *glob)
{
    g_autofree char *valid = g_utf8_make_valid(glob, -1);
    g_autofree char *lower = g_ascii_strdown(valid, -1);
    return g_pattern_spec_new(lower);
}

static inline bool glob_matches(GPatternSpec *glob, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_pattern_spec_match_string(glob, lower);
}

#endif
