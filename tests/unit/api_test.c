#include "ctsdiff.h"
#include "support/support.h"

#define OLD_SAMPLE "data/runs/pocl-6.0"
#define NEW_SAMPLE "data/runs/pocl-7.1"
#define ARG_INFO "get_kernel_arg_info"
#define WRONG_CHAR WRONG_TYPE("uchar*", "char*", "global uchar* argument0")
#define WRONG_INT WRONG_TYPE("uint*", "int*", "global uint* argument1")

static void free_options(void *options)
{
    ctsdiff_options_free(options);
}

static void free_run(void *run)
{
    ctsdiff_run_free(run);
}

static void free_diff(void *diff)
{
    ctsdiff_diff_free(diff);
}

static ctsdiff_options *options_with(enum ctsdiff_setting setting, const char *value)
{
    ctsdiff_options *options = keep(ctsdiff_options_new(), free_options);
    ck_assert(ctsdiff_options_set_text(options, setting, value));
    return options;
}

static ctsdiff_options *scratch_store(void)
{
    return options_with(CTSDIFF_SETTING_STORE, scratch_path("store"));
}

static const ctsdiff_run *kept(ctsdiff_run *run)
{
    ck_assert_ptr_nonnull(run);
    return keep(run, free_run);
}

static const ctsdiff_run *load(const char *source)
{
    return kept(ctsdiff_run_load(&source, 1, NULL, NULL));
}

static const ctsdiff_run *load_text(const char *text, const ctsdiff_options *options)
{
    return kept(ctsdiff_run_load_buffer(text, strlen(text), "one.log", options, NULL));
}

static const ctsdiff_diff *compare(const ctsdiff_run *before, const ctsdiff_run *after,
                                   const ctsdiff_options *options)
{
    ctsdiff_diff *diff = ctsdiff_diff_new(before, after, options, NULL);
    ck_assert_ptr_nonnull(diff);
    return keep(diff, free_diff);
}

/* Takes the error's address, since arguments are evaluated in no fixed order. */
static void assert_fails(bool succeeded, ctsdiff_error **error, enum ctsdiff_error_kind kind,
                         const char *part)
{
    ck_assert(!succeeded && *error);
    assert_contains(ctsdiff_error_message(*error), part);
    ck_assert_int_eq(ctsdiff_error_code(*error), kind);
    g_clear_pointer(error, ctsdiff_error_free);
}

START_TEST(exports_exactly_the_listed_names)
{
    const char *listed = read_file("tests/install/exports.txt");
    struct result exported = shell_in(".", "nm -D --defined-only " BUILD_FOLDER "/libctsdiff.so"
                                           " | awk '$2 != \"A\" { print $3 }' | LC_ALL=C sort");
    ck_assert_str_eq(exported.out, listed);
    struct result declared =
        shell_in(".", "grep -o 'ctsdiff_[a-z_]*(' include/ctsdiff.h | tr -d '(' | LC_ALL=C sort");
    ck_assert_str_eq(declared.out, shell_in(".", "cut -d@ -f1 tests/install/exports.txt").out);
    assert_contains(shell_in(".", "readelf -d " BUILD_FOLDER "/libctsdiff.so").out,
                    "[libctsdiff.so.1]");
    ck_assert_str_eq(ctsdiff_version(), CTSDIFF_VERSION);
}
END_TEST

START_TEST(walks_the_mismatches_of_a_buffer)
{
    char *log = g_strdup(log_of(ARG_INFO, WRONG_CHAR, "FAILED"));
    const ctsdiff_run *run = load_text(log, NULL);
    g_free(log);
    ck_assert_str_eq(ctsdiff_run_text(run, CTSDIFF_RUN_SOURCE), "one.log");
    ck_assert_str_eq(ctsdiff_run_text(run, CTSDIFF_RUN_DEVICE), "Acme G1");
    ck_assert_ptr_null(ctsdiff_run_warning(run, 0));
    ck_assert_ptr_null(ctsdiff_run_test(run, 1));

    const ctsdiff_test *test = ctsdiff_run_test(run, 0);
    const char *test_texts[] = {"api", "", ARG_INFO, "fail", "", "one.log", "Acme G1", NULL};
    for (unsigned field = 0; field < G_N_ELEMENTS(test_texts); field++) {
        ck_assert_pstr_eq(ctsdiff_test_text(test, field), test_texts[field]);
    }
    ck_assert_uint_eq(ctsdiff_test_line(test), 4);
    ck_assert_ptr_null(ctsdiff_test_mismatch(test, 1));

    const ctsdiff_mismatch *mismatch = ctsdiff_test_mismatch(test, 0);
    const char *text = "Arg Type: Expected: uchar*\t Actual: char*";
    const char *texts[] = {"value", "", "global uchar*", "Arg Type", "uchar*",
                           "char*", "", "one.log",       text,       NULL};
    for (unsigned field = 0; field < G_N_ELEMENTS(texts); field++) {
        ck_assert_pstr_eq(ctsdiff_mismatch_text(mismatch, field), texts[field]);
    }
    ck_assert_uint_eq(ctsdiff_mismatch_line(mismatch), 5);
    assert_contains(ctsdiff_mismatch_pattern(mismatch, run), "unsigned reported as signed");
}
END_TEST

