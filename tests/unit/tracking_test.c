/* Expectations and history, through the real program. */
#include "support/support.h"

#define COLUMNS "test,expect,reason,until\n"

static struct result gate(const char *old_verdict, const char *new_verdict,
                          const char *expectations)
{
    write_file("old.log", log_of("if", "ERROR: one\n", old_verdict));
    write_file("new.log", log_of("if", "ERROR: two\n", new_verdict));
    write_file("e.csv", expectations);
    return shell("ctsdiff diff old.log new.log --expectations e.csv --format json");
}

static const char *const spellings[] = {
    "test,expect,reason,until\nbasic/if,flaky,\"why, then\",\n",
    "\uFEFFTest;Expect;Reason;Until\r\n;;;\r\nBasic/I?;FLAKY;why, then;31.12.2999\r\n",
    "Known\n\nuntil\treason\texpect\ttest\towner\nDec 31, 2999\twhy, then\tflaky\t*/if\tme\n",
    "sep=;\n\"test\";\"expect\";\"reason\"\n# a note\n basic/* ; flaky ;\"why, then\nand more\"",
    "Test name,Expected,Reason,URL\nbasic/if,flaky,\"why, then\",\n",
    "test;expect\ntest,expect,cause,reason,link\nbasic/if,flaky,,\"why, then\",\n",
};

START_TEST(expectations_read_as_a_spreadsheet_saves_them)
{
    struct result result = gate("passed", "FAILED", spellings[_i]);
    ck_assert_str_eq(result.err, "");
    assert_contains(result.out, "\"why, then");
    ck_assert_int_eq(result.status, 0);
}
END_TEST

static const struct excuse {
    const char *old_verdict;
    const char *new_verdict;
    const char *row;
    int status;
    const char *message; /* NULL if it has nothing to say */
} excuses[] = {
    {"passed", "FAILED", "basic/if,fail,,", 0, NULL},
    {"FAILED", "FAILED", "basic/if,flaky,,", 0, NULL},
    {"FAILED", "FAILED", "basic/if,fail,,", 1, NULL},
    {"passed", "passed", "basic/if,flaky,,", 0, NULL},
    {"passed", "FAILED", "*,fail,,\n*,fail,,", 0, NULL},
    {"passed", NULL, "basic/if,crash,,", 0, NULL},
    {"passed", "test not supported", "basic/if,skip,,", 0, NULL},
    {"passed", NULL, "basic/if,flaky,,", 1, "e.csv:2: the row for 'basic/if' is unused"},
    {"passed", "FAILED", "basic/if,crash,,", 1, "is unused: no such test crashes"},
    {"passed", "FAILED", "basic/if,skip,,", 1, "is unused: no such test is skipped"},
    {"passed", "passed", "basic/if,fail,,", 0, "is unused: no such test fails"},
    {"passed", "test not supported", "basic/if,flaky,,", 1, "is unused: no such test ran"},
    {"passed", "FAILED", "*,fail,6fe31457,", 2, "e.csv:2: '6fe31457' looks like a cause's id"},
    {"passed", "FAILED", "test,expect,cause\n*,fail,maps", 2, "e.csv:3: 'maps' in column 'cause'"},
    {"passed", "FAILED", "basic/if,flaky,,2020-01-31", 1,
     "e.csv:2: the row for 'basic/if' expired on 2020-01-31"},
    {"passed", "FAILED", "basic/if,flakey,,", 2, "e.csv:2: 'flakey' in column 'expect' is neither"},
    {"passed", "FAILED", "basic/if,flaky,,01/02/2999", 2, "e.csv:2: '01/02/2999' is ambiguous"},
    {"passed", "FAILED", "basic/if,flaky,a,,b", 2, "e.csv:2: 'b' is past the last column"},
    {"passed", "FAILED", "basic/if,flaky,\"open,", 2, "e.csv:2: '\"' is not closed"},
};

