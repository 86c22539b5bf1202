/* Baselines that other rules read cause no red, and still catch regressions. */
#include "support/support.h"

#define SAMPLE "ERROR: Data sample 3 did not validate! Expected 7, got 9"
#define SAMPLE_RECORD                                                                              \
    "{\"kind\": \"value\", \"field\": \"Data sample # did not validate! Expected #, got #\", "     \
    "\"expected\": \"7\", \"actual\": \"9\", \"text\": \"" SAMPLE "\"}\n"
#define LOOP_FAILS "{\"test\": \"loop\", \"status\": \"fail\"}\n"
#define BASIC                                                                                      \
    "{\"suite\": \"basic\", \"device\": \"Acme G1\", \"file\": \"basic.log\", \"stem\": "          \
    "\"basic\"}\n"

/* A baseline as 1.0 wrote it, with the totals that its records need. */
static const struct run *version_1(const char *records)
{
    const char *totals = "";
    for (enum status status = STATUS_SKIP; status <= STATUS_CRASH; status++) {
        g_auto(GStrv) pieces =
            g_strsplit(records, text_of("\"status\": \"%s\"", status_name(status)), -1);
        totals = text_of("%s, \"%s\": %u", totals, status_name(status), g_strv_length(pieces) - 1);
    }
    return parse_path(write_file(
        "old.jsonl",
        text_of("{\"format\": \"ctsdiff-baseline\", \"version\": 1%s}\n%s{\"end\": %zu}\n", totals,
                records, span_count(span_of(records), '\n'))));
}

static const struct upgrade {
    const char *records;
    const char *lines;
    const char *changes;
} upgrades[] = {
    {SAMPLE_RECORD, SAMPLE "\n", ""},
    /* The line was read another way, or not at all. */
    {"{\"kind\": \"error\", \"field\": \"other\", \"text\": \"ERROR: Data sample 8 did not "
     "validate! Expected 1, got 2\"}\n",
     SAMPLE "\n", ""},
    {"{\"kind\": \"error\", \"text\": \"" SAMPLE "\", \"anonymous\": true}\n", SAMPLE "\n", ""},
    /* It was masked less. */
    {"{\"kind\": \"error\", \"field\": \"queue 17 hung\"}\n", "ERROR: queue 4 hung\n", ""},
    /* An echo is no longer a record. */
    {SAMPLE_RECORD "{\"kind\": \"error\", \"field\": \"echo\", \"text\": \"echo\"}\n", SAMPLE "\n",
     ""},
    {SAMPLE_RECORD, SAMPLE "\nERROR: the queue hung\n", "basic/loop worse\n"},
    {SAMPLE_RECORD "{\"kind\": \"value\", \"field\": \"more\", \"text\": \"more\"}\n", SAMPLE "\n",
     "basic/loop better\n"},
};

START_TEST(only_a_line_that_is_new_makes_a_test_worse)
{
    const struct upgrade *upgrade = &upgrades[_i];
    const struct diff *diff = diff_of(version_1(text_of(BASIC LOOP_FAILS "%s", upgrade->records)),
                                      parse_text(log_of("loop", upgrade->lines, "FAILED")));
    ck_assert_str_eq(changes_of(diff), upgrade->changes);
    assert_contains((const char *)diff->notices->pdata[0], "save the baseline again");
}
END_TEST

START_TEST(what_1_0_merged_stands_for_each_device)
{
    const struct run *stored =
        version_1(BASIC "{\"test\": \"if\", \"status\": \"pass\"}\n" LOOP_FAILS SAMPLE_RECORD);
    const char *first = log_on("Acme G1", "if:skip loop:pass");
    const char *second = log_on("Acme G2", "if:pass loop:fail");
    ck_assert_str_eq(changes_of(diff_of(stored, parse_text(text_of("%s%s", first, second)))), "");
    ck_assert_str_eq(
        changes_of(diff_of(
            stored, parse_text(text_of("%s%s", first, log_on("Acme G2", "if:fail loop:fail"))))),
        "basic[Acme G2]/if regressed\n");
}
END_TEST

