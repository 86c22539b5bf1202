#include "parse/messages/groups.h"

#include "base/embedded.h"
#include "parse/messages/readers.h"

EMBEDDED_DECLARE(rules_cases_txt);
EMBEDDED_DECLARE(rules_errors_txt);
EMBEDDED_DECLARE(rules_kernel_txt);
EMBEDDED_DECLARE(rules_suites_txt);
EMBEDDED_DECLARE(rules_tools_txt);
EMBEDDED_DECLARE(rules_values_txt);

enum concern {
    FAILURES,
    ANY_TEST,
};

#define READ_GROUP_ROW(name, reader, concern) {#name, reader, concern},
#define GROUP_ROW(name) {#name, NULL, FAILURES},
static const struct group_row {
    const char *name;
    group_reader *read;
    enum concern concern;
} rows[GROUP_COUNT] = {READ_GROUPS(READ_GROUP_ROW) SCANNED_GROUPS(GROUP_ROW)
                           PART_GROUPS(GROUP_ROW)};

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
    rule_set_add_built_in(&rules->set, "kernel.txt", EMBEDDED(rules_kernel_txt));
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
    rules->user_set = user_rules;
    load_groups(rules);
    for (size_t group = 0; group < FIRST_PART_GROUP; group++) {
        list_add(&rules->built_in, rules->groups[group], rows[group].read);
        rules->firsts[group + 1] = rules->built_in.rules.count;
        if (rows[group].concern == ANY_TEST) {
            list_add(&rules->for_passes, rules->groups[group], NULL);
        }
    }
    if (user_rules) {
        const struct rule_group *messages = rule_set_group(user_rules, RULES_USER_MESSAGE);
        const struct rule_group *faults = rule_set_group(user_rules, RULES_USER_KERNEL_FAULT);
        list_add(&rules->of_user, rule_set_group(user_rules, RULES_USER_NOISE), messages_ignore);
        list_add(&rules->of_user, faults, kernel_faults_read);
        list_add(&rules->for_passes, faults, NULL);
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

static bool user_group_matches(const struct message_rules *rules, const char *name,
                               struct span line)
{
    const struct rule_group *group = rules->user_set ? rule_set_group(rules->user_set, name) : NULL;
    struct hit hit;
    return group && rule_group_match(group, line, &hit);
}

bool message_rules_see_kernel_fault(const struct message_rules *rules, struct span line)
{
    struct hit hit;
    line = span_take(line, LONGEST_TEXT);
    return !user_group_matches(rules, RULES_USER_NOISE, line) &&
           (user_group_matches(rules, RULES_USER_KERNEL_FAULT, line) ||
            rule_group_match(rules->groups[GROUP_KERNEL_FAULT], line, &hit));
}
