/* The library's attempts, causes, rules, store, histories and matrices. */
#include "ctsdiff.h"
#include "support/support.h"

#define KEEP(handle, release) keep(checked(handle), (GDestroyNotify)(void (*)(void))(release))

static void *checked(void *handle)
{
    ck_assert_ptr_nonnull(handle);
    return handle;
}

static ctsdiff_options *new_options(void)
{
    ctsdiff_options *options = KEEP(ctsdiff_options_new(), ctsdiff_options_free);
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_STORE, scratch_path("store")));
    return options;
}

static const ctsdiff_run *load_text(const char *log, const ctsdiff_options *options)
{
    return KEEP(ctsdiff_run_load_buffer(log, strlen(log), "one.log", options, NULL),
                ctsdiff_run_free);
}

static const char *unmapped(const char *test)
{
    return log_of(test, "ERROR: Unable to map buffer! (CL_MAP_FAILURE from a.cpp:1)\n", "FAILED");
}

static const char *name_of(const ctsdiff_test *test)
{
    return test ? ctsdiff_test_text(test, CTSDIFF_TEST_NAME) : NULL;
}

START_TEST(attempts_make_a_flake_that_the_gate_may_allow)
{
    ctsdiff_options *options = new_options();
    const ctsdiff_run *before = load_text(log_on("G1", "if:pass"), NULL);
    const ctsdiff_run *after =
        load_text(text_of("%s%s", log_on("G1", "if:fail"), log_on("G1", "if:pass")), NULL);
    const ctsdiff_test *test = ctsdiff_run_test(after, 0);
    ck_assert_str_eq(ctsdiff_test_attempt(test, 0), "fail");
    ck_assert_str_eq(ctsdiff_test_attempt(test, 1), "pass");
    ck_assert(!ctsdiff_test_attempt(test, 2) && ctsdiff_test_flaky(test) &&
              ctsdiff_test_seconds(test) < 0);
    ck_assert(ctsdiff_options_set_flag(options, CTSDIFF_FLAG_ALLOW_FLAKES, true));
    const ctsdiff_diff *diff =
        KEEP(ctsdiff_diff_new(before, after, options, NULL), ctsdiff_diff_free);
    ck_assert_uint_eq(ctsdiff_diff_regressions(diff), 0);
    ck_assert_str_eq(ctsdiff_change_text(ctsdiff_diff_change(diff, 0), CTSDIFF_CHANGE_DEVICE),
                     "G1");
}
END_TEST

#define ACOS_FP32 "  1:  acos fp32  ..passed\t 1.00 @ 0x1p+0\n"
#define ACOS_FP64 "  2:  acos fp64  ..passed\t 1.00 @ 0x1p+0\n"

static const ctsdiff_diff *diff_of_logs(const char *before, const char *after,
                                        const ctsdiff_options *options)
{
    return KEEP(ctsdiff_diff_new(load_text(before, NULL), load_text(after, NULL), options, NULL),
                ctsdiff_diff_free);
}

START_TEST(a_change_names_its_rule_its_lost_cases_and_its_exceptions)
{
    const char *before = log_of("acos", ACOS_FP32 ACOS_FP64, "passed");
    const char *after = log_of("acos", ACOS_FP32, "passed");
    const ctsdiff_diff *diff = diff_of_logs(before, after, NULL);
    const ctsdiff_change *change = ctsdiff_diff_change(diff, 0);
    ck_assert(!ctsdiff_diff_passes(diff) &&
              ctsdiff_change_breaks(change, CTSDIFF_RULE_PASSES_STAY));
    ck_assert(!ctsdiff_change_breaks(change, CTSDIFF_RULE_NO_NEW_FAULTS));
    ck_assert_str_eq(ctsdiff_case_text(ctsdiff_change_lost_case(change, 0), CTSDIFF_CASE_NAME),
                     "fp64");
    ck_assert(!ctsdiff_change_lost_case(change, 1) && !ctsdiff_change_let_through(change, 0));

    ctsdiff_options *options = new_options();
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_FAIL_ON, "regressed"));
    diff = diff_of_logs(before, after, options);
    change = ctsdiff_diff_change(diff, 0);
    ck_assert(ctsdiff_diff_passes(diff) &&
              !ctsdiff_change_breaks(change, CTSDIFF_RULE_PASSES_STAY));
    ck_assert_str_eq(ctsdiff_change_let_through(change, 0), "fail-on");
    ck_assert_ptr_null(ctsdiff_change_let_through(change, 1));
}
END_TEST

