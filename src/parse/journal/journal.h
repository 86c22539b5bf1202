/*
 * The journal that `ctsdiff run` keeps beside its logs: a head that says what is to run, then a
 * record for each thing that happened. docs/running.md has the format.
 */
#ifndef CTSDIFF_PARSE_JOURNAL_H
#define CTSDIFF_PARSE_JOURNAL_H

#include "base/limits.h"
#include "input/stream.h"
#include "model/codec.h"

#define JOURNAL_NAME "run.journal"
#define JOURNAL_FORMAT "ctsdiff-journal"

enum {
    JOURNAL_VERSION = 1,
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
    END_INTERRUPTED, /* the run was killed, or the machine went down */
    END_ABANDONED,   /* the run stopped for trouble of its own, such as a full disk */
};

/* Texts and JSON values belong to the journal. */
struct journal_process {
    const char *log; /* a file name in the journal's folder */
    enum journal_end end;
    int code; /* the exit status or signal */
    const char *cause;
    uint64_t bytes;  /* that its log holds at least */
    json_t *seconds; /* by test */
};

struct journal_row {
    const char *title;
    const char *suite;
    const char *args;      /* without test names */
    const char *selection; /* as in `struct execution` */
    GPtrArray *listed;     /* what the executable has */
    GPtrArray *tests;      /* what this run is to run of them */
    bool whole;            /* it is to run, but cannot be split into tests */
    bool done;
    ARRAY(struct journal_process) processes;
};

struct journal {
    json_t *records;
    json_t *head;            /* NULL if the run never got as far as its plan */
    const char *split;       /* the shards of one run share it */
    const char *device_type; /* empty if none was asked for */
    int shard;               /* from 1 */
    int shards;
    ARRAY(struct journal_row) rows;
};

void journal_free(struct journal *journal);

/* A line that a kill has cut is passed over; other damage is an error. */
struct journal *journal_read(const struct stream *stream, GError **error);

/* Takes in one record. False if it is malformed, or cannot follow those before it. */
bool journal_apply(struct journal *journal, json_t *record);

const char *journal_end_name(enum journal_end end);

/* Whether the process was ended by something that says nothing about the driver. */
static inline bool journal_end_is_ours(enum journal_end end)
{
    return end == END_UNRECORDED || end == END_INTERRUPTED || end == END_ABANDONED;
}

static inline bool journal_row_is_planned(const struct journal_row *row)
{
    return row->whole || row->tests->len > 0;
}

/* The name for the log of a row's next process. Names sort in order of running. */
char *journal_next_log(const struct journal *journal, size_t row);
bool journal_is_log_name(struct span name);

#endif
