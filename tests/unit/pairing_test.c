/* Each fallback pairs what it says, and what none can pair is lost with a note. */
#include "diff/pairing_explain.h"
#include "support/support.h"

/* Writes a run from "file|device|results; ...". FILL in a file's name stands for an image suite. */
static const struct run *run_of(const char *folder, const char *files)
{
    g_autoptr(GString) all = g_string_new(files);
    g_string_replace(all, "FILL", "cl_fill_images", 0);
    g_auto(GStrv) logs = g_strsplit(all->str, "; ", -1);
    for (char **log = logs; *log; log++) {
        g_auto(GStrv) words = g_strsplit(*log, "|", 3);
        const char *path = text_of("%s/%s", folder, words[0]);
        bool exists = g_file_test(scratch_path(path), G_FILE_TEST_EXISTS);
        write_file(path, text_of("%s%s", exists ? read_file(scratch_path(path)) : "",
                                 log_on(words[1], words[2])));
    }
    return parse_path(scratch_path(folder));
}

#define TWO_SIZES "max/FILL.log|G1|2D:fail; small/FILL.log|G1|2D:pass"

static const struct layout {
    const char *old_run;
    const char *new_run;
    const char *rule;
    size_t regressions;
    bool warns;
} layouts[] = {
    {"1.log|G1 1.0|if:fail; 2.log|G2 1.0|if:pass", "1.log|G2 2.0|if:fail; 2.log|G1 2.0|if:pass",
     "2 tests paired by device", 1, false},
    {TWO_SIZES, "out/max/FILL.log|G1|2D:pass; out/small/FILL.log|G1|2D:fail",
     "2 tests paired by folder", 1, false},
    {TWO_SIZES, "max/FILL.7.log|G1|2D:pass; small/FILL.3.log|G1|2D:fail",
     "2 tests paired by folder", 1, false},
    {TWO_SIZES, "FILL-max.log|G1|2D:pass; small_FILL.log|G1|2D:fail",
     "2 tests paired by path-words", 1, false},
    /* Shard numbers that happen to be equal say less than the folders do. */
    {"max/FILL.0.log|G1|2D:fail; small/FILL.1.log|G1|2D:pass",
     "max/FILL.1.log|G1|2D:pass; small/FILL.0.log|G1|2D:fail", "2 tests paired by folder", 1,
     false},
    {"FILL_a.log|G1|2D:fail; FILL_b.log|G1|2D:pass",
     "out/FILL_a.log|G1|2D:pass; out/FILL_b.3.log|G1|2D:fail", "2 tests paired by file-name", 1,
     false},
    {"FILL_a.log|G1|2D:pass", "FILL_b.log|G1|2D:fail", "1 test paired by only-one", 1, false},
    {"FILL.log|G1|2D:pass", "out.log|G1|2D:fail", "1 test paired by unnamed-suite", 1, false},
    {"dma.log|G1|dma:pass smoke:fail; perf.log|G1|perf:pass smoke:pass",
     "a.log|G1|perf:pass smoke:fail; b.log|G1|dma:pass smoke:pass", "2 tests paired by neighbours",
     1, false},
    {"FILL-8.log|G1|2D:fail; FILL-9.log|G1|2D:pass",
     "FILL-99.log|G1|2D:pass; FILL-100.log|G1|2D:fail", "2 tests paired by order", 1, true},
    /* A crash leaves 3D to the second run of one log and to the first of the other. */
    {"FILL_a.log|G1|2D:crash; FILL_a.log|G1|2D:pass 3D:pass",
     "FILL_b.log|G1|2D:pass 3D:pass; FILL_b.log|G1|2D:crash", "2 tests paired by order", 1, true},
    {"1.log|G1|if:fail; 2.log|G2|if:pass", "1.log|G1|if:fail; 2.log|G3|if:fail",
     "1 test paired by other-device", 1, false},
    {"max/FILL.log|G1|2D:pass; small/FILL.log|G1|2D:pass",
     "a/FILL.log|G1|2D:pass; b/FILL.log|G1|2D:pass", "2 tests paired by all-alike", 0, true},
};