START_TEST(strict_fails_on_a_fix_and_on_a_stale_known_issue)
{
    ctsdiff_options *options = new_options();
    const char *passing = log_on("G1", "if:pass");
    ck_assert(ctsdiff_diff_passes(diff_of_logs(log_on("G1", "if:fail"), passing, options)));
    ck_assert(ctsdiff_options_set_flag(options, CTSDIFF_FLAG_STRICT, true));
    ck_assert_uint_eq(
        ctsdiff_diff_regressions(diff_of_logs(log_on("G1", "if:fail"), passing, options)), 1);
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_EXPECTATIONS,
                                       write_file("e.csv", "test,expect\nbasic/if,fail\n")));
    const ctsdiff_diff *diff = diff_of_logs(passing, passing, options);
    ck_assert(!ctsdiff_diff_passes(diff) && ctsdiff_diff_regressions(diff) == 0);
}
END_TEST

START_TEST(another_device_is_an_error_unless_it_is_allowed)
{
    const char *before = log_on("Acme GPU", "if:pass");
    const char *after = log_on("llvmpipe", "if:pass");
    ctsdiff_error *error = NULL;
    ck_assert(!ctsdiff_diff_new(load_text(before, NULL), load_text(after, NULL), NULL, &error));
    assert_contains(ctsdiff_error_message(KEEP(error, ctsdiff_error_free)), "llvmpipe");
    ctsdiff_options *options = new_options();
    ck_assert(ctsdiff_options_set_flag(options, CTSDIFF_FLAG_ANY_DEVICE, true));
    ck_assert(ctsdiff_diff_passes(diff_of_logs(before, after, options)));
}
END_TEST

START_TEST(only_improvements_are_accepted_as_improved)
{
    ctsdiff_options *options = new_options();
    const ctsdiff_run *after = load_text(log_on("G1", "if:pass loop:fail"), NULL);
    ck_assert(ctsdiff_baseline_save("a@1", load_text(log_on("G1", "if:fail loop:pass"), NULL),
                                    options, NULL));
    ck_assert(ctsdiff_options_set_flag(options, CTSDIFF_FLAG_IMPROVED, true));
    ck_assert(ctsdiff_baseline_accept("a@1", after, options, NULL));
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("store/a/1.jsonl"))),
                     "basic/if pass\nbasic/loop pass\n");
}
END_TEST

static const ctsdiff_run *run_that_took(const char *seconds)
{
    write_file("run.log", log_on("G1", "if:pass"));
    const char *report = shell("ctsdiff parse run.log --format json").out;
    return load_text(replaced(report, "\"seconds\": null", text_of("\"seconds\": %s", seconds)),
                     NULL);
}

START_TEST(a_slower_test_has_both_times_and_fails_no_gate)
{
    const ctsdiff_diff *diff = KEEP(
        ctsdiff_diff_new(run_that_took("20"), run_that_took("50"), NULL, NULL), ctsdiff_diff_free);
    double seconds[2] = {0};
    ck_assert_str_eq(name_of(ctsdiff_diff_slower(diff, 0, &seconds[0], &seconds[1])), "if");
    ck_assert_str_eq(text_of("%g %g", seconds[0], seconds[1]), "20 50");
    ck_assert(ctsdiff_diff_passes(diff) && !ctsdiff_diff_slower(diff, 1, NULL, NULL));
}
END_TEST

