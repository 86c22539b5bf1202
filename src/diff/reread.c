#include "diff/reread.h"

#include "model/mask.h"
#include "model/reading.h"

/* A record that spans lines keeps them all, and other rules may have made one record of each. */
static GPtrArray *masked_lines(const struct mismatch *mismatch)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    struct span rest = atom_span(mismatch->text);
    for (bool more = true; more;) {
        struct span line;
        more = span_split(rest, "\n", &line, &rest);
        GString *masked = g_string_new(NULL);
        mask_append(masked, line);
        g_ptr_array_add(lines, g_string_free(masked, FALSE));
    }
    return lines;
}

struct reread reread_make(const struct test *old_test, const struct test *new_test,
                          GHashTable *new_identities)
{
    if (atom_same(old_test->rules, new_test->rules)) {
        return (struct reread){0};
    }
    struct reread reread = {old_test, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            atom_table_new(), false};
    ARRAY_EACH(const struct mismatch, before, old_test->mismatches) {
        if (before->anonymous || !g_hash_table_contains(new_identities, before)) {
            g_autoptr(GPtrArray) lines = masked_lines(before);
            while (lines->len > 0) {
                g_hash_table_add(reread.old_lines, g_ptr_array_steal_index_fast(lines, 0));
            }
        }
    }
    return reread;
}

void reread_release(struct reread *reread)
{
    g_clear_pointer(&reread->old_lines, g_hash_table_unref);
    g_clear_pointer(&reread->cases_with_news, g_hash_table_unref);
}

static bool was_printed(const struct reread *reread, const struct mismatch *after)
{
    g_autoptr(GPtrArray) lines = masked_lines(after);
    for (guint index = 0; index < lines->len; index++) {
        if (g_hash_table_contains(reread->old_lines, lines->pdata[index])) {
            return true;
        }
    }
    return false;
}

bool reread_explains_new(struct reread *reread, const struct mismatch *after)
{
    if (!reread->old_test) {
        return false;
    }
    bool explained =
        !reading_knows(reread->old_test->rules, after->rule) || was_printed(reread, after);
    reread->found = reread->found || explained;
    if (!explained) {
        g_hash_table_add(reread->cases_with_news, (gpointer)after->case_name);
    }
    return explained;
}

/*
 * A case that every run lists has a verdict of its own, whatever the rules. The others are named
 * after their records, so they differ only if a record does.
 */
bool reread_explains_case(const struct reread *reread, const struct test_case *before,
                          const struct test_case *after)
{
    if (!reread->old_test || (before ? before : after)->in_every_run) {
        return false;
    }
    return !after || !g_hash_table_contains(reread->cases_with_news, after->name);
}

/* Newer rules pass over some echoes and noise, but never over a wrong value. */
bool reread_explains_gone(const struct reread *reread, const struct mismatch *before)
{
    return reread->old_test && (reread->found || before->kind != MISMATCH_VALUE);
}

bool reread_explains_values(const struct reread *reread, const struct mismatch *before,
                            const struct mismatch *after)
{
    return reread->old_test && (!reading_knows(reread->old_test->rules, after->rule) ||
                                atom_same(before->text, after->text));
}
