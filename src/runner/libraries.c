#include "runner/libraries.h"

#include "runner/session.h"

/*
 * Prints the maps of the processes that share a session id, as setsid() gives one. In a process's
 * stat, that id is the fourth field after the name, which is in parentheses.
 */
#define MAPS_SCRIPT                                                                                \
    "exec 2>/dev/null; cat $(grep -l ') . [0-9]* [0-9]* %ld ' /proc/[0-9]*/stat | sed "            \
    "'s/stat$/maps/')"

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
static json_t *libraries_in(const char *output)
{
    json_t *libraries = json_object();
    struct span line;
    for (struct span rest = span_of(output); span_split(rest, "\n", &line, &rest);) {
        size_t start = span_find(line, " /");
        struct span path = span_trim(span_drop(line, start));
        if (is_library(path)) {
            g_autofree char *key = span_dup(path);
            g_autofree char *value = span_dup(span_take(line, start));
            codec_put_text(libraries, key, value);
        }
    }
    return libraries;
}

/* Takes the paths from the keys of `libraries`. A file that cannot be read is left out. */
static json_t *ask_checksums(struct session *session, size_t row, json_t *libraries, GError **error)
{
    if (json_object_size(libraries) == 0) {
        return json_object();
    }
    g_autoptr(GString) script = g_string_new("cksum 2>/dev/null");
    const char *path = NULL;
    json_t *value = NULL;
    json_object_foreach(libraries, path, value) {
        g_autofree char *quoted = g_shell_quote(path);
        g_string_append_printf(script, " %s", quoted);
    }
    g_autofree char *output = session_ask(session, row, script->str, error);
    return output ? libraries_in(output) : NULL;
}

bool libraries_check(struct session *session, size_t row, GError **error)
{
    g_autoptr(GMutexLocker) lock G_GNUC_UNUSED = g_mutex_locker_new(&session->libraries_mutex);
    json_t *noted = session->folder.journal->libraries;
    g_autoptr(json_t) now = ask_checksums(session, row, noted, error);
    if (!now) {
        return false;
    }
    const char *path = NULL;
    json_t *checksum = NULL;
    json_object_foreach(noted, path, checksum) {
        if (!json_equal(json_object_get(now, path), checksum)) {
            return FAIL(error, ERROR_USAGE,
                        "%s: %s has changed since this run began, so its results would be those of "
                        "two drivers; give --logs a new folder",
                        session->options->logs, path);
        }
    }
    return true;
}

/* "libacme" for /opt/lib/libacme.so.1.2 */
static struct span stem_of(const char *path)
{
    struct span name = span_basename(span_of(path));
    return span_take(name, span_find(name, ".so"));
}

/* An upgrade, or another .icd file, leaves the old library as it was and loads a namesake. */
static const char *find_replaced(json_t *inherited, const json_t *loaded, const char *path)
{
    const char *old = NULL;
    json_t *checksum = NULL;
    json_object_foreach(inherited, old, checksum) {
        if (span_same(stem_of(old), stem_of(path)) && !json_object_get(loaded, old)) {
            return old;
        }
    }
    return NULL;
}

bool libraries_note(struct session *session, size_t row, long leader, bool *found, GError **error)
{
    g_autofree char *script = g_strdup_printf(MAPS_SCRIPT, leader);
    g_autofree char *maps = session_ask(session, row, script, NULL);
    g_autoptr(json_t) loaded = libraries_in(maps ? maps : "");
    *found = json_object_size(loaded) > 0;

    g_autoptr(GMutexLocker) lock G_GNUC_UNUSED = g_mutex_locker_new(&session->libraries_mutex);
    g_autoptr(json_t) fresh = json_object();
    const char *path = NULL;
    json_t *value = NULL;
    json_object_foreach(loaded, path, value) {
        if (json_object_get(session->folder.journal->libraries, path)) {
            continue;
        }
        const char *replaced = find_replaced(session->inherited_libraries, loaded, path);
        if (replaced) {
            return FAIL(
                error, ERROR_USAGE,
                "%s: the run began with %s, and the suites now load %s; give --logs a new folder",
                session->options->logs, replaced, path);
        }
        codec_put(fresh, path, json_null());
    }
    /* If the link to a board has failed, the suite's own process reports it. */
    g_autoptr(json_t) checksums = ask_checksums(session, row, fresh, NULL);
    if (json_object_size(checksums) == 0) {
        return true;
    }
    json_t *record = record_run_event("libraries");
    codec_put(record, "files", g_steal_pointer(&checksums));
    return run_folder_commit(&session->folder, record, error);
}