START_TEST(a_test_has_several_causes_and_each_mismatch_one_of_them)
{
    const ctsdiff_run *run = load_text(read_file("data/arginfo/unsigned-volatile.log"), NULL);
    const ctsdiff_test *test = ctsdiff_run_test(run, 0);
    const ctsdiff_triage *triage =
        KEEP(ctsdiff_triage_new(run, new_options(), NULL), ctsdiff_triage_free);
    const ctsdiff_cause *second = ctsdiff_triage_test_cause(triage, test, 1);
    ck_assert_str_eq(ctsdiff_cause_text(second, CTSDIFF_CAUSE_TITLE),
                     "Type Qualifier: VOLATILE dropped");
    ck_assert(ctsdiff_cause_explained(second) && !ctsdiff_triage_test_cause(triage, test, 2));
    size_t count = 0;
    const ctsdiff_mismatch *mismatch = NULL;
    for (size_t index = 0; (mismatch = ctsdiff_test_mismatch(test, index)); index++) {
        count += ctsdiff_triage_mismatch_cause(triage, test, mismatch) == second;
    }
    ck_assert_uint_eq(count, 912);
}
END_TEST

START_TEST(a_math_case_has_its_limit)
{
    const ctsdiff_test *test = ctsdiff_run_test(
        load_text(log_of("acos", "  1:  acos fp32  ..passed\t 1.00 @ 0x1p+0\n", "passed"), NULL),
        0);
    ck_assert_double_eq(ctsdiff_case_ulp_limit(ctsdiff_test_case(test, 0), test), 4);
}
END_TEST

START_TEST(walks_causes_and_what_is_untriaged)
{
    ctsdiff_options *options = new_options();
    ck_assert(ctsdiff_options_set_text(
        options, CTSDIFF_SETTING_EXPECTATIONS,
        write_file("e.csv", "test,expect,link\nbasic/if,fail,https://a.example/1\n")));
    const ctsdiff_run *run = load_text(
        text_of("%s%s%s", unmapped("if"), unmapped("loop"), log_of("barrier", "", "passed")), NULL);
    const ctsdiff_triage *triage =
        KEEP(ctsdiff_triage_new(run, options, NULL), ctsdiff_triage_free);
    const ctsdiff_cause *cause = ctsdiff_triage_cause(triage, 0);
    assert_contains(ctsdiff_cause_text(cause, CTSDIFF_CAUSE_TITLE), "CL_MAP_FAILURE");
    ck_assert_str_eq(name_of(ctsdiff_cause_test(cause, 1)), "loop");
    ck_assert(!ctsdiff_cause_test(cause, 2) && !ctsdiff_triage_cause(triage, 1));
    ck_assert_ptr_eq(ctsdiff_triage_cause_of(triage, ctsdiff_run_test(run, 0)), cause);
    ck_assert_ptr_null(ctsdiff_triage_cause_of(triage, ctsdiff_run_test(run, 2)));
    ck_assert_str_eq(name_of(ctsdiff_triage_untriaged(triage, 0)), "loop");
    ck_assert_ptr_null(ctsdiff_triage_untriaged(triage, 1));

    ck_assert(ctsdiff_options_add_text(options, CTSDIFF_SETTING_ONLY, "basic/if"));
    ck_assert(ctsdiff_options_add_text(options, CTSDIFF_SETTING_ONLY, "basic/barrier"));
    const ctsdiff_run *before =
        load_text(log_on("Acme G1", "if:pass loop:pass barrier:pass"), NULL);
    const ctsdiff_diff *diff =
        KEEP(ctsdiff_diff_new(before, run, options, NULL), ctsdiff_diff_free);
    ck_assert_uint_eq(ctsdiff_diff_regressions(diff), 0);
    ck_assert_str_eq(ctsdiff_change_text(ctsdiff_diff_change(diff, 0), CTSDIFF_CHANGE_LINK),
                     "https://a.example/1");
    ck_assert_str_eq(
        ctsdiff_cause_text(ctsdiff_triage_cause(ctsdiff_diff_triage(diff), 0), CTSDIFF_CAUSE_ID),
        ctsdiff_cause_text(cause, CTSDIFF_CAUSE_ID));
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_ONLY, "nothing/*"));
    ck_assert_ptr_null(ctsdiff_triage_new(run, options, NULL));
}
END_TEST

