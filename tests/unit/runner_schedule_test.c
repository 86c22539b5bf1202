/* How `ctsdiff run` splits its work: shards, timings and ranges of conversions. */
#include "support/fake_cts.h"

START_TEST(shards_are_one_run_and_none_may_be_missing)
{
    add_two_suites();
    expect(0, RUN);
    struct result first =
        expect(0, "ctsdiff run cts/list.csv --logs s/1 --shard 1/2 --against out");
    assert_lacks(first.err, "missing");
    assert_contains(expect(2, "ctsdiff diff s s").err, "of the 2 shards of this run, 2 is missing");
    ck_assert_str_eq(row_states("cts/list.csv s"), "incomplete incomplete incomplete\n");
    expect(0, "ctsdiff run cts/list.csv --logs s/2 --shard 2/2");
    ck_assert_str_eq(shell("sort cts/basic/*.ran | xargs").out,
                     "barrier barrier if if loop loop\n");
    ck_assert_str_eq(expect(0, "ctsdiff diff out s").err, "");
    expect(0, "ctsdiff check cts/list.csv s/1 s/2");
    expect(0, "ctsdiff run cts/list.csv --logs empty --shard 9/9 --against out -o junit.xml");
    assert_contains(read_file(scratch_path("junit.xml")), "tests=\"0\"");
}
END_TEST

/* A run of the list in which each test took the seconds that its name ends in. */
static void record_timings(void)
{
    expect(0, "ctsdiff run cts/list.csv --logs timed && rm cts/*/*.ran cts/*/*.calls && "
              "sed -i -E 's/_([0-9]+)\", \"seconds\": [0-9.]+/_\\1\", \"seconds\": \\1.0/' "
              "timed/run.journal");
}

START_TEST(timings_balance_the_shards)
{
    add_basic("a_90 pass,b_5 pass,c_50 pass,d_5 pass,e_30 pass");
    record_timings();
    expect(0, RUN "--shard 1/2 --timings timed");
    ck_assert_str_eq(noted("basic", "ran"), "a_90\n");
    expect(0, "ctsdiff run cts/list.csv --logs same --shard 2/2 --against timed");
    expect(0, "ctsdiff diff timed out same");
    expect(0, "ctsdiff run cts/list.csv --logs other --shard 2/2");
    assert_contains(expect(2, "ctsdiff diff out other out").err, "is missing");
}
END_TEST

START_TEST(tests_that_share_random_inputs_stay_together)
{
    add_suite("bruteforce", "acos pass,cos pass,ldexp pass,sin pass,tan pass,divide after-ldexp");
    set_list("Math,bruteforce/test_bruteforce");
    expect(0, RUN "&& rm cts/*/*.calls");
    expect(0, "for i in 1 2 3; do ctsdiff run cts/list.csv --logs s/$i --shard $i/3 || exit; done");
    ck_assert_str_eq(shell("grep -v list cts/*/*.calls").out, "divide ldexp\nacos sin\ncos tan\n");
    ck_assert_str_eq(changes_of(diff_of(results("out"), results("s"))), "");
}
END_TEST

static const char *failing_cases(const struct test *test)
{
    const char *text = text_of("%zu cases", test->cases.count);
    ARRAY_EACH(const struct test_case, each, test->cases) {
        if (each->status != STATUS_PASS) {
            text = text_of("%s, %s %s", text, each->name->text, status_name(each->status));
        }
    }
    return text;
}

START_TEST(a_crash_in_one_conversion_hides_no_other)
{
    add_conversions("3 crash,4 crash,11 fail");
    assert_contains(expect(0, RUN).err, "17 passed, 1 failed, 2 crashed");
    ck_assert_str_eq(noted("conversions", "calls"), "-w\n4 -w\n5 -w\n");
    const struct test *test = test_named(results("out"), "conversions");
    ck_assert_str_eq(failing_cases(test),
                     "20 cases, convert_intn_rtn( charn ) crash, "
                     "convert_intn_rtz( charn ) crash, convert_intn_rte( intn ) fail");
    ck_assert_str_eq(attempts_of(test), "crash");
    ck_assert(!test->ends_suite);
}
END_TEST

START_TEST(conversions_go_on_from_the_case_that_was_stopped)
{
    add_conversions("2 fail,9 gate");
    when_it_hangs("", "^9) Testing", 1, "kill $!");
    expect(0, "touch cts/conversions/test_conversions.open; " RUN);
    ck_assert_str_eq(noted("conversions", "calls"), "-w\n9 -w\n");
    const struct test *test = test_named(results("out"), "conversions");
    ck_assert_str_eq(failing_cases(test), "20 cases, convert_intn_rtp( charn ) fail");
    ck_assert_str_eq(attempts_of(test), "fail");
    ck_assert_str_eq(test->mismatches.items->actual->text, "0x14");
}
END_TEST

static const char *const retried[][3] = {
    {"7 flaky", "-w\n7 1 -w\n0 8 -w\n", "fail pass"},
    {"7 follows", "-w\n7 1 -w\n0 8 -w\n", "fail fail"},
    {"0 flaky,7 fail", "-w\n0 1 -w\n7 1 -w\n", "fail fail"},
    /* No retry shows that a crash between two cases has gone. */
    {"0 flaky,9 last", "-w\n10 -w\n0 1 -w\n", "crash crash"},
};

