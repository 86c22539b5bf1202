#include "bisect/git.h"

#include "base/span.h"

#include <unistd.h>

static void leave_session(void *data)
{
    (void)data;
    (void)setsid();
}

static char *run_words(char **words, GError **error)
{
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    g_autoptr(GError) problem = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, leave_session, NULL, &output,
                      &complaint, &status, &problem)) {
        error_set(error, ERROR_SYSTEM, "cannot start git: %s", problem->message);
        return NULL;
    }
    if (status != 0) {
        g_autoptr(GString) line = g_string_new(NULL);
        span_append_squeezed(line, span_of(g_strdelimit(complaint, "\n", ' ')));
        error_set(error, ERROR_SYSTEM, "git: %s", line->len > 0 ? line->str : "it failed");
        return NULL;
    }
    if (g_str_has_suffix(output, "\n")) {
        output[strlen(output) - 1] = '\0';
    }
    return g_steal_pointer(&output);
}

static char *run_arguments(va_list arguments, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *word = "git"; word; word = va_arg(arguments, const char *)) {
        g_strv_builder_add(builder, word);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return run_words(words, error);
}

char *git(GError **error, ...)
{
    va_list arguments;
    va_start(arguments, error);
    char *output = run_arguments(arguments, error);
    va_end(arguments);
    return output;
}

bool git_do(GError **error, ...)
{
    va_list arguments;
    va_start(arguments, error);
    g_autofree char *output = run_arguments(arguments, error);
    va_end(arguments);
    return output != NULL;
}

char *git_resolve(const char *option, const char *revision, GError **error)
{
    /* In two steps, since a search such as ":/fix" would take the suffix for part of its text. */
    g_autofree char *object =
        git(NULL, "rev-parse", "--verify", "--quiet", "--end-of-options", revision, NULL);
    g_autofree char *peeled = object ? g_strconcat(object, "^{commit}", NULL) : NULL;
    char *hash = peeled ? git(NULL, "rev-parse", "--verify", "--quiet", peeled, NULL) : NULL;
    if (!hash || !g_ascii_isxdigit(*hash)) {
        error_set(error, ERROR_USAGE,
                  "%s: '%s' is no commit of this checkout; a shallow clone needs "
                  "'git fetch --unshallow'",
                  option, revision);
        g_clear_pointer(&hash, g_free);
    }
    return hash;
}

GPtrArray *git_list_range(enum range_part part, const char *bad, const GPtrArray *goods,
                          GStringChunk *hashes, GError **error)
{
    /* Unlike --bisect, --bisect-all ignores a bisection that the user has in progress. */
    const char *option = part == RANGE_PARENTS ? "--boundary" : "--bisect-all";
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "git", "rev-list", option, bad, "--not", NULL);
    for (guint index = 0; index < goods->len; index++) {
        g_strv_builder_add(builder, goods->pdata[index]);
    }
    g_strv_builder_add(builder, "--");
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *output = run_words(words, error);
    if (!output) {
        return NULL;
    }
    GPtrArray *commits = g_ptr_array_new();
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        struct span rest = span_of(*line);
        if (part == RANGE_COMMITS || span_strip_prefix(&rest, "-")) {
            g_autofree char *hash = span_dup(span_word(rest));
            g_ptr_array_add(commits, g_string_chunk_insert_const(hashes, hash));
        }
    }
    return commits;
}

bool git_is_ancestor(const char *ancestor, const char *commit)
{
    return git_do(NULL, "merge-base", "--is-ancestor", ancestor, commit, NULL);
}

struct commit *commit_read(const char *hash, GError **error)
{
    g_autofree char *output = git(error, "rev-list", "--max-count=1", "--encoding=UTF-8",
                                  "--format=%h%n%an%n%cs%n%s%n.", hash, "--", NULL);
    if (!output) {
        return NULL;
    }
    struct span rest = span_of(output);
    struct span line;
    (void)span_split(rest, "\n", &line, &rest); /* rev-list's own "commit HASH" */
    struct commit *commit = g_new0(struct commit, 1);
    commit->hash = g_strdup(hash);
    char **members[] = {&commit->short_hash, &commit->author, &commit->date, &commit->subject};
    for (size_t index = 0; index < G_N_ELEMENTS(members); index++) {
        (void)span_split(rest, "\n", &line, &rest);
        *members[index] = span_dup(line);
    }
    return commit;
}

void commit_free(struct commit *commit)
{
    g_free(commit->hash);
    g_free(commit->short_hash);
    g_free(commit->author);
    g_free(commit->date);
    g_free(commit->subject);
    g_free(commit);
}
