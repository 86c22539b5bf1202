/* The groups of data/rules/ that messages are read with, compiled once for all files and threads.
 */
#ifndef CTSDIFF_PARSE_MESSAGES_GROUPS_H
#define CTSDIFF_PARSE_MESSAGES_GROUPS_H

#include "rules/rule_set.h"
#include "rules/scanner.h"

/* GROUP_ARG_FIELD is "#:group arg-field". groups.c has a row for each. */
enum group {
    /* A line is offered to these, in this order, until a reader takes it. */
    GROUP_ARG_FIELD,
    GROUP_WRONG_VALUE,
    GROUP_MATH_ROW,
    GROUP_MATH_ERROR,
    GROUP_MATH_EDGE_TYPE,
    GROUP_PRINTF_CALL,
    GROUP_PRINTF_RANDOM_CALL,
    GROUP_CONVERSION_NUMBERED,
    GROUP_CONVERSION_BUILT,
    GROUP_CONVERSION_FAILED,
    GROUP_CONVERSION_INPUT,
    GROUP_CONVERSION_PASSED,
    GROUP_CONVERSION_SKIPPED,
    GROUP_IMAGE_FORMAT,
    GROUP_IMAGE_FORMAT_FAILED,
    GROUP_IMAGE_SECTION,
    GROUP_IMAGE_ACCESS,
    GROUP_IMAGE_COLUMN,
    GROUP_ROWS_FOLLOW,
    GROUP_SUITE_SIGN,
    GROUP_PROGRESS,
    GROUP_SOURCE_DUMP,
    GROUP_BUILD_LOG,
    GROUP_QUOTED_SOURCE,
    GROUP_PRINTF_FAILURE,
    GROUP_OCLGRIND_REPORT,
    GROUP_CUDA_LINE,
    GROUP_BUILD_STOPPED,
    GROUP_CONTINUED,
    GROUP_TOOL_DIAGNOSTIC,
    GROUP_LINKER_SYMBOL,
    GROUP_DIAGNOSTIC,
    GROUP_CASE_SECTION,
    GROUP_CASE_HEADING,
    GROUP_NOISE,
    GROUP_CASE_TRAILER,
    GROUP_ERROR_MACRO,
    GROUP_EXPECTED_ROW,
    GROUP_VALUE,
    GROUP_EXPECTED_WORD,
    GROUP_VALUE_UNNAMED,
    GROUP_COMPLAINT,
    GROUP_MILD_COMPLAINT,
    GROUP_CHATTER,

    /* Readers ask about these for the whole line, so the line's scan covers them too. */
    GROUP_CONTRAST,
    GROUP_REMARK,
    GROUP_DETAIL,
    GROUP_CASE_MENTION,
    GROUP_ERROR_CODE,

    /* These are for parts of a line, or for the later lines of a message. */
    GROUP_ACTUAL_WORD,
    GROUP_ACTUAL_WORD_IF_NEAR,
    GROUP_PLACE_WORD,
    GROUP_ERROR_ECHO,
    GROUP_ARG_DECLARATION_FOLLOWS,
    GROUP_MATH_ROW_WITHIN,
    GROUP_MATH_PASS,
    GROUP_MATH_VALUES,
    GROUP_PRINTF_VALUES_END,
    GROUP_PRINTF_STRAY,
    GROUP_IMAGE_SCANLINE,
    GROUP_WRAPPED_VALUES,
    GROUP_INPUT_ROW,
    GROUP_REPEATED_ROW,
    GROUP_ACTUAL_ROW,
    GROUP_ACTUAL_BESIDE,
    GROUP_EXPECTED_ROW_END,
    GROUP_HEADED_ROW_END,
    GROUP_ROW_DETAIL,
    GROUP_HEADING_DETAIL,
    GROUP_SOURCE_DUMP_END,
    GROUP_BUILD_LOG_END,
    GROUP_BUILD_LOG_MISSING,
    GROUP_BUILD_CHATTER,
    GROUP_TOOL_NAME,
    GROUP_OCLGRIND_DETAIL,
    GROUP_CUDA_REPORT,
    GROUP_CUDA_PLACE,
    GROUP_CUDA_THREAD,
    GROUP_CUDA_FAULT,
    GROUP_CUDA_SUMMARY,

    GROUP_COUNT,
    GROUPS_OFFERED = GROUP_CONTRAST,
    GROUPS_SCANNED = GROUP_ACTUAL_WORD,
};

struct messages;
struct message;

/* Returns whether it took the line. If not, the line goes on to the next group. */
typedef bool group_reader(struct messages *messages, const struct message *message,
                          const struct hit *hit);

/* Rules in the order in which they are tried, with the scanner that picks among them. */
struct rule_list {
    ARRAY(const struct rule *) rules;
    ARRAY(struct offer {
        group_reader *read;
        size_t group_end; /* the index of the next group's first rule */
    }) offers;
    struct scanner *scanner;
};

struct message_rules {
    struct rule_set set;
    const struct rule_group *groups[GROUP_COUNT];
    struct rule_list built_in;         /* the scanned groups */
    size_t firsts[GROUPS_SCANNED + 1]; /* where each of them starts in that list */
    struct rule_list of_user;
    struct rule_list for_passes; /* those that can add to a test that does not fail */
};

/* `user_rules` may be NULL, and must outlive the result. */
struct message_rules *message_rules_new(const struct rule_set *user_rules);
void message_rules_free(struct message_rules *rules);

#endif
