/* Messages that span lines, and kernels' build logs. */
#include "model/details.h"
#include "model/reading.h"
#include "support/support.h"

static const struct test *failed_with(const char *lines)
{
    return test_named(parse_text(log_of("if", lines, "FAILED")), "if");
}

static const char *const pairs[][3] = {
    {"Failure for vector size 4 at position 12, element 3:\n\tmax(0x1p+0, 0x1p+1) = *0x1p+1 vs "
     "0x1p+0\n",
     "0x1p+1", "0x1p+0"},
    {"Verify failed on comparsion 9: coordinate (1, 2, 3) of region\n0x12 != 0x3a\n", "0x3a",
     "0x12"},
    {"verification failed at index 3\n-> inputs: 1, 2, 3\n-> expected 5, got 4\n", "5", "4"},
    {"ERROR: sub_group_reduce_add() \nmismatch for work item 1 sub group 0 in work group 2. "
     "Expected: 10 Obtained: 9\n",
     "10", "9"},
    {"Kernel work size differs from local work size suggested:\nKernel work size: (4, 1, 1)Local "
     "work size: (8, 1, 1)\n",
     "(8, 1, 1)", "(4, 1, 1)"},
    {"ERROR: Output value 1:0 does not validate for size 2:4!\n  Input:   0x07\n  Actual:  0x00 "
     "0x07\n",
     "0x07", "0x00 0x07"},
    {"Error: Expected an empty string\nAttribute string reported as: packed\n", "", "packed"},
    {"ERROR: Data sample 1,2,0 did not validate!\n\tExpected: 1.000000\n\t        : 0x1p+0\n\t  "
     "Actual: 0.000000\n\t        : 0x0p+0\n",
     "1.000000", "0.000000"},
    {"Sample 3: coord {0.5} did not validate!\n Expected (1,2,0,1)\n Observed (1,0,0,1)\n",
     "(1,2,0,1)", "(1,0,0,1)"},
    {"Expected 1,2,3,4\nGot 1,2,0,4\n", "1,2,3,4", "1,2,0,4"},
    {"cl_int Verification failed at element 9: 0x1 << 0x21 = 0x2, got 0x0\n\t1) Shift failure at "
     "element 9: original is 0x1 << 33 (0x21)\n\t2) Take the 5 LSBs of the shift to get 1 (0x1).\n",
     "0x2", "0x0"},
    {"Results do not match.\nExpected: \n---\nd = 1\n---\nGot: \n---\nd = 0---\n", "d = 1",
     "d = 0"},
    {"ERROR: erfc:  18.25 ulp error at 0x1.2p+3 (0x41100000):\n    *0x1p-121 vs. 0x1.1p-121\n",
     "0x1p-121", "0x1.1p-121"},
    {"ERROR: wrong sum (expected 3, got 4)\nERROR: ThreadPool_Do: TestHalf failed\n! "
     "(CL_DEVICE_NOT_FOUND from a.cpp:700)\n",
     "3", "4"},
};

START_TEST(several_lines_make_one_record)
{
    const struct test *test = failed_with(pairs[_i][0]);
    ck_assert_uint_eq(test->mismatches.count, 1);
    ck_assert_int_eq(test->mismatches.items->kind, MISMATCH_VALUE);
    ck_assert_str_eq(test->mismatches.items->expected->text, pairs[_i][1]);
    ck_assert_str_eq(test->mismatches.items->actual->text, pairs[_i][2]);
    ck_assert_uint_eq(test->mismatches.items->line, 5);
}
END_TEST

static const char *const errors[][2] = {
    {"verification failed at index 3\n-> inputs: 123\n-> expected 54\n",
     "verification failed at index #||"},
    {"Failure for vector size 4 at position 12, element 3:\n",
     "Failure for vector size # at position #, element #||"},
    {"/s/test_op_phi.cpp(88): Error -11\nFailed to build the program\n",
     "<path>(#): Error # Failed to build the program||-11"},
    {"ERROR: Unable to read! (CL_OUT_OF_RESOURCES from /build/test_con\n",
     "Unable to read (CL_OUT_OF_RESOURCES)||CL_OUT_OF_RESOURCES"},
    {"clCreateBuffer failed: CL_INVALID_VALUE\n",
     "clCreateBuffer failed: CL_INVALID_VALUE||CL_INVALID_VALUE"},
    {"ERROR: the call should fail with CL_INVALID_VALUE\n",
     "the call should fail with CL_INVALID_VALUE||"},
    {"Can not test with vector size 16\nTime from start to end: 0.2ms\n"
     "CL_PROFILING_COMMAND_START > CL_PROFILING_COMMAND_END.\n",
     "CL_PROFILING_COMMAND_START > CL_PROFILING_COMMAND_END||"},
};

