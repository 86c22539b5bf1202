/* `ctsdiff reproduce`, and the arguments that narrow a suite to one case. */
#include "reproduce/narrowing.h"
#include "support/driven.h"

#define REPRODUCE "ctsdiff reproduce red "

static void make_red(const char *behaviours)
{
    install_driver(behaviours);
    run_driver_into("red");
    write_file("cts/acme/calls", "");
}

static const json_t *results_of(int status, const char *options)
{
    return json_object_get(
        json_of(in_scratch(status, text_of(REPRODUCE "%s --format json", options))), "results");
}

static const json_t *only_result(int status, const char *options)
{
    const json_t *results = results_of(status, options);
    ck_assert_uint_eq(json_array_size(results), 1);
    return json_array_get(results, 0);
}

static const char *outcome_of(const json_t *result)
{
    return text_of("%s %s/%s [%s]", member_of(result, "outcome"), member_of(result, "failed"),
                   member_of(result, "tried"), member_of(result, "needs"));
}

START_TEST(one_test_stands_for_each_cause_and_the_run_is_left_alone)
{
    make_red("t2 unmapped,t3 unmapped,t5 crash,t7 mute");
    const char *before = in_scratch(0, "find red -type f -exec cksum {} +").out;
    const json_t *results = results_of(1, "--times 1");
    ck_assert_uint_eq(json_array_size(results), 3);
    ck_assert_uint_eq(count_processes(), 3);
    for (size_t index = 0; index < 3; index++) {
        ck_assert_str_eq(outcome_of(json_array_get(results, index)), "alone 1/1 []");
    }
    const char *cause = member_of(json_array_get(results, 0), "cause");
    assert_contains(member_of(only_result(1, text_of("--times 1 --cause %s", cause)), "title"),
                    "CL_MAP_FAILURE");
    ck_assert_str_eq(in_scratch(0, "find red -type f -exec cksum {} +").out, before);
}
END_TEST

START_TEST(the_earlier_tests_are_cut_down_to_those_that_matter)
{
    make_red("t12 after t2 t9");
    const json_t *result = only_result(1, "--only acme/t12 --times 2");
    ck_assert_str_eq(outcome_of(result), "after 2/2 [t2 t9]");
    ck_assert_str_eq(member_of(result, "command"), "./test_acme t2 t9 t12");
    ck_assert_uint_le(count_processes(), 14);
}
END_TEST

START_TEST(a_crash_at_exit_is_traced_to_the_test_that_causes_it)
{
    make_red("t6 spoils");
    const json_t *result = only_result(1, "--times 1");
    ck_assert_str_eq(member_of(result, "test"), "acme/(suite)");
    ck_assert_str_eq(member_of(result, "command"), "./test_acme t6");
}
END_TEST

static const struct later_driver {
    const char *behaviours;
    const char *options;
    int status;
    const char *outcome;
    const char *remark;
} later_drivers[] = {
    {"t2 every 2", "--times 4", 1, "sometimes 2/4 []", "null"},
    {"t2 unmapped", "--times 1", 1, "differently 0/1 []", "CL_MAP_FAILURE"},
    {"", "--times 2", 0, "never 0/2 []", "null"},
    {"t2 skip", "", 2, "unknown 0/1 []", "skipped"},
    {"device none", "", 2, "unknown 0/1 []", "did not start"},
    {"device Fallback", "", 2, "unknown 0/1 []", "another device, Fallback"},
    {"device Fallback", "--any-device --times 1", 0, "never 0/1 []", "null"},
    {"t1 crash", "--times 1", 2, "unknown 0/1 []", "t1 crashed first"},
};

START_TEST(only_a_test_that_is_seen_to_pass_is_fixed)
{
    const struct later_driver *later = &later_drivers[_i];
    make_red("t2 wrong");
    install_driver(later->behaviours);
    const json_t *result = only_result(later->status, later->options);
    ck_assert_str_eq(outcome_of(result), later->outcome);
    assert_contains(member_of(result, "remark"), later->remark);
    ck_assert_int_eq(json_is_null(json_object_get(result, "command")), _i > 0);
}
END_TEST

START_TEST(suites_start_as_in_the_run_and_the_command_says_so)
{
    install_driver("");
    write_file("other driver", "t1 wrong\n");
    in_scratch(0, "ctsdiff run cts/list.csv --logs red --launcher 'nice -n 1' "
                  "--env \"DRIVER=$PWD/other driver\"");
    const json_t *result = only_result(1, "--times 1");
    assert_contains(member_of(result, "command"), "other driver' nice -n 1 ./test_acme t1");
    assert_contains(shell_in(member_of(result, "folder"), member_of(result, "command")).out,
                    "t1 FAILED");
    only_result(0, "--times 1 --env \"DRIVER=$PWD/driver\"");
}
END_TEST

START_TEST(the_markdown_is_a_bug_report)
{
    make_red("t2 wrong");
    const char *report = in_scratch(1, REPRODUCE "--times 1 --logs tries --format markdown").out;
    assert_contains(report, "### `acme/t2`: ");
    assert_contains(report, "\n```\n./test_acme t2\n```\n");
    assert_contains(report, "- Expected `7`, got `9`");
    assert_contains(report, "- Device: `Acme G1`\n- Versions: `OpenCL 3.0`\n");
    assert_contains(report, "\nERROR: Data sample 3 did not validate! Expected 7, got 9\n");
    assert_contains(report, "Reproduced 1 of 1. The logs of all tries are in `tries/1`\n");
}
END_TEST

