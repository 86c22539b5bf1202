/* Single messages. Each family's longer forms are pinned by a golden case. */
#include "model/mask.h"
#include "model/unread.h"
#include "support/support.h"

static const char *const pairs[][3] = {
    {"ERROR: size did not return expected value (expected 1, got 0)", "1", "0"},
    {"Mismatch! Got: 8.5, 10.5, Wanted: 7.5, 9.5", "7.5, 9.5", "8.5, 10.5"},
    {"copy failed: *7 vs 8", "7", "8"},
    {"Failure at 0x3c00:  0x0p+0 vs *0x1p+0", "0x1p+0", "0x0p+0"},
    {"ERROR: property size is 8, expected 24.", "24", "8"},
    {"x[3]=1 out[3]=7, expected 2. (index 3 is vector 0, element 3)", "2", "7"},
    {"Verification failed at element 9: 0x2 + 0x3 = 0x5, got 0x6", "0x5", "0x6"},
    {"ERROR: Result 0 is wrong (should be 64, was 63)", "64", "63"},
    {"FAILED: half has size 4, but must be at least 2!", "at least 2", "4"},
    {"ERROR: Invalid reference value #5 (17 instead of 16)", "16", "17"},
    {"Data failed to verify: in[4]=1 != out[4]=2", "1", "2"},
    {"Invalid size written (45 != 85)", "85", "45"},
    {"ERROR: Kernel returned 5 vs. expected 6, index: 2", "6", "5"},
    {"bin 2 reported 5 entries when 4 were expected.", "4", "5"},
    {"ERROR: wrong length (actual: 12, returned: 11)", "12", "11"},
    {"3(0x3) -> actual [0x01] != expected [0x02]", "[0x01]", "[0x02]"},
    {"ERROR: wrong type (expected CL_FLOAT (4318), got 4306)", "4318", "4306"},
    {"Kernel name mismatch! expected=first got=second", "first", "second"},
    {"It is different than expected. Expected: ff, got: fe", "ff", "fe"},
    {"Result 4 invalid: expected non-zero, got 0", "non-zero", "0"},
    {"Expected a multiple of 0x10, got 0x7ffd1234abcd", "a multiple of 0x10", "0x7ffd1234abcd"},
    {"Expected 4 more than a multiple of 16, got 7", "4 more than a multiple of 16", "7"},
    {"ERROR: at least 3 sizes are wrong (expected 1, got 2)", "1", "2"},
    {"ERROR: Setup! (Got CL_DEVICE_NOT_FOUND, expected CL_SUCCESS from a.c:1)", "CL_SUCCESS", "-1"},
    {"copy failed: *1.000000 vs -1.#IND00", "1.000000", "-1.#IND00"},
    {"ERROR: id is wrong (max 11, got 4100)", "at most 11", "4100"},
    {"ERROR: Bad! (x)! (Got CL_SUCCESS, expected (CL_A or CL_B) from C:\\a b\\q.cpp:41)",
     "CL_A or CL_B", "CL_SUCCESS"},
};

START_TEST(pairs_come_out_the_right_way_round)
{
    const struct test *test =
        test_named(parse_text(log_of("if", text_of("%s\n", pairs[_i][0]), "FAILED")), "if");
    ck_assert_uint_eq(test->mismatches.count, 1);
    ck_assert_int_eq(test->mismatches.items->kind, MISMATCH_VALUE);
    ck_assert_str_eq(test->mismatches.items->expected->text, pairs[_i][1]);
    ck_assert_str_eq(test->mismatches.items->actual->text, pairs[_i][2]);
    ck_assert_uint_eq(test->mismatches.items->line, 5);
}
END_TEST

static const char *const errors[][2] = {
    {"ERROR: sizes don't match, 4180 vs 80\n", "sizes don't match, # vs #||"},
    {"ERROR: value 5 != 7 in the output\n", "value # != # in the output||"},
    {"ERROR: Reference value 16 outside of valid range! (4107)\n",
     "Reference value # outside of valid range! (#)||"},
    {"ERROR: Unable to map! (CL_MAP_FAILURE from /s/map.cpp:88)\n",
     "Unable to map (CL_MAP_FAILURE)||CL_MAP_FAILURE"},
    {"ERROR: Size is wrong.\n! (!(n != 4) from /s/a.cpp:9)\n", "Size is wrong||"},
    {"MESA: warning: results may be incorrect.\n2 errors generated.\nERROR: real\n", "real||"},
    {"degrees: Max error 1.0 ulps at 3, input 0x1p+0: *0x1p+0 vs 0x1.1p+0\n --- 1 --- 12\nERROR: "
     "real\n",
     "real||"},
};

