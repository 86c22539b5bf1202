/* Runs git in the current folder. Nothing here reads or writes the state of `git bisect`. */
#ifndef CTSDIFF_BISECT_GIT_H
#define CTSDIFF_BISECT_GIT_H

#include "base/error.h"

struct commit {
    char *hash;
    char *short_hash;
    char *author;
    char *date;
    char *subject;
};

/*
 * Takes git's arguments, up to a NULL, and returns its output without the last line end. If git
 * fails, it returns NULL and the error has git's words. Neither Ctrl-C nor a kill of this process
 * reaches git, which would leave a checkout half done.
 */
char *git(GError **error, ...) G_GNUC_NULL_TERMINATED;

/* The same for a command whose output is of no use. */
bool git_do(GError **error, ...) G_GNUC_NULL_TERMINATED;

/* The hash of the commit that the user gave to `option`. */
char *git_resolve(const char *option, const char *revision, GError **error);

/* A range has the commits that lead to `bad` but to none of `goods`. */
enum range_part {
    RANGE_COMMITS, /* the one that halves it best is first */
    RANGE_PARENTS, /* the parents of its commits that are not in it */
};

/* The hashes are kept in `hashes`, where equal ones have one address. */
GPtrArray *git_list_range(enum range_part part, const char *bad, const GPtrArray *goods,
                          GStringChunk *hashes, GError **error);

/* A commit counts as its own ancestor. */
bool git_is_ancestor(const char *ancestor, const char *commit);

struct commit *commit_read(const char *hash, GError **error);
void commit_free(struct commit *commit);

#endif
