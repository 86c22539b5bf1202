/* Retries in `ctsdiff run`, and what may count as a flake. */
#include "support/fake_cts.h"

START_TEST(failures_are_retried_alone_unless_the_baseline_has_them)
{
    add_basic("loop flaky,if fail,hostptr fail,barrier pass");
    write_file("old.log", log_of("hostptr", "", "FAILED"));
    expect(1, RUN "--retries 2 --against old.log");
    ck_assert_str_eq(noted("basic", "calls"), "--list\n\nloop\nif\nif\n");
    const struct run *run = results("out");
    ck_assert(test_is_flaky(test_named(run, "loop")));
    ck_assert_int_eq(test_attempt(test_named(run, "loop"), 1), STATUS_PASS);
    ck_assert_uint_eq(test_attempt_count(test_named(run, "if")), 3);
}
END_TEST

START_TEST(a_flake_of_the_baseline_is_retried_and_must_still_pass)
{
    add_basic("if flaky,loop flaky");
    expect(0, "ctsdiff run cts/list.csv --logs old --retries 1; rm cts/basic/*.ran");
    add_basic("if flaky,loop fail");
    struct result result = expect(1, RUN "--retries 1 --against old --allow-flakes --format list");
    ck_assert_str_eq(result.out, "basic/loop\tworse\tfail\tfail\n");
}
END_TEST

static const char *const strays[] = {
    "ctsdiff run cts/list.csv --logs out/old",
    "cp good.log out/basic.txt",
    "echo '{\"cmd\": \"test_basic\", \"results\": {\"if\": \"pass\"}}' >out/basic.json",
};

START_TEST(an_old_pass_in_the_folder_cannot_make_a_failure_a_flake)
{
    add_basic("if pass");
    write_file("good.log", log_of("if", "", "passed"));
    expect(0, text_of("mkdir out && %s", strays[_i]));
    add_basic("if fail");
    assert_contains(expect(2, RUN "--against good.log --allow-flakes").err,
                    "out: it holds results, in out/");
    expect(0, "rm -r out/* && ctsdiff parse good.log -o out/r.json && echo notes >out/notes.txt");
    expect(1, RUN "--against good.log --allow-flakes -o out/r.json");
}
END_TEST

START_TEST(two_programs_of_one_name_are_two_suites)
{
    add_suite("acme", "smoke pass");
    expect(0, "mkdir cts/x && cp -R cts/acme cts/x/perf");
    set_list("Acme,acme/test_acme\nPerf,./x/perf/test_acme");
    expect(0, "ctsdiff run cts/list.csv --logs old");
    write_file("cts/x/perf/test_acme.tests", "smoke fail\n");
    expect(1, RUN "--against old --allow-flakes");
    ck_assert_str_eq(statuses_of(results("out")), "acme.acme/smoke pass\nx.perf.acme/smoke fail\n");
    ck_assert_str_eq(row_states("cts/list.csv out"), "pass fail\n");
}
END_TEST

START_TEST(a_filter_does_not_hide_a_suite_that_died)
{
    add_suite("basic", "if pass,loop pass");
    add_suite("atomics", "atomic_add pass,atomic_sub pass");
    set_list(BASIC "\nAtomics,atomics/test_atomics");
    expect(0, "ctsdiff run cts/list.csv --logs old");
    write_file("cts/basic/test_basic.lost", "");
    expect(1, RUN "--only basic/if --only 'atomics/*' --against old");
    expect(1, "rm -r out; " RUN "--only basic/if --only 'atomics/*' --against old --shard 1/2");
}
END_TEST

START_TEST(a_test_that_passes_only_alone_is_no_flake)
{
    add_basic("if pass,hostptr pass,loop pass,barrier pass,constant pass");
    expect(0, "ctsdiff run cts/list.csv --logs old; rm cts/basic/*.calls");
    add_basic("if pass,hostptr after-if,loop pass,barrier after-if,constant pass");
    struct result result = expect(1, RUN "--retries 2 --against old --allow-flakes");
    assert_contains(result.err, "3 passed, 2 failed; 2 fail only after other tests");
    ck_assert_str_eq(noted("basic", "calls"), "--list\n\nhostptr\nbarrier\n"
                                              "if hostptr loop barrier\nif hostptr loop barrier\n");
    const struct run *run = results("out");
    ck_assert_str_eq(attempts_of(test_named(run, "hostptr")), "fail fail fail");
    ck_assert_str_eq(attempts_of(test_named(run, "loop")), "pass");
}
END_TEST

