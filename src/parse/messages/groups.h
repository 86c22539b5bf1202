/*
 * The one list of the groups in data/rules/ that messages are read with. ARG_FIELD stands for
 * "#:group arg-field", and is GROUP_ARG_FIELD to the readers.
 */
#ifndef CTSDIFF_PARSE_MESSAGES_GROUPS_H
#define CTSDIFF_PARSE_MESSAGES_GROUPS_H

#include "rules/rule_set.h"
#include "rules/scanner.h"

/*
 * A line is offered to these groups, in this order, until a reader takes it. A test that does not
 * fail is read only if it has a line of an ANY_TEST group: such a line opens a case that is always
 * listed, names the suite, or is wrong whatever the verdict.
 */
#define READ_GROUPS(GROUP)                                                                         \
    GROUP(KERNEL_FAULT, kernel_faults_read, ANY_TEST)                                              \
    GROUP(KERNEL_REMARK, messages_ignore, FAILURES)                                                \
    GROUP(ARG_FIELD, arg_info_read, ANY_TEST)                                                      \
    GROUP(WRONG_VALUE, one_liners_read_wrong_value, ANY_TEST)                                      \
    GROUP(MATH_ROW, math_read_row, ANY_TEST)                                                       \
    GROUP(MATH_ERROR, math_read_error, ANY_TEST)                                                   \
    GROUP(MATH_EDGE_TYPE, math_read_edge_type, FAILURES)                                           \
    GROUP(PRINTF_CALL, printf_read_call, ANY_TEST)                                                 \
    GROUP(PRINTF_RANDOM_CALL, printf_read_random_call, FAILURES)                                   \
    GROUP(CONVERSION_NUMBERED, conversions_read_numbered, ANY_TEST)                                \
    GROUP(CONVERSION_BUILT, conversions_read_built, ANY_TEST)                                      \
    GROUP(CONVERSION_FAILED, conversions_read_failed, ANY_TEST)                                    \
    GROUP(CONVERSION_INPUT, conversions_read_input, FAILURES)                                      \
    GROUP(CONVERSION_PASSED, conversions_read_passed, FAILURES)                                    \
    GROUP(CONVERSION_SKIPPED, conversions_read_skipped, FAILURES)                                  \
    GROUP(IMAGE_FORMAT, images_read_format, ANY_TEST)                                              \
    GROUP(IMAGE_FORMAT_FAILED, images_read_failed_format, ANY_TEST)                                \
    GROUP(IMAGE_SECTION, images_read_section, FAILURES)                                            \
    GROUP(IMAGE_ACCESS, images_read_access, FAILURES)                                              \
    GROUP(IMAGE_COLUMN, images_read_column, ANY_TEST)                                              \
    GROUP(ROWS_FOLLOW, labelled_values_read_announcement, FAILURES)                                \
    GROUP(SUITE_SIGN, messages_read_suite_sign, ANY_TEST)                                          \
    GROUP(PROGRESS, messages_ignore, FAILURES)                                                     \
    GROUP(SOURCE_DUMP, dumps_read_source, FAILURES)                                                \
    GROUP(BUILD_LOG, build_log_read, FAILURES)                                                     \
    GROUP(QUOTED_SOURCE, dumps_read_quoted_source, FAILURES)                                       \
    GROUP(PRINTF_FAILURE, printf_read_failure, ANY_TEST)                                           \
    GROUP(OCLGRIND_REPORT, oclgrind_read, ANY_TEST)                                                \
    GROUP(CUDA_LINE, cuda_read, ANY_TEST)                                                          \
    GROUP(BUILD_STOPPED, compilers_read_stop, FAILURES)                                            \
    GROUP(CONTINUED, continued_read, FAILURES)                                                     \
    GROUP(TOOL_DIAGNOSTIC, compilers_read_whole, FAILURES)                                         \
    GROUP(LINKER_SYMBOL, compilers_read_symbol, FAILURES)                                          \
    GROUP(DIAGNOSTIC, compilers_read_diagnostic, FAILURES)                                         \
    GROUP(CASE_SECTION, subcases_read_section, FAILURES)                                           \
    GROUP(CASE_HEADING, subcases_read_heading, FAILURES)                                           \
    GROUP(NOISE, messages_read_noise, FAILURES)                                                    \
    GROUP(CASE_TRAILER, subcases_read_trailer, FAILURES)                                           \
    GROUP(ERROR_MACRO, error_macros_read, FAILURES)                                                \
    GROUP(EXPECTED_ROW, labelled_values_read, ANY_TEST)                                            \
    GROUP(VALUE, one_liners_read, ANY_TEST)                                                        \
    GROUP(EXPECTED_WORD, one_liners_read_by_words, ANY_TEST)                                       \
    GROUP(VALUE_UNNAMED, one_liners_read, ANY_TEST)                                                \
    GROUP(COMPLAINT, complaints_read, FAILURES)                                                    \
    GROUP(MILD_COMPLAINT, complaints_read_mild, FAILURES)                                          \
    GROUP(CHATTER, messages_ignore, FAILURES)                                                      \
    GROUP(DENIAL, complaints_read_mild, FAILURES)

