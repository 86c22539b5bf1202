#include "runner/libraries.h"

#include "runner/session.h"

/* In a process's stat, the session is the fourth field after the name, which is in parentheses. */
#define MAPS_SCRIPT                                                                                \
    "exec 2>/dev/null; cat $(grep -l ') . [0-9]* [0-9]* %ld ' /proc/[0-9]*/stat | sed "            \
    "'s/stat$/maps/')"

static GHashTable *text_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void libraries_init(struct libraries *libraries)
{
    *libraries = (struct libraries){.checksums = text_table_new(),
                                    .inherited = g_hash_table_new(g_str_hash, g_str_equal)};
    g_mutex_init(&libraries->mutex);
}

void libraries_release(struct libraries *libraries)
{
    g_hash_table_unref(libraries->inherited);
    g_hash_table_unref(libraries->checksums);
    g_mutex_clear(&libraries->mutex);
}

/* PoCL also loads each compiled kernel, from its cache, as KERNEL.so. */
static bool is_library(struct span path)
{
    struct span name = span_basename(path);
    return (span_ends(name, ".so") || span_contains(name, ".so.")) &&
           !span_ends(name, " (deleted)") &&
           g_utf8_validate(path.data, (gssize)path.length, NULL) &&
           (span_starts(name, "lib") || !span_contains(path, "cache"));
}

/* Both maps and cksum end a line with an absolute path. This maps it to the rest of the line. */
static GHashTable *libraries_in(const char *output)
{
    GHashTable *libraries = text_table_new();
    struct span line;
    for (struct span rest = span_of(output); span_split(rest, "\n", &line, &rest);) {
        size_t start = span_find(line, " /");
        struct span path = span_trim(span_drop(line, start));
        if (is_library(path)) {
            g_hash_table_insert(libraries, span_dup(path), span_dup(span_take(line, start)));
        }
    }
    return libraries;
}

/* A file that cannot be read is left out. */
static GHashTable *ask_checksums(struct session *session, size_t row, GHashTable *paths,
                                 GError **error)
{
    if (g_hash_table_size(paths) == 0) {
        return text_table_new();
    }
    g_autoptr(GString) script = g_string_new("cksum 2>/dev/null");
    GHashTableIter iterator;
    gpointer path = NULL;
    for (g_hash_table_iter_init(&iterator, paths);
         g_hash_table_iter_next(&iterator, &path, NULL);) {
        g_autofree char *quoted = g_shell_quote(path);
        g_string_append_printf(script, " %s", quoted);
    }
    g_autofree char *output = session_ask(session, row, script->str, error);
    return output ? libraries_in(output) : NULL;
}

static bool check_locked(struct session *session, size_t row, GError **error)
{
    GHashTable *noted = session->libraries.checksums;
    g_autoptr(GHashTable) now = ask_checksums(session, row, noted, error);
    if (!now) {
        return false;
    }
    GHashTableIter iterator;
    gpointer path = NULL;
    gpointer checksum = NULL;
    g_hash_table_iter_init(&iterator, noted);
    while (g_hash_table_iter_next(&iterator, &path, &checksum)) {
        if (g_strcmp0(g_hash_table_lookup(now, path), checksum) != 0) {
            return FAIL(error, ERROR_USAGE,
                        "%s: %s has changed since this run began, so its results would be those of "
                        "two drivers; give --logs a new folder",
                        session->options->logs, (const char *)path);
        }
    }
    return true;
}

bool libraries_check(struct session *session, size_t row, GError **error)
{
    g_mutex_lock(&session->libraries.mutex);
    bool same = check_locked(session, row, error);
    g_mutex_unlock(&session->libraries.mutex);
    return same;
}

bool libraries_resume(struct session *session, GError **error)
{
    json_t *noted = session->folder.journal->libraries;
    for (void *each = json_object_iter(noted); each; each = json_object_iter_next(noted, each)) {
        char *path = g_strdup(json_object_iter_key(each));
        g_hash_table_insert(session->libraries.checksums, path,
                            g_strdup(json_string_value(json_object_iter_value(each))));
        g_hash_table_add(session->libraries.inherited, path);
    }
    return libraries_check(session, 0, error);
}

/* "libacme" for /opt/lib/libacme.so.1.2 */
static struct span stem_of(const char *path)
{
    struct span name = span_basename(span_of(path));
    return span_take(name, span_find(name, ".so"));
}

/* An upgrade, or another .icd file, leaves the old library as it was and loads a namesake. */
static const char *find_replaced(const struct libraries *libraries, GHashTable *loaded,
                                 const char *path)
{
    GHashTableIter iterator;
    gpointer old = NULL;
    g_hash_table_iter_init(&iterator, libraries->inherited);
    while (g_hash_table_iter_next(&iterator, &old, NULL)) {
        if (span_same(stem_of(old), stem_of(path)) && !g_hash_table_contains(loaded, old)) {
            return old;
        }
    }
    return NULL;
}

static bool record_checksums(struct session *session, GHashTable *checksums, GError **error)
{
    json_t *files = json_object();
    GHashTableIter iterator;
    gpointer path = NULL;
    gpointer checksum = NULL;
    g_hash_table_iter_init(&iterator, checksums);
    while (g_hash_table_iter_next(&iterator, &path, &checksum)) {
        codec_put_text(files, path, checksum);
        g_hash_table_insert(session->libraries.checksums, g_strdup(path), g_strdup(checksum));
    }
    json_t *record = record_run_event("libraries");
    codec_put(record, "files", files);
    return run_folder_commit(&session->folder, record, error);
}

static bool note_locked(struct session *session, size_t row, GHashTable *loaded, GError **error)
{
    g_autoptr(GHashTable) fresh = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iterator;
    gpointer path = NULL;
    for (g_hash_table_iter_init(&iterator, loaded);
         g_hash_table_iter_next(&iterator, &path, NULL);) {
        if (g_hash_table_contains(session->libraries.checksums, path)) {
            continue;
        }
        const char *replaced = find_replaced(&session->libraries, loaded, path);
        if (replaced) {
            return FAIL(
                error, ERROR_USAGE,
                "%s: the run began with %s, and the suites now load %s; give --logs a new folder",
                session->options->logs, replaced, (const char *)path);
        }
        g_hash_table_add(fresh, path);
    }
    /* A link that has failed shows in the suite's own process. */
    g_autoptr(GHashTable) checksums = ask_checksums(session, row, fresh, NULL);
    return !checksums || g_hash_table_size(checksums) == 0 ||
           record_checksums(session, checksums, error);
}

bool libraries_note(struct session *session, size_t row, long process_session, bool *found,
                    GError **error)
{
    g_autofree char *script = g_strdup_printf(MAPS_SCRIPT, process_session);
    g_autofree char *maps = session_ask(session, row, script, NULL);
    g_autoptr(GHashTable) loaded = libraries_in(maps ? maps : "");
    *found = g_hash_table_size(loaded) > 0;
    g_mutex_lock(&session->libraries.mutex);
    bool noted = note_locked(session, row, loaded, error);
    g_mutex_unlock(&session->libraries.mutex);
    return noted;
}
