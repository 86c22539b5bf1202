/* A driver's history: first bad revisions, flakes, and what each revision broke and fixed. */
#include "support/support.h"
#include "view/history.h"

static void free_history(void *history)
{
    history_free(history);
}

/* The revisions are called r0, r1 and so on. */
static const struct history *history_of_logs(const char *const *logs, size_t count)
{
    struct history *history = keep(history_new("acme", "basic/*"), free_history);
    for (size_t index = 0; index < count; index++) {
        struct run run = *parse_text(logs[index]);
        run.revision = pool_intern_text(run.pool, text_of("r%zu", index));
        history_add(history, &run);
    }
    history_finish(history);
    return history;
}

/* Of one test, with a letter per revision: pass, fail, crash, skip or absent. */
static const struct history *history_of_letters(const char *letters)
{
    const char **logs = keep(g_new(const char *, strlen(letters)), g_free);
    for (size_t index = 0; letters[index]; index++) {
        const char *verdicts[] = {['a'] = "passed",
                                  ['c'] = NULL,
                                  ['f'] = "FAILED",
                                  ['p'] = "passed",
                                  ['s'] = "test not supported"};
        logs[index] = log_of(letters[index] == 'a' ? "atomic_add" : "if", "",
                             verdicts[(size_t)letters[index]]);
    }
    return history_of_logs(logs, strlen(letters));
}

static const char *const timelines[][2] = {
    {"ppff", "r1 r2 steady"},         {"pfpf", "none none flaky"},
    {"pfffpppfff", "r6 r7 steady"},   {"pafs", "r0 r2 steady"},
    {"ff", "none r0 steady"},         {"pppfpppfppp", "none none flaky"},
    {"pfp", "none none steady"},      {"pfpfppppffffff", "r7 r8 steady"},
    {"pfpffff", "r2 r3 steady"},      {"pffpfff", "r3 r4 steady"},
    {"pfpffffp", "none none steady"}, {"pfpfpfff", "none none flaky"},
};

static const char *revision_of(size_t index)
{
    return index == NO_REVISION ? "none" : text_of("r%zu", index);
}

START_TEST(history_finds_the_first_bad_revision_and_flakes)
{
    const struct history *history = history_of_letters(timelines[_i][0]);
    ck_assert_uint_eq(history->timelines.count, 1);
    const struct timeline *timeline = history->timelines.items;
    ck_assert_str_eq(text_of("%s %s %s", revision_of(timeline->last_good),
                             revision_of(timeline->first_bad),
                             timeline->flaky ? "flaky" : "steady"),
                     timelines[_i][1]);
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

static const char *const notes[][2] = {
    {"pfffp", "broke in r1, fixed in r4"},
    {"ffp", "fixed in r2"},
    {"css", "crashed in r0, skipped since r1"},
    {"ffa", "failed in r0 to r1, not run since r2"},
    {"pfs", "last good r0, first bad r1, skipped since r2"},
    {"fsf", "failing since r0"},
    {"psp", ""},
};

START_TEST(a_note_says_when_a_test_broke_and_what_came_of_it)
{
    const struct history *history = history_of_letters(notes[_i][0]);
    g_autoptr(owned_view) view = view_new(&(struct report){.history = history});
    ck_assert_str_eq(timeline_note(view, history->timelines.items), notes[_i][1]);
}
END_TEST

static const char *names_in(const struct flip_list *flips)
{
    const char *names = "";
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        names = text_of("%s %s", names, (*flip)->timeline->test->text);
    }
    return names;
}

static const char *flips_of(const struct history *history)
{
    const char *text = "";
    ARRAY_EACH(const struct revision, revision, history->revisions) {
        text = text_of("%s-%s +%s|", text, names_in(&revision->broke), names_in(&revision->fixed));
    }
    return text;
}

START_TEST(a_revision_lists_what_it_broke_and_fixed_but_no_flake)
{
    const char *logs[] = {
        log_on("G1", "if:pass loop:fail constant:pass barrier:pass"),
        log_on("G1", "if:fail loop:skip constant:fail barrier:pass"),
        log_on("G1", "if:fail loop:pass constant:pass barrier:crash"),
        text_of("%s%s", log_on("G1", "if:pass constant:fail"), log_on("G1", "constant:pass"))};
    ck_assert_str_eq(flips_of(history_of_logs(logs, G_N_ELEMENTS(logs))),
                     "- +|- if +|- barrier + loop|- + if|");
}
END_TEST

START_TEST(a_suite_s_own_result_passes_only_where_the_suite_ran)
{
    const char *clean = log_on("G1", "if:pass loop:pass");
    const char *logs[] = {clean, replaced(clean, "PASSED 2 of 2", "FAILED 1 of 2"),
                          log_of("atomic_add", "", "passed"), clean};
    ck_assert_str_eq(flips_of(history_of_logs(logs, G_N_ELEMENTS(logs))),
                     "- +|- (suite) +|- +|- + (suite)|");
}
END_TEST

void history_tests(TCase *tests)
{
    ADD_LOOP(tests, tests_that_flip_together_by_one_cause_are_no_flakes, pairs_of_tests);
    tcase_add_test(tests, a_bad_build_makes_no_flakes_whatever_its_causes);
    tcase_add_test(tests, attempts_that_disagree_make_a_flake);
    ADD_LOOP(tests, history_finds_the_first_bad_revision_and_flakes, timelines);
    ADD_LOOP(tests, a_note_says_when_a_test_broke_and_what_came_of_it, notes);
    tcase_add_test(tests, a_revision_lists_what_it_broke_and_fixed_but_no_flake);
    tcase_add_test(tests, a_suite_s_own_result_passes_only_where_the_suite_ran);
}