/* Readers ask whether the line has one of these, so the line's scan covers them too. */
#define SCANNED_GROUPS(GROUP)                                                                      \
    GROUP(CONTRAST)                                                                                \
    GROUP(REMARK)                                                                                  \
    GROUP(ASIDE)                                                                                   \
    GROUP(BOUND)                                                                                   \
    GROUP(DETAIL)                                                                                  \
    GROUP(CASE_MENTION)                                                                            \
    GROUP(ERROR_CODE)

/* Readers try these on parts of a line, or on the later lines of a message. */
#define PART_GROUPS(GROUP)                                                                         \
    GROUP(ACTUAL_WORD)                                                                             \
    GROUP(ACTUAL_WORD_IF_NEAR)                                                                     \
    GROUP(PLACE_WORD)                                                                              \
    GROUP(DEVICE_SEARCH)                                                                           \
    GROUP(ARG_DECLARATION_FOLLOWS)                                                                 \
    GROUP(MATH_ROW_WITHIN)                                                                         \
    GROUP(MATH_PASS)                                                                               \
    GROUP(MATH_VALUES)                                                                             \
    GROUP(PRINTF_VALUES_END)                                                                       \
    GROUP(PRINTF_STRAY)                                                                            \
    GROUP(IMAGE_SCANLINE)                                                                          \
    GROUP(WRAPPED_VALUES)                                                                          \
    GROUP(INPUT_ROW)                                                                               \
    GROUP(REPEATED_ROW)                                                                            \
    GROUP(ACTUAL_ROW)                                                                              \
    GROUP(ACTUAL_BESIDE)                                                                           \
    GROUP(EXPECTED_ROW_END)                                                                        \
    GROUP(HEADED_ROW_END)                                                                          \
    GROUP(ROW_DETAIL)                                                                              \
    GROUP(HEADING_DETAIL)                                                                          \
    GROUP(SOURCE_DUMP_END)                                                                         \
    GROUP(BUILD_LOG_END)                                                                           \
    GROUP(BUILD_LOG_MISSING)                                                                       \
    GROUP(BUILD_CHATTER)                                                                           \
    GROUP(TOOL_NAME)                                                                               \
    GROUP(OCLGRIND_DETAIL)                                                                         \
    GROUP(CUDA_REPORT)                                                                             \
    GROUP(CUDA_PLACE)                                                                              \
    GROUP(CUDA_THREAD)                                                                             \
    GROUP(CUDA_FAULT)                                                                              \
    GROUP(CUDA_SUMMARY)

#define GROUP_CONSTANT(name) GROUP_##name,
#define READ_GROUP_CONSTANT(name, reader, concern) GROUP_##name,
#define GROUP_CONSTANTS                                                                            \
    READ_GROUPS(READ_GROUP_CONSTANT) SCANNED_GROUPS(GROUP_CONSTANT) PART_GROUPS(GROUP_CONSTANT)
enum group {
    GROUP_CONSTANTS GROUP_COUNT,
    FIRST_SCANNED_GROUP = GROUP_CONTRAST,
    FIRST_PART_GROUP = GROUP_ACTUAL_WORD,
};

struct messages;
struct message;

/* Returns whether it took the line. If not, the line goes on to the next group. */
typedef bool group_reader(struct messages *messages, const struct message *message,
                          const struct hit *hit);

#define DECLARE_READER(name, reader, concern) group_reader reader;
READ_GROUPS(DECLARE_READER)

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
    struct rule_list built_in;           /* the scanned groups */
    size_t firsts[FIRST_PART_GROUP + 1]; /* where each of them starts in that list */
    const struct rule_set *user_set;     /* may be NULL */
    struct rule_list of_user;
    struct rule_list for_passes; /* those that can add to a test that does not fail */
};

/* `user_rules` may be NULL, and must outlive the result. */
struct message_rules *message_rules_new(const struct rule_set *user_rules);
void message_rules_free(struct message_rules *rules);

/* Whether a trimmed line of the kernel's log reports a fault, by the built-in rules or the user's.
 */
bool message_rules_see_kernel_fault(const struct message_rules *rules, struct span line);

#endif