START_TEST(a_complaint_keeps_its_code_and_invents_no_pair)
{
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", errors[_i][0], "FAILED"))),
                     text_of("if||error||%s\n", errors[_i][1]));
}
END_TEST

static const struct {
    const char *log;
    const char *diagnostics; /* a line each: "line subject|field" */
    uint32_t revision;       /* of the last */
} build_logs[] = {
    {"\"/tmp/OCL1.cl\", line 7: error: no instance of function \"mix\"\n"
     "          matches the argument list\n          mix(a, b)\n          ^\n\n"
     "Frontend phase failed compilation.\n",
     "6 (temporary file)|error: no instance of function \"mix\" matches the argument list\n", 2},
    {"ptxas application ptx input, line 16; error   : Unknown symbol 'x'\n"
     "ptxas fatal   : Ptx assembly aborted\n",
     "6 ptxas|error: Unknown symbol 'x'\n7 ptxas|error: Ptx assembly aborted\n", 1},
    {"SPIR-V parsing FAILED:\n    In file ../vtn.c:512\n    Unhandled opcode\n"
     "    1204 bytes into the SPIR-V binary\n",
     "6 |error: SPIR-V parsing FAILED: Unhandled opcode\n", 2},
    {"Parsing SPIR-V from OpenCL C source file SPIR-V parsing FAILED:\n    Unhandled opcode\n\n"
     "    640 bytes into the SPIR-V binary\n",
     "6 |error: SPIR-V parsing FAILED: Unhandled opcode\n", 3},
    {"Error(s) while linking:\nCannot find symbol _Z3fooi in kernel library\n",
     "7 _Z3fooi|error: Cannot find symbol _Z3fooi in kernel library\n", 2},
    {"Compilation started\na.cl:1:2: warning: odd\n  if (a)\n  ^~\nThe back end ran out of "
     "registers\n",
     "7 (temporary file)|warning: odd\n10 |error: The back end ran out of registers\n", 2},
    {"during RTL pass: expand\na.cl:3:5: error: no such name\n",
     "7 (temporary file)|error: no such name\n", 1},
};

START_TEST(a_build_log_tells_why_whatever_the_compiler)
{
    const struct test *test = failed_with(text_of(
        "Build log for device \"G1\" is: ------------\n%s\n----------\n", build_logs[_i].log));
    g_autoptr(GString) found = g_string_new(NULL);
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        ck_assert_int_eq(mismatch->kind, MISMATCH_DIAGNOSTIC);
        g_string_append_printf(found, "%" PRIu64 " %s|%s\n", mismatch->line,
                               mismatch->subject->text, mismatch->field->text);
    }
    ck_assert_str_eq(found->str, build_logs[_i].diagnostics);
    ck_assert_uint_eq(MAX(ARRAY_LAST(test->mismatches)->rule, RULES_FIRST_REVISION),
                      build_logs[_i].revision);
}
END_TEST

START_TEST(a_build_log_without_a_closing_line_ends_where_the_cts_speaks)
{
    const char *lines = "ERROR: CL_PROGRAM_BUILD_LOG:\nOpPhi is not implemented\n\n"
                        "/s/test_op_phi.cpp(88): Error -11\nFailed to build\n";
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", lines, "FAILED"))),
                     "if||diagnostic||error: OpPhi is not implemented||\n"
                     "if||error||<path>(#): Error # Failed to build||-11\n");
}
END_TEST

