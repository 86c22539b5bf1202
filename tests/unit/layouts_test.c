/* Suites outside the common harness, the runners around any suite, and what a log gives away. */
#include "support/support.h"

#include "parse/harness/markers.h"

#define DEVICE                                                                                     \
    "Compute Device Name = G1, Compute Device Vendor = Acme, Compute Device Version = OpenCL "     \
    "3.0\n"
#define SPIR DEVICE "test_api\nRunning tests:\n"
#define SPIR_PASS "k.a...\nkernel 'k' passed.\nk.a passed.\n"
#define D3D11 "[Extension query] ... PASSED\nTesting DXGI Adapter and D3D11 Device\n"
#define ONE_PASS(test) test "...\n" test " passed\nPASSED test.\n"
#define STAMP "(02-Mar 09:10:11)     "
#define PLAN(types)                                                                                \
    "Testing on: [" types "]\nLoaded tests from a.csv, total of 2 tests selected to run:\n"        \
    "Basic     (basic/test_basic)\nImages (Kernel pitch)    (images/test_image_streams "           \
    "use_pitches)\n"
#define ROW(command, title, output)                                                                \
    STAMP "Running Tests: " command "\n" STAMP "Running Sub Test: " title "\n" output STAMP        \
          "Test " title " passed in 1s\n"
#define BASIC_ROW ROW("basic/test_basic", "Basic", HEADER ONE_PASS("if"))
#define IMAGE_ROW                                                                                  \
    ROW("images/test_image_streams use_pitches", "Images (Kernel pitch)", HEADER ONE_PASS("2D"))
#define PROJECT "Test project /b\n    Start 1: cts_basic\n"
#define TOTALS "\n50% tests passed, 1 tests failed out of 2\n"

