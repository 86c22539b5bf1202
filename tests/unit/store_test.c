#include "support/support.h"

#include <unistd.h>

#define SMALL "\"$ROOT/data/runs/pocl-7.1/api.log\""
#define LARGE "\"$ROOT/data/arginfo/unsigned-volatile.log\""
#define STORED "baselines/acme/1.jsonl"

static const char *const keys[] = {
    "NEO 22.34@release/25.1",
    "../up@../../out",
    "..@.",
    "con@a@b",
    "\u0434\u0440\u0430\u0439\u0432\u0435\u0440@\u00e9t\u00e9",
    "a%2Fb@-x\\y:z",
};

START_TEST(any_name_comes_back_unchanged_and_stays_inside)
{
    ck_assert_int_eq(
        shell(text_of("ctsdiff baseline save '%s' " SMALL " --baselines a/store", keys[_i])).status,
        0);
    assert_contains(shell("CTSDIFF_BASELINES=a/store ctsdiff baseline list").out,
                    text_of("%s  ", keys[_i]));
    ck_assert_int_eq(
        shell(text_of("ctsdiff diff '%s' " SMALL " --baselines a/store", keys[_i])).status, 0);
    ck_assert_str_eq(
        shell("find . -type f | grep -c '^./a/store/[^/]*/[^/]*$'; find . -type f | wc -l").out,
        "1\n1\n");
    ck_assert_int_eq(
        shell(text_of("ctsdiff baseline remove '%s' --baselines a/store", keys[_i])).status, 0);
    ck_assert_str_eq(shell("find a/store -mindepth 1").out, "");
}
END_TEST

START_TEST(long_names_and_twins_in_letter_case_get_files_of_their_own)
{
    const char *lengthy = keep(g_strnfill(300, 'x'), g_free);
    struct result result = shell(text_of(
        "for key in acme@rc acme@RC ACME@rc acme@%s1 acme@%s2; do ctsdiff baseline save $key " SMALL
        " >/dev/null || exit; done; find baselines -type f | tr A-Z a-z | sort -u | wc -l;"
        "ctsdiff baseline remove acme@rc; ctsdiff parse acme@RC | head -1",
        lengthy, lengthy));
    ck_assert_str_eq(result.out, "5\nacme@RC\n");
}
END_TEST

START_TEST(latest_goes_by_date_and_an_unknown_name_lists_the_rest)
{
    struct result result =
        shell("ctsdiff baseline save acme@new " SMALL " --date 2026-03-04 >/dev/null;"
              "ctsdiff baseline save acme@old " SMALL " --date '1 Jan 2020' >/dev/null;"
              "ctsdiff parse acme@latest | head -1; ctsdiff parse acme@nope");
    ck_assert_str_eq(result.out, "acme@new\n");
    ck_assert_str_eq(
        result.err,
        "ctsdiff: acme@nope: no such baseline in 'baselines'; it has acme@old, acme@new\n");
    ck_assert_int_eq(result.status, 2);
}
END_TEST

START_TEST(a_date_that_was_edited_counts_by_its_instant)
{
    struct result result =
        shell("ctsdiff baseline save acme@new " SMALL " --date 2026-03-04T08:00:00Z >/dev/null;"
              "ctsdiff baseline save acme@old " SMALL " --date 2026-03-04 >/dev/null;"
              "sed -i '1s/T00:00:00.000000Z/T09:00:00+05:30/' baselines/acme/old.jsonl;"
              "ctsdiff parse acme@latest | head -1");
    ck_assert_str_eq(result.out, "acme@new\n");
}
END_TEST

static const char *const damages[][2] = {
    {"sed '$d'", "the baseline is cut: its last line is missing"},
    /* Not at a fixed byte: the file holds the checkout's path, so that may be a line's end. */
    {"sh -c 'head -n 5 \"$0\" | head -c -10'", "the baseline is damaged or cut"},
    {"sed 5d", "1.jsonl:5: the baseline is damaged"},
    {"sed '3{N;p}'", "1.jsonl:5: the baseline holds this test twice"},
    {"sed 4d", "1.jsonl:4: the baseline is damaged"},
    {"sed '4s/^/<<<<<<< HEAD\\n/'", "1.jsonl:4: the baseline holds a merge conflict"},
    {"sed '1s/\"version\": 2/\"version\": 3/'",
     "1.jsonl:1: baseline format version 3 needs a newer ctsdiff"},
    {"sed '3s/\"status\": \"[a-z]*\"/\"status\": 7/'", "1.jsonl:3: the baseline is damaged"},
    {"sed '$p'", "text follows its last line"},
    {"head -c 0", "1.jsonl:1: the baseline is cut"},
};