START_TEST(unknown_order_and_noise_give_no_pair)
{
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", errors[_i][0], "FAILED"))),
                     text_of("if||error||%s\n", errors[_i][1]));
}
END_TEST

#define MINUS_ONE(words) "ERROR: " words "! (CL_DEVICE_NOT_FOUND from a.cpp:1)\n"

static const char *const minus_ones[][2] = {
    {MINUS_ONE("Unable to run") MINUS_ONE("Test Failed"), "if||error||Unable to run||\n"},
    {"ERROR: wrong\n" MINUS_ONE("Test Failed"), "if||error||wrong||\n"},
    {"ERROR: wrong\nTesting int2...\n" MINUS_ONE("Unable to run"),
     "if||error||wrong||\nif|int2|error|int2|Unable to run||\n"},
    {"Setup failed: CL_DEVICE_NOT_FOUND\n", "if||error||Setup failed: #||-1\n"},
    {MINUS_ONE("clGetDeviceIDs failed"),
     "if||error||clGetDeviceIDs failed (CL_DEVICE_NOT_FOUND)||CL_DEVICE_NOT_FOUND\n"},
};

START_TEST(the_cts_s_own_minus_one_is_no_missing_device)
{
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", minus_ones[_i][0], "FAILED"))),
                     minus_ones[_i][1]);
}
END_TEST

static const struct {
    const char *line;
    bool complains;
} unmarked[] = {
    {"File spirv_bin/copy.spv64 not found", true},
    {"No data read from analysis buffer", true},
    {"Unsupported external memory handle type", true},
    {"Host command-queue does not support mandated minimum capability: X", true},
    {"All values are 0. This is exceedingly unlikely.", true},
    {"Double is not supported, test not run.", false},
    {"Device does not have images; skipping", false},
    {"Testing with no wait list", false},
    {"Not printing further failures...", false},
    {"Value not actually found in image", false},
    {"Failed at this size; trying a smaller size of 512MB.", false},
    {"[shader cache] no entry", false},
};

START_TEST(a_complaint_needs_no_marker_and_a_remark_is_none)
{
    const char *lines = text_of("ERROR: known\n%s\n", unmarked[_i].line);
    const struct test *test = test_named(parse_text(log_of("if", lines, "FAILED")), "if");
    ck_assert_uint_eq(test->mismatches.count, unmarked[_i].complains ? 2 : 1);
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", lines, "passed"))), "");
}
END_TEST

START_TEST(a_record_behind_new_noise_counts_as_newly_read)
{
    const char *lines = "Failed at this size; trying a smaller size of 8MB.\nVector int4 FAILED\n"
                        "ERROR: later\n";
    const struct test *test = test_named(parse_text(log_of("if", lines, "FAILED")), "if");
    ck_assert_uint_eq(test->mismatches.count, 2);
    ck_assert_uint_eq(test->mismatches.items[0].rule, 3);
    ck_assert_uint_eq(test->mismatches.items[1].rule, 1);
}
END_TEST

START_TEST(a_failure_that_no_rule_explains_shows_its_last_lines)
{
    const struct run *run = parse_text(log_of("if", "one\ntwo\n\nthree\nfour\n", "FAILED"));
    ck_assert_str_eq(mismatches_of(run),
                     "if||error||two||\nif||error||three||\nif||error||four||\n");
    ck_assert_uint_eq(test_named(run, "if")->mismatches.items[1].line, 8);
    ck_assert_str_eq(changes_of(diff_of(run, parse_text(log_of("if", "five\n", "FAILED")))),
                     "basic/if changed\n");
}
END_TEST