static const char *first_actual(const ctsdiff_run *run)
{
    return ctsdiff_mismatch_text(ctsdiff_test_mismatch(ctsdiff_run_test(run, 0), 0),
                                 CTSDIFF_MISMATCH_ACTUAL);
}

START_TEST(rules_are_named_or_come_from_the_driver)
{
    const char *log = log_of("loop", "lane 3: hw=0x11 golden=0x21\n", "FAILED");
    const char *rules =
        write_file("store/acme/rules.txt", "lane %{index}: hw=%{actual} golden=%{expected}\n");
    ctsdiff_options *options = new_options();
    ck_assert_str_eq(first_actual(load_text(log, options)), "");
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_DRIVER, "acme"));
    ck_assert_str_eq(first_actual(load_text(log, options)), "0x11");
    options = new_options();
    ck_assert(ctsdiff_options_add_text(options, CTSDIFF_SETTING_RULES, rules));
    ck_assert_str_eq(first_actual(load_text(log, options)), "0x11");
    ck_assert(ctsdiff_options_add_text(options, CTSDIFF_SETTING_RULES,
                                       write_file("bad.txt", "hw=%{actual\n")));
    ck_assert_ptr_null(ctsdiff_run_load_buffer(log, strlen(log), "one.log", options, NULL));
}
END_TEST

static void save(ctsdiff_options *options, const char *key, const char *date, const char *results)
{
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_DATE, date));
    ck_assert(ctsdiff_baseline_save(key, load_text(log_on("G1", results), NULL), options, NULL));
}

START_TEST(baselines_are_listed_accepted_into_and_removed)
{
    ctsdiff_options *options = new_options();
    save(options, "acme@b", "2026-01-01", "if:fail loop:fail");
    save(options, "acme@a", "2026-01-02", "if:pass");
    const ctsdiff_listing *listing =
        KEEP(ctsdiff_baseline_list(NULL, options, NULL), ctsdiff_listing_free);
    ck_assert_str_eq(ctsdiff_listing_text(listing, 0, CTSDIFF_LISTING_REVISION), "b");
    ck_assert_str_eq(ctsdiff_listing_text(listing, 1, CTSDIFF_LISTING_DEVICE), "G1");
    ck_assert_ptr_null(ctsdiff_listing_text(listing, 2, CTSDIFF_LISTING_DRIVER));
    const ctsdiff_run *fixed = load_text(log_on("G1", "if:pass loop:pass"), NULL);
    ck_assert(!ctsdiff_baseline_accept("acme@b", fixed, options, NULL));
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_ONLY, "basic/loop"));
    ck_assert(ctsdiff_baseline_accept("acme@b", fixed, options, NULL));
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("store/acme/b.jsonl"))),
                     "basic/if fail\nbasic/loop pass\n");
    ck_assert(ctsdiff_baseline_remove("acme@b", options, NULL));
    ck_assert(!ctsdiff_baseline_remove("acme@b", options, NULL));
}
END_TEST