START_TEST(a_damaged_baseline_is_refused_with_file_and_line)
{
    struct result result =
        shell(text_of("ctsdiff baseline save acme@1 " SMALL " >/dev/null && %s " STORED
                      " >t && mv t " STORED " && ctsdiff diff acme@1 " SMALL,
                      damages[_i][0]));
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, damages[_i][1]);
}
END_TEST

START_TEST(a_windows_checkout_reads_fine)
{
    struct result result = shell("ctsdiff baseline save acme@1 " SMALL " && sed 's/$/\\r/' " STORED
                                 " >t && mv t " STORED " && ctsdiff diff acme@latest " SMALL
                                 " && ctsdiff history acme");
    ck_assert_int_eq(result.status, 0);
}
END_TEST

START_TEST(a_failed_save_keeps_the_old_baseline_and_leaves_nothing)
{
    ck_assert_int_eq(shell("ctsdiff baseline save acme@1 " SMALL).status, 0);
    const char *before = read_file(scratch_path(STORED));
    assert_contains(shell("ctsdiff baseline save acme@1 " LARGE).err,
                    "exists already; use --force");
    struct result full = shell("ulimit -f 8; ctsdiff baseline save acme@1 " LARGE " --force");
    ck_assert_int_eq(full.status, 2);
    ck_assert_str_eq(full.err, "ctsdiff: " STORED ": File too large\n");
    if (geteuid() != 0) { /* root may write anywhere */
        assert_contains(shell("chmod a-w baselines/acme; ctsdiff baseline save acme@2 " SMALL
                              "; chmod u+w baselines/acme")
                            .err,
                        "Permission denied");
    }
    ck_assert_str_eq(read_file(scratch_path(STORED)), before);
    ck_assert_str_eq(shell("ls -A baselines/acme").out, "1.jsonl\n");
}
END_TEST

START_TEST(of_concurrent_saves_exactly_one_claims_the_name)
{
    struct result result = shell("for n in 1 2 3 4 5 6; do ctsdiff baseline save acme@1 " LARGE
                                 " 2>/dev/null & done; wait");
    ck_assert_str_eq(result.out, "saved acme@1: 1 test: 1 fail; 1836 mismatches in 2 patterns\n");
}
END_TEST

static void assert_equals_its_own_baseline(const char *log, const char *verdict)
{
    write_file("out.log", log);
    ck_assert_int_eq(shell("ctsdiff baseline save acme@1 out.log").status, 0);
    struct result result = shell("ctsdiff diff acme@1 out.log");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.out, verdict);
}

START_TEST(a_long_path_in_another_encoding_equals_its_own_baseline)
{
    g_autofree char *name = g_strnfill(300, '\xE9');
    assert_equals_its_own_baseline(
        log_of("loop", text_of("ERROR: cannot open /%s now\n", name), "FAILED"),
        "no regressions, 1 unchanged");
}
END_TEST

START_TEST(modes_that_were_apart_stay_apart_in_a_baseline)
{
    assert_equals_its_own_baseline("hostptr PASSED\n"
                                   "(07-Mar 14:05:09)     Running Sub Test: Basic\n"
                                   "(07-Mar 14:05:09)     Running Sub Test: Basic\n"
                                   "*** Wimpy mode enabled ***\n",
                                   "no regressions, 3 unchanged");
}
END_TEST