START_TEST(a_row_excuses_only_what_it_may)
{
    const struct excuse *excuse = &excuses[_i];
    struct result result =
        gate(excuse->old_verdict, excuse->new_verdict, text_of(COLUMNS "%s\n", excuse->row));
    ck_assert_int_eq(result.status, excuse->status);
    if (excuse->message) {
        assert_contains(result.err, excuse->message);
    } else {
        ck_assert_str_eq(result.err, "");
    }
}
END_TEST

static const struct heading {
    const char *text;
    bool is_deadline;
} headings[] = {
    {"Untill", true},     {"Valid until", true},           {"expiry_date", true},
    {"Expires on", true}, {"Until (YYYY-MM-DD)", true},    {"Runtime", false},
    {"Quantity", false},  {"Until fixed upstream", false}, {"Date", false},
};

START_TEST(only_a_deadline_s_heading_makes_a_row_expire)
{
    const char *rows = text_of("test,expect,%s\nbasic/if,flaky,2020-01-31\n", headings[_i].text);
    ck_assert_int_eq(gate("passed", "FAILED", rows).status, headings[_i].is_deadline);
}
END_TEST

START_TEST(a_driver_s_expectations_are_found_in_the_store)
{
    ck_assert_int_eq(gate("passed", "FAILED", spellings[0]).status, 0);
    ck_assert_int_eq(
        shell("ctsdiff baseline save acme@1 old.log && ctsdiff diff acme@1 new.log").status, 1);
    ck_assert_int_eq(
        shell("cp e.csv baselines/acme/expectations.csv && ctsdiff diff acme@1 new.log").status, 0);
}
END_TEST

/* One letter per revision: pass, fail, skip or absent. */
static const char *const timelines[][2] = {
    {"ppff", "r1 r2 steady"},       {"pfpf", "none none flaky"},
    {"pfffpppfff", "r6 r7 steady"}, {"pafs", "r0 r2 steady"},
    {"ff", "none r0 steady"},       {"pppfpppfppp", "none none flaky"},
    {"pfp", "none none steady"},    {"pfpfppppffffff", "r7 r8 steady"},
};

static const char *revision_of(size_t index)
{
    return index == NO_REVISION ? "none" : text_of("r%zu", index);
}

START_TEST(history_finds_the_first_bad_revision_and_flakes)
{
    struct history *history = history_new("acme", "basic/if");
    for (const char *letter = timelines[_i][0]; *letter; letter++) {
        const char *verdict = *letter == 'f'   ? "FAILED"
                              : *letter == 's' ? "test not supported"
                                               : "passed";
        history_add(history, parse_text(log_of(*letter == 'a' ? "loop" : "if", "", verdict)));
    }
    history_finish(history);
    ck_assert_uint_eq(history->timelines.count, 1);
    const struct timeline *timeline = history->timelines.items;
    ck_assert_str_eq(text_of("%s %s %s", revision_of(timeline->last_good),
                             revision_of(timeline->first_bad),
                             timeline->flaky ? "flaky" : "steady"),
                     timelines[_i][1]);
    history_free(history);
}
END_TEST

#define UNMAPPED "ERROR: Unable to map! (CL_MAP_FAILURE from /s/map.cpp:8)\n"
#define NO_MEMORY "ERROR: Unable to map! (CL_OUT_OF_HOST_MEMORY from /s/map.cpp:8)\n"
#define SILENT "ERROR: it failed\n"

/* The tests `if` and `loop`: a letter per revision, and what each says when it fails. */
static const struct pair_of_tests {
    const char *letters[2];
    const char *lines[2];
    const char *flakes;
} pairs_of_tests[] = {
    {{"pfpfp", "pfpfp"}, {UNMAPPED, UNMAPPED}, ""},
    {{"pfpfp", "pfpfp"}, {UNMAPPED, NO_MEMORY}, "basic/if 2/5 basic/loop 2/5 "},
    {{"pfpfp", "pfpfp"}, {SILENT, SILENT}, ""},
    {{"pfpfpp", "pfpppf"}, {SILENT, SILENT}, "basic/if 2/6 "},
    {{"pfpfpfp", "pfppppp"}, {UNMAPPED, UNMAPPED}, "basic/if 3/7 "},
};