START_TEST(walks_and_writes_a_history)
{
    ctsdiff_options *options = new_options();
    save(options, "acme@good", "2026-01-01", "if:pass loop:pass");
    save(options, "acme@bad", "2026-01-02", "if:pass loop:fail");
    const ctsdiff_history *history =
        KEEP(ctsdiff_history_load("acme", NULL, options, NULL), ctsdiff_history_free);
    const ctsdiff_timeline *timeline = ctsdiff_history_timeline(history, 0);
    const char *texts[] = {"basic", "", "loop", "G1", "good", "bad", NULL};
    for (unsigned field = 0; field < G_N_ELEMENTS(texts); field++) {
        ck_assert_pstr_eq(ctsdiff_timeline_text(timeline, history, field), texts[field]);
    }
    ck_assert_str_eq(ctsdiff_timeline_status(timeline, history, 0), "pass");
    ck_assert_str_eq(ctsdiff_timeline_status(timeline, history, 1), "fail");
    ck_assert(!ctsdiff_timeline_status(timeline, history, 2) &&
              !ctsdiff_history_revision(history, 2));
    ck_assert_ptr_null(ctsdiff_history_timeline(history, 1));
    ck_assert_double_eq(ctsdiff_timeline_flake_rate(timeline), 0);
    FILE *file = fopen(scratch_path("h.json"), "we");
    ck_assert(ctsdiff_history_write(history, "json", file, NULL, NULL) && fclose(file) == 0);
    ck_assert_str_eq(read_file(scratch_path("h.json")),
                     shell("ctsdiff history acme --baselines store --format json").out);
}
END_TEST

START_TEST(walks_and_writes_a_matrix)
{
    const ctsdiff_run *runs[] = {load_text(unmapped("if"), NULL), load_text(unmapped("if"), NULL),
                                 load_text(log_on("G2", "loop:pass"), NULL)};
    const ctsdiff_matrix *matrix =
        KEEP(ctsdiff_matrix_new(runs, 3, NULL, NULL), ctsdiff_matrix_free);
    const char *texts[] = {"basic", "", "if", "all", "yes", NULL};
    for (unsigned field = 0; field < G_N_ELEMENTS(texts); field++) {
        ck_assert_pstr_eq(ctsdiff_matrix_text(matrix, 0, field), texts[field]);
    }
    ck_assert_str_eq(ctsdiff_matrix_column(matrix, 1), "one.log #2");
    ck_assert_str_eq(ctsdiff_matrix_status(matrix, 0, 2), "absent");
    ck_assert_ptr_eq(ctsdiff_matrix_test(matrix, 0, 1), ctsdiff_run_test(runs[1], 0));
    ck_assert(!ctsdiff_matrix_status(matrix, 0, 3) &&
              !ctsdiff_matrix_text(matrix, 1, CTSDIFF_ROW_TEST));
    FILE *file = fopen(scratch_path("m.json"), "we");
    ck_assert(ctsdiff_matrix_write(matrix, "json", file, NULL, NULL) && fclose(file) == 0);
    assert_contains(read_file(scratch_path("m.json")), "\"spread\": \"all\"");
    ck_assert_ptr_null(ctsdiff_matrix_new(runs, 0, NULL, NULL));
}
END_TEST

void api_triage_tests(TCase *tests)
{
    tcase_add_test(tests, attempts_make_a_flake_that_the_gate_may_allow);
    tcase_add_test(tests, a_change_names_its_rule_its_lost_cases_and_its_exceptions);
    tcase_add_test(tests, strict_fails_on_a_fix_and_on_a_stale_known_issue);
    tcase_add_test(tests, another_device_is_an_error_unless_it_is_allowed);
    tcase_add_test(tests, only_improvements_are_accepted_as_improved);
    tcase_add_test(tests, a_slower_test_has_both_times_and_fails_no_gate);
    tcase_add_test(tests, a_test_has_several_causes_and_each_mismatch_one_of_them);
    tcase_add_test(tests, a_math_case_has_its_limit);
    tcase_add_test(tests, walks_causes_and_what_is_untriaged);
    tcase_add_test(tests, rules_are_named_or_come_from_the_driver);
    tcase_add_test(tests, baselines_are_listed_accepted_into_and_removed);
    tcase_add_test(tests, walks_and_writes_a_history);
    tcase_add_test(tests, walks_and_writes_a_matrix);
}
