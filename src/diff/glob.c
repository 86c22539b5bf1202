#include "diff/glob.h"

#include "base/error.h"
#include "model/key.h"

enum {
    LONGEST_PIECE = 8
};

struct filed_glob {
    GPatternSpec *glob;
    const void *owner;
};

/* A glob is filed under one piece of its literal text, which any name that it matches must hold. */
struct glob_set {
    GHashTable *by_piece; /* a piece's hash to a GArray of entries */
    bool has_length[LONGEST_PIECE + 1];
};

static GPatternSpec *glob_new(const char *glob)
{
    g_autofree char *valid = g_utf8_make_valid(glob, -1);
    g_autofree char *lower = g_ascii_strdown(valid, -1);
    return g_pattern_spec_new(lower);
}

bool glob_matches(const char *glob, const char *name)
{
    g_autoptr(GPatternSpec) pattern = glob_new(glob);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_pattern_spec_match_string(pattern, lower);
}

static void release_entry(void *entry)
{
    g_pattern_spec_free(((struct filed_glob *)entry)->glob);
}

struct glob_set *glob_set_new(void)
{
    struct glob_set *set = g_new0(struct glob_set, 1);
    set->by_piece = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return set;
}

void glob_set_free(struct glob_set *set)
{
    g_hash_table_unref(set->by_piece);
    g_free(set);
}

static GArray *entries_of(const struct glob_set *set, struct span piece)
{
    return g_hash_table_lookup(set->by_piece, GUINT_TO_POINTER(span_hash(piece)));
}

/* The piece that the fewest globs are filed under; empty if the glob is all wildcards. */
static struct span rarest_piece(const struct glob_set *set, const char *glob)
{
    struct span rarest = span_of("");
    size_t fewest = SIZE_MAX;
    for (const char *at = glob; *at; at++) {
        struct span piece = {at, MIN(strcspn(at, "*?"), LONGEST_PIECE)};
        bool starts_literal = at == glob || strchr("*?", at[-1]);
        if (piece.length == 0 || (piece.length < LONGEST_PIECE && !starts_literal)) {
            continue;
        }
        const GArray *entries = entries_of(set, piece);
        size_t count = entries ? entries->len : 0;
        if (count < fewest || (count == fewest && piece.length >= rarest.length)) {
            rarest = piece;
            fewest = count;
        }
    }
    return rarest;
}

void glob_set_add(struct glob_set *set, const char *glob, const void *owner)
{
    g_autofree char *lower = g_ascii_strdown(glob, -1);
    struct span piece = rarest_piece(set, lower);
    GArray *entries = entries_of(set, piece);
    if (!entries) {
        entries = g_array_new(FALSE, FALSE, sizeof(struct filed_glob));
        g_array_set_clear_func(entries, release_entry);
        g_hash_table_insert(set->by_piece, GUINT_TO_POINTER(span_hash(piece)), entries);
    }
    struct filed_glob entry = {glob_new(glob), owner};
    g_array_append_val(entries, entry);
    set->has_length[piece.length] = true;
}

static void try_piece(const struct glob_set *set, struct span piece, const char *name,
                      GPtrArray *owners)
{
    const GArray *entries = entries_of(set, piece);
    for (size_t index = 0; entries && index < entries->len; index++) {
        const struct filed_glob *entry = &g_array_index(entries, struct filed_glob, index);
        if (g_pattern_spec_match_string(entry->glob, name)) {
            g_ptr_array_add(owners, (void *)entry->owner);
        }
    }
}

void glob_set_find(const struct glob_set *set, const struct test *test, GPtrArray *owners)
{
    g_autoptr(GPtrArray) spellings = test_key_spellings(test);
    for (size_t index = 0; index < spellings->len; index++) {
        struct span name = span_of(spellings->pdata[index]);
        for (size_t length = 0; length <= MIN(name.length, LONGEST_PIECE); length++) {
            size_t last = length == 0 ? 0 : name.length - length;
            for (size_t start = 0; set->has_length[length] && start <= last; start++) {
                try_piece(set, (struct span){name.data + start, length}, name.data, owners);
            }
        }
    }
}

struct glob_filter {
    const char *const *globs;
    struct glob_set *set;
    GHashTable *matched;
};

struct glob_filter *glob_filter_new(const char *const *globs)
{
    struct glob_filter *filter = g_new(struct glob_filter, 1);
    *filter = (struct glob_filter){globs && *globs ? globs : NULL, glob_set_new(),
                                   g_hash_table_new(NULL, NULL)};
    for (const char *const *glob = globs; glob && *glob; glob++) {
        glob_set_add(filter->set, *glob, *glob);
    }
    return filter;
}

void glob_filter_free(struct glob_filter *filter)
{
    glob_set_free(filter->set);
    g_hash_table_unref(filter->matched);
    g_free(filter);
}

bool glob_filter_has(struct glob_filter *filter, const struct test *test)
{
    if (!filter->globs) {
        return true;
    }
    g_autoptr(GPtrArray) globs = g_ptr_array_new();
    glob_set_find(filter->set, test, globs);
    for (size_t index = 0; index < globs->len; index++) {
        g_hash_table_add(filter->matched, globs->pdata[index]);
    }
    return globs->len > 0;
}

bool glob_filter_matched(const struct glob_filter *filter, const char *glob)
{
    return g_hash_table_contains(filter->matched, glob);
}

bool glob_filter_check(const struct glob_filter *filter, GError **error)
{
    for (const char *const *glob = filter->globs; glob && *glob; glob++) {
        if (!glob_filter_matched(filter, *glob)) {
            return FAIL(error, ERROR_USAGE,
                        "no test matches '%s'; a glob covers all of suite/test, as in 'basic/*' or "
                        "'*/sin*'",
                        *glob);
        }
    }
    return true;
}