static const char *joined(const GPtrArray *lines)
{
    const char *text = "";
    for (guint index = 0; index < lines->len; index++) {
        text = text_of("%s%s\n", text, (const char *)lines->pdata[index]);
    }
    return text;
}

START_TEST(each_fallback_pairs_what_it_says)
{
    const struct layout *layout = &layouts[_i];
    const struct run *before = run_of("old", layout->old_run);
    const struct run *after = run_of("new", layout->new_run);
    g_autoptr(GPtrArray) lines = pairing_explain(before, after);
    assert_contains(joined(lines), layout->rule);
    const struct diff *diff = diff_of(before, after);
    ck_assert_uint_eq(diff->gating, layout->regressions);
    ck_assert_int_eq(strstr(joined(diff->warnings), "better match") != NULL, layout->warns);
}
END_TEST

/* In each, the test that passed may be the one that now fails or is gone. */
static const char *const doubtful[][2] = {
    {TWO_SIZES, "a/FILL.log|G1|2D:fail; b/FILL.log|G1|2D:pass"},
    {TWO_SIZES, "FILL.log|G1|2D:fail; FILL.log|G1|2D:pass"},
    {TWO_SIZES, "max/FILL.log|G1|2D:fail; pitch/FILL.log|G1|2D:pass"},
    {"FILL_a.log|G1|2D:pass; FILL_a.log|G1|2D:pass", "FILL_b.log|G1|2D:pass"},
    {"dma.log|G1|smoke:fail; perf.log|G1|smoke:pass", "a.log|G1|smoke:fail; b.log|G1|smoke:pass"},
};

START_TEST(logs_that_nothing_pairs_are_lost_with_a_note)
{
    const struct diff *diff =
        diff_of(run_of("old", doubtful[_i][0]), run_of("new", doubtful[_i][1]));
    assert_contains(changes_of(diff), " lost\n");
    assert_contains(joined(diff->notices), "give each log the folder and name");
}
END_TEST

START_TEST(a_crash_in_a_log_that_did_not_pair_excuses_no_other_s_failure)
{
    const struct diff *diff =
        diff_of(run_of("old", "max/FILL.log|G1|1D:crash; small/FILL.log|G1|1D:pass"),
                run_of("new", "pitch/FILL.log|G1|2D:fail; small/FILL.log|G1|1D:pass"));
    assert_contains(changes_of(diff), "/2D new-failure\n");
}
END_TEST

START_TEST(explain_says_where_each_key_came_from)
{
    (void)run_of("old", TWO_SIZES "; a.log|G1|if:pass");
    (void)run_of("new", "small/FILL.log|G1|2D:pass; b.log|G1|if:pass");
    write_file("new/small/cl_fill_images.json",
               "{\"cmd\": \"test_cl_fill_images\", \"args\": \"small_images\", \"results\": "
               "{\"2D\": \"pass\"}}");
    struct result result = shell("ctsdiff diff old new --explain --format list");
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "1 test paired by key");
    assert_contains(
        result.err,
        "    new new/small/cl_fill_images.log: cl_fill_images (from its file's name), "
        "arguments 'small_images' (from the log or result file beside it), on G1 GPU 0.0\n");
    assert_contains(result.err,
                    "1 test not paired\n  1 test: 2D\n    old old/max/cl_fill_images.log:");
}
END_TEST

void pairing_tests(TCase *tests)
{
    ADD_LOOP(tests, each_fallback_pairs_what_it_says, layouts);
    ADD_LOOP(tests, logs_that_nothing_pairs_are_lost_with_a_note, doubtful);
    tcase_add_test(tests, a_crash_in_a_log_that_did_not_pair_excuses_no_other_s_failure);
    tcase_add_test(tests, explain_says_where_each_key_came_from);
}
