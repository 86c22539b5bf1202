/* Collects the cases and mismatches of the test that is running, before its verdict is known. */
#ifndef CTSDIFF_PARSE_MESSAGES_RECORDER_H
#define CTSDIFF_PARSE_MESSAGES_RECORDER_H

#include "parse/context.h"
#include "parse/messages/excerpt.h"
#include "parse/messages/unread_lines.h"

enum {
    LONGEST_TEXT = 4096, /* of one member of a record; the log keeps the rest */
    TAIL_LINES = 3,
    RECENT_LINES = 16,
    LONGEST_DETAIL = 240,
};

/* A mismatch as a message family found it. Members left zero are empty. */
struct finding {
    enum mismatch_kind kind;
    struct span case_name; /* defaults to the open case, which stays open either way */
    struct span subject;   /* defaults to the case's name */
    struct span field;
    struct span wording; /* of a field that is masked already; kept if the field is its mask */
    struct span expected;
    struct span actual;
    struct span text;
    uint64_t line;
    bool mask_field; /* `field` is a message that still holds its numbers */
    bool one_off;    /* its texts hold numbers that are unlikely to come again */
    bool anonymous;
    bool from_kernel;   /* the kernel's log lags behind the test, so the record is in no case */
    bool survives_pass; /* it is wrong whatever the verdict says */
};

/* What a case counts as if its lines say nothing more. */
enum case_kind {
    CASE_NEEDS_VERDICT,  /* in every run; passes only when told so */
    CASE_PASSES_QUIETLY, /* in every run; passes unless a mismatch follows */
    CASE_IF_FAILING,     /* not listed at all unless a mismatch follows */
};

struct recorder {
    struct parse_context *context;
    struct test pending;
    bool unattributed; /* several tests are running, so nobody knows whose lines these are */
    const struct atom *empty;
    const struct atom *case_name; /* of the open case; NULL while it is not listed */
    GString *open_case;           /* empty if there is none */
    size_t unclaimed;             /* the first mismatch that a later line may give a case */
    GString *details;
    GString *scratch;
    uint32_t rule;       /* the id of the newest rule behind the line that is being read */
    uint32_t case_rule;  /* and behind the open case's name */
    uint32_t noise_rule; /* and behind the noise since the last record */
    uint64_t recent[RECENT_LINES]; /* the numbers of the latest lines, in no order */
    size_t recent_count;
    struct excerpt excerpt;
    struct unread_lines unread_lines;
    struct kept_line tail[TAIL_LINES];
    size_t tail_count;
};

void recorder_init(struct recorder *recorder, struct parse_context *context);
void recorder_release(struct recorder *recorder);

static inline void recorder_note_line(struct recorder *recorder, uint64_t line)
{
    if (line != recorder->recent[recorder->recent_count % RECENT_LINES]) {
        recorder->recent[++recorder->recent_count % RECENT_LINES] = line;
    }
}

/*
 * Whether `line` is at most a few lines after `earlier`. Only the process's own lines count, since
 * it is chance how many lines of other processes stand between them under `ctest -j`.
 */
bool recorder_is_near(const struct recorder *recorder, uint64_t earlier, uint64_t line,
                      size_t most);

/* Adds a detail to the next mismatch. */
void recorder_detail(struct recorder *recorder, const char *key, struct span value);

/* Adds a mismatch to the open case, and fails that case. */
void recorder_add(struct recorder *recorder, const struct finding *finding);

/* Adds an `error` record whose identity is the masked line. */
void recorder_add_error(struct recorder *recorder, struct span text, uint64_t line);

/* Whether the last record is an `error` from just before `line`, and so may head a longer message.
 */
bool recorder_has_heading(const struct recorder *recorder, uint64_t line);

/* Removes such a heading, or returns NULL. The result is valid until the next record is added. */
const struct mismatch *recorder_retract(struct recorder *recorder, uint64_t line);

/* Gives the last `count` value records their subject. */
void recorder_name_last(struct recorder *recorder, size_t count, struct span subject);

/* Gives a detail to the open case's latest mismatches, back to one that has it. */
void recorder_amend(struct recorder *recorder, const char *key, struct span value);

void recorder_open_case(struct recorder *recorder, struct span name, enum case_kind kind);
void recorder_close_case(struct recorder *recorder);

/* The open case if it is listed, else NULL. */
struct test_case *recorder_case(struct recorder *recorder);

/* Puts the mismatches that await a later line into a failing case; false if there are none. */
bool recorder_claim(struct recorder *recorder, struct span name);

/* Whether the CTS has said why the open case failed, or the test if no case is open. */
bool recorder_explains_failure(struct recorder *recorder);

/* Keeps the line in case the test fails and no rule has matched. */
static inline void recorder_note_tail(struct recorder *recorder, const struct line *line)
{
    kept_line_set(&recorder->tail[recorder->tail_count++ % TAIL_LINES], line->text, line->number);
}

static inline void recorder_note_unread(struct recorder *recorder, struct span text, uint64_t line)
{
    if (!recorder->unattributed) {
        unread_lines_add(&recorder->unread_lines, text, line);
    }
}

/* Hands over what is pending as it is. */
void recorder_move_to(struct recorder *recorder, struct test *test);

/* Hands over what is pending to a test whose status is final, keeping what suits that status. */
void recorder_finish_test(struct recorder *recorder, struct test *test);

/* Finishes a test that did not fail, and leaves what is pending for those that run beside it. */
void recorder_finish_bystander(struct recorder *recorder, struct test *test);

void recorder_discard(struct recorder *recorder);

#endif