START_TEST(walks_every_test_and_case_of_several_sources)
{
    const char *sources[] = {OLD_SAMPLE "/bruteforce.log", OLD_SAMPLE "/api.log"};
    const ctsdiff_run *run = kept(ctsdiff_run_load(sources, 2, NULL, NULL));
    const ctsdiff_test *divide = NULL;
    size_t count = 0;
    for (const ctsdiff_test *test = NULL; (test = ctsdiff_run_test(run, count)); count++) {
        divide = strcmp(ctsdiff_test_text(test, CTSDIFF_TEST_NAME), "divide") ? divide : test;
    }
    ck_assert_uint_eq(count, run_totals(parse_path(sources[0])).tests +
                                 run_totals(parse_path(sources[1])).tests);
    const ctsdiff_case *first = ctsdiff_test_case(divide, 0);
    ck_assert_str_eq(ctsdiff_case_text(first, CTSDIFF_CASE_NAME), "fp32 rlx");
    ck_assert_str_eq(ctsdiff_case_text(first, CTSDIFF_CASE_STATUS), "pass");
    ck_assert_str_eq(ctsdiff_case_text(first, CTSDIFF_CASE_MAX_ULP), "0.00");
    ck_assert_ptr_null(ctsdiff_test_case(divide, SIZE_MAX));
}
END_TEST

START_TEST(warnings_reach_the_run_and_the_diff)
{
    const ctsdiff_run *run = load_text(log_of(ARG_INFO, WRONG_CHAR, "passed"), NULL);
    assert_contains(ctsdiff_run_warning(run, 0), ARG_INFO);
    const ctsdiff_diff *diff = compare(run, run, NULL);
    assert_contains(ctsdiff_diff_warning(diff, 0), ARG_INFO);
    ck_assert_ptr_null(ctsdiff_diff_warning(diff, SIZE_MAX));
}
END_TEST

START_TEST(loading_returns_its_errors)
{
    ctsdiff_error *error = NULL;
    const char *missing = scratch_path("missing.log");
    assert_fails(ctsdiff_run_load(&missing, 1, NULL, &error), &error, CTSDIFF_ERROR_SYSTEM,
                 missing);
    assert_fails(ctsdiff_run_load(&missing, 0, NULL, &error), &error, CTSDIFF_ERROR_USAGE,
                 "at least one source");
    assert_fails(ctsdiff_run_load_buffer("", 0, "empty.txt", NULL, &error), &error,
                 CTSDIFF_ERROR_BAD_INPUT, "empty.txt");
    ck_assert_ptr_null(ctsdiff_run_load(&missing, 1, NULL, NULL));
    ctsdiff_run_free(NULL);
    ctsdiff_diff_free(NULL);
    ctsdiff_options_free(NULL);
    ctsdiff_error_free(NULL);
}
END_TEST

static const struct {
    enum ctsdiff_limit limit;
    const char *command;
    const char *option;
} limits[] = {
    {CTSDIFF_LIMIT_BYTES, "cat one.log", "--max-bytes"},
    {CTSDIFF_LIMIT_LINE, "cat one.log", "--max-line"},
    {CTSDIFF_LIMIT_JSON, "ctsdiff parse one.log --format json", "--max-json"},
    {CTSDIFF_LIMIT_NESTING, "tar cf a.tar one.log && tar cf b.tar a.tar && tar cf - b.tar",
     "--max-nesting"},
    {CTSDIFF_LIMIT_RECORDS, "cat one.log", "--max-records"},
};

