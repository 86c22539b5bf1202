/* Known issues by cause, filters and ULP limits. */
#include "diff/glob.h"
#include "diff/triage.h"
#include "diff/ulp.h"
#include "support/support.h"

#define UNMAPPED "ERROR: Unable to map buffer! (CL_MAP_FAILURE from /s/map.cpp:8)\n"
#define NO_MEMORY "ERROR: Unable to create buffer! (CL_OUT_OF_HOST_MEMORY from /s/map.cpp:9)\n"
#define FLIPPED "ERROR: Sample 3 did not validate! Expected 21214427, got 21210335\n"
#define UNWRITTEN "ERROR: Result 3 is wrong! Expected 0x00000007, got 0xdeadbeef\n"
#define RANDOM "ERROR: Result 3 is wrong! Expected 2068042551, got 1316869687\n"
#define UNMAPPED_ID "9973763a"
#define FLIPPED_ID "6fe31457"
#define KNOWN "test,expect,cause\n*,fail," UNMAPPED_ID "\n*,fail," FLIPPED_ID "\n"

/* The tests `if` and `loop`; NULL passes. */
static void write_run(const char *name, const char *first, const char *second)
{
    write_file(name, text_of("%s%s", log_of("if", first ? first : "", first ? "FAILED" : "passed"),
                             log_of("loop", second ? second : "", second ? "FAILED" : "passed")));
}

static int gate(const char *options)
{
    return shell(text_of("ctsdiff diff old.log new.log %s", options)).status;
}

static const struct hiding {
    const char *before;
    const char *after;
    int status;
} hidings[] = {
    {NULL, UNMAPPED, 0},
    {NULL, FLIPPED, 0},
    {NULL, UNMAPPED FLIPPED, 0},
    {UNMAPPED, UNMAPPED FLIPPED, 0},
    {NULL, NO_MEMORY, 1},
    {NULL, UNMAPPED NO_MEMORY, 1},
    {NULL, UNMAPPED RANDOM, 1},
    {NULL, FLIPPED RANDOM, 1},
    {NULL, FLIPPED UNWRITTEN, 1},
    {NULL, FLIPPED "ERROR: Result 4 is wrong! Expected 0x7ffd1234aa00, got (nil)\n", 1},
    {NULL, FLIPPED "ERROR: Sample 4 did not validate! Expected 0 or 4, got 77\n", 1},
    {UNMAPPED, UNMAPPED NO_MEMORY, 1},
    {UNMAPPED, UNMAPPED "ERROR: the context is not its own\n", 1},
    {NULL, "Testing int...\n" FLIPPED "Testing long...\nERROR: the context is not its own\n", 1},
};

START_TEST(a_known_cause_hides_no_other)
{
    write_run("old.log", hidings[_i].before, NULL);
    write_run("new.log", hidings[_i].after, NULL);
    write_file("e.csv", KNOWN);
    ck_assert_int_eq(gate("--expectations e.csv"), hidings[_i].status);
}
END_TEST

static void release_triage(void *triage)
{
    triage_free(triage);
}

static const struct triage *triage_of(const char *log, struct triage_options options)
{
    return keep(triage_run(parse_path(scratch_path(log)), &options, NULL), release_triage);
}

static const char *const files[] = {"", "test,expect,reason,until\n",
                                    "Owner;Cause;Test;Expect;Reason\n"};

START_TEST(the_rows_that_a_report_offers_cover_their_tests)
{
    write_run("old.log", NULL, NULL);
    write_run("new.log", FLIPPED UNWRITTEN, "ERROR: \"a\", b; c\n");
    struct expectations expectations;
    const struct run *run = parse_path(scratch_path("new.log"));
    GError *error = NULL;
    ck_assert(
        load_expectations(write_file("e.csv", files[_i]), run, run, "", &expectations, &error));
    const struct triage *triage =
        triage_of("new.log", (struct triage_options){.expectations = &expectations});
    ck_assert_uint_eq(triage->untriaged.count, 2);
    g_autoptr(GString) text = g_string_new(files[_i]);
    ck_assert_int_eq(triage_append_header(text, triage), !strstr(files[_i], "Cause"));
    ARRAY_EACH(struct cause *const, cause, triage->causes->listed) {
        triage_append_rows(text, triage, *cause);
    }
    expectations_release(&expectations);
    write_file("e.csv", text->str);
    ck_assert_int_eq(gate("--expectations e.csv"), 0);
}
END_TEST

START_TEST(a_known_cause_holds_when_its_other_tests_are_fixed)
{
    write_run("many.log", "ERROR: Expected 8191, got 12291\nERROR: Expected 73725, got 77825\n",
              "ERROR: Expected 0, got 4100\n");
    const struct cause *cause =
        triage_of("many.log", (struct triage_options){0})->causes->listed.items[0];
    ck_assert_str_eq(cause->title, "too large by 4100");
    write_run("old.log", NULL, NULL);
    write_run("new.log", NULL, "ERROR: Expected 0, got 4100\n");
    write_file("e.csv", text_of("test,expect,cause\n*,fail,%s\n", cause->id));
    ck_assert_int_eq(gate("--expectations e.csv"), 0);
}
END_TEST