START_TEST(only_the_failing_conversions_are_retried)
{
    add_conversions(retried[_i][0]);
    expect(0, RUN "--retries 1");
    ck_assert_str_eq(noted("conversions", "calls"), retried[_i][1]);
    ck_assert_str_eq(attempts_of(test_named(results("out"), "conversions")), retried[_i][2]);
}
END_TEST

START_TEST(a_row_that_names_conversions_runs_as_it_is)
{
    add_conversions("3 crash");
    set_list("Some,conversions/test_conversions 2 5");
    expect(0, RUN);
    ck_assert_str_eq(noted("conversions", "calls"), "2 5\n");
    ck_assert(test_named(results("out"), "conversions")->ends_suite);
}
END_TEST

/* With 100 shards, the stand-in's 20 cases fall to the first seven. */
START_TEST(shards_share_the_conversions)
{
    add_conversions("4 fail");
    expect(0, RUN "&& rm cts/*/*.ran");
    expect(0, "for i in 1 2 3 4 5 6 7; do ctsdiff run cts/list.csv --logs s/$i --shard $i/100 || "
              "exit; done");
    ck_assert_str_eq(noted("conversions", "ran"), shell("seq 0 19").out);
    const struct test *test = test_named(results("s"), "conversions");
    ck_assert_str_eq(failing_cases(test), "20 cases, convert_intn_rtz( charn ) fail");
    ck_assert(!test_is_flaky(test));
}
END_TEST

START_TEST(fail_fast_starts_with_the_short_row_and_stops_in_it)
{
    add_suite("slow", "a_900 pass");
    add_suite("basic", "known_1 fail,b_1 pass,c_1 pass,d_1 pass");
    set_list("Slow,slow/test_slow\n" BASIC);
    record_timings();
    add_suite("basic", "known_1 fail,b_1 fail,c_1 gate,d_1 pass");
    struct result result = expect(1, RUN "--against timed --fail-fast --format list");
    ck_assert_str_eq(result.out, "basic/b_1\tregressed\tpass\tfail\n");
    assert_lacks(shell("cat cts/*/*.ran").out, "a_900");
    assert_lacks(noted("basic", "ran"), "d_1");
    assert_contains(expect(1, "ctsdiff diff timed out").err, "unfinished");

    expect(1, "touch cts/basic/test_basic.open; " RUN "--against timed");
    ck_assert_str_eq(changes_of(diff_of(results("timed"), results("out"))),
                     "basic/b_1 regressed\n");
}
END_TEST

START_TEST(fail_fast_lets_a_flake_be_retried)
{
    add_basic("if pass,loop pass,barrier pass");
    record_timings();
    add_basic("if pass,loop flaky,barrier pass");
    expect(0, RUN "--against timed --fail-fast --retries 1 --allow-flakes");
    ck_assert_str_eq(statuses_of(results("out")),
                     "basic/if pass\nbasic/loop fail\nbasic/barrier pass\n");
}
END_TEST

START_TEST(fail_fast_retries_no_more_than_it_needs)
{
    add_suite("bruteforce", "add pass,divide pass");
    set_list("Math,bruteforce/test_bruteforce");
    record_timings();
    add_suite("bruteforce", "add fail,divide fail");
    expect(1, RUN "--against timed --fail-fast --retries 2 --allow-flakes");
    ck_assert_str_eq(noted("bruteforce", "ran"), "add\ndivide\nadd\nadd\n");
}
END_TEST

START_TEST(fail_fast_stops_in_the_conversions)
{
    add_conversions("2 fail");
    record_timings();
    add_conversions("2 fail,5 fail,7 gate");
    assert_contains(expect(1, RUN "--against timed --fail-fast").out, "convert_intn( shortn )");
    assert_lacks(noted("conversions", "ran"), "8");
}
END_TEST

START_TEST(a_shard_of_conversions_is_judged_on_its_own_cases)
{
    add_conversions("4 fail");
    record_timings();
    assert_contains(expect(0, RUN "--shard 1/100 --against timed --strict").out, "1 unchanged");
    add_conversions("1 fail,4 fail");
    expect(1, "rm -r out; " RUN "--shard 1/100 --against timed");
}
END_TEST

void runner_schedule_tests(TCase *tests)
{
    tcase_add_test(tests, shards_are_one_run_and_none_may_be_missing);
    tcase_add_test(tests, timings_balance_the_shards);
    tcase_add_test(tests, tests_that_share_random_inputs_stay_together);
    tcase_add_test(tests, a_crash_in_one_conversion_hides_no_other);
    tcase_add_test(tests, conversions_go_on_from_the_case_that_was_stopped);
    ADD_LOOP(tests, only_the_failing_conversions_are_retried, retried);
    tcase_add_test(tests, a_row_that_names_conversions_runs_as_it_is);
    tcase_add_test(tests, shards_share_the_conversions);
    tcase_add_test(tests, fail_fast_starts_with_the_short_row_and_stops_in_it);
    tcase_add_test(tests, fail_fast_lets_a_flake_be_retried);
    tcase_add_test(tests, fail_fast_retries_no_more_than_it_needs);
    tcase_add_test(tests, fail_fast_stops_in_the_conversions);
    tcase_add_test(tests, a_shard_of_conversions_is_judged_on_its_own_cases);
}
