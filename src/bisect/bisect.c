#include "bisect/bisect.h"

#include "bisect/log_folder.h"
#include "bisect/regressions.h"

const struct commit *bisection_commit(const struct bisection *bisection, const char *hash)
{
    return g_hash_table_lookup(bisection->commits, hash);
}

static bool read_commit(struct bisection *bisection, const char *hash, GError **error)
{
    if (!hash || bisection_commit(bisection, hash)) {
        return true;
    }
    struct commit *commit = commit_read(hash, error);
    return commit && g_hash_table_insert(bisection->commits, commit->hash, commit);
}

static bool announce_and_build(struct bisection *bisection, const char *hash, const char *outlook,
                               GError **error)
{
    if (!read_commit(bisection, hash, error)) {
        return false;
    }
    const struct commit *commit = bisection_commit(bisection, hash);
    trials_note(&bisection->options->trials, "build %u, %s: %s %s", bisection->builder.builds + 1,
                outlook, commit->short_hash, commit->subject);
    return builder_build(&bisection->builder, commit->hash, error);
}

static bool check_out_and_build(struct bisection *bisection, GError **error)
{
    const char *commit = bisection->trials.commit;
    g_autoptr(GError) refusal = NULL;
    if (!checkout_visit(bisection->checkout, commit, &refusal)) {
        g_hash_table_insert(bisection->refusals, (gpointer)commit, g_strdup(refusal->message));
        trials_note(&bisection->options->trials, "skipping %.*s: %s", SHORT_HASH_LENGTH, commit,
                    refusal->message);
        return true;
    }
    /* The estimate adds the last build, of the user's commit, and at --bad that of --good too. */
    unsigned left = searches_builds_left(&bisection->searches) +
                    (commit == bisection->searches.bad) +
                    (commit == bisection->searches.good || commit == bisection->searches.bad);
    g_autofree char *outlook = g_strdup_printf("about %u more", left);
    /* A build's changes go at once, or a kill would leave them to be taken for the user's. */
    return announce_and_build(bisection, commit, outlook, error) &&
           checkout_set_changes_aside(bisection->checkout, error);
}

static char *obstacle_at(const struct bisection *bisection, const char *commit)
{
    const char *refusal = g_hash_table_lookup(bisection->refusals, commit);
    g_autofree char *log = builder_failed_log(&bisection->builder, commit);
    if (log) {
        return g_strdup_printf("it does not build; see %s", log);
    }
    return refusal ? g_strdup_printf("it cannot be checked out; %s", refusal) : NULL;
}

static bool prepare(void *state, char **obstacle, GError **error)
{
    struct bisection *bisection = state;
    const char *commit = bisection->trials.commit;
    if (g_strcmp0(bisection->builder.built, commit) == 0) {
        return true;
    }
    g_autofree char *found = obstacle_at(bisection, commit);
    if (!found && !check_out_and_build(bisection, error)) {
        return false;
    }
    found = found ? found : obstacle_at(bisection, commit);
    if (found && commit == bisection->searches.bad) {
        /* The build command is likely at fault, so the next call must not trust this result. */
        return log_folder_finish(bisection->checkout, error) &&
               FAIL(error, ERROR_USAGE, "--bad, %.*s, cannot be tried: %s", SHORT_HASH_LENGTH,
                    commit, found);
    }
    *obstacle = g_steal_pointer(&found);
    return true;
}

static bool read_range(struct bisection *bisection, GError **error)
{
    const struct bisect_options *options = bisection->options;
    bisection->good = git_resolve("--good", options->good, error);
    bisection->bad = bisection->good ? git_resolve("--bad", options->bad, error) : NULL;
    if (!bisection->bad) {
        return false;
    }
    if (git_is_ancestor(bisection->bad, bisection->good)) {
        return FAIL(error, ERROR_USAGE,
                    "there is no commit after --good, '%s', that leads to --bad, '%s'",
                    options->good, options->bad);
    }
    return read_commit(bisection, bisection->good, error) &&
           read_commit(bisection, bisection->bad, error);
}

