/* What to do about a run or a diff: its causes, which are known, and which were asked for. */
#ifndef CTSDIFF_DIFF_TRIAGE_H
#define CTSDIFF_DIFF_TRIAGE_H

#include "causes/causes.h"

struct diff;

/* Any member may be NULL. The expectations must outlive the triage. */
struct triage_options {
    const struct expectations *expectations;
    const char *const *only;   /* globs, up to a NULL */
    const char *const *causes; /* ids, likewise */
};

struct triage {
    /* The run to report on. Under a filter it is a copy with the chosen tests alone. */
    const struct run *run;
    struct causes *causes; /* in a diff, only the tests that got worse are listed */
    ARRAY(const struct failure *) untriaged; /* no row covers them; standing failures too */
    const struct expectations *expectations; /* NULL if none were read */
    char *filter;                            /* "--only basic/if --cause 7c1e94a2", or NULL */
    GPtrArray *warnings;                     /* of stale rows; a diff has them among its own */
    size_t stale_rows; /* the `fail`, `crash` and `skip` rows that cover nothing */
    struct run *narrowed;
};

/* `options` may be NULL. Fails only if a filter matches nothing. The run must outlive it. */
struct triage *triage_run(const struct run *run, const struct triage_options *options,
                          GError **error);

/* Also tells each comparison what known issues cover, and whether a filter leaves it out. */
struct triage *triage_diff(struct diff *diff, const struct triage_options *options, bool partial,
                           GError **error);

void triage_free(struct triage *triage);

/* A test's cause and known issue. NULL if `test` is NULL or does not fail. */
static inline const struct failure *triage_failure(const struct triage *triage,
                                                   const struct test *test)
{
    return causes_failure_of(triage->causes, test);
}

/* The header line that the rows below need. False, and nothing, if the user's file has it. */
bool triage_append_header(GString *out, const struct triage *triage);

/* The line of expectations.csv that would cover one cause of one failure; nothing if one does. */
void triage_append_row(GString *out, const struct triage *triage, const struct failure *failure,
                       const struct cause *cause);

/* The lines of expectations.csv that would cover a cause's untriaged failures. */
void triage_append_rows(GString *out, const struct triage *triage, const struct cause *cause);

#endif
