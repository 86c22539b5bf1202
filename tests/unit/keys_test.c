/* Which results merge, which pair, and what attempts and crashes mean for the gate. */
#include "model/args.h"
#include "support/support.h"

/* Writes a run from "file device results; ...", where the device is G1, G2 and so on. */
static const struct run *run_of(const char *folder, const char *files)
{
    g_auto(GStrv) logs = g_strsplit(files, "; ", -1);
    for (char **log = logs; *log; log++) {
        g_auto(GStrv) words = g_strsplit(*log, " ", 3);
        const char *path = text_of("%s/%s", folder, words[0]);
        const char *before = g_file_test(scratch_path(path), G_FILE_TEST_EXISTS)
                                 ? read_file(scratch_path(path))
                                 : "";
        write_file(path, text_of("%s%s", before, log_on(words[1], words[2])));
    }
    return parse_path(scratch_path(folder));
}

static const struct scenario {
    const char *old_run;
    const char *new_run;
    bool partial;
    const char *changes;
} scenarios[] = {
    /* Devices. */
    {"1.log G1 loop:fail; 2.log G2 loop:pass", "1.log G2 loop:fail; 2.log G1 loop:fail", false,
     "basic[G2]/loop regressed\n"},
    {"1.log G1 loop:fail; 2.log G2 loop:pass", "1.log G1 loop:fail", false,
     "basic[G2]/loop lost\n"},
    {"1.log G1 loop:fail; 2.log G2 loop:pass", "1.log G1 loop:fail; 2.log G3 loop:fail", false,
     "basic[G3]/loop regressed\n"},
    {"1.log G1 if:pass loop:fail; 2.log G2 if:pass loop:pass",
     "1.log G1 if:pass; 2.log G2 loop:fail", true, "basic[G2]/loop regressed\n"},
    {"1.log G1 if:pass loop:pass", "1.log G1 if:pass; 2.log G2 if:pass loop:pass", false,
     "basic/loop lost\nbasic[G2]/if added\nbasic[G2]/loop added\n"},
    /* Shards on unlike machines, with a retry on yet the other one. */
    {"0.log G1 if:pass; 1.log G2 loop:pass", "0.log G2 if:pass; 1.log G1 loop:fail", false,
     "basic/loop regressed\n"},
    {"0.log G1 if:pass loop:pass; 1.log G2 hostptr:pass",
     "0.log G2 if:pass loop:pass; 1.log G1 hostptr:pass; 2.log G1 loop:pass", false,
     "basic[G2]/loop added\n"},
    /* A flake that is gone has lost its pass. */
    {"1.log G1 if:pass loop:fail; 2.log G1 loop:pass", "1.log G1 if:pass", false,
     "basic/loop lost\n"},
    /* Image runs with unknown arguments. */
    {"max/cl_fill_images.log G1 2D:fail; small/cl_fill_images.log G1 2D:pass",
     "small/cl_fill_images.log G1 2D:fail", true,
     "cl_fill_images[small/cl_fill_images]/2D regressed\n"},
    {"max/cl_fill_images.log G1 2D:fail; small/cl_fill_images.log G1 2D:pass",
     "out/small/cl_fill_images.7.log G1 2D:fail", true,
     "cl_fill_images[small/cl_fill_images]/2D regressed\n"},
    {"cl_fill_images.log G1 2D:crash; cl_fill_images.log G1 2D:pass 3D:pass",
     "cl_fill_images.log G1 2D:pass 3D:fail; cl_fill_images.log G1 2D:pass 3D:pass", false,
     "cl_fill_images[cl_fill_images]/2D fixed\ncl_fill_images[cl_fill_images]/3D revealed\n"},
    {"cl_fill_images.log G1 2D:pass 3D:pass",
     "cl_fill_images.0.log G1 2D:pass; cl_fill_images.1.log G1 3D:pass", false, ""},
    {"max/cl_fill_images.log G1 2D:fail; small/cl_fill_images.log G1 2D:pass",
     "cl_fill_images.log G1 2D:fail", false,
     "cl_fill_images/2D new-failure\ncl_fill_images[max/cl_fill_images]/2D "
     "removed\ncl_fill_images[small/cl_fill_images]/2D lost\n"},
    /* Suites that nothing names. */
    {"a/out.log G1 smoke:fail; b/out.log G1 smoke:pass",
     "a/out.log G1 smoke:fail; b/out.log G1 smoke:fail", false, "unknown[b/out]/smoke regressed\n"},
    {"dma.log G1 dma:pass smoke:fail; perf.log G1 perf:pass smoke:pass",
     "1.log G1 perf:pass smoke:pass; 2.log G1 dma:pass smoke:fail", false, ""},
    /* Crashes. */
    {"1.log G1 if:crash", "1.log G1 if:crash; 2.log G1 loop:fail", false, "basic/loop revealed\n"},
    {"1.log G1 if:crash; 2.log G1 barrier:pass",
     "1.log G1 if:crash; 2.log G1 barrier:pass loop:fail", false, "basic/loop new-failure\n"},
    {"b.log G1 if:crash; a.log G1 barrier:pass",
     "1.log G1 if:crash; 2.log G1 barrier:pass loop:fail", false, "basic/loop new-failure\n"},
    {"1.log G1 if:crash; 2.log G1 if:crash", "1.log G1 if:pass loop:fail", false,
     "basic/if fixed\nbasic/loop revealed\n"},
    /* Attempts. */
    {"1.log G1 if:pass; 2.log G1 if:pass", "1.log G1 if:pass; 2.log G1 if:skip", false, ""},
    {"1.log G1 if:fail; 2.log G1 if:pass", "1.log G1 if:fail; 2.log G1 if:fail", false,
     "basic/if worse\n"},
    {"1.log G1 if:fail; 2.log G1 if:pass", "1.log G1 if:fail; 2.log G1 if:fail; 3.log G1 if:pass",
     false, ""},
    {"1.log G1 if:fail; 2.log G1 if:pass", "1.log G1 if:fail", false, "basic/if worse\n"},
};

