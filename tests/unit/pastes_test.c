/* Logs as people paste them, and as drivers and terminals damage them. */
#include "support/support.h"

#define PASSED_TWO "PASSED sub-test.\nPASSED 2 of 2 tests.\n"
#define FAILED_ONE_OF_TWO "PASSED sub-test.\nFAILED 1 of 2 tests.\n"
#define THEN_IF "if...\nif passed\n"
#define GITLAB(mark) "2026-03-04T05:06:07.123456Z " mark
#define DEVICE                                                                                     \
    "Compute Device Name = G1, Compute Device Vendor = Acme, Compute Device Version = OpenCL "     \
    "3.0\n"

static const struct sample {
    const char *log;
    const char *statuses;
} samples[] = {
    /* Tags and indents, with no device line to show them. */
    {"BEGIN\nATOM: loop...\nATOM: loop FAILED\nATOM: if...\nATOM: if passed\nEND\n",
     "basic/loop fail\nbasic/if pass\n"},
    {"gpu0 loop...\ngpu0 loop test not supported\n", "basic/loop skip\n"},
    {"[a] mine...\n[a] mine FAILED\n[a] yours...\n", "unknown/mine fail\nunknown/yours crash\n"},
    {"rig mine...\nrig mine passed\nrig PASSED test.\n", "unknown/mine pass\n"},
    {"ci| sin passed\nci| cos passed\n", "bruteforce/sin pass\nbruteforce/cos pass\n"},
    {"rig loop...\nrig step 1\n", "basic/loop crash\n"},
    {"ci| loop...\nci| step 1\n", "basic/loop crash\n"},
    {"    Initializing random seed to 0.\n    loop...\n      if...\n    loop passed\n    PASSED "
     "test.\n",
     "basic/loop pass\n"},
    {"[t] Arg Type: Expected: uint\t Actual: int\n[t] Argument in Kernel Source Reported as:\n[t] "
     "uint argument1\n",
     "api/get_kernel_arg_info fail\n"},
    {"x: Requesting GPU device based on command line for platform index 0 and device index 0\n"
     "x: ERROR: clGetPlatformIDs failed! ((unknown) from h.cpp:5)\n",
     "unknown/(suite) fail\n"},
    /* A tag for each suite, in turn and at once. */
    {"a: loop...\na: loop passed\na: PASSED test.\nb: sin...\nb: sin FAILED\nb: FAILED test.\n",
     "basic/loop pass\nbruteforce/sin fail\n"},
    {"a: " DEVICE "a: loop...\nb: " DEVICE
     "b: sin...\na: loop passed\nb: sin FAILED\nb: FAILED test.\na: PASSED test.\n",
     "basic/loop pass\nbruteforce/sin fail\n"},
    {HEADER "loop...\nb: " DEVICE "b: sin...\nb: sin passed\nb: PASSED test.\n",
     "basic/loop crash\nbruteforce/sin pass\n"},
    /* Prose is no tag. */
    {"Running lint...\nRunning lint passed\n" HEADER THEN_IF
     "PASSED test.\nResult: FAILED 1 of 3 tests.\n",
     "basic/if pass\n"},
    {"work_group_reduce_add int passed\nwork_group_reduce_add long passed\nwork_group_reduce_add "
     "passed\n",
     "workgroups/work_group_reduce_add pass\n"},
    /* A driver's text inside a verdict, and a verdict that a terminal wrapped. */
    {HEADER "loop...\nloop pasacme: flush\nsed\n" THEN_IF PASSED_TWO,
     "basic/loop pass\nbasic/if pass\n"},
    {HEADER "loop...\nloacme: one\nacme: two\nop passed\n" THEN_IF PASSED_TWO,
     "basic/loop pass\nbasic/if pass\n"},
    {HEADER "loop...\nloop passedacme: flush\n\n" THEN_IF PASSED_TWO,
     "basic/loop pass\nbasic/if pass\n"},
    {HEADER "loop...\nloop FAIacme: flush\npassed\nLED\n" THEN_IF FAILED_ONE_OF_TWO,
     "basic/loop fail\nbasic/if pass\n"},
    {HEADER "loop...\nloop test not supacme: flush\nported\nPASSED test.\n", "basic/loop skip\n"},
    {HEADER "loop...\nloop skipped (requires at least OpenCL version 3.0, but the device\nreports "
            "OpenCL version 1.2)\nPASSED test.\n",
     "basic/loop skip\n"},
    {HEADER "loop...\nloop skipped (requires at least OpenCL vers\nPASSED test.\n",
     "basic/loop skip\n"},
    {HEADER "loop...\nloop skipped (requires at least version 4.0, but the device reports version "
            "3.3)\nPASSED test.\n",
     "basic/loop skip\n"},
    {HEADER "loop...\nloop passed the first stage\n", "basic/loop crash\n"},
    {HEADER "loop...acme: flush\n\nloop FAILED\n" THEN_IF FAILED_ONE_OF_TWO,
     "basic/loop fail\nbasic/if pass\n"},
    {HEADER THEN_IF "loacme: flush\nop...\nloop FAILED\n" FAILED_ONE_OF_TWO,
     "basic/if pass\nbasic/loop fail\n"},
    {HEADER THEN_IF "stage...\nloop FAILED\n" FAILED_ONE_OF_TWO,
     "basic/if pass\nbasic/loop fail\n"},
    {HEADER THEN_IF "mine...\nloop passed\nmine FAILED\n" FAILED_ONE_OF_TWO,
     "basic/if pass\nbasic/mine fail\n"},
    {HEADER THEN_IF "loacme: flush\nop...\nloop passed\n" PASSED_TWO,
     "basic/if pass\nbasic/loop pass\n"},
    {HEADER "my_sin...\nmy_acme: flush\nsin passed\nPASSED test.\n", "unknown/my_sin pass\n"},
    {HEADER "mine...acme: flush\n\nmine passed\nyours...\nyours FAILED\n" FAILED_ONE_OF_TWO,
     "unknown/mine pass\nunknown/yours fail\n"},
    {HEADER "mine...\nm?i?n?e\nyours...\nyours passed\nours...\n",
     "unknown/mine fail\nunknown/yours pass\nunknown/ours crash\n"},
    /* A verdict that is beyond mending passes only by the summary's exact count. */
    {HEADER "loop...\nl?o?p\n" THEN_IF PASSED_TWO, "basic/loop pass\nbasic/if pass\n"},
    {HEADER "loop...\nl?o?p\n" THEN_IF FAILED_ONE_OF_TWO, "basic/loop fail\nbasic/if pass\n"},
    {HEADER "loop...\nl?o?p\n" THEN_IF "PASSED test.\n", "basic/loop fail\nbasic/if pass\n"},
    {"loop...\n" THEN_IF "PASSED 9 of 9 tests.\n", "basic/loop fail\nbasic/if pass\n"},
    /* Lines that were left out. */
    {HEADER "loop...\n[...]\nif passed\nPASSED 9 of 9 tests.\n", "basic/if pass\n"},
    {HEADER "loop...\n...\nif passed\nFAILED 1 of 9 tests.\n", "basic/loop fail\nbasic/if pass\n"},
    {HEADER "...\ntest_add... \nloop FAILED\n" THEN_IF FAILED_ONE_OF_TWO,
     "basic/loop fail\nbasic/if pass\n"},
    {HEADER "mine...\n...\nyours FAILED\nPASSED sub-test.\nFAILED 1 of 9 tests.\n",
     "unknown/yours fail\n"},
    {"mine...\nERROR: Unable to map! (CL_MAP_FAILURE from /s/map.cpp:88)\n",
     "unknown/mine crash\n"},
    {"loop...\n...\nif passed\n", "basic/loop fail\nbasic/if pass\n"},
    {"got 0x7c10\"vec_align_array FAILED\n", "vectors/vec_align_array fail\n"},
    {"got 0x7c10vec_align_array FAILED\n", "vectors/vec_align_array fail\n"},
    {"Testing...select_int_int passed\n", "select/select_int_int pass\n"},
    {"   Vector char, int FAILED\nloop FAILED\n", "basic/loop fail\n"},
    {"my_own_test FAILED\n" THEN_IF, "basic/my_own_test fail\nbasic/if pass\n"},
    {"BUILD FAILED\nretrying\n" HEADER THEN_IF "PASSED test.\n", "basic/if pass\n"},
    {"loop...\nloop passed\nmy_own_test...\n", "basic/loop pass\nbasic/my_own_test crash\n"},
    {"loop passed\nPASSED test.\nsin FAILED\nFAILED test.\n",
     "basic/loop pass\nbruteforce/sin fail\n"},
    {"should reject it! (Got CL_SUCCESS, expected CL_INVALID_VALUE from a.cpp:61)\n",
     "unknown/(fragment) fail\n"},
    /* GitLab's continued lines. */
    {GITLAB("01O ") "lo\n" GITLAB("01O+") "op\n" GITLAB("01O+") "...\n" GITLAB(
         "01O ") "loop FAI\n" GITLAB("01O+") "LED\n",
     "basic/loop fail\n"},
    {GITLAB("01O ") "loop...\n" GITLAB("01O ") "loop pas\n" GITLAB("01E ") "acme: flush\n" GITLAB(
         "01O+") "sed\n" GITLAB("01O ") "PASSED test.\n",
     "basic/loop pass\n"},
};

