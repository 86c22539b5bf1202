/*
 * Tries commands, and counts what they show. Each try is a folder of `ctsdiff run` with one
 * process, named after its command and its number. A folder that is finished is read instead of
 * run, which is all that a bisection needs to go on after a kill.
 */
#ifndef CTSDIFF_REPRODUCE_TRIALS_H
#define CTSDIFF_REPRODUCE_TRIALS_H

#include "load/load.h"
#include "reproduce/sighting.h"

enum {
    SHORT_HASH_LENGTH = 12
};

struct trial_options {
    struct suite_setup given; /* on the command line; the rest comes from the run's journal */
    const struct load_options *load;
    unsigned times;
    bool any_device;
    struct runner_observer observer;
};

/* All tries of one command on one build. */
struct tries {
    const struct target *target;
    char **words;
    bool one_case;
    char *stem; /* of the paths of its folders */
    unsigned folders;
    unsigned count;
    unsigned by_seen[SEEN_COUNT];
    struct sighting first[SEEN_COUNT]; /* of each kind that has a count */
};

struct trials {
    const struct trial_options *options;
    struct references references;
    const char *folder;
    /*
     * Only a bisection sets these three. `commit` is the build at hand, whose tries have a folder
     * of their own. `prepare` is called before a suite is started, and gives a new string in
     * `obstacle` if that build cannot be tried.
     */
    const char *commit;
    bool (*prepare)(void *state, char **obstacle, GError **error);
    void *state;
    GHashTable *tries;
    GHashTable *journals; /* see origin_find() */
};

/* Makes a folder in `parent` that is named by the first free number, and returns its path. */
char *trials_make_folder(const char *parent, GError **error);

/* The folder in `parent` for a commit's builds and tries. A new string. */
char *trials_commit_folder(const char *parent, const char *commit);

struct trials trials_make(const struct trial_options *options, struct references references);
void trials_release(struct trials *trials);

/* The tries so far, which last as long as `trials`. NULL if the suite has no such command. */
struct tries *trials_find(struct trials *trials, const struct target *target,
                          struct variation variation);

/* Makes one more try. Like its callers, it is false after an error, and after a stop with none. */
bool trials_add(struct trials *trials, struct tries *tries, GError **error);

void trials_note(const struct trial_options *options, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Those in which the test got a verdict. */
static inline unsigned tries_judged(const struct tries *tries)
{
    return tries->count - tries->by_seen[SEEN_NOTHING];
}

#endif