START_TEST(results_merge_and_pair_by_their_keys)
{
    const struct scenario *scenario = &scenarios[_i];
    struct diff_options options = {.partial = scenario->partial, .fail_on = CHANGES_THAT_GATE};
    ck_assert_str_eq(changes_of(diff_with(run_of("old", scenario->old_run),
                                          run_of("new", scenario->new_run), options)),
                     scenario->changes);
}
END_TEST

static const char *attempts_of(const struct test *test)
{
    const char *text = test_is_flaky(test) ? "flaky" : "firm";
    for (size_t index = 0; index < test_attempt_count(test); index++) {
        text = text_of("%s %s", text, status_name(test_attempt(test, index)));
    }
    return text;
}

START_TEST(attempts_are_in_order_and_a_log_s_json_is_none)
{
    write_file("run/10.json", "{\"cmd\": \"test_basic\", \"results\": {\"if\": \"pass\"}}");
    const struct run *run =
        run_of("run", "10.log G1 if:pass; 2.log G1 if:crash; 1.log G1 if:fail loop:pass");
    ck_assert_str_eq(attempts_of(test_named(run, "if")), "flaky fail crash pass");
    ck_assert_str_eq(attempts_of(test_named(run, "loop")), "firm pass");
}
END_TEST

#define BASIC_JSON(results) "{\"cmd\": \"test_basic\", \"results\": {" results "}}"

START_TEST(a_json_that_a_crash_left_lying_is_passed_over)
{
    write_file("run/basic.json", BASIC_JSON("\"if\": \"pass\", \"loop\": \"pass\""));
    const struct run *run = run_of("run", "basic.log G1 if:crash");
    ck_assert_str_eq(statuses_of(run), "basic/if crash\n");
    ck_assert_str_eq(attempts_of(test_named(run, "if")), "firm crash");
    assert_contains(warnings_of(run), "left from another run");
}
END_TEST

START_TEST(a_json_in_another_folder_is_a_result_of_its_own)
{
    write_file("old/g2/basic.json", BASIC_JSON("\"if\": \"pass\""));
    write_file("new/g2/basic.json", BASIC_JSON("\"if\": \"fail\""));
    ck_assert_str_eq(changes_of(diff_of(run_of("old", "g1/basic.log G1 if:fail"),
                                        run_of("new", "g1/basic.log G1 if:fail"))),
                     "basic/if worse\n");
}
END_TEST

START_TEST(a_log_that_is_named_alone_pairs_by_its_folder)
{
    const struct run *before =
        run_of("old", "max/cl_fill_images.log G1 2D:fail; small/cl_fill_images.log G1 2D:pass");
    const struct run *after =
        parse_path(write_file("new/small/cl_fill_images.log", log_on("G1", "2D:fail")));
    const struct diff *diff = diff_with(before, after, (struct diff_options){.partial = true});
    ck_assert_str_eq(changes_of(diff), "cl_fill_images[small/cl_fill_images]/2D regressed\n");
    ck_assert_uint_eq(diff->warnings->len, 0);
}
END_TEST