START_TEST(verdicts_are_read)
{
    ck_assert_str_eq(statuses_of(parse_text(samples[_i].log)), samples[_i].statuses);
}
END_TEST

START_TEST(a_verdict_that_was_left_out_gives_a_warning)
{
    assert_contains(
        warnings_of(parse_text("loop...\n...\nif passed\nPASSED 9 of 9 tests.\n")),
        "out.log:1: loop has no verdict, and by the summary did not fail; passed over\n");
}
END_TEST

START_TEST(a_test_that_the_summary_acquits_keeps_no_records)
{
    ck_assert_str_eq(mismatches_of(parse_text(HEADER "loop...\nl?o?p\n" THEN_IF PASSED_TWO)), "");
}
END_TEST

START_TEST(records_after_a_build_log_with_no_end_count_as_newly_read)
{
    const struct run *run =
        parse_text(HEADER "if...\nBuild log for device \"G1\" is: ------------\nloop...\n"
                          "LOOP test failed: *7 vs 8\nloop FAILED\nbarrier...\nLOOP test failed: "
                          "*7 vs 8\nbarrier FAILED\nFAILED 3 of 3 tests.\n");
    ck_assert_uint_eq(test_named(run, "loop")->mismatches.items->rule, 2);
    ck_assert_uint_lt(test_named(run, "barrier")->mismatches.items->rule, 2);
}
END_TEST

static const char *const cut_device_lines[] = {
    "Compute Device Name = G1, rev 2, Compute Device Ve\nndor = Acme\n",
    "Compute Device Name = G1, rev 2,\n",
    "Compute Device Name = G1, rev 2\n",
};

START_TEST(a_cut_device_line_still_names_the_device)
{
    const struct run *run =
        parse_text(text_of("%s" THEN_IF "PASSED test.\n", cut_device_lines[_i]));
    ck_assert_str_eq(run->device->text, "G1, rev 2");
}
END_TEST

void pastes_tests(TCase *tests)
{
    ADD_LOOP(tests, verdicts_are_read, samples);
    tcase_add_test(tests, a_verdict_that_was_left_out_gives_a_warning);
    tcase_add_test(tests, a_test_that_the_summary_acquits_keeps_no_records);
    tcase_add_test(tests, records_after_a_build_log_with_no_end_count_as_newly_read);
    ADD_LOOP(tests, a_cut_device_line_still_names_the_device, cut_device_lines);
}
