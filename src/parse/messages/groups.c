#include "parse/messages/groups.h"

#include "base/embedded.h"
#include "parse/families/families.h"

EMBEDDED_DECLARE(rules_cases_txt);
EMBEDDED_DECLARE(rules_errors_txt);
EMBEDDED_DECLARE(rules_suites_txt);
EMBEDDED_DECLARE(rules_tools_txt);
EMBEDDED_DECLARE(rules_values_txt);

static bool read_nothing(struct messages *messages G_GNUC_UNUSED,
                         const struct message *message G_GNUC_UNUSED,
                         const struct hit *hit G_GNUC_UNUSED)
{
    return true;
}

static bool read_sign(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                      const struct hit *hit)
{
    messages_note_origin(messages, hit);
    return true;
}

/* A test that does not fail is read only if it has a line of a group that concerns any test. */
enum concern {
    FAILURES,
    ANY_TEST, /* its lines open cases that are always listed, name the suite, or are always wrong */
};

static const struct row {
    const char *name;
    group_reader *read;
    enum concern concern;
} rows[GROUP_COUNT] = {
    [GROUP_ARG_FIELD] = {"arg-field", arg_info_read, ANY_TEST},
    [GROUP_WRONG_VALUE] = {"wrong-value", one_liners_read_wrong_value, ANY_TEST},
    [GROUP_MATH_ROW] = {"math-row", math_read_row, ANY_TEST},
    [GROUP_MATH_ERROR] = {"math-error", math_read_error, ANY_TEST},
    [GROUP_MATH_EDGE_TYPE] = {"math-edge-type", math_read_edge_type, FAILURES},
    [GROUP_PRINTF_CALL] = {"printf-call", printf_read_call, ANY_TEST},
    [GROUP_PRINTF_RANDOM_CALL] = {"printf-random-call", printf_read_random_call, FAILURES},
    [GROUP_CONVERSION_NUMBERED] = {"conversion-numbered", conversions_read_numbered, ANY_TEST},
    [GROUP_CONVERSION_BUILT] = {"conversion-built", conversions_read_built, ANY_TEST},
    [GROUP_CONVERSION_FAILED] = {"conversion-failed", conversions_read_failed, ANY_TEST},
    [GROUP_CONVERSION_INPUT] = {"conversion-input", conversions_read_input, FAILURES},
    [GROUP_CONVERSION_PASSED] = {"conversion-passed", conversions_read_passed, FAILURES},
    [GROUP_CONVERSION_SKIPPED] = {"conversion-skipped", conversions_read_skipped, FAILURES},
    [GROUP_IMAGE_FORMAT] = {"image-format", images_read_format, ANY_TEST},
    [GROUP_IMAGE_FORMAT_FAILED] = {"image-format-failed", images_read_failed_format, ANY_TEST},
    [GROUP_IMAGE_SECTION] = {"image-section", images_read_section, FAILURES},
    [GROUP_IMAGE_ACCESS] = {"image-access", images_read_access, FAILURES},
    [GROUP_IMAGE_COLUMN] = {"image-column", images_read_column, ANY_TEST},
    [GROUP_ROWS_FOLLOW] = {"rows-follow", labelled_values_read_announcement, FAILURES},
    [GROUP_SUITE_SIGN] = {"suite-sign", read_sign, ANY_TEST},
    [GROUP_PROGRESS] = {"progress", read_nothing, FAILURES},
    [GROUP_SOURCE_DUMP] = {"source-dump", dumps_read_source, FAILURES},
    [GROUP_BUILD_LOG] = {"build-log", build_log_read, FAILURES},
    [GROUP_QUOTED_SOURCE] = {"quoted-source", dumps_read_quoted_source, FAILURES},
    [GROUP_PRINTF_FAILURE] = {"printf-failure", printf_read_failure, ANY_TEST},
    [GROUP_OCLGRIND_REPORT] = {"oclgrind-report", oclgrind_read, ANY_TEST},
    [GROUP_CUDA_LINE] = {"cuda-line", cuda_read, ANY_TEST},
    [GROUP_BUILD_STOPPED] = {"build-stopped", compilers_read_stop, FAILURES},
    [GROUP_CONTINUED] = {"continued", continued_read, FAILURES},
    [GROUP_TOOL_DIAGNOSTIC] = {"tool-diagnostic", compilers_read_whole, FAILURES},
    [GROUP_LINKER_SYMBOL] = {"linker-symbol", compilers_read_symbol, FAILURES},
    [GROUP_DIAGNOSTIC] = {"diagnostic", compilers_read_diagnostic, FAILURES},
    [GROUP_CASE_SECTION] = {"case-section", subcases_read_section, FAILURES},
    [GROUP_CASE_HEADING] = {"case-heading", subcases_read_heading, FAILURES},
    [GROUP_NOISE] = {"noise", read_nothing, FAILURES},
    [GROUP_CASE_TRAILER] = {"case-trailer", subcases_read_trailer, FAILURES},
    [GROUP_ERROR_MACRO] = {"error-macro", error_macros_read, FAILURES},
    [GROUP_EXPECTED_ROW] = {"expected-row", labelled_values_read, ANY_TEST},
    [GROUP_VALUE] = {"value", one_liners_read, ANY_TEST},
    [GROUP_EXPECTED_WORD] = {"expected-word", one_liners_read_by_words, ANY_TEST},
    [GROUP_VALUE_UNNAMED] = {"value-unnamed", one_liners_read, ANY_TEST},
    [GROUP_COMPLAINT] = {"complaint", complaints_read, FAILURES},
    [GROUP_MILD_COMPLAINT] = {"mild-complaint", complaints_read, FAILURES},
    [GROUP_CHATTER] = {"chatter", read_nothing, FAILURES},
    [GROUP_CONTRAST] = {.name = "contrast"},
    [GROUP_REMARK] = {.name = "remark"},
    [GROUP_DETAIL] = {.name = "detail"},
    [GROUP_CASE_MENTION] = {.name = "case-mention"},
    [GROUP_ERROR_CODE] = {.name = "error-code"},
    [GROUP_ACTUAL_WORD] = {.name = "actual-word"},
    [GROUP_ACTUAL_WORD_IF_NEAR] = {.name = "actual-word-if-near"},
    [GROUP_PLACE_WORD] = {.name = "place-word"},
    [GROUP_ERROR_ECHO] = {.name = "error-echo"},
    [GROUP_ARG_DECLARATION_FOLLOWS] = {.name = "arg-declaration-follows"},
    [GROUP_MATH_ROW_WITHIN] = {.name = "math-row-within"},
    [GROUP_MATH_PASS] = {.name = "math-pass"},
    [GROUP_MATH_VALUES] = {.name = "math-values"},
    [GROUP_PRINTF_VALUES_END] = {.name = "printf-values-end"},
    [GROUP_PRINTF_STRAY] = {.name = "printf-stray"},
    [GROUP_IMAGE_SCANLINE] = {.name = "image-scanline"},
    [GROUP_WRAPPED_VALUES] = {.name = "wrapped-values"},
    [GROUP_INPUT_ROW] = {.name = "input-row"},
    [GROUP_REPEATED_ROW] = {.name = "repeated-row"},
    [GROUP_ACTUAL_ROW] = {.name = "actual-row"},
    [GROUP_ACTUAL_BESIDE] = {.name = "actual-beside"},
    [GROUP_EXPECTED_ROW_END] = {.name = "expected-row-end"},
    [GROUP_HEADED_ROW_END] = {.name = "headed-row-end"},
    [GROUP_ROW_DETAIL] = {.name = "row-detail"},
    [GROUP_HEADING_DETAIL] = {.name = "heading-detail"},
    [GROUP_SOURCE_DUMP_END] = {.name = "source-dump-end"},
    [GROUP_BUILD_LOG_END] = {.name = "build-log-end"},
    [GROUP_BUILD_LOG_MISSING] = {.name = "build-log-missing"},
    [GROUP_BUILD_CHATTER] = {.name = "build-chatter"},
    [GROUP_TOOL_NAME] = {.name = "tool-name"},
    [GROUP_OCLGRIND_DETAIL] = {.name = "oclgrind-detail"},
    [GROUP_CUDA_REPORT] = {.name = "cuda-report"},
    [GROUP_CUDA_PLACE] = {.name = "cuda-place"},
    [GROUP_CUDA_THREAD] = {.name = "cuda-thread"},
    [GROUP_CUDA_FAULT] = {.name = "cuda-fault"},
    [GROUP_CUDA_SUMMARY] = {.name = "cuda-summary"},
};

