/* `ctsdiff bisect`: the first bad commit of every regression of a run. */
#ifndef CTSDIFF_BISECT_BISECT_H
#define CTSDIFF_BISECT_BISECT_H

#include "bisect/builder.h"
#include "bisect/checkout.h"
#include "bisect/git.h"
#include "bisect/search.h"
#include "diff/diff.h"
#include "view/writeup.h"

struct bisect_options {
    const char *good;
    const char *bad;
    const char *build;
    const char *logs; /* NULL for a folder inside git's */
    const char *const *causes;
    bool partial;
    struct trial_options trials;
};

struct bisection {
    const struct bisect_options *options;
    struct checkout *checkout;
    char *good;
    char *bad;
    char *folder; /* of the logs; NULL if there was nothing to search */
    struct trials trials;
    struct searches searches;
    struct builder builder;

    GHashTable *commits;  /* descriptions by hash */
    GHashTable *refusals; /* git's words, by the commit that it would not check out */
    GPtrArray *warnings;
};

/*
 * Searches, and puts the checkout and its build back. After an error, or a stop, which sets none,
 * the same call goes on. The diff must outlive the bisection; release that in any case.
 */
bool bisection_run(struct bisection *bisection, struct checkout *checkout, const struct diff *diff,
                   const struct bisect_options *options, GError **error);

/* Whether every regression has its commit. */
bool bisection_is_resolved(const struct bisection *bisection);

/* Any commit that a search names has been read by then. */
const struct commit *bisection_commit(const struct bisection *bisection, const char *hash);

/* Unless `all`, its passages cut long lists short. */
struct writeup bisection_write_up(const struct bisection *bisection, bool all);
void bisection_release(struct bisection *bisection);

enum {
    MOST_SUSPECTS_READ = 10 /* of a range */
};

#endif