START_TEST(another_name_and_plain_logs_can_use_a_drivers_issues_and_rules)
{
    write_run("old.log", NULL, NULL);
    write_run("new.log", NULL, "tile 3 holds 21210335 and not 21214427\n");
    ck_assert_int_eq(shell("ctsdiff baseline save acme@1 old.log").status, 0);
    write_file("baselines/acme/expectations.csv", KNOWN);
    write_file("baselines/acme/rules.txt", "tile %d holds %{actual} and not %{expected}\n");
    ck_assert_int_eq(shell("ctsdiff baseline save nightly@1 old.log --driver acme").status, 0);
    ck_assert_int_eq(shell("ctsdiff diff nightly@1 new.log").status, 1);
    ck_assert_int_eq(shell("ctsdiff diff nightly@1 new.log --driver acme").status, 0);
    assert_contains(shell("ctsdiff parse new.log --driver acme").out, "Known issues (1)");
    assert_contains(shell("ctsdiff parse new.log --driver acne").err, "no such driver");
}
END_TEST

static const struct fix {
    const char *before;
    const char *verdict; /* NULL is a crash */
    const char *after;
    int status;
} fixes[] = {
    {FLIPPED UNWRITTEN UNMAPPED, "FAILED", UNWRITTEN, 0},
    {FLIPPED RANDOM "ERROR: test failed\n", "FAILED", RANDOM "ERROR: test failed\n", 0},
    {FLIPPED RANDOM, "FAILED", FLIPPED, 0},
    {FLIPPED RANDOM, "FAILED", RANDOM NO_MEMORY, 1},
    {"Testing int...\n" FLIPPED "Testing long...\nERROR: the context is not its own\n", "FAILED",
     "Testing long...\nERROR: the context is not its own\n", 0},
    {FLIPPED "Segmentation fault\n", NULL, FLIPPED, 0},
    {"Segmentation fault\n", NULL, FLIPPED, 1},
};

START_TEST(the_offered_rows_excuse_a_test_and_what_half_a_fix_leaves)
{
    write_file("old.log", log_of("if", "", "passed"));
    write_file("new.log", log_of("if", fixes[_i].before, fixes[_i].verdict));
    (void)shell("ctsdiff diff old.log new.log --all | sed -n '/^To make/,/^$/s/^  //p' >e.csv");
    ck_assert_int_eq(gate("--expectations e.csv"), 0);
    write_file("new.log", log_of("if", fixes[_i].after, "FAILED"));
    ck_assert_int_eq(gate("--expectations e.csv"), fixes[_i].status);
}
END_TEST

START_TEST(a_row_whose_id_is_gone_excuses_nothing_and_its_successors_are_shown)
{
    write_run("old.log", NULL, NULL);
    write_run("new.log", FLIPPED UNMAPPED, NO_MEMORY);
    write_file("e.csv", "test,expect,cause\nbasic/if,fail,86bdece1\n");
    struct result result = shell("ctsdiff diff old.log new.log --expectations e.csv");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.out, "  basic/if,fail," FLIPPED_ID "\n");
    assert_contains(result.out, "  basic/if,fail," UNMAPPED_ID "\n");
    assert_lacks(result.out, "basic/loop,fail");
}
END_TEST

START_TEST(a_skip_row_does_not_excuse_a_missing_test)
{
    write_run("old.log", NULL, NULL);
    write_file("new.log", log_of("if", "", "passed"));
    write_file("e.csv", "test,expect\nbasic/loop,skip\n");
    ck_assert_int_eq(gate("--expectations e.csv"), 1);
}
END_TEST

static const struct narrowing {
    const char *options;
    int status;
    const char *says;
} narrowings[] = {
    {"--only basic/if", 0, "--only basic/if"},
    {"--only BASIC/L*", 1, "basic/loop"},
    {"--only basic/if --only basic/loop", 1, "basic/loop"},
    {"--cause " UNMAPPED_ID, 1, "--cause " UNMAPPED_ID},
    {"--only basic/if --only loop", 2, "no test matches 'loop'"},
    {"--cause " FLIPPED_ID, 2, "matches no failing test"},
    {"--only basic/if --cause " UNMAPPED_ID, 2, "no test matches all of"},
};

START_TEST(a_filter_narrows_the_gate_or_is_refused)
{
    write_run("old.log", NULL, NULL);
    write_run("new.log", NULL, UNMAPPED);
    struct result result =
        shell(text_of("ctsdiff diff old.log new.log %s 2>&1", narrowings[_i].options));
    ck_assert_int_eq(result.status, narrowings[_i].status);
    assert_contains(result.out, narrowings[_i].says);
}
END_TEST

