/* Test lists, and `ctsdiff check`. */
#include "runner/list.h"
#include "support/fake_cts.h"

START_TEST(a_check_of_a_long_list_fits_a_screen_with_the_failing_row_first)
{
    GString *list = g_string_new(NULL);
    for (int row = 0; row < 60; row++) {
        g_string_append_printf(list, "Row %d,api/test_api x%d\n", row, row);
    }
    add_basic("if fail");
    expect(0, RUN);
    write_file("cts/long.csv", keep(g_string_free(g_string_append(list, BASIC), FALSE), g_free));
    const char *text = expect(1, "ctsdiff check cts/long.csv out").out;
    assert_contains(text, "\n\nRows: fail (1)\n  Basic");
    ck_assert_uint_le(span_count(span_of(text), '\n'), 42);
    assert_contains(expect(1, "ctsdiff check cts/long.csv out --all").out, "Row 59");
}
END_TEST

START_TEST(check_finds_what_was_left_out_or_wimpy)
{
    add_two_suites();
    expect(0, RUN "--only 'basic/i*' --only 'cl_copy_images[small_images]/*'");
    ck_assert_str_eq(row_states("cts/list.csv out"), "incomplete pass missing\n");
    assert_contains(expect(1, "ctsdiff check cts/list.csv out").out, "2 left out: barrier, loop");
    write_file("cts/quick.csv", BASIC " -w\n");
    expect(0, "ctsdiff run cts/quick.csv --logs quick && ctsdiff check cts/quick.csv quick");
    assert_contains(expect(1, "ctsdiff check cts/list.csv quick").out, "ran in wimpy mode");
}
END_TEST

static const char *script_log(const char *command, const char *verdict)
{
    return text_of("(07-Mar 14:05:09)     Running Tests: %s\n"
                   "     (07-Mar 14:05:09)     Running Sub Test: Row\n%s"
                   "     (07-Mar 14:05:10)     Test Row passed in 1.0s\n",
                   command, log_of("if", "", verdict));
}

START_TEST(the_test_names_of_a_suite_that_cannot_start_are_no_arguments)
{
    add_basic("if pass,loop pass");
    add_suite("api", "sampler pass");
    set_list(BASIC " if loop\nAPI,api/test_api\n");
    expect(0, "ctsdiff run cts/list.csv --logs before");
    write_program("cts/basic/test_basic", "#!/bin/sh\nexit 127\n");
    assert_lacks(expect(1, RUN "--against before").err, "other arguments");
    ck_assert_str_eq(row_states("cts/list.csv out"), "incomplete pass\n");
}
END_TEST

START_TEST(check_takes_any_logs_but_never_guesses_a_pass)
{
    set_list(BASIC);
    write_file("whole.log", script_log("basic/test_basic", "passed"));
    write_file("failed.log", script_log("basic/test_basic", "FAILED"));
    write_file("part.log", script_log("basic/test_basic if", "passed"));
    write_file("plain.log", log_of("if", "", "passed"));
    assert_lacks(expect(0, "ctsdiff check cts/list.csv whole.log").out, "conformant");
    ck_assert_str_eq(row_states("cts/list.csv failed.log"), "fail\n");
    ck_assert_str_eq(row_states("cts/list.csv part.log"), "incomplete\n");
    set_list(BASIC " no_such*");
    ck_assert_str_eq(row_states("cts/list.csv whole.log"), "missing\n");
    set_list(BASIC " if");
    assert_contains(expect(1, "ctsdiff check cts/list.csv plain.log").out, "arguments unknown");
}
END_TEST

static const char *const spellings[] = {
    "# a, b\n\nA,a/test_a -w \nCL_DEVICE_TYPE_CPU, B b, b\\test_b \"x y\"\n",
    ("\xEF\xBB\xBF\"# a, b\",,\r\n,,\r\nA,a/test_a -w,\r\n"
     "CL_DEVICE_TYPE_CPU,B b,\"b/test_b \"\"x y\"\"\""),
    "sep=;\nOur tests;;\nTitle;Command;\nA;a/test_a -w;\nCL_DEVICE_TYPE_CPU;B b;b/test_b 'x y'\n",
    ("OpenCL CTS, quick list\nName,Full command line\nA,a/test_a -w\n"
     "CL_DEVICE_TYPE_CPU,B b,b/test_b 'x y'\n"),
    "\tA\ta/test_a -w\ncl_device_type_cpu\tB b\tb/test_b 'x y'\n",
};

START_TEST(a_list_reads_the_same_however_it_was_saved)
{
    struct list list;
    g_autoptr(GError) error = NULL;
    ck_assert(list_read(&list, write_file("list.csv", spellings[_i]), &error));
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_EACH(const struct list_row, row, list.rows) {
        g_string_append_printf(text, "%s|%s|%s\n", row->device_type ? row->device_type : "",
                               row->title, (char *)keep(g_strjoinv("|", row->words), g_free));
    }
    list_release(&list);
    ck_assert_str_eq(text->str, "|A|a/test_a|-w\nCPU|B b|b/test_b|x y\n");
}
END_TEST

START_TEST(a_first_row_is_no_heading_for_one_word)
{
    struct list list;
    ck_assert(list_read(&list, write_file("list.csv", "Own,acme_check list\nB,b/test_b\n"),
                        &(GError *){NULL}));
    ck_assert_str_eq(list.rows.items[0].command, "acme_check list");
    list_release(&list);
}
END_TEST

static const char *const bad_lists[][2] = {
    {"# nothing\n", "no rows such as"},
    {"basic/test_basic\n", "list.csv:1: expected a title and a command"},
    {"A,a/test_a\nB,b/test_b --pair=1,2\n", "list.csv:2: more cells than"},
    {"a/test_a,A\n", "list.csv:1: the title must come before"},
    {"CL_DEVICE_TYPE_CUP,A,a/test_a\n", "list.csv:1: unknown device type"},
    {"A,a/test_a 'open\n", "list.csv:1: the command is empty, or a quote"},
};

START_TEST(a_doubtful_list_is_refused_with_its_line)
{
    write_file("cts/list.csv", bad_lists[_i][0]);
    assert_contains(expect(2, RUN).err, bad_lists[_i][1]);
}
END_TEST

void runner_check_tests(TCase *tests)
{
    tcase_add_test(tests, a_check_of_a_long_list_fits_a_screen_with_the_failing_row_first);
    tcase_add_test(tests, check_finds_what_was_left_out_or_wimpy);
    tcase_add_test(tests, the_test_names_of_a_suite_that_cannot_start_are_no_arguments);
    tcase_add_test(tests, check_takes_any_logs_but_never_guesses_a_pass);
    ADD_LOOP(tests, a_list_reads_the_same_however_it_was_saved, spellings);
    tcase_add_test(tests, a_first_row_is_no_heading_for_one_word);
    ADD_LOOP(tests, a_doubtful_list_is_refused_with_its_line, bad_lists);
}