/* A digest of all that decides what a try shows, so that only the same bisection reuses tries. */
static char *digest_of(const struct bisection *bisection)
{
    static const char *const variables[] = {"OCL_ICD_FILENAMES", "OCL_ICD_VENDORS",
                                            "LD_LIBRARY_PATH"};
    g_autofree char *here = g_get_current_dir();
    g_autoptr(GString) text = g_string_new(here);
    g_string_append_printf(text, "\n%s\n%s\n%s", bisection->good, bisection->bad,
                           bisection->options->build);
    TABLE_EACH(const char *const, name, variables) {
        g_string_append_printf(text, "\n%s", g_getenv(*name) ? g_getenv(*name) : "");
    }
    ARRAY_EACH(const struct search, search, bisection->searches.list) {
        const struct suite_setup *setup = &search->target.origin.setup;
        g_autofree char *env = g_strjoinv("\n", setup->env);
        g_string_append_printf(text, "\n%s\n%s\n%s\n%s\n%g", search->target.name, setup->cts,
                               setup->launcher ? setup->launcher : "", env, setup->timeout);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

static bool search(struct bisection *bisection, GError **error)
{
    const struct bisect_options *options = bisection->options;
    g_autofree char *digest = digest_of(bisection);
    bool goes_on = false;
    bisection->folder =
        log_folder_open(bisection->checkout, options->logs, digest, &goes_on, error);
    if (!bisection->folder) {
        return false;
    }
    trials_note(&options->trials, "%s %s", goes_on ? "going on with" : "the logs go to",
                bisection->folder);
    bisection->builder =
        builder_make(options->build, bisection->folder, options->trials.observer.stop);
    bisection->trials.folder = bisection->folder;
    bisection->trials.prepare = prepare;
    bisection->trials.state = bisection;
    bisection->searches.good = bisection->good;
    bisection->searches.bad = bisection->bad;
    return searches_run(&bisection->searches, error);
}

static bool rebuild(struct bisection *bisection, GError **error)
{
    g_autofree char *head = git(error, "rev-parse", "HEAD", NULL);
    if (!head || g_strcmp0(bisection->builder.built, head) == 0) {
        return head != NULL;
    }
    g_autofree char *failed = builder_failed_log(&bisection->builder, head);
    if (failed && bisection->builder.builds == 1) { /* nothing else has been built since */
        return true;
    }
    if (!announce_and_build(bisection, head, "the last", error)) {
        return false;
    }
    g_autofree char *log =
        bisection->builder.built ? NULL : builder_failed_log(&bisection->builder, head);
    if (log) {
        g_ptr_array_add(bisection->warnings,
                        g_strdup_printf("the last build, of your own commit, failed, so the "
                                        "driver in place may be another commit's; see %s",
                                        log));
    }
    return true;
}

/* After trouble the driver is built again too, but a stop is obeyed at once. */
static bool put_back(struct bisection *bisection, bool finished, GError **error)
{
    const struct builder *builder = &bisection->builder;
    if (!checkout_return(bisection->checkout, error)) {
        return false;
    }
    if (*bisection->options->trials.observer.stop || (!finished && !builder->has_started)) {
        return true;
    }
    return rebuild(bisection, error) &&
           (!finished || log_folder_finish(bisection->checkout, error));
}

static bool read_results(struct bisection *bisection, GError **error)
{
    bool going = true;
    ARRAY_EACH(const struct search, search, bisection->searches.list) {
        going = going && read_commit(bisection, search->bad, error) &&
                read_commit(bisection, search->changed_at, error) &&
                read_commit(bisection, search->untried_parent, error);
        guint count = search->end == SEARCH_RANGE ? search->suspects->len : 0;
        for (guint index = 0; going && count <= MOST_SUSPECTS_READ && index < count; index++) {
            going = read_commit(bisection, search->suspects->pdata[index], error);
        }
    }
    return going;
}

bool bisection_run(struct bisection *bisection, struct checkout *checkout, const struct diff *diff,
                   const struct bisect_options *options, GError **error)
{
    *bisection = (struct bisection){
        .options = options,
        .checkout = checkout,
        .trials = trials_make(&options->trials,
                              (struct references){diff->new_run, diff->old_run, options->partial,
                                                  options->trials.any_device}),
        .searches = {.trials = &bisection->trials},
        .commits =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)commit_free),
        .refusals = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .warnings = checkout->warnings};
    if (!read_range(bisection, error) ||
        !regressions_collect(&bisection->searches, diff, options->causes, error)) {
        return false;
    }
    if (bisection->searches.never_started > 0) {
        g_ptr_array_add(
            bisection->warnings,
            g_strdup_printf(
                "results that fail the gate are left out where the run did not start the test: %zu",
                bisection->searches.never_started));
    }
    if (bisection->searches.list.count == 0) {
        return true;
    }
    bool finished = search(bisection, error);
    g_autoptr(GError) problem = NULL;
    if (!put_back(bisection, finished, &problem) && problem) {
        if (*error) {
            trials_note(&options->trials, "%s", problem->message);
        } else {
            g_propagate_error(error, g_steal_pointer(&problem));
        }
        return false;
    }
    return finished && !*options->trials.observer.stop && read_results(bisection, error);
}

bool bisection_is_resolved(const struct bisection *bisection)
{
    ARRAY_EACH(const struct search, search, bisection->searches.list) {
        if (search->end != SEARCH_BLAMED) {
            return false;
        }
    }
    return true;
}

void bisection_release(struct bisection *bisection)
{
    trials_release(&bisection->trials);
    searches_release(&bisection->searches);
    g_hash_table_unref(bisection->commits);
    g_hash_table_unref(bisection->refusals);
    g_free(bisection->folder);
    g_free(bisection->good);
    g_free(bisection->bad);
}
