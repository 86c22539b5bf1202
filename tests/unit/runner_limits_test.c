/* How `ctsdiff run` ends suites that hang or flood. */
#include "support/fake_cts.h"

START_TEST(a_crash_or_a_hang_hides_no_test)
{
    add_suite("basic", "loop pass,if crash,hostptr hang,barrier pass");
    set_list(BASIC " CL_DEVICE_TYPE_GPU");
    expect(0, RUN "--timeout 2");
    assert_contains(read_file(scratch_path("out/001-0001-basic.log")),
                    "if...\nTesting vector size 3\n");
    ck_assert_str_eq(noted("basic", "calls"), "--list\nCL_DEVICE_TYPE_GPU\n"
                                              "barrier hostptr CL_DEVICE_TYPE_GPU\n"
                                              "barrier CL_DEVICE_TYPE_GPU\n");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run),
                     "basic/loop pass\nbasic/if crash\nbasic/hostptr crash\nbasic/barrier pass\n");
    ck_assert_str_eq(test_named(run, "if")->message->text, "signal 11 (SIGSEGV)");
    ck_assert_str_eq(test_named(run, "hostptr")->message->text, "timed out after 2 s");
    ck_assert(!test_named(run, "if")->ends_suite);
    assert_nothing_outlives();
}
END_TEST

START_TEST(only_silence_times_conversions_out)
{
    add_conversions("1 chatter");
    add_suite("basic", "if chatter");
    add_suite("atomics", "atomic_add restart");
    set_list(BASIC "\nConversions,conversions/test_conversions\nAtomics,atomics/test_atomics");
    expect(0, RUN "--timeout 1.2 --jobs 3");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run),
                     "atomics/atomic_add crash\nbasic/if crash\nconversions/conversions pass\n");
    assert_contains(read_file(scratch_path("out/run.journal")), "\"row\": 3, \"how\": \"timeout\"");
}
END_TEST

START_TEST(a_device_on_which_everything_hangs_is_given_up)
{
    add_basic(
        "a hang,b hang,c hang,d hang,e hang,f hang,g hang,h hang,i hang,j hang,k hang,l pass");
    assert_contains(expect(0, RUN "--timeout 0.3").err, "not run");
    assert_lacks(noted("basic", "ran"), "k");
    ck_assert_int_eq(test_named(results("out"), "(suite)")->status, STATUS_CRASH);
}
END_TEST

static const char *const floods[][2] = {{"flood", "--max-bytes 3M"},
                                        {"flood", "--max-records 30000 --max-bytes 20M"},
                                        {"flood-line", "--max-line 1M"}};

START_TEST(a_flood_stops_at_the_limit)
{
    add_basic(text_of("loop pass,if %s,barrier pass", floods[_i][0]));
    expect(0, text_of(RUN "%s", floods[_i][1]));
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run), "basic/loop pass\nbasic/if crash\nbasic/barrier pass\n");
    assert_contains(test_named(run, "if")->message->text, "output limit");
    ck_assert_uint_lt(read_bytes(scratch_path("out/001-0001-basic.log")).length, 2 << 20);
}
END_TEST

START_TEST(what_a_suite_leaves_running_is_ended_and_not_waited_for)
{
    add_basic("if pass");
    write_file("cts/basic/launcher", "while echo tick; do sleep 0.05; done >&2 &\n"
                                     "sleep 600 &\necho $! >>test_basic.pids\nexec \"$@\"\n");
    expect(0, RUN "--launcher 'sh launcher'");
    ck_assert_str_eq(statuses_of(results("out")), "basic/if pass\n");
    assert_nothing_outlives();
}
END_TEST

void runner_limits_tests(TCase *tests)
{
    tcase_add_test(tests, a_crash_or_a_hang_hides_no_test);
    tcase_add_test(tests, only_silence_times_conversions_out);
    tcase_add_test(tests, a_device_on_which_everything_hangs_is_given_up);
    ADD_LOOP(tests, a_flood_stops_at_the_limit, floods);
    tcase_add_test(tests, what_a_suite_leaves_running_is_ended_and_not_waited_for);
}