START_TEST(each_limit_can_be_set)
{
    write_file("one.log", log_of(ARG_INFO, WRONG_CHAR WRONG_INT, "FAILED"));
    ck_assert_int_eq(shell(text_of("{ %s; } >source", limits[_i].command)).status, 0);
    const char *source = scratch_path("source");
    ctsdiff_options *options = scratch_store();
    ctsdiff_error *error = NULL;
    ck_assert(ctsdiff_options_set_limit(options, limits[_i].limit, 1));
    assert_fails(ctsdiff_run_load(&source, 1, options, &error), &error, CTSDIFF_ERROR_LIMIT,
                 limits[_i].option);
    ck_assert(ctsdiff_options_set_limit(options, limits[_i].limit, UINT64_MAX));
    kept(ctsdiff_run_load(&source, 1, options, NULL));
}
END_TEST

START_TEST(options_are_set_reset_or_refused)
{
    const char *log = log_of("house_made", "", "passed");
    ctsdiff_options *options = options_with(CTSDIFF_SETTING_SUITE, "vendor");
    const ctsdiff_test *test = ctsdiff_run_test(load_text(log, options), 0);
    ck_assert_str_eq(ctsdiff_test_text(test, CTSDIFF_TEST_SUITE), "vendor");
    ck_assert(ctsdiff_options_set_text(options, CTSDIFF_SETTING_SUITE, NULL));
    test = ctsdiff_run_test(load_text(log, options), 0);
    ck_assert_str_eq(ctsdiff_test_text(test, CTSDIFF_TEST_SUITE), "unknown");
    ck_assert(!ctsdiff_options_set_text(options, CTSDIFF_SETTING_DRIVER + 1, "x"));
    ck_assert(!ctsdiff_options_set_flag(options, CTSDIFF_FLAG_IMPROVED + 1, true));
    ck_assert(!ctsdiff_options_set_limit(options, CTSDIFF_LIMIT_RECORDS + 1, 1));
}
END_TEST

START_TEST(baselines_come_back_and_are_replaced_only_by_force)
{
    ctsdiff_options *options = scratch_store();
    ctsdiff_error *error = NULL;
    const ctsdiff_run *run = load(OLD_SAMPLE);
    ck_assert(ctsdiff_baseline_save("NEO 22@a/b", run, options, NULL));
    assert_fails(ctsdiff_baseline_save("NEO 22@a/b", run, options, &error), &error,
                 CTSDIFF_ERROR_USAGE, "exists already");
    ctsdiff_options_set_flag(options, CTSDIFF_FLAG_FORCE, true);
    ctsdiff_options_set_text(options, CTSDIFF_SETTING_DATE, "2026-03-04");
    ck_assert(ctsdiff_baseline_save("NEO 22@a/b", run, options, NULL));

    const ctsdiff_run *stored = kept(ctsdiff_baseline_load("NEO 22@latest", options, NULL));
    ck_assert_str_eq(ctsdiff_run_text(stored, CTSDIFF_RUN_DRIVER), "NEO 22");
    ck_assert_str_eq(ctsdiff_run_text(stored, CTSDIFF_RUN_REVISION), "a/b");
    ck_assert_str_eq(ctsdiff_run_text(stored, CTSDIFF_RUN_DATE), "2026-03-04T00:00:00.000000Z");
    ck_assert_str_eq(ctsdiff_run_text(stored, CTSDIFF_RUN_DRIVER_VERSION), "6.0");
    ck_assert_ptr_null(ctsdiff_diff_change(compare(stored, run, options), 0));

    assert_fails(ctsdiff_baseline_load("NEO 22@c", options, &error), &error, CTSDIFF_ERROR_USAGE,
                 "no such baseline");
    assert_fails(ctsdiff_baseline_save("neo", run, options, &error), &error, CTSDIFF_ERROR_USAGE,
                 "DRIVER@REVISION");
    ctsdiff_options_set_text(options, CTSDIFF_SETTING_DATE, "soon");
    assert_fails(ctsdiff_baseline_save("neo@1", run, options, &error), &error, CTSDIFF_ERROR_USAGE,
                 "'soon'");
}
END_TEST