static const struct sample {
    const char *log;
    const char *statuses;
} samples[] = {
    /* spir */
    {SPIR SPIR_PASS "k.b...\nkernel 'k' failed.\nk.b FAILED\nPASSED 1 of 2 tests.\nFailed "
                    "tests:\n\tk.b\nRunning tests:\n"
                    "k.c...\nSkipped. (Cannot run on device due to Images is not supported).\n"
                    "k.d... Skipped. (Cannot run on device due to missing extension: cl_khr_fp16 "
                    ").\nPASSED 2 of 2 tests.\nFAILED 1 of 2 test suites.\n",
     "spir/k.a pass\nspir/k.b fail\nspir/k.c skip\nspir/k.d skip\n"},
    {SPIR "k.b...\nerror: no such function\n" SPIR_PASS
          "PASSED 1 of 2 tests.\nFAILED 1 of 1 test suites.\n",
     "spir/k.b fail\nspir/k.a pass\n"},
    {SPIR SPIR_PASS "PASSED 1 of 1 tests.\n", "spir/k.a pass\nspir/(suite) crash\n"},
    {SPIR SPIR_PASS "PASSED 1 of 1 tests.\nFAILED 1 of 2 test suites.\n",
     "spir/k.a pass\nspir/(suite) fail\n"},
    {DEVICE SPIR_PASS "PASSED 1 of 1 test suites.\n", "spir/k.a pass\n"},
    {DEVICE "Spir extension version 1.2 is not supported by the device\n", "spir/(suite) skip\n"},
    {DEVICE "cl_khr_spir is not supported on this device. Skipping test.\n" HEADER ONE_PASS("if"),
     "basic/if pass\nspir/(suite) skip\n"},
    /* d3d10 and d3d11 */
    {D3D11 "[Buffer: Size=4] ... \n[assertion failed: r == 0 at b.cpp:7]\nERROR: no "
           "buffer\nFAILED\n[Buffer: Size=4] ... PASSED\n"
           "[Context creation] ... No devices found for adapter.\nPASSED\nPASSED 3 of 4 "
           "tests.\n***FAILED***\n",
     "d3d11/Extension query pass\nd3d11/Buffer: Size=4 fail\nd3d11/Buffer: Size=4 #2 "
     "pass\nd3d11/Context creation pass\n"},
    {D3D11 "[2D_texture: Format=R8\n] ... \tFormat not supported, skipping test!\nPASSED\nPASSED 2 "
           "of 2 tests.\n",
     "d3d11/Extension query pass\nd3d11/Format=R8 pass\n"},
    {D3D11 "[Misc: Acquire Release] ... ",
     "d3d11/Extension query pass\nd3d11/Misc: Acquire Release crash\n"},
    {D3D11 "b test currently not implemented\nb test currently not implemented\n",
     "d3d11/Extension query pass\nd3d11/b skip\nd3d11/b #2 skip\nd3d11/(suite) crash\n"},
    {D3D11, "d3d11/Extension query pass\nd3d11/(suite) crash\n"},
    {"CATASTROPHIC NON-TEST ERROR: Failed to get any platforms.\n***FAILED***\n",
     "unknown/(suite) fail\n"},
    {"[lint] ... FAILED\n" HEADER ONE_PASS("if") "Windows-specific test skipped.\n",
     "basic/if pass\nunknown/(suite) skip\n"},
    {HEADER "if...\n[Buffer size=4] ... ok\nif passed\nPASSED test.\n", "basic/if pass\n"},
    {HEADER "if...\nWindows-specific test skipped.\nif FAILED\nFAILED test.\n", "basic/if fail\n"},
    /* gl and gles */
    {ROW("gl/test_gl", "GL",
         "Testing OpenGL 2.x\n" DEVICE ONE_PASS("buffers") "Testing OpenGL 3.2\n" DEVICE ONE_PASS(
             "fence_sync")),
     "gl/buffers pass\ngl/fence_sync pass\n"},
    {DEVICE "images_read_1D...\nimages_read_1D FAILED\nFAILED test.\n" DEVICE
            "images_read_2D_depth...\nimages_read_2D_depth passed\nFAILED 1 of 2 tests.\n",
     "gl/images_read_1D fail\ngl/images_read_2D_depth pass\n"},
    {DEVICE ONE_PASS("images_read_1D") "Failed to initialize the GL environment for this test.\n",
     "gl/images_read_1D pass\ngl/(suite) fail\n"},
    {ROW("gles/test_gles", "GLES",
         "Test not run because GL-CL interop is not supported for any devices.\n"),
     "gles/(suite) skip\n"},
    /* run_conformance.py */
    {PLAN("'CL_DEVICE_TYPE_GPU'") BASIC_ROW IMAGE_ROW, "basic/if pass\nimage_streams/2D pass\n"},
    {PLAN("'CL_DEVICE_TYPE_GPU'") BASIC_ROW, "basic/if pass\nimage_streams/(suite) crash\n"},
    {PLAN("'CL_DEVICE_TYPE_GPU'") BASIC_ROW STAMP "Testing complete.  0 failures for 2 tests.\n",
     "basic/if pass\n"},
    /* ctest without -V */
    {PROJECT "1/3 Test #1: cts_basic ....Subprocess aborted***Exception:   1.37 sec\n"
             "2/3 Test #2: cts_api ...***Failed  Required regular expression not found. "
             "Regex=[PASSED\n]  0.10 sec\n"
             "3/3 Test #3: cts_half.v2 ...Subprocess killed***Exception:   0.10 sec\n" TOTALS,
     "ctest/cts_basic crash\nctest/cts_api fail\nctest/cts_half.v2 crash\n"},
    {PROJECT "1/3 Test #1: cts_basic ....   Passed    1.37 sec\n2/3 Test #2: cts_api "
             "....***Timeout  9.00 sec\n"
             "3/3 Test #3: odd one ....***Not Run (Disabled)   0.00 sec\n" TOTALS,
     "ctest/cts_basic pass\nctest/cts_api crash\nctest/odd one skip\n"},
    {PROJECT "1/2 Test #1: cts_basic ....   Passed    1.37 sec\n",
     "ctest/cts_basic pass\nctest/(suite) crash\n"},
    {PROJECT "1/2 Test #1: cts_basic ....***Failed  1.37 sec\n" HEADER
             "if...\nif FAILED\nFAILED test.\n"
             "2/2 Test #2: cts_api ....   Passed  9.00 sec\n" TOTALS,
     "basic/if fail\nctest/cts_api pass\n"},
    {"Test project /b\n1/1 Test #1: lexer ....***Failed  1.37 sec\n" TOTALS HEADER ONE_PASS("if"),
     "basic/if pass\n"},
    /* ctest -V, cut between two commands */
    {PROJECT "1: Test command: /b/test_basic\n1: if...\n1: if passed\n1: PASSED test.\n1/2 Test "
             "#1: cts_basic ....   Passed  1.37 sec\n",
     "basic/if pass\nctest/(suite) crash\n"},
};

