/* What one failing test shows of why it failed. */
#ifndef CTSDIFF_CAUSES_EVIDENCE_H
#define CTSDIFF_CAUSES_EVIDENCE_H

#include "causes/causes.h"
#include "causes/fault.h"

/* One piece of evidence. An id is a hash of keys, so a change to a key breaks users' rows. */
struct clue {
    char *key;
    char *title;
    const struct mismatch *record; /* may be NULL */
};

enum {
    TOLERATED_LOSS = 6 /* of gain, when a test gives up its best fault for a shared or known one */
};

/* How well a fault explains a test's samples. */
struct fit {
    int gain;       /* 0 if it does not */
    size_t refuted; /* by how many samples */
    size_t example; /* the sample that gains most */
};

struct evidence {
    ARRAY(struct clue) clues;           /* by key, once assigned; there is then at least one */
    ARRAY(struct sample) samples;       /* a few of its wrong numbers, whatever their order */
    const struct mismatch *unexplained; /* a wrong value that is no number and gives no clue */
    bool has_fault;
    struct fault fault;
    bool is_weak;   /* its only clue is a trait, or its own name */
    bool is_signal; /* its only clue is a signal or a timeout */
};

/* Scratch space for a run's tests. */
struct gatherer;

struct gatherer *gatherer_new(const struct run *run);
void gatherer_free(struct gatherer *gatherer);

/* Takes samples of the numbers, and the clues in all other records. */
struct evidence *evidence_gather(struct gatherer *gatherer, const struct failure *failure);
void evidence_free(struct evidence *evidence);

/* Takes over the clue's texts. A NULL key means the title. One that is there already is dropped. */
void evidence_add(struct evidence *evidence, struct clue clue);

/* Its first wrong value, or else its first message, or else a crash's last line; may be NULL. */
const struct mismatch *failure_first_record(const struct failure *failure);

/* The clue of a test with no evidence: its name and messages. */
struct clue clue_of_own(const struct run *run, const struct failure *failure);
void clue_release(struct clue *clue);

/* Each is false, and leaves `clue` alone, if there is no such evidence. */
bool clue_of_call(const struct mismatch *record, struct clue *clue);
bool clue_of_abort(const struct mismatch *record, struct clue *clue);
bool clue_of_diagnostic(const struct mismatch *record, struct clue *clue);
bool clue_of_last_words(const struct failure *failure, struct clue *clue);
bool clue_of_signal(const struct failure *failure, struct clue *clue);

/* The first name of an OpenCL function in a sentence, or an empty span. */
struct span call_in(struct span text);

/* The CL_ error code that a record reports, or an empty span. */
struct span call_error_code(const struct mismatch *record);

struct fit evidence_fit(const struct evidence *evidence, const struct fault *fault);

/* The faults that its first samples suggest. */
void evidence_propose(const struct evidence *evidence, struct proposals *proposals);

enum {
    STUCK_GUESSES = 8
};

struct guess {
    struct fault fault;
    int gain;
};

/* Sets of bits stuck at 0, or at 1, that each explain several tests. Returns how many. */
size_t stuck_bits_find(const struct causes *causes, bool set, struct guess guesses[STUCK_GUESSES]);

/* These give a fault, or else a trait, to the failures that show one. */
void faults_choose(struct causes *causes);
void traits_choose(struct causes *causes);

/* The titles of the traits of a test's failing cases, most telling first. */
GPtrArray *traits_of(const struct failure *failure);

/* The id that a cause with this key has, unless another in the run has it first. */
void cause_id_of(const char *key, char id[CAUSE_ID_LENGTH + 1]);

/*
 * The ids under which one of a failure's clues may be known. Values can fit several faults, and
 * which one wins depends on the other tests of the run; a known issue must not.
 */
GStrv evidence_ids(const struct failure *failure, const struct clue *clue);

/* Whether the cause accounts for all of the failure's wrong numbers and cases, not only most. */
bool evidence_explains_all(const struct failure *failure);

#endif
