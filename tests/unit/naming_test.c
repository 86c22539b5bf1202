/* The catalogue, and how a log comes by its suite and arguments. */
#include "support/support.h"

#include "rules/catalogue.h"

START_TEST(the_catalogue_is_consistent)
{
    struct catalogue *catalogue = keep(catalogue_new(), (GDestroyNotify)catalogue_free);
    g_auto(GStrv) rows = g_strsplit(read_file("data/catalogue/tests.tsv"), "\n", -1);
    for (char **row = rows + 1; **row != '\0'; row++) {
        struct span suite;
        struct span test;
        ck_assert(span_split(span_of(*row), "\t", &suite, &test));
        struct span state;
        bool retired = span_split(test, "\t", &test, &state) && span_starts(state, "retired");
        ck_assert_msg(catalogue_has_test(catalogue, catalogue_suite(catalogue, suite), test),
                      "not sorted by suite: %s", *row);
        ck_assert(catalogue_has_current_test(catalogue, catalogue_suite(catalogue, suite), test) !=
                  retired);
    }
    ARRAY_EACH(const struct suite_info, suite, catalogue->suites) {
        struct suite_tests tests = suite->current;
        ARRAY_EACH(const struct test_owner, test, tests) {
            ck_assert_msg(!test->retired, "%s stands before a current test", test->test.data);
        }
    }
    ARRAY_EACH(const struct title_info, title, catalogue->titles) {
        const struct suite_info *suite = catalogue_suite(catalogue, span_of(title->suite));
        ck_assert_msg(suite != NULL, "%s has no suite", title->title);
        struct span rest = span_of(title->tests);
        struct span test;
        while (span_next_token(&rest, &test)) {
            ck_assert(catalogue_has_test(catalogue, suite, test));
        }
    }
    struct suite_tests timer = catalogue_suite(catalogue, span_of("device_timer"))->current;
    ck_assert_uint_eq(timer.count, 2);
    ck_assert_str_eq(timer.items[1].test.data, "timer_resolution_queries");
}
END_TEST

#define MATH_ROW "  1:            fmin fp16     .Wimp pass\t    0.50 @ 0x1p+0\n"

static const struct {
    const char *file;
    const char *test;
    const char *lines;
    const char *suite;
} namings[] = {
    {"a.log", "mutable_dispatch_global_offset", "", "cl_khr_mutable_dispatch"},
    {"a.log", "full_2d_explicit_local", "", "thread_dimensions"},
    {"a.log", "texture2d", "", "d3d10"},
    {"a.log", "test_external_semaphores_signal_wait", "", "cl_khr_external_semaphore_dx_fence"},
    {"a.log", "redirect_images_read_1D", "", "gl"},
    {"gles.log", "redirect_buffers", "", "gles"},
    {"half.log", "sin", "", "bruteforce"},
    {"half.log", "fmin", "", "unknown"},
    {"half.log", "fmin", MATH_ROW, "bruteforce"},
    {"commonfns.log", "fmin", "", "commonfns"},
    {"api.log", "2D", "", "unknown"},
    {"a.log", "3D", "write_image (int input) ******\n[CL_R CL_SIGNED_INT8 1]\n", "image_streams"},
    {"a.log", "3D", "read_image (integer coords, int results) ******\n[CL_R CL_SIGNED_INT8 1]\n",
     "unknown"},
    {"basic.log", "a_fork_added_this", "", "basic"},
};

START_TEST(a_log_gets_only_a_suite_that_can_have_its_tests)
{
    const char *log = log_of(namings[_i].test, namings[_i].lines, "passed");
    const struct execution *execution =
        parse_named(namings[_i].file, span_of(log))->executions.items;
    ck_assert_str_eq(execution->suite->text, namings[_i].suite);
    ck_assert_int_eq(execution->unsure_suite, strcmp(namings[_i].suite, "unknown") == 0);
}
END_TEST

START_TEST(the_suite_option_names_only_what_nothing_else_does)
{
    write_file("logs/cl_get_info.log", log_of("2D", "", "FAILED"));
    write_file("logs/m.log", log_of("fmin", MATH_ROW, "passed"));
    write_file("logs/ours.log", log_of("dma_queue", "", "passed"));
    const char *out = shell("ctsdiff parse logs --suite acme --format csv --table tests").out;
    assert_contains(out, "\"cl_get_info\",,\"2D\"");
    assert_contains(out, "\"bruteforce\",,\"fmin\"");
    assert_contains(out, "\"acme\",,\"dma_queue\"");
}
END_TEST

static const struct {
    const char *typed;
    const char *kept;
} argument_lists[] = {
    {"loop if* -w CL_DEVICE_TYPE_GPU", "-w CL_DEVICE_TYPE_GPU"},
    {"--compilation-cache-path loop loop", "--compilation-cache-path loop"},
    {"--compilation-cache-path \\\"my loop\\\" \\\"if\\\"", "--compilation-cache-path \"my loop\""},
};

START_TEST(arguments_lose_only_test_names)
{
    const struct run *run = parse_text(
        text_of("{\"cmd\": \"test_basic\", \"args\": \"%s\", \"results\": {\"loop\": \"pass\"}}",
                argument_lists[_i].typed));
    ck_assert_str_eq(run->executions.items->given_args->text, argument_lists[_i].kept);
}
END_TEST

START_TEST(a_command_line_shows_its_selection)
{
    const struct run *run = parse_path("tests/golden/wrapped-run-conformance/logs");
    g_autoptr(GString) selections = g_string_new(NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        g_string_append_printf(selections, "%s: %s\n", execution->suite->text,
                               execution->selection->text);
    }
    assert_contains(selections->str, "computeinfo: *\n");
    assert_contains(selections->str, "cl_copy_images: 1D\n");
}
END_TEST

void naming_tests(TCase *tests)
{
    tcase_add_test(tests, the_catalogue_is_consistent);
    ADD_LOOP(tests, a_log_gets_only_a_suite_that_can_have_its_tests, namings);
    tcase_add_test(tests, the_suite_option_names_only_what_nothing_else_does);
    tcase_add_test(tests, a_command_line_shows_its_selection);
    ADD_LOOP(tests, arguments_lose_only_test_names, argument_lists);
}