START_TEST(killed_saves_leave_a_whole_baseline_and_are_swept_up)
{
    struct result result = shell(
        "ctsdiff baseline save acme@1 " SMALL " >/dev/null;"
        "for delay in 0 0.01 0.02 0.03 0.05 0.08; do"
        "  ctsdiff baseline save acme@1 " LARGE
        " --force >/dev/null & sleep $delay; kill -9 $! 2>/dev/null; wait;"
        "  ctsdiff parse acme@1 >/dev/null || exit;"
        "done; touch baselines/acme/.ctsdiff-unfinished-1; ctsdiff baseline save acme@2 " SMALL
        " >/dev/null; ls -A baselines/acme");
    ck_assert_str_eq(result.out, "1.jsonl\n2.jsonl\n");
}
END_TEST

START_TEST(a_run_saved_again_differs_only_where_it_did)
{
    write_file("moved/api.log", replaced(read_file("data/arginfo/unsigned.log"),
                                         "get_kernel_arg_info...\n", "get_kernel_arg_info...\n\n"));
    struct result result =
        shell("ctsdiff baseline save acme@1 \"$ROOT/data/arginfo/unsigned.log\" >/dev/null;"
              "ctsdiff baseline save acme@2 moved >/dev/null; diff " STORED
              " baselines/acme/2.jsonl | grep -c '^>'");
    ck_assert_str_eq(result.out,
                     "3\n"); /* the header, the file's name, and the step to the first mismatch */
}
END_TEST

/* Never regenerate this file: it stands for the baselines that users have already. */
START_TEST(format_version_1_opens_whole)
{
    const struct run *run = parse_path("tests/fixtures/baselines/acme/format-1.jsonl");
    struct run_totals totals = run_totals(run);
    ck_assert_str_eq(text_of("%zu %zu %s %s", totals.tests, totals.mismatches, run->revision->text,
                             run->cts_version->text),
                     "11 11 format-1 v2026-07-09-00");
    assert_contains(statuses_of(run),
                    "allocations[5 multiple]/buffer pass\nallocations[5 single]/buffer fail\n");
    assert_contains(mismatches_of(run), "|output|a\nb|a\nc\n");
    const struct test *test = test_named(run, "conversions");
    ck_assert(test->cases.count == 2 && test->cases.items[0].in_every_run &&
              test->cases.items[1].status == STATUS_FAIL);
    const struct mismatch *second = &test->mismatches.items[1];
    ck_assert_str_eq(
        text_of("%s:%" PRIu64 " %s", second->file->text, second->line, second->details->text),
        "family-conversions/logs/numbered.log:14 "
        "vector_width=4\nindex=0x000001f0\ninput=0x1p+31\n");
}
END_TEST

START_TEST(the_sample_baselines_are_current)
{
    struct result result =
        shell_in(".", "sh tests/support/sample-baselines.sh \"$SCRATCH/fresh\" >/dev/null 2>&1 &&"
                      "for file in $(cd \"$SCRATCH/fresh\" && find . -type f); do"
                      "  cmp \"$SCRATCH/fresh/$file\" \"baselines/$file\" || exit; done");
    ck_assert_msg(result.status == 0, "run `make baselines`: %s%s", result.out, result.err);
}
END_TEST

void store_tests(TCase *tests)
{
    ADD_LOOP(tests, any_name_comes_back_unchanged_and_stays_inside, keys);
    tcase_add_test(tests, long_names_and_twins_in_letter_case_get_files_of_their_own);
    tcase_add_test(tests, latest_goes_by_date_and_an_unknown_name_lists_the_rest);
    tcase_add_test(tests, a_date_that_was_edited_counts_by_its_instant);
    ADD_LOOP(tests, a_damaged_baseline_is_refused_with_file_and_line, damages);
    tcase_add_test(tests, a_windows_checkout_reads_fine);
    tcase_add_test(tests, a_failed_save_keeps_the_old_baseline_and_leaves_nothing);
    tcase_add_test(tests, of_concurrent_saves_exactly_one_claims_the_name);
    tcase_add_test(tests, a_long_path_in_another_encoding_equals_its_own_baseline);
    tcase_add_test(tests, modes_that_were_apart_stay_apart_in_a_baseline);
    tcase_add_test(tests, killed_saves_leave_a_whole_baseline_and_are_swept_up);
    tcase_add_test(tests, a_run_saved_again_differs_only_where_it_did);
    tcase_add_test(tests, format_version_1_opens_whole);
    tcase_add_test(tests, the_sample_baselines_are_current);
}