START_TEST(a_red_run_names_the_next_step)
{
    install_driver("");
    run_driver_into("green");
    const char *run = "ctsdiff run cts/list.csv --against green --logs";
    assert_lacks(in_scratch(0, text_of("%s same", run)).out, "Next:");
    install_driver("t2 unmapped");
    const char *line = strstr(in_scratch(1, text_of("%s red", run)).out, "\nNext: ");
    ck_assert_ptr_nonnull(line);
    assert_contains(line,
                    ", or ctsdiff bisect red --against green --good REV --build COMMAND\nFAIL");
    line += strlen("\nNext: ");
    assert_contains(in_scratch(1, text_of("%.*s", (int)strcspn(line, ","), line)).out,
                    "Reproduced 1 of 1");
    assert_lacks(in_scratch(1, "ctsdiff diff green red").out, "Next:");
}
END_TEST

static const struct refusal {
    const char *command;
    const char *message;
} refusals[] = {
    {"ctsdiff reproduce red/*.log", "takes a folder that 'ctsdiff run' wrote"},
    {"rm red/run.journal; " REPRODUCE, "there is no run.journal"},
    {REPRODUCE "--only acme/t1", "no test that --only acme/t1 names fails"},
    {REPRODUCE "--logs red/tries", "--logs is inside red"},
    {REPRODUCE "--times 0", "--times takes a number"},
    {REPRODUCE "--env DRIVER", "--env takes NAME=VALUE"},
    {REPRODUCE "-o absent/bug.md", "absent/bug.md"},
};

START_TEST(a_mistake_is_refused_before_any_suite_starts)
{
    make_red("t2 wrong");
    TABLE_EACH(const struct refusal, refusal, refusals) {
        const char *command = text_of("cp red/run.journal .; %s; status=$?; cp run.journal red; "
                                      "exit $status",
                                      refusal->command);
        assert_contains(in_scratch(2, command).err, refusal->message);
    }
    ck_assert_uint_eq(count_processes(), 0);
}
END_TEST

static const struct narrowed {
    const char *suite;
    const char *cases; /* those that ran; the first is the one to choose */
    const char *options;
    const char *narrowed;
} narrowings[] = {
    {"conversions", "convert_intn_sat_rte( floatn )", "-w -t 2 int_float 30 5",
     "int_sat_rte_float -w -t 2"},
    {"conversions", "convert_longn( ucharn )", "", "long_uchar"},
    {"bruteforce", "fp32 rlx|fp32|fp64", "-w", "-f -d -w"},
    {"bruteforce", "fp16|fp32|fp64", "", "-f -d"},
    {"bruteforce", "fp32", "-w", NULL},
    {"cl_fill_images", "[CL_A CL_SIGNED_INT8 1]", "small_images",
     "CL_A CL_SIGNED_INT8 small_images"},
    {"image_streams",
     "read_image (normalized float coords, int results) [CL_RGBA CL_SIGNED_INT8 4] - "
     "CL_FILTER_NEAREST - CL_ADDRESS_REPEAT - NORMALIZED",
     "CL_FILTER_NEAREST",
     "read CL_RGBA CL_SIGNED_INT8 CL_ADDRESS_REPEAT NORMALIZED CL_FILTER_NEAREST"},
    {"basic", "int4", "", NULL},
};

START_TEST(a_suite_is_asked_for_one_case_in_its_own_words)
{
    const struct narrowed *row = &narrowings[_i];
    g_autoptr(owned_run) run = run_new();
    struct execution execution = {.suite = pool_intern_text(run->pool, row->suite)};
    struct test test = {.execution = &execution};
    g_auto(GStrv) cases = g_strsplit(row->cases, "|", -1);
    for (char **name = cases; *name; name++) {
        (void)ARRAY_PUSH(test.cases, ((struct test_case){.name = pool_intern_text(run->pool, *name),
                                                         .status = STATUS_FAIL}));
    }
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    struct span rest = span_of(row->options);
    for (struct span word; span_next_token(&rest, &word);) {
        g_ptr_array_add(options, span_dup(word));
    }
    bool is_narrowed = narrow_to_case(options, &test, cases[0]);
    g_ptr_array_add(options, NULL);
    g_autofree char *words = g_strjoinv(" ", (char **)options->pdata);
    ck_assert_pstr_eq(is_narrowed ? words : NULL, row->narrowed);
    test_release(&test);
}
END_TEST

void reproduce_tests(TCase *tests)
{
    tcase_add_test(tests, one_test_stands_for_each_cause_and_the_run_is_left_alone);
    tcase_add_test(tests, the_earlier_tests_are_cut_down_to_those_that_matter);
    tcase_add_test(tests, a_crash_at_exit_is_traced_to_the_test_that_causes_it);
    ADD_LOOP(tests, only_a_test_that_is_seen_to_pass_is_fixed, later_drivers);
    tcase_add_test(tests, suites_start_as_in_the_run_and_the_command_says_so);
    tcase_add_test(tests, the_markdown_is_a_bug_report);
    tcase_add_test(tests, a_red_run_names_the_next_step);
    tcase_add_test(tests, a_mistake_is_refused_before_any_suite_starts);
    ADD_LOOP(tests, a_suite_is_asked_for_one_case_in_its_own_words, narrowings);
}