static const char *flakes_in_store(const char *glob)
{
    struct load_options options = {.store = scratch_path("baselines"),
                                   .parse.limits = LIMITS_DEFAULT};
    GError *error = NULL;
    struct history *history = load_history("acme", glob, &options, &error);
    ck_assert_ptr_nonnull(history);
    const char *flakes = "";
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        if (timeline->flaky) {
            ck_assert_uint_eq(timeline->first_bad, NO_REVISION);
            flakes = text_of("%s%s %zu/%zu ", flakes, timeline->name->text, timeline->failures,
                             timeline->runs);
        }
    }
    history_free(history);
    return flakes;
}

START_TEST(tests_that_flip_together_by_one_cause_are_no_flakes)
{
    const struct pair_of_tests *pair = &pairs_of_tests[_i];
    const char *names[] = {"if", "loop"};
    for (size_t day = 0; pair->letters[0][day]; day++) {
        for (size_t test = 0; test < G_N_ELEMENTS(names); test++) {
            bool fails = pair->letters[test][day] == 'f';
            write_file(
                text_of("%s.log", names[test]),
                log_of(names[test], fails ? pair->lines[test] : "", fails ? "FAILED" : "passed"));
        }
        ck_assert_int_eq(
            shell(text_of("ctsdiff baseline save acme@r%zu if.log loop.log --date 2026-01-0%zu",
                          day, day + 1))
                .status,
            0);
    }
    ck_assert_str_eq(flakes_in_store(NULL), pair->flakes);
    /* A glob hides a test's company from the report, not from the judgement. */
    ck_assert_int_eq(*flakes_in_store("basic/if") != '\0', *pair->flakes != '\0');
}
END_TEST

START_TEST(a_bad_build_makes_no_flakes_whatever_its_causes)
{
    struct history *history = history_new("acme", NULL);
    for (int day = 0; day < 5; day++) {
        const char *log = "";
        for (int test = 0; test < 12; test++) {
            const char *line = text_of("ERROR: step%d! (CL_INVALID_VALUE from a.cpp:1)\n", test);
            log = text_of(
                "%s%s", log,
                log_of(text_of("t%d", test), day % 2 ? line : "", day % 2 ? "FAILED" : "passed"));
        }
        history_add(history, parse_text(log));
    }
    ck_assert(!history_needs_causes(history, 1));
    history_finish(history);
    ck_assert_uint_eq(history->timelines.count, 12);
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        ck_assert_int_eq(timeline->trend, TREND_FIXED);
    }
    history_free(history);
}
END_TEST

START_TEST(attempts_that_disagree_make_a_flake)
{
    struct history *history = history_new("acme", NULL);
    history_add(history, parse_text(log_of("if", "", "passed")));
    history_add(history, parse_text(text_of("%s%s", log_of("if", SILENT, "FAILED"),
                                            log_of("if", "", "passed"))));
    history_finish(history);
    const struct timeline *timeline = history->timelines.items;
    ck_assert_int_eq(timeline->trend, TREND_FLAKY);
    ck_assert_str_eq(text_of("%zu of %zu", timeline->failures, timeline->runs), "1 of 3");
    ck_assert_uint_eq(timeline->first_bad, NO_REVISION);
    history_free(history);
}
END_TEST

void tracking_tests(TCase *tests)
{
    ADD_LOOP(tests, tests_that_flip_together_by_one_cause_are_no_flakes, pairs_of_tests);
    tcase_add_test(tests, a_bad_build_makes_no_flakes_whatever_its_causes);
    tcase_add_test(tests, attempts_that_disagree_make_a_flake);
    ADD_LOOP(tests, expectations_read_as_a_spreadsheet_saves_them, spellings);
    ADD_LOOP(tests, a_row_excuses_only_what_it_may, excuses);
    ADD_LOOP(tests, only_a_deadline_s_heading_makes_a_row_expire, headings);
    tcase_add_test(tests, a_driver_s_expectations_are_found_in_the_store);
    ADD_LOOP(tests, history_finds_the_first_bad_revision_and_flakes, timelines);
}