START_TEST(a_passing_test_keeps_only_wrong_values_and_memory_faults)
{
    const struct run *quiet = parse_text(
        log_of("if",
               "ERROR: Provoked! (CL_INVALID_VALUE from a.c:1)\nWARNING: Odd! (Got CL_SUCCESS, "
               "expected CL_X from a.c:2)\n"
               "Limit is 128, expected at least 64\nexpected 5, got 5\na.cl:1:1: error: provoked\n",
               "passed"));
    ck_assert_str_eq(mismatches_of(quiet), "");
    const struct run *loud =
        parse_text(log_of("if",
                          "ERROR: wrong (expected 1, got 2)\nInvalid read of size 4 at global "
                          "memory address 0x10\n\tKernel: k\n",
                          "passed"));
    ck_assert_uint_eq(test_named(loud, "if")->mismatches.count, 2);
    ck_assert_str_eq(
        warnings_of(loud),
        "out.log:5: if did not fail, yet it reports: ERROR: wrong (expected 1, got 2)\n");
}
END_TEST

static const char *const masks[][2] = {
    {"ERROR: sample 3 of int4 at 0x7ffe12 is -1.5e-3!", "sample # of int4 at # is #"},
    {"sizes 16,8,1 and (ac, 7f) took 5ms", "sizes # and (#) took #"},
    {"out1/k.bin of 0a1b2c3d-abcd-4e5f-8a9b-0123456789ab.....", "<path> of #"},
    {"1D image of argument17 at (nil)", "1D image of argument# at #"},
    {"see /home/me/cts/a.cpp:12) or a.cpp:9", "see <path>) or <path>"},
    {"in C:\\Program Files\\cts\\a.cpp:12)", "in <path>)"},
    {"Thread b (job be) must be a bad add", "Thread # (job #) must be a bad add"},
    {"at 1DAF0000 of the 2D image, type f32", "at # of the 2D image, type f32"},
    {"open /dev/dri for reading in a.cpp:9", "open <path> for reading in <path>"},
    {"copy /tmp/a to /tmp/b: read/write", "copy <path> to <path>: read/write"},
    {"read/write \u2018x\u2019 `y'", "read/write 'x' 'y'"},
};

START_TEST(masking_keeps_only_what_is_stable)
{
    g_autoptr(GString) out = g_string_new(NULL);
    mask_append(out, span_of(masks[_i][0]));
    ck_assert_str_eq(out->str, masks[_i][1]);
}
END_TEST

#define BUILD_LOG(line) "Build log for device \"G1\" is: ------------\n" line "\n----------\n"

/* One fault in two runs, and then another fault. */
static const char *const reruns[][3] = {
    {"Thread 3 (job 2) failed test_integer_ops with result ffffffff\n",
     "Thread b (job add) failed test_integer_ops with result ffffffff\n",
     "Thread b (job add) could not create command queue\n"},
    {"Bad value 7 in image at (byte: 1, row: 2)\n", "Bad value ff in image at (byte: 1, row: 2)\n",
     "Bad value ff outside image at (byte: 1, row: 2)\n"},
    {"buffer 1: input: 01 02 expected: 01 02 got: 03 04 (load offset 1) << ERROR\n",
     "buffer 1: input: ab cd expected: ab cd got: ff 0a (load offset 1) << ERROR\n",
     "buffer 1: input: ab cd expected: ab cd got: ff 0a (store offset 1) << ERROR\n"},
    {"Error: test for type short, at index 1: Expected short<0100> got short<0200>\n",
     "Error: test for type short, at index 1: Expected short<ab00> got short<ffff>\n",
     "Error: test for type half, at index 1: Expected half<ab00> got half<ffff>\n"},
    {BUILD_LOG("/tmp/k_HxQpdF.cl:3:9: error: no name 'a'"),
     BUILD_LOG("qwerty.cl:3:9: error: no name 'a'"),
     BUILD_LOG("qwerty.cl:3:9: error: no name 'b'")},
    {"Failed to open /cts/spirv_bin for reading\n",
     "Failed to open C:\\Program Files (x86)\\Jo's CTS - new\\spirv_bin for reading\n",
     "Failed to open /cts/spirv_bin for writing\n"},
    {"/cts/a.cpp(88): Error -11\nFailed to build\n",
     "/my cts (2)/my a.cpp(88): Error -11\nFailed to build\n",
     "/my cts (2)/my a.cpp(88): Error -11\nFailed to link\n"},
};

