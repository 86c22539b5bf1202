/*
 * The searches for the first bad commits, one for each fault of each test. git chooses the commits,
 * and every search that could learn from a commit tries it.
 *
 * A search looks for the run's own fault, so that an older one that was fixed since cannot mislead
 * it. If the test fails otherwise just before that fault appears, the search notes where the fault
 * changed, and goes on for the commit at which the test stopped passing.
 *
 * One try steers a search, but never blames a commit: the test must fail there twice, and keep
 * passing at its parents. Once one test has shown that, it need not be shown again for the others
 * that the commit broke. A test that both passes and fails on one build is a flake. It is tried
 * often enough for its rate at every commit, and the passes that were seen too seldom are dropped.
 */
#ifndef CTSDIFF_BISECT_SEARCH_H
#define CTSDIFF_BISECT_SEARCH_H

#include "reproduce/smallest.h"

enum search_end {
    SEARCH_OPEN,
    SEARCH_BLAMED, /* `bad` is the first bad commit */
    SEARCH_RANGE,  /* it is one of `suspects`, of which those before `bad` cannot be tried */
    SEARCH_GAVE_UP,
};

/* Commits are hashes, which last as long as the `struct searches`. */
struct search {
    struct target target;
    struct smallest smallest;
    enum search_end end;
    const char *why; /* no commit is blamed, in the program's own words */
    char *why_quote; /* what follows those, from a log or from git; may be NULL */
    const char *bad;
    const char *changed_at;     /* where another fault gave way to the run's; else NULL */
    const char *other_fault;    /* how it fails at `bad`, if not by the run's fault */
    GPtrArray *suspects;        /* `bad` is one of them */
    const char *untried_parent; /* of a range, if it belongs to the range too; else NULL */
    const char *wanted;         /* the commit to try next */
    bool wants_proof;
    unsigned passes_needed; /* to take a commit for good; more than 1 for a flake */
    bool any_fault;         /* a commit is bad whichever way the test fails there */
    GPtrArray *tried;       /* the commits, in order */
};

struct searches {
    ARRAY(struct search) list;
    size_t never_started; /* regressions without a search, since the run did not start the test */
    struct trials *trials;
    const char *good;
    const char *bad;

    GStringChunk *hashes;
    GHashTable *ranges; /* git's answers */
};

/* Ends every open search. False without an error after a stop. */
bool searches_run(struct searches *searches, GError **error);

/* About how many commits are still to be built. */
unsigned searches_builds_left(const struct searches *searches);

/* `why` must be a literal. */
void search_give_up(struct search *search, const char *why, const char *quote);
void searches_release(struct searches *searches);

#endif
