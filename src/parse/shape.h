/* What a line is to the CTS's harness and its runners. */
#ifndef CTSDIFF_PARSE_SHAPE_H
#define CTSDIFF_PARSE_SHAPE_H

#include "model/test.h"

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

/* A part that is a number, or `otherwise` if the line lacks it. */
static inline int64_t shape_number(const struct shape *shape, enum shape_part part,
                                   int64_t otherwise)
{
    return shape->parts[part].length > 0 ? span_to_integer(shape->parts[part]) : otherwise;
}

#endif
