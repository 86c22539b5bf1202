/*
 * Classifies a line as one of those that the CTS's harness and its runners print, going by
 * data/rules/harness.txt. It keeps no state: the machines decide what a shape means where it
 * stands.
 */
#ifndef CTSDIFF_PARSE_SHAPES_H
#define CTSDIFF_PARSE_SHAPES_H

#include "model/test.h"
#include "parse/shape_gate.h"
#include "rules/rule_set.h"

/* data/rules/harness.txt says what each kind is. */
enum shape_kind {
    SHAPE_NONE,

    /* For the machine that follows tests. */
    SHAPE_START,
    SHAPE_VERDICT,
    SHAPE_UNANNOUNCED_VERDICT,
    SHAPE_NAMELESS_VERDICT,
    SHAPE_BARE_VERDICT,
    SHAPE_ELISION,

    /* For the machine that follows the process. The first three are its header, in order. */
    SHAPE_SEED,
    SHAPE_REQUEST,
    SHAPE_DEVICE,
    SHAPE_WORKER,
    SHAPE_BRACKETED_START,
    SHAPE_NO_CONTEXT,
    SHAPE_FINISH_FAILED,
    SHAPE_STARTUP,
    SHAPE_HEADLESS_STARTUP,
    SHAPE_SUB_SUMMARY,
    SHAPE_SUMMARY,
    SHAPE_GROUP,
    SHAPE_GROUPS_SUMMARY,

    /* Clues to how the process was run. */
    SHAPE_CLUE,
    SHAPE_ELEMENT_COUNT,
    SHAPE_WIMPY,
    SHAPE_DRIVER_VERSION,
    SHAPE_SUITE_NAME,
    SHAPE_HOST,
    SHAPE_EMBEDDED_PROFILE,

    /* For the runners around it. */
    SHAPE_CLOSING,
    SHAPE_SCRIPT_TYPES,
    SHAPE_SCRIPT_ROWS,
    SHAPE_SCRIPT_TYPE,
    SHAPE_SCRIPT_COMMAND,
    SHAPE_SCRIPT_CONSOLE_COMMAND,
    SHAPE_SCRIPT_BEGIN,
    SHAPE_SCRIPT_CONSOLE_BEGIN,
    SHAPE_SCRIPT_END,
    SHAPE_SCRIPT_MISSING,
    SHAPE_SCRIPT_RETURNED_ZERO,
    SHAPE_SCRIPT_INTERRUPTED,
    SHAPE_SCRIPT_ECHO,
    SHAPE_SCRIPT_FILLER,
    SHAPE_SCRIPT_COMPLETE,
    SHAPE_CTEST_PROJECT,
    SHAPE_CTEST_START,
    SHAPE_CTEST_COMMAND,
    SHAPE_CTEST_ROW,
    SHAPE_CTEST_TALLY,

    FIRST_PROCESS_SHAPE = SHAPE_SEED,
    FIRST_RUNNER_SHAPE = SHAPE_CLOSING,
    FIRST_CTEST_SHAPE = SHAPE_CTEST_PROJECT,
};

/* What a rule says of every line that it matches. */
struct meaning {
    enum shape_kind kind;
    enum status status;   /* of a verdict, a summary or an ending */
    struct span argument; /* of the suite, which the line gives away; its value follows it */
    struct span suite;    /* the only one that prints the line, or empty */
    uint32_t since;       /* the CTS prints the line only from this day, as YYYYMMDD; or 0 */
    uint32_t before;      /* only before this day; or 0 */
};

enum shape_part {
    PART_TEST, /* in a verdict, with whatever earlier text the name was glued to */
    PART_VALUE,
    PART_COUNT,
    PART_TOTAL,
    PART_REST, /* what follows the template's match */
    PART_KINDS,
};

struct shape {
    enum shape_kind kind;
    const struct meaning *meaning; /* this and the parts are set unless the kind is SHAPE_NONE */
    struct span parts[PART_KINDS];
};

/* A rule, taken apart so that most lines are refused or matched by comparing bytes. */
struct shape_form {
    struct meaning meaning;
    const struct rule *rule;
    struct span head; /* the fixed text that a match begins with */
    struct span tail; /* and that it ends with, at the end of the line */
    struct span core; /* its longest fixed word after the head */
    bool reaches_end;
    bool is_plain;              /* at most one capture, of any text, stands between head and tail */
    size_t captures[PART_REST]; /* for each part, its capture or SIZE_MAX */
};

struct shapes {
    struct shape_gate gate; /* a rule's bit is its index in one of the lists */
    ARRAY(struct shape_form) by_start;
    ARRAY(struct shape_form) by_end;
    struct rule_set set;
};

/* It is only read after this, so threads may share it. */
struct shapes *shapes_new(void);
void shapes_free(struct shapes *shapes);

/* Tries the rules that the gates let through. */
void shapes_match(const struct shapes *shapes, gate_bits starts, uint64_t ends, struct span text,
                  struct shape *shape);

/* Takes a trimmed line. */
static inline void shapes_classify(const struct shapes *shapes, struct span text,
                                   struct shape *shape)
{
    shape->kind = SHAPE_NONE;
    if (text.length == 0) {
        return;
    }
    gate_bits starts = gate_match_start(&shapes->gate, text.data, text.length);
    uint64_t ends = gate_match_end(&shapes->gate, text);
    if (!gate_is_shut(starts) || ends != 0) {
        shapes_match(shapes, starts, ends, text, shape);
    }
}

/* A quick check on a line that only `ends` let through: at most, it is a verdict not ending in
 * `test`. */
static inline bool shapes_judge_another(const struct shapes *shapes, uint64_t ends,
                                        struct span text, struct span test)
{
    const struct shape_form *form = &shapes->by_end.items[__builtin_ctzll(ends)];
    return (ends & (ends - 1)) == 0 && form->is_plain && form->meaning.kind == SHAPE_VERDICT &&
           test.length > 0 && span_at(text, text.length - form->tail.length - 1) != span_last(test);
}

/* A part that is a number, or `otherwise` if the line lacks it. */
static inline int64_t shape_number(const struct shape *shape, enum shape_part part,
                                   int64_t otherwise)
{
    return shape->parts[part].length > 0 ? span_to_integer(shape->parts[part]) : otherwise;
}

#endif
