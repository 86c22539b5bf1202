/* A marker is a line that the CTS's harness or one of its runners prints, not one of a test's. */
#ifndef CTSDIFF_PARSE_HARNESS_MARKER_H
#define CTSDIFF_PARSE_HARNESS_MARKER_H

#include "model/test.h"

/* Each kind is a group of data/rules/harness.txt, which has a sample of every line. */
#define MARKER_KINDS(KIND)                                                                         \
    /* About one test. */                                                                          \
    KIND(START)                                                                                    \
    KIND(VERDICT)                                                                                  \
    KIND(UNANNOUNCED_VERDICT)                                                                      \
    KIND(NAMELESS_VERDICT)                                                                         \
    KIND(BARE_VERDICT)                                                                             \
    KIND(ELISION)                                                                                  \
    /* About the process. The first three are its header, in order. */                             \
    KIND(SEED)                                                                                     \
    KIND(REQUEST)                                                                                  \
    KIND(DEVICE)                                                                                   \
    KIND(WORKER)                                                                                   \
    KIND(BRACKETED_START)                                                                          \
    KIND(NO_CONTEXT)                                                                               \
    KIND(FINISH_FAILED)                                                                            \
    KIND(STARTUP)                                                                                  \
    KIND(HEADLESS_STARTUP)                                                                         \
    KIND(SUB_SUMMARY)                                                                              \
    KIND(SUMMARY)                                                                                  \
    KIND(GROUP)                                                                                    \
    KIND(GROUPS_SUMMARY)                                                                           \
    /* Facts about how the process was run. */                                                     \
    KIND(FACT)                                                                                     \
    KIND(ELEMENT_COUNT)                                                                            \
    KIND(WIMPY)                                                                                    \
    KIND(DRIVER_VERSION)                                                                           \
    KIND(SUITE_NAME)                                                                               \
    KIND(HOST)                                                                                     \
    KIND(EMBEDDED_PROFILE)                                                                         \
    /* From the runners around it. */                                                              \
    KIND(CLOSING)                                                                                  \
    KIND(SCRIPT_TYPES)                                                                             \
    KIND(SCRIPT_ROWS)                                                                              \
    KIND(SCRIPT_TYPE)                                                                              \
    KIND(SCRIPT_COMMAND)                                                                           \
    KIND(SCRIPT_CONSOLE_COMMAND)                                                                   \
    KIND(SCRIPT_BEGIN)                                                                             \
    KIND(SCRIPT_CONSOLE_BEGIN)                                                                     \
    KIND(SCRIPT_END)                                                                               \
    KIND(SCRIPT_MISSING)                                                                           \
    KIND(SCRIPT_RETURNED_ZERO)                                                                     \
    KIND(SCRIPT_INTERRUPTED)                                                                       \
    KIND(SCRIPT_ECHO)                                                                              \
    KIND(SCRIPT_FILLER)                                                                            \
    KIND(SCRIPT_COMPLETE)                                                                          \
    KIND(CTEST_PROJECT)                                                                            \
    KIND(CTEST_START)                                                                              \
    KIND(CTEST_COMMAND)                                                                            \
    KIND(CTEST_ROW)                                                                                \
    KIND(CTEST_TOTALS)

enum marker_kind {
    MARKER_NONE,
#define AS_ENUMERATOR(name) MARKER_##name,
    MARKER_KINDS(AS_ENUMERATOR)
#undef AS_ENUMERATOR

    FIRST_PROCESS_MARKER = MARKER_SEED,
    FIRST_FACT_MARKER = MARKER_FACT,
    FIRST_RUNNER_MARKER = MARKER_CLOSING,
    FIRST_CTEST_MARKER = MARKER_CTEST_PROJECT,
};

enum marker_part {
    PART_TEST, /* in a verdict, with whatever earlier text the name was glued to */
    PART_VALUE,
    PART_COUNT,
    PART_TOTAL,
    PART_REST, /* what follows the template's match */
    PART_KINDS,
};

/* Only `kind` is set if it is MARKER_NONE. The spans point into the line. */
struct marker {
    enum marker_kind kind;
    enum status status;      /* of a verdict, a summary or an ending */
    const struct rule *rule; /* NULL if parse/salvage supplied the marker */
    struct span parts[PART_KINDS];
};

/* A part that is a number, or `otherwise` if the line lacks it. */
static inline int64_t marker_number(const struct marker *marker, enum marker_part part,
                                    int64_t otherwise)
{
    return marker->parts[part].length > 0 ? span_to_integer(marker->parts[part]) : otherwise;
}

/* What the marker's rule sets `name` to; empty if it does not. */
struct span marker_setting(const struct marker *marker, const char *name);

#endif
