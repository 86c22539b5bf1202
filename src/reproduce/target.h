/* A fault of a run that is to be seen again, and the commands that may show it. */
#ifndef CTSDIFF_REPRODUCE_TARGET_H
#define CTSDIFF_REPRODUCE_TARGET_H

#include "causes/causes.h"
#include "reproduce/origin.h"
#include "view/writeup.h"

struct comparison;

struct target {
    char *name;                          /* "suite/test" */
    const struct test *test;             /* the run's, or the baseline's if the run lacks it */
    const struct symptom *symptom;       /* NULL if the test does not fail, but was lost */
    const struct comparison *comparison; /* with the baseline; NULL if there is none */
    const char *case_name;               /* of a case with the fault; NULL if none is known */
    struct origin origin;
};

/* One way to run a target's test. All zeros is the test alone. */
struct variation {
    const GPtrArray *needs; /* the tests to run before it; may be NULL */
    bool one_case;
    bool one_thread;
};

/* Whether a fault with one of `ids`, which ends in NULL, fits the symptom. True without `ids`. */
bool symptom_is_asked_for(const struct failure *failure, const struct symptom *symptom,
                          const char *const *ids);

/* Its origin is left for the caller to find. */
struct target target_make(const struct test *test, const struct symptom *symptom);
void target_release(struct target *target);

/* The executable and its arguments, or NULL if the suite cannot be asked for that. */
char **target_words(const struct target *target, struct variation variation);

/* The same for a shell in the executable's folder, with the variables and any local launcher. */
char *target_command(const struct target *target, struct variation variation);

/* The executable's folder. A new string. */
char *target_folder(const struct target *target);

/* Ends a point with `before` and where to run the command, and adds the command as a block. */
void target_say_command(struct writeup *out, const char *before, const struct target *target,
                        struct variation variation);

/* The launcher, if it leads to another machine and so is no part of the command; else NULL. */
const char *target_remote_launcher(const struct target *target);

#endif