START_TEST(statuses_are_read)
{
    ck_assert_str_eq(statuses_of(parse_text(samples[_i].log)), samples[_i].statuses);
}
END_TEST

START_TEST(no_cut_of_a_runner_s_log_passes_the_gate)
{
    const char *text = PLAN(
        "'CL_DEVICE_TYPE_CPU', 'CL_DEVICE_TYPE_GPU'") "Setting CL_DEVICE_TYPE to "
                                                      "CL_DEVICE_TYPE_CPU\n" BASIC_ROW IMAGE_ROW
                                                      "Setting CL_DEVICE_TYPE to "
                                                      "CL_DEVICE_TYPE_GPU\n" BASIC_ROW IMAGE_ROW;
    const struct run *whole = parse_text(text);
    struct diff_options partial = {.partial = true, .fail_on = CHANGES_THAT_GATE};
    ck_assert_uint_eq(diff_with(whole, whole, partial)->gating, 0);
    for (const char *end = strstr(text, "PASSED test.\n"); end[1]; end = strchr(end + 1, '\n')) {
        const struct run *cut = parse_named("out.log", span_between(text, end + 1));
        ck_assert_msg(diff_with(whole, cut, partial)->gating > 0, "cut at byte %td", end - text);
    }
}
END_TEST

static const char *const endings[][2] = {
    {STAMP "Test Basic ==> FAILED: 124\n", "timeout (exit status 124)"},
    {"FAILED: Execution interrupted.  Killing test process\n" STAMP "Test Basic ==> FAILED: 1\n",
     "interrupted"},
    {"\n0% tests passed, 1 tests failed out of 1\n\nThe following tests FAILED:\n\t1 - b "
     "(SEGFAULT)\n",
     ""},
    {">> TEST on CL_DEVICE_TYPE_GPU FAILED (1 FAILURES)\n", ""},
    {"##[error]Process completed with exit code 139.\nPost job cleanup.\n", ""},
};

START_TEST(a_runner_s_closing_lines_are_no_messages_of_the_test)
{
    const struct run *run = parse_text(text_of(HEADER "if...\nstep 1\n%s", endings[_i][0]));
    ck_assert_str_eq(statuses_of(run), "basic/if crash\n");
    ck_assert_str_eq(test_named(run, "if")->message->text, endings[_i][1]);
    ck_assert_uint_eq(test_named(run, "if")->mismatches.count, 1);
    ck_assert_str_eq(test_named(run, "if")->mismatches.items->text->text, "step 1");
}
END_TEST

static const char *const revelations[][2] = {
    {"Note: Using small test images\n" HEADER, "small_images"},
    {"Compilation mode specified: spir-v\n" HEADER, "--compilation-mode spir-v"},
    {"Random seed: 1767000000.\nTesting with num_elements of 64\n" DEVICE, "randomize 64"},
    {"\t-1\t-[64]\n Wimpy reduction factor changed from 32 to 64 \n\tsin\t-dsizeof( void*) = "
     "8\nARCH:\tx86_64\n" HEADER,
     "-1 -[64] -d"},
    {"./test_bruteforce\t\t-w\tsin\nsizeof( void*) = 8\nARCH:\tx86_64\n" HEADER, "-w"},
    {"\t-O2 -g\n" HEADER, ""},
};

START_TEST(a_log_reveals_arguments)
{
    const struct run *run =
        parse_text(text_of(HEADER ONE_PASS("if") "%s" ONE_PASS("sin"), revelations[_i][0]));
    ck_assert_str_eq(test_named(run, "sin")->execution->revealed_args->text, revelations[_i][1]);
    ck_assert_str_eq(test_named(run, "if")->execution->revealed_args->text, "");
}
END_TEST

START_TEST(a_header_gives_the_device_s_index_and_profile)
{
    const struct run *run =
        parse_text(text_of("%s\tIs Embedded? YES\n" ONE_PASS("sin"),
                           replaced(HEADER, "device index 0", "device index 2")));
    ck_assert_str_eq(run->executions.items->device_index->text, "0.2");
    ck_assert(run->executions.items->embedded_profile);
}
END_TEST

