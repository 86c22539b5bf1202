#include "reproduce/trials.h"

#include <errno.h>
#include <sys/stat.h>

enum {
    LONGEST_NAME = 60, /* of a test, in a folder's name */
    DIGEST_LENGTH = 8,
};

void trials_note(const struct trial_options *options, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    options->observer.note(options->observer.state, text);
}

char *trials_make_folder(const char *parent, GError **error)
{
    bool may_exist = g_mkdir_with_parents(parent, 0777) == 0;
    for (unsigned number = 1; may_exist; number++) {
        g_autofree char *folder = g_strdup_printf("%s/%u", parent, number);
        if (mkdir(folder, 0777) == 0) {
            return g_steal_pointer(&folder);
        }
        may_exist = errno == EEXIST;
    }
    (void)FAIL_ERRNO(error, parent);
    return NULL;
}

static void free_tries(void *data)
{
    struct tries *tries = data;
    TABLE_EACH(struct sighting, sighting, tries->first) {
        sighting_release(sighting);
    }
    g_strfreev(tries->words);
    g_free(tries->stem);
    g_free(tries);
}

struct trials trials_make(const struct trial_options *options, struct references references)
{
    return (struct trials){
        .options = options,
        .references = references,
        .tries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_tries),
        .journals =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)journal_free)};
}

void trials_release(struct trials *trials)
{
    g_hash_table_unref(trials->tries);
    g_hash_table_unref(trials->journals);
}

char *trials_commit_folder(const char *parent, const char *commit)
{
    return g_strdup_printf("%s/%.*s", parent, SHORT_HASH_LENGTH, commit);
}

/* Such as "logs/basic_loop-1f3a99c0". Two faults of one test share their tries' folders. */
static char *stem_of(const struct trials *trials, const struct target *target, char **words)
{
    g_autofree char *command = g_strjoinv("\n", words);
    g_autofree char *key = g_strconcat(target->name, "\n", command, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    g_autofree char *name = g_strndup(target->name, LONGEST_NAME);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_autofree char *folder = trials->commit ? trials_commit_folder(trials->folder, trials->commit)
                                             : g_strdup(trials->folder);
    return g_strdup_printf("%s/%s-%.*s", folder, name, DIGEST_LENGTH, digest);
}

struct tries *trials_find(struct trials *trials, const struct target *target,
                          struct variation variation)
{
    g_auto(GStrv) words = target_words(target, variation);
    if (!words) {
        return NULL;
    }

    g_autofree char *stem = stem_of(trials, target, words);
    g_autofree char *key =
        g_strconcat(stem, " ", target->symptom ? target->symptom->cause->id : "", NULL);
    struct tries *tries = g_hash_table_lookup(trials->tries, key);
    if (!tries) {
        tries = g_new(struct tries, 1);
        *tries = (struct tries){.target = target,
                                .words = g_steal_pointer(&words),
                                .one_case = variation.one_case,
                                .stem = g_steal_pointer(&stem)};
        g_hash_table_insert(trials->tries, g_steal_pointer(&key), tries);
    }
    return tries;
}

static void count(struct tries *tries, struct sighting sighting)
{
    tries->count++;
    if (tries->by_seen[sighting.seen]++ == 0) {
        tries->first[sighting.seen] = sighting;
    } else {
        sighting_release(&sighting);
    }
}

static bool count_folder(const struct trials *trials, struct tries *tries, const char *folder,
                         GError **error)
{
    g_autoptr(owned_run) run = load_run(&folder, 1, trials->options->load, error);
    if (!run || !run_check_whole(run, false, error)) {
        return false;
    }
    count(tries, sighting_make(&trials->references, tries->target, tries->one_case, run));
    return true;
}

static bool run_into(const struct trial_options *options, const struct tries *tries,
                     const char *folder, GError **error)
{
    const struct origin *origin = &tries->target->origin;
    struct list list = list_of_command(tries->target->name, origin->title, tries->words);
    struct runner_options run = {.list = &list,
                                 .as_given = true,
                                 .logs = folder,
                                 .setup = origin->setup,
                                 .jobs = 1,
                                 .shard = 1,
                                 .shards = 1,
                                 .parse = &options->load->parse,
                                 .observer = options->observer};
    run.observer.row_done = NULL;
    bool finished = runner_run(&run, error) == RUNNER_FINISHED;
    list_release(&list);
    return finished;
}

bool trials_add(struct trials *trials, struct tries *tries, GError **error)
{
    while (!*trials->options->observer.stop) {
        g_autofree char *folder = g_strdup_printf("%s-%u", tries->stem, ++tries->folders);
        if (g_file_test(folder, G_FILE_TEST_EXISTS)) {
            g_autoptr(GError) cut_off = NULL;
            if (count_folder(trials, tries, folder, &cut_off)) {
                return true;
            }
            continue;
        }
        char *obstacle = NULL;
        if (trials->prepare && !trials->prepare(trials->state, &obstacle, error)) {
            return false;
        }
        if (obstacle) {
            count(tries, (struct sighting){.seen = SEEN_NOTHING, .remark = obstacle});
            return true;
        }
        return run_into(trials->options, tries, folder, error) &&
               count_folder(trials, tries, folder, error);
    }
    return false;
}