START_TEST(only_a_test_that_also_passed_is_an_allowed_flake)
{
    struct diff_options options = {.allow_flakes = true, .fail_on = CHANGES_THAT_GATE};
    const struct diff *diff = diff_with(
        run_of("old", "1.log G1 if:pass loop:pass barrier:fail; 2.log G1 barrier:pass"),
        run_of("new",
               "1.log G1 if:fail loop:fail barrier:fail; 2.log G1 if:pass loop:fail barrier:fail"),
        options);
    ck_assert_str_eq(changes_of(diff),
                     "basic/if regressed\nbasic/loop regressed\nbasic/barrier worse\n");
    ck_assert(diff->comparisons.items[0].allowed_flake && !diff->comparisons.items[0].gates);
    ck_assert_uint_eq(diff->gating, 2);
}
END_TEST

START_TEST(a_shard_that_passes_other_cases_makes_no_flake)
{
    write_file("run/1.log", log_of("conversions",
                                   "1) Testing convert_intn( floatn ):\n"
                                   "Error for vector size 1 found at 0x10:  *0x1 vs 0x2\n\t *** 1) "
                                   "convert_intn( floatn ) FAILED ** \n",
                                   "FAILED"));
    write_file(
        "run/2.log",
        log_of("conversions", "2) Testing convert_charn( intn ):\ndone.\n\tpassed\n", "passed"));
    ck_assert_str_eq(attempts_of(test_named(parse_path(scratch_path("run")), "conversions")),
                     "firm fail");
    write_file(
        "run/3.log",
        log_of("conversions", "1) Testing convert_intn( floatn ):\ndone.\n\tpassed\n", "passed"));
    ck_assert_str_eq(attempts_of(test_named(parse_path(scratch_path("run")), "conversions")),
                     "flaky fail pass");
}
END_TEST

START_TEST(a_crash_between_cases_is_not_retried_by_another_shard)
{
    const char *first = "1) Testing convert_intn( floatn ):\ndone.\n\tpassed\n";
    write_file("run/1.log", log_of("conversions", first, NULL));
    write_file(
        "run/2.log",
        log_of("conversions", "2) Testing convert_charn( intn ):\ndone.\n\tpassed\n", "passed"));
    ck_assert(!test_is_flaky(test_named(parse_path(scratch_path("run")), "conversions")));
    write_file("run/3.log", log_of("conversions", first, "passed"));
    ck_assert(test_is_flaky(test_named(parse_path(scratch_path("run")), "conversions")));
}
END_TEST

START_TEST(two_like_cards_are_two_devices)
{
    const char *second = replaced(log_on("G1", "if:pass"), "device index 0", "device index 1");
    write_file("run/a.log", log_on("G1", "if:fail"));
    write_file("run/b.log", second);
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("run"))),
                     "basic[G1 0.0]/if fail\nbasic[G1 0.1]/if pass\n");
}
END_TEST

START_TEST(devices_pair_through_the_versions_in_their_names)
{
    const char *logs = text_of("%s%s", log_on("G1 (LLVM 15.0.6, 256 bits)", "if:pass loop:fail"),
                               log_on("G2 (LLVM 15.0.6, 6.1.0-amd64)", "if:pass loop:pass"));
    const char *upgraded = replaced(logs, "15.0.6", "17.0.1");
    ck_assert_str_eq(changes_of(diff_of(parse_text(logs), parse_text(upgraded))), "");
    const char *swapped = text_of("%s%s", log_on("G1 (LLVM 17, 256 bits)", "if:pass loop:pass"),
                                  log_on("G2 (LLVM 17.0.1, 6.5.0-amd64)", "if:pass loop:fail"));
    ck_assert_str_eq(changes_of(diff_of(parse_text(logs), parse_text(swapped))),
                     "basic[G1 (LLVM 17, 256 bits)]/loop fixed\n"
                     "basic[G2 (LLVM 17.0.1, 6.5.0-amd64)]/loop regressed\n");
}
END_TEST

START_TEST(only_an_unresumed_crash_leaves_tests_unrun)
{
    const struct run *cut = run_of("cut", "1.log G1 atomic_add:pass atomic_sub:crash");
    const struct run *resumed =
        run_of("resumed", "1.log G1 atomic_sub:crash; 2.log G1 atomic_add:pass");
    ck_assert(test_named(cut, "atomic_sub")->ends_suite);
    ck_assert_str_eq(cut->executions.items->unrun.items[0]->text, "atomic_add_index");
    ck_assert(!test_named(resumed, "atomic_sub")->ends_suite);
    ck_assert_uint_eq(resumed->executions.items->unrun.count, 0);
    assert_contains(shell("ctsdiff diff cut cut").err, "unchecked");
    assert_lacks(shell("ctsdiff diff resumed resumed 2>&1").out, "unchecked");
}
END_TEST

