/*
 * Turns the lines inside a test into cases and mismatches. Each family of messages is one file with
 * one read function, listed in messages.c; the first that accepts a line has it.
 */
#ifndef CTSDIFF_PARSE_MESSAGES_MESSAGES_H
#define CTSDIFF_PARSE_MESSAGES_MESSAGES_H

#include "base/prefix_filter.h"
#include "parse/messages/cues.h"
#include "parse/recorder.h"

struct message {
    const struct line *line;
    struct span text; /* trimmed, and no longer than LONGEST_TEXT */
    uint32_t cues;
};

struct messages;

/* A message of several lines. While one is open it sees every line first. */
struct block {
    bool (*read)(struct messages *messages, const struct message *message);
    void (*end)(struct messages *messages); /* records what it has; may be NULL */
    bool opaque;                            /* its lines cannot be start lines */
};

/* The record that an open block is putting together. */
struct draft {
    GString *subject;
    GString *field;
    GString *expected;
    GString *actual;
    GString *text;
    uint64_t line;
    unsigned step; /* the block's own */
};

enum reading_depth {
    READ_ALL,
    READ_PREFIXES,    /* for statuses outside a test, where a math row stands for its test */
    READ_STATUS_ONLY, /* for statuses inside a test, where only dumps matter */
};

struct messages {
    struct recorder recorder;
    const struct block *block;
    struct draft draft;
    GString *scratch;

    /* Some messages reveal their test; the owner hears of it in case no start line was seen. */
    void (*imply_test)(void *owner, struct span name);
    void *owner;
    struct span test_name;    /* set by the owner */
    enum reading_depth depth; /* set by the owner */
    const char *likely_suite; /* for the owner to take */

    /* What families remember until the test ends. */
    struct {
        GString *section;   /* the heading that later cases belong to */
        GString *function;  /* math: that of the open row */
        bool in_conversion; /* the open case is a conversion */
        bool numbered;      /* ... and was announced with its number */
        bool one_failed;    /* an earlier conversion failed */
        bool read_write;    /* images: the section is for read_write images */
        bool in_build_log;
        uint64_t last_pair_line; /* where the last Expected and Actual lines ended */
    } test;

    struct cue_finder finder;
    struct prefix_filter prefixes;
    uint32_t opaque_families; /* those that open a block in which start lines do not count */
};

void messages_init(struct messages *messages, struct parse_context *context);
void messages_release(struct messages *messages);
void messages_read(struct messages *messages, const struct line *line);

/* The families that the line's start calls for, one bit each. */
static inline uint32_t messages_by_prefix(const struct messages *messages, struct span text)
{
    uint32_t families = prefix_filter_match(&messages->prefixes, text);
    return messages->depth == READ_STATUS_ONLY ? families & messages->opaque_families : families;
}

static inline uint32_t messages_cues(const struct messages *messages, struct span text)
{
    /* A third of a healthy log's lines end so, and none of them is a complaint. */
    bool no_need =
        messages->depth != READ_ALL || span_ends(text, " passed") || span_ends(text, " succeeded");
    return no_need ? 0 : cue_finder_scan(&messages->finder, span_take(text, LONGEST_TEXT));
}

/* Ends the open block and forgets the test's state; the recorder keeps what it has. */
void messages_end_test(struct messages *messages);

/* For the families. */
void messages_begin_block(struct messages *messages, const struct block *block,
                          const struct message *first);
void messages_end_block(struct messages *messages);
void messages_record_draft(struct messages *messages, enum mismatch_kind kind, bool survives_pass);

#endif