START_TEST(a_narrowed_run_has_only_its_own_tests_patterns_and_causes)
{
    write_run("run.log", FLIPPED, UNMAPPED);
    const char *only[] = {"*/loop", NULL};
    const struct triage *triage = triage_of("run.log", (struct triage_options){.only = only});
    ck_assert_str_eq(statuses_of(triage->run), "basic/loop fail\n");
    ck_assert_uint_eq(triage->run->patterns.count, 1);
    ck_assert_uint_eq(triage->causes->listed.count, 1);
    const struct test *test = test_named(triage->run, "loop");
    ck_assert_str_eq(triage_failure(triage, test)->cause->id, UNMAPPED_ID);
    ck_assert_ptr_eq(triage_failure(triage, test)->example, test->mismatches.items);
}
END_TEST

static const char *random_text(GRand *random, const char *letters)
{
    char text[16] = {0};
    for (int index = g_rand_int_range(random, 1, (int)sizeof text); index-- > 0;) {
        text[index] = letters[g_rand_int_range(random, 0, (int)strlen(letters))];
    }
    return text_of("%s", text);
}

START_TEST(the_index_finds_what_trying_every_glob_finds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *globs[200];
    struct glob_set *set = glob_set_new();
    TABLE_EACH(const char *, glob, globs) {
        *glob = text_of("*/%s", random_text(random, "aaaaaab*?"));
        glob_set_add(set, *glob, glob);
    }
    size_t matches = 0;
    for (int round = 0; round < 100; round++) {
        g_autoptr(GPtrArray) found = g_ptr_array_new();
        const char *name = random_text(random, "aaaaab");
        glob_set_find(set, test_named(parse_text(log_of(name, "", "passed")), name), found);
        TABLE_EACH(const char *, glob, globs) {
            bool matched = g_pattern_match_simple(*glob, text_of("unknown/%s", name));
            matches += matched;
            if (matched != g_ptr_array_find(found, glob, NULL)) {
                ck_abort_msg("'%s' on '%s'", *glob, name);
            }
        }
    }
    ck_assert_uint_gt(matches, 100);
    glob_set_free(set);
}
END_TEST

static const struct limit {
    const char *function;
    const char *precision;
    bool embedded;
    const char *limit_and_share; /* of an error of 1.5 */
} limits[] = {
    {"atan2", "fp64", false, "6 0.25"},  {"cbrt", "fp32", false, "2 0.75"},
    {"cbrt", "fp32", true, "4 0.375"},   {"sqrt", "fp16", false, "1.5 1"},
    {"sqrt", "fp64", true, "0 3"},       {"divide", "fp32  rlx", true, "3 0.5"},
    {"sin", "fp32  rlx", false, "none"}, {"lgamma", "fp32", false, "none"},
    {"function", "fp32", false, "none"}, {"vendor_op", "fp32", false, "none"},
};

START_TEST(a_case_has_the_limit_of_its_function_precision_and_profile)
{
    const struct limit *want = &limits[_i];
    const char *row =
        text_of("  1: %s %s ....passed\t 1.50 @ 0x1p+0\n", want->function, want->precision);
    struct test test =
        *test_named(parse_text(log_of(want->function, row, "passed")), want->function);
    struct execution execution = {.embedded_profile = want->embedded};
    test.execution = &execution;
    double limit = 0;
    double share = 0;
    bool has_limit = ulp_limit(&test, test.cases.items, &limit);
    ck_assert_int_eq(ulp_share(&test, test.cases.items, &share), has_limit);
    ck_assert_str_eq(has_limit ? text_of("%g %g", limit, share) : "none", want->limit_and_share);
}
END_TEST

void triage_tests(TCase *tests)
{
    ADD_LOOP(tests, a_known_cause_hides_no_other, hidings);
    ADD_LOOP(tests, the_rows_that_a_report_offers_cover_their_tests, files);
    tcase_add_test(tests, a_known_cause_holds_when_its_other_tests_are_fixed);
    tcase_add_test(tests, another_name_and_plain_logs_can_use_a_drivers_issues_and_rules);
    ADD_LOOP(tests, the_offered_rows_excuse_a_test_and_what_half_a_fix_leaves, fixes);
    tcase_add_test(tests, a_row_whose_id_is_gone_excuses_nothing_and_its_successors_are_shown);
    tcase_add_test(tests, a_skip_row_does_not_excuse_a_missing_test);
    ADD_LOOP(tests, a_filter_narrows_the_gate_or_is_refused, narrowings);
    tcase_add_test(tests, a_narrowed_run_has_only_its_own_tests_patterns_and_causes);
    tcase_add_test(tests, the_index_finds_what_trying_every_glob_finds);
    ADD_LOOP(tests, a_case_has_the_limit_of_its_function_precision_and_profile, limits);
}
