/* Baselines keep coarse times, and a diff tells which tests got much slower. */
#include "support/support.h"

/* A report of passing tests t0, t1 and so on, with these blank-separated times. */
static void write_timed(const char *name, const char *times)
{
    g_auto(GStrv) each = g_strsplit(times, " ", -1);
    const char *tests = "";
    for (guint index = 0; each[index]; index++) {
        tests = text_of("%s%s{\"suite\": \"basic\", \"test\": \"t%u\", \"status\": \"pass\", "
                        "\"seconds\": %s}",
                        tests, index > 0 ? ", " : "", index, each[index]);
    }
    write_file(name, text_of("{\"format\": \"ctsdiff-run\", \"version\": 1, \"run\": {}, "
                             "\"tests\": [%s], \"mismatches\": []}\n",
                             tests));
}

static const char *saved_times(const char *times)
{
    write_timed("run.json", times);
    ck_assert_int_eq(shell("ctsdiff baseline save a@1 run.json --force").status, 0);
    const char *text = "";
    const struct run *stored = parse_path(scratch_path("baselines/a/1.jsonl"));
    ARRAY_EACH_POINTER(const struct test, test, stored->executions.items->tests) {
        text = text_of("%s%s%g", text, *text ? " " : "", test->seconds);
    }
    return text;
}

START_TEST(a_baseline_keeps_times_in_steps)
{
    ck_assert_str_eq(saved_times("null 0.02 0.7 2.5 12 13 900 216000 1e300"),
                     "-1 0 1 3 12 12 820 220000 1e+09");
}
END_TEST

START_TEST(a_stored_time_stays_until_the_test_s_has_moved)
{
    ck_assert_str_eq(saved_times("0.4 10.5 105 105"), "0 10 100 100");
    ck_assert_str_eq(saved_times("0.6 13 125 210"), "0 10 100 220");
}
END_TEST

START_TEST(twice_as_long_and_ten_seconds_more_is_slower_and_no_regression)
{
    (void)saved_times("1 100 100 0.1 null 10");
    write_timed("new.json", "9 190 2400 15 50 null");
    struct result result = shell("ctsdiff diff a@1 new.json --format json");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.out, "\"test\": \"t2\", \"old_seconds\": 100");
    assert_contains(shell("ctsdiff diff a@1 new.json").out,
                    "Slower, which fails no gate: basic/t2 (1 min 40 s -> 40 min) and 1 more\n");
    assert_contains(shell("ctsdiff diff a@1 new.json --all").out, ", basic/t3 (0 s -> 15 s)\n");
    assert_lacks(shell("ctsdiff diff a@1 new.json --only basic/t1").out, "Slower");
}
END_TEST

START_TEST(retries_make_no_test_slower)
{
    write_timed("old.json", "20");
    write_timed("new.json", "60");
    write_file("new.json", replaced(read_file(scratch_path("new.json")), "\"pass\"",
                                    "\"fail\", \"attempts\": [\"fail\", \"fail\", \"fail\"]"));
    struct result result = shell("ctsdiff diff old.json new.json");
    ck_assert_int_eq(result.status, 1);
    assert_lacks(result.out, "Slower");
}
END_TEST

void times_tests(TCase *tests)
{
    tcase_add_test(tests, a_baseline_keeps_times_in_steps);
    tcase_add_test(tests, a_stored_time_stays_until_the_test_s_has_moved);
    tcase_add_test(tests, twice_as_long_and_ten_seconds_more_is_slower_and_no_regression);
    tcase_add_test(tests, retries_make_no_test_slower);
}
