/*
 * Turns the lines inside a test into cases and mismatches. A line goes to the user's rules, then to
 * the long message that is open, then to the groups of groups.h; the first that takes it has it.
 */
#ifndef CTSDIFF_PARSE_MESSAGES_MESSAGES_H
#define CTSDIFF_PARSE_MESSAGES_MESSAGES_H

#include "parse/messages/groups.h"
#include "parse/messages/recorder.h"

#define MATH_EDGE_CASES "math_edge_cases"

struct message {
    const struct line *line;
    struct span text; /* trimmed, and no longer than LONGEST_TEXT */
};

/* A message of several lines. While one is open it sees every line before the groups do. */
struct long_message {
    bool (*read)(struct messages *messages, const struct message *message);
    void (*end)(struct messages *messages); /* records what it has; may be NULL */
    bool quotes;                            /* they are source or raw values, for no rule to read */
};

/* The record that an open long message is putting together. */
struct draft {
    GString *subject;
    GString *field;
    GString *wording;
    GString *expected;
    GString *actual;
    GString *text;
    uint64_t line;
    uint32_t rule; /* the newest of the rules that read its lines */
    unsigned step; /* how far it has got; each kind of long message counts in its own way */
};

struct messages {
    struct recorder recorder;
    const struct message_rules *rules;
    struct candidates candidates; /* the built-in rules that the last scanned line could match */
    struct candidates user_candidates;
    struct messages *built_in_only; /* tells what a line would be without the user's rules */
    bool skips_user_rules;
    const struct long_message *long_message;
    struct draft draft;
    GString *scratch;
    struct {
        GString *case_name;
        GString *subject;
        GString *other;
    } room; /* buffers for the texts that hit_value() puts together */

    /* Some messages reveal their test; the owner hears of it in case no start line was seen. */
    void (*imply_test)(void *owner, struct span name);
    void *owner;
    struct span test_name;    /* set by the owner */
    bool passed;              /* set by the owner while the lines can explain no failure */
    bool build_log_left_open; /* by the last test; for the owner to take */
    uint32_t least_rule;      /* set by the owner: older rules never saw this test's lines */
    const char *likely_suite; /* for the owner to take */

    /* What readers remember until the test ends. */
    struct {
        GString *section; /* the heading that later cases belong to */
        uint32_t section_rule;
        GString *function;  /* math: that of the open row */
        bool in_conversion; /* the open case is a conversion */
        bool numbered;      /* ... and was announced with its number */
        bool one_failed;    /* an earlier conversion failed */
        bool read_write;    /* images: the section is for read_write images */
        bool in_build_log;
        uint32_t build_log_rule; /* the one that opened it */
        uint64_t last_pair_line; /* where the last Expected and Actual lines ended */
    } test;
};

void messages_init(struct messages *messages, struct parse_context *context);
void messages_release(struct messages *messages);
void messages_read(struct messages *messages, const struct line *line);

/* Whether reading these lines could add anything to a test that does not fail. */
bool messages_concern_pass(const struct messages *messages, struct span lines);

/* Ends the open long message and forgets the test's state; the recorder keeps what it has. */
void messages_end_test(struct messages *messages);

/* The rest is for the readers. */

/* Reads the end of a line whose start was a message of its own. */
void messages_read_rest(struct messages *messages, const struct message *message, struct span rest);

/* The group's first rule that matches `text`. The line and the draft count as read by it. */
bool messages_match(struct messages *messages, enum group group, struct span text, struct hit *hit);

/* The same for a rule's id, or for the revision since which some code reads as it does. */
void messages_note_rule(struct messages *messages, uint32_t rule);

/* Whether a rule of a scanned group matches the line that is being offered. `hit` may be NULL. */
bool messages_line_has(struct messages *messages, const struct message *message, enum group group,
                       struct hit *hit);

/* Gives the next record the details that such a group finds; of each name, the first. */
void messages_note_line_details(struct messages *messages, enum group group);

/* Passes on the `test` and the `suite` that the rule sets, if any. */
void messages_note_origin(struct messages *messages, const struct hit *hit);

/* Gives the next record each capture and setting of the rule that has no other use. */
void messages_note_details(struct messages *messages, const struct hit *hit);

void messages_begin_long(struct messages *messages, const struct long_message *long_message,
                         const struct message *first);
void messages_end_long(struct messages *messages);
void messages_record_draft(struct messages *messages, enum mismatch_kind kind, bool survives_pass);

#endif
