/*
 * The journal that `ctsdiff run` keeps beside its logs: a head that says what is to run, then a
 * record for each thing that happened. ctsdiff-formats(5) has the format.
 */
#ifndef CTSDIFF_PARSE_JOURNAL_H
#define CTSDIFF_PARSE_JOURNAL_H

#include "base/limits.h"
#include "input/stream.h"
#include "model/codec.h"

#define JOURNAL_NAME "run.journal"
#define JOURNAL_KERNEL_LOG "run.kernel" /* all that --kernel-log printed; only people read it */
#define JOURNAL_FORMAT "ctsdiff-journal"
#define JOURNAL_EXCLUDED "excluded" /* starts the message of a test that was kept from running */

enum {
    JOURNAL_VERSION = 2,
    JOURNAL_MOST_SHARDS = 10000,
};

enum journal_end {
    END_UNRECORDED, /* it is still running, or the run was killed and has not gone on */
    END_EXITED,
    END_SIGNALLED,
    END_NOT_STARTED,
    END_TIMED_OUT,
    END_FLOODED,
    END_INTERRUPTED_AGAIN,
    /* From here on, an end says nothing about the test that was running. */
    END_INTERRUPTED, /* the run was killed, or the machine went down */
    END_ABANDONED,   /* the run stopped for trouble of its own, such as a full disk */
    END_STOPPED,     /* by Ctrl-C, another signal that asks for it, or --fail-fast */
    END_LINK_LOST,   /* the connection to a board broke, and the board stayed up */
};

/* Some of the numbered cases of a suite such as conversions. */
struct case_range {
    unsigned first;
    unsigned count; /* 0 for all from `first` on */
};

/* Texts and JSON values belong to the journal. */
struct journal_process {
    const char *log; /* a file name in the journal's folder */
    enum journal_end end;
    int code; /* the exit status or signal */
    const char *cause;
    uint64_t bytes;          /* that its log holds at least */
    json_t *seconds;         /* by test */
    struct case_range cases; /* in a row that has ranges */
    const char *retries;     /* the test or case that it tries again alone, or NULL */
    size_t repeats; /* the row's process, from 1, whose tests it runs again in order; or 0 */
};

struct journal_row {
    const char *title;
    const char *command; /* as the list has it */
    const char *suite;
    const char *args;                /* without test names */
    const char *selection;           /* as in `struct execution` */
    GPtrArray *listed;               /* what the executable has */
    GPtrArray *tests;                /* what this run is to run of them */
    bool whole;                      /* it is to run, but cannot be split into tests */
    ARRAY(struct case_range) ranges; /* this run's, if such a row can be split by its cases */
    json_t *excluded;                /* reasons by test */
    bool done;
    const char *left_out; /* why it is done though some of its ranges are not; or NULL */
    ARRAY(struct journal_process) processes;
};

struct journal {
    json_t *records;
    json_t *head;            /* NULL if the run never got as far as its plan */
    const char *split;       /* the shards of one run share it */
    const char *device_type; /* empty if none was asked for */
    int shard;               /* from 1 */
    int shards;
    int version;

    const char *boot;  /* the board's boot id when the run last went on; NULL if unknown */
    json_t *libraries; /* that the suites loaded: what cksum says, by path */
    ARRAY(struct journal_row) rows;
};

void journal_free(struct journal *journal);

/* In both, a line that a kill has cut is passed over; other damage is an error. */
struct journal *journal_read(const struct stream *stream, GError **error);
struct journal *journal_read_file(const char *path, GError **error);

/* Takes in one record. False if it is malformed, or cannot follow those before it. */
bool journal_apply(struct journal *journal, json_t *record);

const char *journal_end_name(enum journal_end end);

/* Whether the run or its machine cut the process off, which says nothing about the driver. */
static inline bool journal_end_is_cut_off(enum journal_end end)
{
    return end == END_UNRECORDED || end >= END_INTERRUPTED;
}

static inline bool journal_process_is_retry(const struct journal_process *process)
{
    return process->retries || process->repeats > 0;
}

/*
 * Two attempts at a test had the same conditions if the same tests ran before it in their
 * processes. This digests those tests: start with 0, and add each name in order of running.
 */
static inline uint64_t conditions_after(uint64_t conditions, const struct atom *test)
{
    const uint64_t prime = UINT64_C(0x100000001b3);
    return (conditions + span_hash(atom_span(test)) + 1) * prime;
}

static inline bool journal_row_is_planned(const struct journal_row *row)
{
    return row->whole || row->tests->len > 0;
}

/* The name for the log of a row's next process. Names sort in order of running. */
char *journal_next_log(const struct journal *journal, size_t row);
bool journal_is_log_name(struct span name);

#endif