START_TEST(some_lines_date_the_cts)
{
    const struct run *older =
        parse_text("Test binary built Dec 25 2026 11:48:14\n" HEADER ONE_PASS("sin"));
    const struct run *newer = parse_text("*** Wimpy mode enabled ***\n" HEADER ONE_PASS("sin"));
    ck_assert_uint_eq(older->cts_before, 20220923);
    ck_assert_uint_eq(newer->cts_from, 20250902);
    ck_assert_uint_eq(older->cts_from + newer->cts_before, 0);
}
END_TEST

START_TEST(each_sample_of_the_harness_reaches_its_own_rule)
{
    struct markers *markers = markers_new();
    size_t rules = 0;
    ARRAY_EACH(const struct rule_group, group, markers->set.groups) {
        rules += group->rules.count;
    }
    ck_assert_uint_eq(markers->rules.count, rules);
    ARRAY_EACH(const struct marker_rule, each, markers->rules) {
        ARRAY_EACH(const struct rule_sample, sample, each->rule->samples) {
            struct marker marker;
            markers_find(markers, span_of(sample->text), &marker);
            ck_assert_msg(marker.kind != MARKER_NONE && marker.rule == each->rule,
                          "harness.txt:%" PRIu64 ": another rule, or none, has this line",
                          sample->line);
        }
    }
    markers_free(markers);
}
END_TEST

static const char *const reports[] = {
    "parse logs",
    "parse logs --all",
    "parse logs --format json",
    "parse logs --format list",
    "parse logs --format khronos",
    "parse logs --format csv",
    "parse logs --format csv --table causes",
    "parse logs --format markdown",
    "parse logs --format junit",
    "parse logs --format html",
    "parse logs --format xlsx",
    "diff old.log logs",
    "diff logs logs",
    "diff old.log logs --format list",
    "diff old.log logs --format json",
    "diff old.log logs --format csv",
    "diff old.log logs --format markdown",
};

START_TEST(a_report_among_logs_is_no_result_whatever_its_name)
{
    write_file("old.log", log_of("get_kernel_arg_info", "", "passed"));
    write_file("logs/a.log",
               log_of("get_kernel_arg_info",
                      WRONG_TYPE("uint", "int", "uint argument1") "a.cl:1:2: error: odd\n",
                      "FAILED"));
    const struct run *before = parse_path(scratch_path("logs"));
    ck_assert_int_lt(shell(text_of("ctsdiff %s -o report", reports[_i])).status, 2);
    write_bytes("logs/basic.out", read_bytes(scratch_path("report")));
    const struct run *after = parse_path(scratch_path("logs"));
    ck_assert_str_eq(statuses_of(after), statuses_of(before));
    ck_assert_str_eq(mismatches_of(after), mismatches_of(before));
    ck_assert_str_eq(warnings_of(after), "");
}
END_TEST

START_TEST(a_report_is_read_only_when_it_is_named)
{
    write_file("old.log", log_of("if", "", "passed"));
    write_file("new/basic.log", "");
    ck_assert_int_eq(shell("ctsdiff parse old.log -o new/run.json && tar cf new.tar new").status,
                     0);
    assert_contains(error_of_path(scratch_path("new")), "new/run.json is read only if it is named");
    ck_assert_int_eq(shell("ctsdiff diff old.log new.tar").status, 2);
    ck_assert_int_eq(shell("ctsdiff diff old.log new/run.json").status, 0);
    ck_assert_int_eq(shell("ctsdiff parse old.log --format khronos >new/run.json").status, 0);
    ck_assert_int_eq(shell("ctsdiff diff old.log new").status, 2);
    ck_assert_int_eq(shell("ctsdiff diff old.log new/run.json").status, 0);
}
END_TEST

void layouts_tests(TCase *tests)
{
    tcase_add_test(tests, a_report_is_read_only_when_it_is_named);
    ADD_LOOP(tests, statuses_are_read, samples);
    tcase_add_test(tests, no_cut_of_a_runner_s_log_passes_the_gate);
    ADD_LOOP(tests, a_runner_s_closing_lines_are_no_messages_of_the_test, endings);
    ADD_LOOP(tests, a_log_reveals_arguments, revelations);
    tcase_add_test(tests, a_header_gives_the_device_s_index_and_profile);
    tcase_add_test(tests, some_lines_date_the_cts);
    tcase_add_test(tests, each_sample_of_the_harness_reaches_its_own_rule);
    ADD_LOOP(tests, a_report_among_logs_is_no_result_whatever_its_name, reports);
}