START_TEST(walks_a_change)
{
    const ctsdiff_run *before = load_text(log_of(ARG_INFO, WRONG_CHAR, "FAILED"), NULL);
    const ctsdiff_run *after = load_text(log_of(ARG_INFO, WRONG_INT, "FAILED"), NULL);
    const ctsdiff_diff *diff = compare(before, after, NULL);
    ck_assert_uint_eq(ctsdiff_diff_regressions(diff), 1);
    ck_assert_ptr_null(ctsdiff_diff_change(diff, 1));

    const ctsdiff_change *change = ctsdiff_diff_change(diff, 0);
    const char *texts[] = {"worse", "api", "", ARG_INFO, "fail", "fail", "", "", "Acme G1", NULL};
    for (unsigned field = 0; field < G_N_ELEMENTS(texts); field++) {
        ck_assert_pstr_eq(ctsdiff_change_text(change, field), texts[field]);
    }
    ck_assert(ctsdiff_change_gates(change));
    ck_assert_ptr_eq(ctsdiff_change_old_test(change), ctsdiff_run_test(before, 0));
    ck_assert_ptr_eq(ctsdiff_change_new_test(change), ctsdiff_run_test(after, 0));
    const char *seen = "";
    const char *how = NULL;
    const ctsdiff_mismatch *mismatch = NULL;
    for (size_t index = 0; (mismatch = ctsdiff_change_mismatch(change, index, &how)); index++) {
        ck_assert_ptr_eq(ctsdiff_change_mismatch(change, index, NULL), mismatch);
        seen = text_of("%s%s %s;", seen, how,
                       ctsdiff_mismatch_text(mismatch, CTSDIFF_MISMATCH_ACTUAL));
    }
    ck_assert_str_eq(seen, "new int*;gone char*;");
}
END_TEST

START_TEST(partial_and_fail_on_shape_the_gate)
{
    const ctsdiff_run *whole = load(OLD_SAMPLE);
    const ctsdiff_run *part = load(write_file("basic.log", read_file(OLD_SAMPLE "/basic.log")));
    ck_assert_uint_gt(ctsdiff_diff_regressions(compare(whole, part, NULL)), 0);
    ctsdiff_options *options = options_with(CTSDIFF_SETTING_FAIL_ON, "regressed");
    const ctsdiff_diff *diff = compare(whole, part, options);
    ck_assert_uint_eq(ctsdiff_diff_regressions(diff), 0);
    const ctsdiff_change *lost = ctsdiff_diff_change(diff, 0);
    ck_assert_str_eq(ctsdiff_change_text(lost, CTSDIFF_CHANGE_OLD_STATUS), "pass");
    ck_assert_str_eq(ctsdiff_change_text(lost, CTSDIFF_CHANGE_NEW_STATUS), "absent");
    ck_assert_ptr_null(ctsdiff_change_new_test(lost));

    ctsdiff_options_set_flag(options, CTSDIFF_FLAG_PARTIAL, true);
    ck_assert_ptr_null(ctsdiff_diff_change(compare(whole, part, options), 0));
    ctsdiff_error *error = NULL;
    ctsdiff_options_set_text(options, CTSDIFF_SETTING_FAIL_ON, "");
    assert_fails(ctsdiff_diff_new(whole, part, options, &error), &error, CTSDIFF_ERROR_USAGE,
                 "unknown kind of change");
}
END_TEST

START_TEST(expectations_come_from_the_store_unless_named)
{
    ctsdiff_options *options = scratch_store();
    const ctsdiff_run *passing = load_text(log_of(ARG_INFO, "", "passed"), NULL);
    const ctsdiff_run *failing = load_text(log_of(ARG_INFO, WRONG_INT, "FAILED"), NULL);
    ck_assert(ctsdiff_baseline_save("acme@1", passing, options, NULL));
    const ctsdiff_run *stored = kept(ctsdiff_baseline_load("acme@1", options, NULL));
    ck_assert_uint_eq(ctsdiff_diff_regressions(compare(stored, failing, options)), 1);

    write_file("store/acme/expectations.csv", "test,expect,reason\napi/*,fail,known\n");
    const ctsdiff_change *change = ctsdiff_diff_change(compare(stored, failing, options), 0);
    ck_assert(!ctsdiff_change_gates(change));
    ck_assert_str_eq(ctsdiff_change_text(change, CTSDIFF_CHANGE_REASON), "known");

    ctsdiff_options_set_text(options, CTSDIFF_SETTING_EXPECTATIONS, scratch_path("named.csv"));
    ctsdiff_error *error = NULL;
    assert_fails(ctsdiff_diff_new(stored, failing, options, &error), &error, CTSDIFF_ERROR_SYSTEM,
                 "named.csv");
    write_file("named.csv", "test,expect\n");
    ck_assert_uint_eq(ctsdiff_diff_regressions(compare(stored, failing, options)), 1);
}
END_TEST