static void list_add(struct rule_list *list, const struct rule_group *group, group_reader *read)
{
    if (!group) {
        return;
    }
    struct offer offer = {read, list->rules.count + group->rules.count};
    ARRAY_EACH(struct rule *, rule, group->rules) {
        (void)ARRAY_PUSH(list->rules, *rule);
        (void)ARRAY_PUSH(list->offers, offer);
    }
}

static void list_finish(struct rule_list *list)
{
    list->scanner = scanner_new(list->rules.items, list->rules.count);
}

static void list_release(struct rule_list *list)
{
    scanner_free(list->scanner);
    ARRAY_RELEASE(list->rules);
    ARRAY_RELEASE(list->offers);
}

static void load_groups(struct message_rules *rules)
{
    rule_set_add_built_in(&rules->set, "cases.txt", EMBEDDED(rules_cases_txt));
    rule_set_add_built_in(&rules->set, "errors.txt", EMBEDDED(rules_errors_txt));
    rule_set_add_built_in(&rules->set, "suites.txt", EMBEDDED(rules_suites_txt));
    rule_set_add_built_in(&rules->set, "tools.txt", EMBEDDED(rules_tools_txt));
    rule_set_add_built_in(&rules->set, "values.txt", EMBEDDED(rules_values_txt));
    /* Between them, these catch a group that only the files have or only the table has. */
    g_assert(rules->set.groups.count == GROUP_COUNT);
    for (size_t group = 0; group < GROUP_COUNT; group++) {
        rules->groups[group] = rule_set_group(&rules->set, rows[group].name);
        g_assert(rules->groups[group] != NULL);
    }
}

struct message_rules *message_rules_new(const struct rule_set *user_rules)
{
    struct message_rules *rules = g_new0(struct message_rules, 1);
    load_groups(rules);
    for (size_t group = 0; group < GROUPS_SCANNED; group++) {
        list_add(&rules->built_in, rules->groups[group], rows[group].read);
        rules->firsts[group + 1] = rules->built_in.rules.count;
        if (rows[group].concern == ANY_TEST) {
            list_add(&rules->for_passes, rules->groups[group], NULL);
        }
    }
    if (user_rules) {
        const struct rule_group *messages = rule_set_group(user_rules, RULES_USER_MESSAGE);
        list_add(&rules->of_user, rule_set_group(user_rules, RULES_USER_NOISE), read_nothing);
        list_add(&rules->of_user, messages, one_liners_read_user_rule);
        list_add(&rules->for_passes, messages, NULL);
    }
    list_finish(&rules->built_in);
    list_finish(&rules->of_user);
    list_finish(&rules->for_passes);
    return rules;
}

void message_rules_free(struct message_rules *rules)
{
    if (rules) {
        list_release(&rules->built_in);
        list_release(&rules->of_user);
        list_release(&rules->for_passes);
        rule_set_release(&rules->set);
        g_free(rules);
    }
}