START_TEST(the_half_suite_s_build_log_is_read_up_to_its_source)
{
    const char *lines = "FAILED -- clBuildProgramExecutable() failed:\n"
                        "Log: 4:3:9: error: no name 'x'\nCompilation failed\n\nSource :\n"
                        "__kernel void test( __global half *in )\n";
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", lines, "FAILED"))),
                     "if||error||FAILED -- clBuildProgramExecutable() failed||\n"
                     "if||diagnostic|(temporary file)|error: no name 'x'||\n");
}
END_TEST

START_TEST(a_banner_outside_a_build_log_takes_the_error_under_it)
{
    const char *lines = "SPIR-V parsing FAILED:\n    In file ../vtn.c:512\n    Unhandled opcode\n"
                        "ERROR: gone\n";
    ck_assert_str_eq(mismatches_of(parse_text(log_of("if", lines, "FAILED"))),
                     "if||diagnostic||error: SPIR-V parsing FAILED: Unhandled opcode||\n"
                     "if||error||gone||\n");
}
END_TEST

static const char *const widths[][2] = {
    {"Testing int4...\nERROR: wrong\n", "4"},
    {"Testing int...\nERROR: wrong\n", "1"},
    {"Testing \"+\"\nTesting uchar16 (16 bytes)...\nERROR: wrong\n", "16"},
    {"Testing int4...\nERROR: at size 2 (expected 1, got 0)\n", "2"},
    {"Testing [int4 to int2]...\nERROR: wrong\n", ""},
    {"global int32 ...\nERROR: wrong\n", ""},
};

START_TEST(a_case_that_is_a_type_gives_the_width)
{
    struct span width = mismatch_vector_width(failed_with(widths[_i][0])->mismatches.items);
    ck_assert_str_eq(text_of("%.*s", SPAN_ARGS(width)), widths[_i][1]);
}
END_TEST

START_TEST(a_conversion_that_passed_does_not_fail_with_an_earlier_one)
{
    const char *lines = "Building convert_uint( uchar ) test\n"
                        "Error for vector size 1 found at 0x10:  *0x10 vs 0x14\n"
                        "\t *** convert_uintn( ucharn ) FAILED ** \n"
                        "Building convert_int( short ) test\nTesting... .done.\n\tWimp pass\n"
                        "\t *** convert_intn( shortn ) FAILED ** \n";
    const struct test *test =
        test_named(parse_text(log_of("conversions", lines, "FAILED")), "conversions");
    ck_assert_uint_eq(test->cases.count, 2);
    ck_assert_int_eq(test->cases.items[0].status, STATUS_FAIL);
    ck_assert_int_eq(test->cases.items[1].status, STATUS_PASS);
}
END_TEST

START_TEST(other_processes_do_not_part_a_message)
{
    const char *lines = text_of(
        "ERROR: Sample 3 did not validate!\n  Expected: 1 2\n  Actual: 1 0\n%s", pairs[_i][0]);
    const char *log = log_of("if", lines, "FAILED");
    const char *others = "2: a\n2: b\n2: c\n2: d\n2: e\n2: f\n2: g\n";
    const char *among_others = text_of("1: Test command: /b/test_basic\n1: %s",
                                       replaced(log, "\n", text_of("\n%s1: ", others)));
    ck_assert_str_eq(mismatches_of(parse_text(among_others)), mismatches_of(parse_text(log)));
}
END_TEST

void families_tests(TCase *tests)
{
    ADD_LOOP(tests, several_lines_make_one_record, pairs);
    ADD_LOOP(tests, other_processes_do_not_part_a_message, pairs);
    ADD_LOOP(tests, a_complaint_keeps_its_code_and_invents_no_pair, errors);
    ADD_LOOP(tests, a_build_log_tells_why_whatever_the_compiler, build_logs);
    tcase_add_test(tests, a_build_log_without_a_closing_line_ends_where_the_cts_speaks);
    tcase_add_test(tests, the_half_suite_s_build_log_is_read_up_to_its_source);
    tcase_add_test(tests, a_banner_outside_a_build_log_takes_the_error_under_it);
    ADD_LOOP(tests, a_case_that_is_a_type_gives_the_width, widths);
    tcase_add_test(tests, a_conversion_that_passed_does_not_fail_with_an_earlier_one);
}
