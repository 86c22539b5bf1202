/* Rerun commands, as the CTS's harness reads its command line. */
#include "support/support.h"
#include "view/rerun.h"

static const char *commands_of(const struct run *run, size_t longest, bool whole)
{
    g_autoptr(owned_view) view = view_new(&(struct report){.run = run});
    g_autoptr(GPtrArray) commands = rerun_of_view(view, longest, whole);
    g_ptr_array_add(commands, NULL);
    return keep(g_strjoinv("\n", (char **)commands->pdata), g_free);
}

static const struct run *failure_with(const char *suite, const char *arguments)
{
    return parse_text(
        text_of("{\"cmd\": \"test_%s\", \"args\": \"%s\", \"results\": {\"loop\": \"fail\"}}",
                suite, arguments));
}

static const char *const arguments[][2] = {
    {"", "./test_basic loop"},
    {"CL_DEVICE_TYPE_GPU", "./test_basic loop CL_DEVICE_TYPE_GPU"},
    {"-w pid1 id2 gpu 4096 randomize", "./test_basic loop -w pid1 id2 gpu 4096 randomize"},
    {"--num-worker-threads 4", "./test_basic loop --num-worker-threads 4"},
    {"--compilation-cache-path $(x);y", "./test_basic loop --compilation-cache-path '$(x);y'"},
};

START_TEST(names_go_first)
{
    ck_assert_str_eq(commands_of(failure_with("basic", arguments[_i][0]), RERUN_LONGEST, true),
                     arguments[_i][1]);
}
END_TEST

static const char *const revealed[][3] = {
    {"Note: Using small test images\n", "2D",
     "CL_DEVICE_TYPE=gpu ./test_cl_copy_images 2D small_images"},
    {"Random seed: 17.\nTesting with num_elements of 64\n", "loop",
     "CL_DEVICE_TYPE=gpu ./test_basic loop 64 randomize"},
};

START_TEST(what_the_log_reveals_is_kept)
{
    const char *log = replaced(log_of(revealed[_i][1], "", "FAILED"),
                               " Initializing random seed to 0.\n", revealed[_i][0]);
    const struct run *run = parse_named(_i == 0 ? "cl_copy_images.log" : "basic.log", span_of(log));
    ck_assert_str_eq(commands_of(run, RERUN_LONGEST, true), revealed[_i][2]);
}
END_TEST

START_TEST(the_device_is_chosen_again)
{
    const char *log = replaced(log_of("loop", "", "FAILED"), "platform index 0 and device index 0",
                               "platform index 2 and device index 1");
    ck_assert_str_eq(commands_of(parse_text(log), RERUN_LONGEST, true),
                     "CL_DEVICE_TYPE=gpu CL_PLATFORM_INDEX=2 CL_DEVICE_INDEX=1 ./test_basic loop");
}
END_TEST

START_TEST(a_suite_that_takes_no_names_runs_whole)
{
    ck_assert_str_eq(commands_of(failure_with("d3d11", ""), RERUN_LONGEST, true), "./test_d3d11");
}
END_TEST

START_TEST(a_long_list_is_counted_or_split)
{
    const struct run *run = parse_text(
        "{\"cmd\": \"test_api\", \"args\": \"gpu\", \"results\": {\"test_number_1\": \"fail\", "
        "\"test_number_2\": \"fail\", \"test_number_3\": \"fail\"}}");
    ck_assert_str_eq(commands_of(run, 50, false), "./test_api test_number_1 gpu  # and 2 more");
    ck_assert_str_eq(commands_of(run, 50, true),
                     "./test_api test_number_1 test_number_2 gpu\n./test_api test_number_3 gpu");
}
END_TEST

START_TEST(a_lost_test_shares_its_suites_command)
{
    write_file("old.log", log_on("G1", "if:pass loop:pass"));
    write_file("new.log", log_on("G1", "if:fail"));
    assert_contains(shell("ctsdiff diff old.log new.log").out, " ./test_basic if loop\n");
}
END_TEST

void rerun_tests(TCase *tests)
{
    ADD_LOOP(tests, names_go_first, arguments);
    ADD_LOOP(tests, what_the_log_reveals_is_kept, revealed);
    tcase_add_test(tests, the_device_is_chosen_again);
    tcase_add_test(tests, a_suite_that_takes_no_names_runs_whole);
    tcase_add_test(tests, a_lost_test_shares_its_suites_command);
    tcase_add_test(tests, a_long_list_is_counted_or_split);
}
