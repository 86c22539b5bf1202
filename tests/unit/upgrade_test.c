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

#define PASSES(test) "{\"test\": \"" test "\", \"status\": \"pass\"}\n"

static const struct merger {
    const char *records;
    const char *logs[2][3]; /* file, device and results */
    bool is_refused;
} mergers[] = {
    {BASIC LOOP_FAILS,
     {{"1.log", "Acme G1", "loop:fail"}, {"2.log", "Acme G2", "loop:pass"}},
     true},
    {"{\"suite\": \"cl_fill_images\", \"stem\": \"cl_fill_images\", \"split_by_stem\": "
     "true}\n" PASSES("2D"),
     {{"max/cl_fill_images.log", "G1", "2D:pass"}, {"small/cl_fill_images.log", "G1", "2D:pass"}},
     true},
    {"{\"suite\": \"unknown\", \"stem\": \"dma\"}\n" PASSES("smoke"),
     {{"dma.log", "G1", "smoke:pass"}, {"perf.log", "G1", "smoke:pass"}},
     true},
    /* Attempts, shards and logs of other names were told apart or merged then as they are now. */
    {BASIC PASSES("loop"),
     {{"1.log", "Acme G1", "loop:pass"}, {"2.log", "Acme G1", "loop:pass"}},
     false},
    {BASIC PASSES("loop") PASSES("if"),
     {{"1.log", "Acme G1", "loop:pass"}, {"2.log", "Acme G2", "if:pass"}},
     false},
    {"{\"suite\": \"cl_fill_images\", \"stem\": \"cl_fill_images\", \"split_by_stem\": "
     "true}\n" PASSES("2D"),
     {{"cl_fill_images.log", "G1", "2D:pass"}, {"cl_fill_images_max.log", "G1", "2D:pass"}},
     false},
};

START_TEST(a_result_that_1_0_may_have_merged_must_be_saved_again)
{
    const struct merger *merger = &mergers[_i];
    (void)version_1(merger->records);
    for (size_t index = 0; index < G_N_ELEMENTS(merger->logs); index++) {
        const char *const *log = merger->logs[index];
        write_file(text_of("run/%s", log[0]), log_on(log[1], log[2]));
    }
    const char *const commands[] = {"mkdir -p baselines/a; cp old.jsonl baselines/a/1.jsonl; "
                                    "ctsdiff diff a@1 run --any-device",
                                    "ctsdiff baseline accept a@1 run --only '*' --any-device"};
    TABLE_EACH(const char *const, command, commands) {
        struct result result = shell(*command);
        ck_assert_int_eq(result.status, merger->is_refused ? 2 : 0);
        ck_assert_int_eq(strstr(result.err, "must be saved again") != NULL, merger->is_refused);
    }
}
END_TEST

START_TEST(a_pass_that_1_1_saw_only_in_a_lone_retry_need_not_come_again)
{
    const char *baseline = "{\"format\": \"ctsdiff-baseline\", \"version\": 2, \"rules\": \"2\"}\n"
                           "{\"suite\": \"basic\", \"arguments\": \"\"}\n"
                           "{\"test\": \"loop\", \"status\": \"fail\", \"attempts\": [\"fail\", "
                           "\"pass\"]}\n" SAMPLE_RECORD "{}\n{\"end\": true}\n";
    const struct run *now = parse_text(log_of("loop", SAMPLE "\n", "FAILED"));
    const struct run *old = parse_path(write_file("1.1.jsonl", baseline));
    ck_assert_uint_eq(test_attempt_count(test_named(old, "loop")), 2);
    ck_assert_str_eq(changes_of(diff_of(old, now)), "");
    old = parse_path(write_file("1.2.jsonl", replaced(baseline, "\"2\"", "\"3\"")));
    ck_assert_str_eq(changes_of(diff_of(old, now)), "basic/loop worse\n");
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

/* Never regenerate these: they stand for the baselines that users have already. */
static const char *const releases[][2] = {
    {"real", "1.0"}, {"real", "1.1"}, {"written", "1.0"}, {"written", "1.1"}};

START_TEST(a_rule_reads_as_in_a_release_unless_it_has_a_later_revision)
{
    const char *logs = text_of("tests/fixtures/released/%s", releases[_i][0]);
    const char *unpack =
        text_of("gzip -dc <\"$ROOT/%s-%s.jsonl.gz\" >saved.jsonl", logs, releases[_i][1]);
    ck_assert_int_eq(shell(unpack).status, 0);
    const struct diff *diff =
        diff_of(parse_path(scratch_path("saved.jsonl")), parse_path(text_of("%s.tar.xz", logs)));
    ck_assert_uint_gt(run_totals(diff->old_run).mismatches, 300);
    /* Under the release's own revision, not even a value may be read otherwise. */
    bool same_revision = atom_same(diff->old_run->rules, diff->new_run->rules);
    const char *changes = changes_of(diff);
    ck_assert_msg(diff->gating == 0 && (!same_revision || *changes == '\0'),
                  "a built-in rule changed without a new revision (model/reading.h): %.2000s",
                  changes);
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
    ADD_LOOP(tests, a_result_that_1_0_may_have_merged_must_be_saved_again, mergers);
    tcase_add_test(tests, a_pass_that_1_1_saw_only_in_a_lone_retry_need_not_come_again);
    tcase_add_test(tests, a_crash_that_was_resumed_in_version_1_reveals_nothing);
    ADD_LOOP(tests, a_rule_reads_as_in_a_release_unless_it_has_a_later_revision, releases);
    tcase_add_test(tests, a_version_1_baseline_that_lost_a_line_is_refused);
    tcase_add_test(tests, a_field_is_stored_unmasked_and_masked_on_load);
}