START_TEST(what_1_0_merged_stands_for_each_variant_and_suite)
{
    const struct run *stored = version_1(
        "{\"suite\": \"cl_fill_images\", \"stem\": \"cl_fill_images\", \"split_by_stem\": true}\n"
        "{\"test\": \"2D\", \"status\": \"fail\"}\n" SAMPLE_RECORD
        "{\"suite\": \"half\", \"file\": \"half.log\", \"stem\": \"half\"}\n{\"test\": \"fmin\", "
        "\"status\": \"pass\"}\n"
        "{\"suite\": \"unknown\", \"stem\": \"dma\"}\n{\"test\": \"smoke\", \"status\": "
        "\"fail\"}\n" SAMPLE_RECORD);
    write_file("run/max/cl_fill_images.log", log_on("G1", "2D:pass"));
    write_file("run/small/cl_fill_images.log", log_on("G1", "2D:fail"));
    write_file("run/half.log", log_on("G1", "fmin:pass"));
    write_file("run/dma.log", log_on("G1", "smoke:pass"));
    write_file("run/perf.log", log_on("G1", "smoke:fail"));
    ck_assert_str_eq(changes_of(diff_of(stored, parse_path(scratch_path("run")))), "");
}
END_TEST

START_TEST(a_json_that_1_0_filed_under_another_device_causes_no_red)
{
    const struct run *stored =
        version_1("{\"suite\": \"basic\", \"device_type\": \"CPU\"}\n{\"test\": \"if\", "
                  "\"status\": \"pass\"}\n"
                  "{\"suite\": \"basic\", \"device_type\": \"GPU\", \"file\": \"cpu/basic.json\"}\n"
                  "{\"test\": \"if\", \"status\": \"pass\", \"status_only\": true}\n");
    const char *logs =
        text_of("%s%s", replaced(log_on("G1", "if:pass"), "GPU", "CPU"), log_on("G2", "if:skip"));
    ck_assert_str_eq(changes_of(diff_of(stored, parse_text(logs))), "basic[GPU]/if removed\n");
}
END_TEST

START_TEST(a_crash_that_was_resumed_in_version_1_reveals_nothing)
{
    const struct run *stored =
        version_1(BASIC "{\"test\": \"if\", \"status\": \"crash\", \"ends_suite\": true}\n"
                        "{\"test\": \"barrier\", \"status\": \"pass\", \"file\": \"2.log\"}\n");
    const char *logs =
        text_of("%s%s", log_on("Acme G1", "if:crash"), log_on("Acme G1", "barrier:pass loop:fail"));
    ck_assert_str_eq(changes_of(diff_of(stored, parse_text(logs))), "basic/loop new-failure\n");
}
END_TEST

START_TEST(a_verdict_that_1_0_kept_as_a_record_is_no_new_failure)
{
    const struct run *stored = version_1(
        "{\"suite\": \"basic\"}\n{\"test\": \"(suite)\", \"status\": \"fail\", \"line\": 5}\n"
        "{\"kind\": \"error\", \"text\": \"loop FAILED\"}\n");
    ck_assert_str_eq(changes_of(diff_of(stored, parse_text(log_on("G1", "if:pass loop:fail")))),
                     "basic/if added\nbasic/(suite) removed\n");
    ck_assert_str_eq(changes_of(diff_of(stored, parse_text(log_on("G1", "if:fail loop:fail")))),
                     "basic/if new-failure\nbasic/(suite) removed\n");
}
END_TEST

START_TEST(a_version_1_baseline_that_lost_a_line_is_refused)
{
    struct result result = shell("sed 5d \"$ROOT/tests/fixtures/baselines/acme/format-1.jsonl\" "
                                 ">1.jsonl; ctsdiff parse 1.jsonl");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "its records do not add up");
}
END_TEST

START_TEST(a_field_is_stored_unmasked_and_masked_on_load)
{
    write_file("a.log", log_of("loop", "ERROR: queue 17 hung\n", "FAILED"));
    ck_assert_int_eq(shell("ctsdiff baseline save a@1 a.log").status, 0);
    assert_lacks(read_file(scratch_path("baselines/a/1.jsonl")), "#");
    assert_contains(mismatches_of(parse_path(scratch_path("baselines/a/1.jsonl"))),
                    "|queue # hung|");
}
END_TEST

void upgrade_tests(TCase *tests)
{
    ADD_LOOP(tests, only_a_line_that_is_new_makes_a_test_worse, upgrades);
    tcase_add_test(tests, what_1_0_merged_stands_for_each_device);
    tcase_add_test(tests, what_1_0_merged_stands_for_each_variant_and_suite);
    tcase_add_test(tests, a_json_that_1_0_filed_under_another_device_causes_no_red);
    tcase_add_test(tests, a_crash_that_was_resumed_in_version_1_reveals_nothing);
    tcase_add_test(tests, a_verdict_that_1_0_kept_as_a_record_is_no_new_failure);
    tcase_add_test(tests, a_version_1_baseline_that_lost_a_line_is_refused);
    tcase_add_test(tests, a_field_is_stored_unmasked_and_masked_on_load);
}