static const char *const formats[] = {"text",  "list",     "csv",  "json",
                                      "junit", "markdown", "html", "khronos"};

START_TEST(reports_are_those_of_the_command)
{
    ctsdiff_options *options = options_with(CTSDIFF_SETTING_TABLE, "tests");
    ctsdiff_options_set_flag(options, CTSDIFF_FLAG_ALL, true);
    const ctsdiff_run *after = load(NEW_SAMPLE);
    FILE *file = fopen(scratch_path("reports"), "w");
    ck_assert(ctsdiff_run_write(after, formats[_i], file, options, NULL));
    const ctsdiff_diff *diff = compare(load(OLD_SAMPLE), after, NULL);
    ck_assert(ctsdiff_diff_write(diff, formats[_i], file, options, NULL));
    const char *flags = text_of("--all --table tests --format %s", formats[_i]);
    struct result command =
        shell_in(".", text_of("ctsdiff parse %s %s; ctsdiff diff %s %s %s", NEW_SAMPLE, flags,
                              OLD_SAMPLE, NEW_SAMPLE, flags));
    ck_assert_str_eq(read_file(scratch_path("reports")), command.out);
    ck_assert_int_eq(fclose(file), 0);
}
END_TEST

START_TEST(reports_return_their_errors)
{
    const ctsdiff_run *run = load(OLD_SAMPLE "/api.log");
    ctsdiff_error *error = NULL;
    FILE *full = fopen("/dev/full", "w");
    assert_fails(ctsdiff_run_write(run, NULL, full, NULL, &error), &error, CTSDIFF_ERROR_SYSTEM,
                 "No space");
    assert_fails(ctsdiff_run_write(run, "pdf", full, NULL, &error), &error, CTSDIFF_ERROR_USAGE,
                 "'pdf'");
    const ctsdiff_options *options = options_with(CTSDIFF_SETTING_TABLE, "chairs");
    assert_fails(ctsdiff_run_write(run, "csv", full, options, &error), &error, CTSDIFF_ERROR_USAGE,
                 "'chairs'");
    (void)fclose(full);
}
END_TEST

/* Returns the report, which the caller frees. */
static void *gate_against(void *shared)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    ctsdiff_run *after = ctsdiff_run_load((const char *[]){NEW_SAMPLE}, 1, NULL, NULL);
    ctsdiff_diff *diff = ctsdiff_diff_new(shared, after, NULL, NULL);
    ctsdiff_diff_write(diff, "json", file, NULL, NULL);
    ctsdiff_diff_free(diff);
    ctsdiff_run_free(after);
    (void)fclose(file);
    return text;
}

START_TEST(threads_share_a_run)
{
    void *shared = (void *)load(OLD_SAMPLE);
    GThread *threads[4];
    TABLE_EACH(GThread *, thread, threads) {
        *thread = g_thread_new("gate", gate_against, shared);
    }
    TABLE_EACH(GThread *, thread, threads) {
        const char *report = keep(g_thread_join(*thread), free);
        assert_contains(report, "\"regressed\": true");
        ck_assert_str_eq(report, keep(gate_against(shared), free));
    }
}
END_TEST

void api_tests(TCase *tests)
{
    tcase_add_test(tests, exports_exactly_the_listed_names);
    tcase_add_test(tests, walks_the_mismatches_of_a_buffer);
    tcase_add_test(tests, walks_every_test_and_case_of_several_sources);
    tcase_add_test(tests, warnings_reach_the_run_and_the_diff);
    tcase_add_test(tests, loading_returns_its_errors);
    ADD_LOOP(tests, each_limit_can_be_set, limits);
    tcase_add_test(tests, options_are_set_reset_or_refused);
    tcase_add_test(tests, baselines_come_back_and_are_replaced_only_by_force);
    tcase_add_test(tests, walks_a_change);
    tcase_add_test(tests, partial_and_fail_on_shape_the_gate);
    tcase_add_test(tests, expectations_come_from_the_store_unless_named);
    ADD_LOOP(tests, reports_are_those_of_the_command, formats);
    tcase_add_test(tests, reports_return_their_errors);
    tcase_add_test(tests, threads_share_a_run);
}
