/* Every rule under data/rules/ is checked against its own samples. */
#include "base/literal.h"
#include "parse/messages/groups.h"
#include "support/support.h"

#include <inttypes.h>

static void check_samples(const char *path, const struct rule *rule)
{
    ck_assert_msg(rule->samples.count > 0, "%s:%" PRIu64 ": no sample", path, rule->line);
    ARRAY_EACH(const struct rule_sample, sample, rule->samples) {
        g_autoptr(GError) error = NULL;
        bool right = rule_check_sample(rule, sample, &error);
        ck_assert_msg(right, "%s:%" PRIu64 ": %s", path, sample->line, error->message);
    }
}

START_TEST(each_rule_has_a_sample_that_it_reads)
{
    g_autoptr(GDir) folder = g_dir_open("data/rules", 0, NULL);
    size_t count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        const char *path = text_of("data/rules/%s", name);
        struct rule_set set = {0};
        rule_set_add_built_in(&set, path, read_file(path));
        ARRAY_EACH(const struct rule_group, group, set.groups) {
            ARRAY_EACH(struct rule *, rule, group->rules) {
                check_samples(path, *rule);
                count++;
            }
        }
        rule_set_release(&set);
    }
    ck_assert_uint_gt(count, 100);
}
END_TEST

static const struct message_rules *built_in_rules(void)
{
    return keep(message_rules_new(NULL), (GDestroyNotify)message_rules_free);
}

START_TEST(the_scan_finds_each_rule_in_its_samples)
{
    const struct rule_list *list = &built_in_rules()->built_in;
    struct candidates candidates;
    candidates_init(&candidates, list->scanner);
    for (size_t index = 0; index < list->rules.count; index++) {
        ARRAY_EACH(const struct rule_sample, sample, list->rules.items[index]->samples) {
            candidates_take(&candidates, span_of(sample->text));
            struct hit hit;
            ck_assert_msg(candidates_next(&candidates, index, index + 1) == index &&
                              candidates_try(&candidates, index, &hit),
                          "%s", sample->text);
        }
    }
    candidates_release(&candidates);
}
END_TEST

/* A rule without a key would have every passing test read in full. */
START_TEST(rules_that_concern_passing_tests_have_keys)
{
    const struct message_rules *rules = built_in_rules();
    ARRAY_EACH(const struct rule *, rule, rules->for_passes.rules) {
        ck_assert_msg(*(*rule)->keys != NULL, "%s has no word to look for", (*rule)->template);
    }
}
END_TEST

static bool has_value(const struct atom *found, const struct hit *hit, const char *name)
{
    g_autoptr(GString) room = g_string_new(NULL);
    struct span wanted = hit_value(hit, name, room);
    bool is_bound = span_is_one_of(span_word(atom_span(found)), "a at every") &&
                    span_ends_with(atom_span(found), wanted);
    return is_bound || span_same(atom_span(found), wanted) ||
           span_same(atom_span(found), literal_unwrap(wanted));
}

static void check_record(const struct rule *rule, const char *sample)
{
    const struct run *run = parse_text(log_of("if", text_of("%s\n", sample), "FAILED"));
    const struct test *test = test_named(run, "if");
    struct hit hit;
    ck_assert(rule_match(rule, span_of(sample), &hit));
    ck_assert_msg(test->mismatches.count == 1 && !test->mismatches.items->anonymous, "%s gives %s",
                  sample, mismatches_of(run));
    if (rule_gives(rule, "expected")) {
        ck_assert_msg(has_value(test->mismatches.items->expected, &hit, "expected") &&
                          has_value(test->mismatches.items->actual, &hit, "actual"),
                      "%s gives %s", sample, mismatches_of(run));
    }
}

static const enum group recording_groups[] = {
    GROUP_KERNEL_FAULT,  GROUP_MILD_COMPLAINT, GROUP_DENIAL,      GROUP_WRONG_VALUE, GROUP_VALUE,
    GROUP_EXPECTED_WORD, GROUP_VALUE_UNNAMED,  GROUP_ERROR_MACRO, GROUP_COMPLAINT};

START_TEST(no_other_rule_misreads_a_sample_in_a_log)
{
    const struct rule_group *group = built_in_rules()->groups[recording_groups[_i]];
    ARRAY_EACH(struct rule *, rule, group->rules) {
        ARRAY_EACH(const struct rule_sample, sample, (*rule)->samples) {
            check_record(*rule, sample->text);
        }
    }
}
END_TEST

void built_in_rules_tests(TCase *tests)
{
    tcase_add_test(tests, each_rule_has_a_sample_that_it_reads);
    tcase_add_test(tests, the_scan_finds_each_rule_in_its_samples);
    tcase_add_test(tests, rules_that_concern_passing_tests_have_keys);
    ADD_LOOP(tests, no_other_rule_misreads_a_sample_in_a_log, recording_groups);
}