static const char *gate_on(const char *old_lines, const char *new_lines)
{
    write_file("old/basic.log", log_of("if", old_lines, "FAILED"));
    write_file("new/basic.log", log_of("if", new_lines, "FAILED"));
    return shell("ctsdiff diff old new").status == 0 ? "green" : "red";
}

START_TEST(what_varies_between_runs_is_no_new_fault)
{
    ck_assert_str_eq(gate_on(reruns[_i][0], reruns[_i][1]), "green");
    ck_assert_str_eq(gate_on(reruns[_i][1], reruns[_i][2]), "red");
}
END_TEST

START_TEST(a_path_with_blanks_does_not_change_an_unread_line)
{
    uint32_t plain = unread_shape(span_of("Using /cts/spirv_bin for modules"));
    ck_assert_uint_eq(unread_shape(span_of("Using /my cts (2)/spirv_bin for modules")), plain);
    ck_assert_uint_eq(unread_shape(span_of("Using /cts/spirv_bin for kernels")) == plain, false);
}
END_TEST

START_TEST(a_compiler_s_count_of_warnings_is_no_part_of_printf_s_output)
{
    assert_contains(mismatches_of(parse_text(log_of(
                        "int",
                        "0)testing printf(\"%d\",1)\nverifyOutputBuffer failed with kernel: \n"
                        " expected: 1\n got:      2\n1 warning generated.\n",
                        "FAILED"))),
                    "|output|1|2\n");
}
END_TEST

START_TEST(a_tool_s_message_is_read_to_its_end)
{
    ck_assert_str_eq(
        mismatches_of(parse_text("nvcc fatal   : Unsupported gpu architecture 'compute_10'\n")),
        "out||diagnostic|nvcc|error: Unsupported gpu architecture 'compute_10'||\n");
}
END_TEST

START_TEST(a_build_log_passes_unless_it_has_an_error)
{
    write_file("clean.log", "cc -c a.c\n");
    write_file("warned.log", "a.c:1:2: warning: odd\n");
    write_file("ice.log", "a.c:3:1: internal compiler error: Segmentation fault\n");
    write_file("cmake.log", "CMake Error at CMakeLists.txt:3 (project):\n");
    write_file("stopped.log", "python3 gen.py\nmake: *** [Makefile:3: all] Error 1\n");
    ck_assert_str_eq(shell("ctsdiff parse --suite toolchain *.log --format list").out,
                     "toolchain/cmake\tfail\ntoolchain/ice\tfail\ntoolchain/stopped\tfail\n");
    ck_assert_int_eq(shell("ctsdiff parse clean.log").status, 2);
    ck_assert_str_eq(
        shell("ctsdiff diff --suite toolchain warned.log stopped.log --format list").out,
        "toolchain/stopped\tregressed\tpass\tfail\n");
}
END_TEST

void messages_tests(TCase *tests)
{
    ADD_LOOP(tests, pairs_come_out_the_right_way_round, pairs);
    ADD_LOOP(tests, unknown_order_and_noise_give_no_pair, errors);
    ADD_LOOP(tests, the_cts_s_own_minus_one_is_no_missing_device, minus_ones);
    ADD_LOOP(tests, a_complaint_needs_no_marker_and_a_remark_is_none, unmarked);
    tcase_add_test(tests, a_record_behind_new_noise_counts_as_newly_read);
    tcase_add_test(tests, a_failure_that_no_rule_explains_shows_its_last_lines);
    tcase_add_test(tests, a_passing_test_keeps_only_wrong_values_and_memory_faults);
    ADD_LOOP(tests, masking_keeps_only_what_is_stable, masks);
    ADD_LOOP(tests, what_varies_between_runs_is_no_new_fault, reruns);
    tcase_add_test(tests, a_path_with_blanks_does_not_change_an_unread_line);
    tcase_add_test(tests, a_compiler_s_count_of_warnings_is_no_part_of_printf_s_output);
    tcase_add_test(tests, a_tool_s_message_is_read_to_its_end);
    tcase_add_test(tests, a_build_log_passes_unless_it_has_an_error);
}