static const char *const keyed_args[][2] = {
    {"single 5", "single 5"},
    {"-w -m -t 4 --num-worker-threads 2 --disable-threadpool -1", "--wimpy -1"},
    {"-wm1 -t", "--wimpy -1"},
    {"--compilation-mode   spir-v --compilation-cache-path /tmp/a pid1 id0 gpu",
     "--compilation-mode spir-v"},
    {"-[4096] small_images", "-[4096] small_images"},
};

START_TEST(arguments_keep_their_order_and_lose_their_threads)
{
    ck_assert_str_eq(keep(args_normalise(keyed_args[_i][0], ARGS_FOR_KEY), g_free),
                     keyed_args[_i][1]);
}
END_TEST

START_TEST(a_run_without_a_device_is_no_run)
{
    write_file("none/api.log", " Initializing random seed to 0.\nERROR: clGetPlatformIDs failed! "
                               "((unknown) from h.cpp:5)\n");
    write_file("none/basic.log", " Initializing random seed to 0.\n");
    write_file("none/basic.json", BASIC_JSON("\"if\": \"pass\", \"loop\": \"fail\"")); /* stale */
    write_file("none/d3d11.log", "Windows-specific test skipped.\n");
    write_file("good.log", log_on("G1", "if:pass"));
    const char *const commands[] = {"diff none none", "diff none good.log", "diff good.log none",
                                    "baseline save a@1 none"};
    TABLE_EACH(const char *const, command, commands) {
        struct result result = shell(text_of("ctsdiff %s", *command));
        ck_assert_int_eq(result.status, 2);
        assert_contains(result.err, "none: no suite found an OpenCL device");
        assert_contains(result.err, "clGetPlatformIDs");
    }
    ck_assert_int_eq(shell("cp good.log none; ctsdiff diff good.log none").status, 1);
}
END_TEST

START_TEST(another_cts_version_is_said_first)
{
    const struct run *before = run_of("old", "printf.log G1 int_0:pass int_1:pass float_0:pass");
    const struct diff *diff = diff_of(before, run_of("new", "printf.log G1 int:pass float:pass"));
    ck_assert_uint_eq(diff->notices->len, 1);
    assert_contains((const char *)diff->notices->pdata[0],
                    "different CTS versions (printf: 3 tests gone, 2 new)");
    const struct run *some = run_of("some", "1.log G1 if:pass loop:pass barrier:pass");
    ck_assert_uint_eq(
        diff_of(some, run_of("others", "1.log G1 hostptr:pass constant:pass arraycopy:pass"))
            ->notices->len,
        0);
}
END_TEST

START_TEST(history_keeps_a_test_whole_when_a_device_is_added)
{
    (void)run_of("one", "1.log G1 loop:pass");
    (void)run_of("two", "1.log G1 loop:fail; 2.log G2 loop:pass");
    struct result result =
        shell("ctsdiff baseline save a@good one --date 2026-01-01 && "
              "ctsdiff baseline save a@bad two --date 2026-01-02 && ctsdiff history a basic/loop");
    assert_contains(result.out, "basic[G1]/loop");
    assert_contains(result.out, "last good good, first bad bad");
}
END_TEST

void keys_tests(TCase *tests)
{
    ADD_LOOP(tests, results_merge_and_pair_by_their_keys, scenarios);
    tcase_add_test(tests, attempts_are_in_order_and_a_log_s_json_is_none);
    tcase_add_test(tests, a_json_that_a_crash_left_lying_is_passed_over);
    tcase_add_test(tests, a_json_in_another_folder_is_a_result_of_its_own);
    tcase_add_test(tests, a_log_that_is_named_alone_pairs_by_its_folder);
    tcase_add_test(tests, only_a_test_that_also_passed_is_an_allowed_flake);
    tcase_add_test(tests, a_shard_that_passes_other_cases_makes_no_flake);
    tcase_add_test(tests, a_crash_between_cases_is_not_retried_by_another_shard);
    tcase_add_test(tests, two_like_cards_are_two_devices);
    tcase_add_test(tests, devices_pair_through_the_versions_in_their_names);
    tcase_add_test(tests, only_an_unresumed_crash_leaves_tests_unrun);
    ADD_LOOP(tests, arguments_keep_their_order_and_lose_their_threads, keyed_args);
    tcase_add_test(tests, a_run_without_a_device_is_no_run);
    tcase_add_test(tests, another_cts_version_is_said_first);
    tcase_add_test(tests, history_keeps_a_test_whole_when_a_device_is_added);
}