START_TEST(a_flake_passes_after_the_same_tests)
{
    add_basic("if pass,loop pass,barrier pass");
    expect(0, "ctsdiff run cts/list.csv --logs old; rm cts/basic/*.calls cts/basic/*.ran");
    add_basic("if pass,loop flaky,barrier pass");
    expect(0, RUN "--retries 1 --against old --allow-flakes");
    ck_assert_str_eq(noted("basic", "calls"), "--list\n\nloop\nif loop\n");
    ck_assert_str_eq(attempts_of(test_named(results("out"), "loop")), "fail pass");
}
END_TEST

START_TEST(a_pass_in_another_row_makes_no_flake)
{
    add_basic("if pass,loop after-if");
    set_list("Loop,basic/test_basic loop\n" BASIC);
    expect(0, RUN);
    ck_assert_str_eq(attempts_of(test_named(results("out"), "loop")), "fail");
}
END_TEST

/* The real CTS on PoCL: divide failed after three other tests, and its retry passed alone. */
START_TEST(a_journal_of_version_1_opens_without_its_false_flake)
{
    const struct run *run = parse_path("tests/fixtures/journal-1");
    ck_assert_str_eq(statuses_of(run), "bruteforce/acos pass\nbruteforce/ldexp pass\n"
                                       "bruteforce/tgamma pass\nbruteforce/divide fail\n");
    ck_assert_str_eq(attempts_of(test_named(run, "divide")), "fail");
    ck_assert_double_gt(test_named(run, "acos")->seconds, 0);
    assert_contains(shell("ctsdiff parse \"$ROOT/tests/fixtures/journal-1\"").err,
                    "bruteforce/divide failed after other tests and passed alone");
}
END_TEST

START_TEST(only_keeps_a_crash_at_exit)
{
    add_basic("if pass,loop pass");
    expect(0, "ctsdiff run cts/list.csv --logs old");
    add_basic("if pass,loop crash-at-exit");
    assert_contains(expect(1, RUN "--only basic/loop --against old").out, "basic/(suite)");
}
END_TEST

START_TEST(two_builds_of_one_suite_are_refused)
{
    add_basic("if pass");
    expect(0, "cp -R cts/basic cts/basic32");
    set_list(BASIC "\nBasic 32,basic32/test_basic");
    assert_contains(expect(2, RUN).err, "are two builds of the basic suite");
    ck_assert_str_eq(noted("basic", "ran"), "");
}
END_TEST

START_TEST(a_stored_run_of_two_builds_opens_but_is_never_green)
{
    add_basic("if pass");
    set_list(BASIC "\nBasic 32,basic/test_basic");
    expect(0, RUN);
    expect(0, "sed -i '1s/\"version\": *2/\"version\": 1/' out/run.journal");
    expect(0, "cp -R out one; ctsdiff diff out one");
    expect(0, "sed -i '1s,basic/test_basic,basic32/test_basic,2' out/run.journal");
    ck_assert_str_eq(statuses_of(results("out")), "basic/if pass\n");
    expect(0, "cp -R out new; ctsdiff parse new --format json -o new.json");
    assert_contains(expect(2, "ctsdiff diff out new").err, "are two builds of the basic suite");
    assert_contains(expect(2, "cp new.json old.json; ctsdiff diff old.json new.json").err,
                    "are two builds of the basic suite");
}
END_TEST

void runner_retries_tests(TCase *tests)
{
    tcase_add_test(tests, failures_are_retried_alone_unless_the_baseline_has_them);
    tcase_add_test(tests, a_flake_of_the_baseline_is_retried_and_must_still_pass);
    ADD_LOOP(tests, an_old_pass_in_the_folder_cannot_make_a_failure_a_flake, strays);
    tcase_add_test(tests, two_programs_of_one_name_are_two_suites);
    tcase_add_test(tests, a_filter_does_not_hide_a_suite_that_died);
    tcase_add_test(tests, a_test_that_passes_only_alone_is_no_flake);
    tcase_add_test(tests, a_flake_passes_after_the_same_tests);
    tcase_add_test(tests, a_pass_in_another_row_makes_no_flake);
    tcase_add_test(tests, a_journal_of_version_1_opens_without_its_false_flake);
    tcase_add_test(tests, two_builds_of_one_suite_are_refused);
    tcase_add_test(tests, a_stored_run_of_two_builds_opens_but_is_never_green);
    tcase_add_test(tests, only_keeps_a_crash_at_exit);
}
