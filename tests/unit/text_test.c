/* The text report: it fits, leads with the causes, and keeps what matters when it cuts. */
#include "support/fake_cts.h"

static const char *text_between(const char *old_log, const char *new_log)
{
    return report_of((struct report){.diff = diff_of(parse_text(old_log), parse_text(new_log))},
                     "text")
        .data;
}

static const char *text_of_log(const char *log)
{
    return report_of((struct report){.run = parse_text(log)}, "text").data;
}

static size_t widest_line(const char *text)
{
    size_t widest = 0;
    size_t width = 0;
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        width = *c == '\n' ? 0 : width + 1 + (g_unichar_iswide(g_utf8_get_char(c)) != FALSE);
        widest = MAX(widest, width);
    }
    return widest;
}

static const char *random_words(GRand *random, int most)
{
    static const char *const pieces[] = {"lane",         " ", " wrong ", "\u00e9",
                                         "\u6f22\u5b57", "_", "0x1f",    "\x01"};
    GString *words = g_string_new("w");
    for (int left = g_rand_int_range(random, 0, most); left > 0; left--) {
        g_string_append(words, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    }
    return keep(g_string_free(words, FALSE), g_free);
}

static const struct run *random_run(GRand *random, const char *folder, int suites, int tests)
{
    static const char *const names[] = {"api",    "basic", "buffers", "events", "half",
                                        "select", "svm",   "vectors", "pipes",  "profiling"};
    static const char *const verdicts[] = {"passed", "FAILED", "FAILED", "test not supported"};
    for (int suite = 0; suite < suites; suite++) {
        g_autoptr(GString) log = g_string_new(HEADER);
        for (int test = 0; test < tests; test++) {
            const char *verdict = verdicts[g_rand_int_range(random, 0, G_N_ELEMENTS(verdicts))];
            g_string_append_printf(log, "t%d...\n", test);
            if (*verdict == 'F') {
                g_string_append_printf(log, WRONG_TYPE("%s", "%s", "global %s* a"),
                                       random_words(random, 40), random_words(random, 40),
                                       random_words(random, 30));
            }
            g_string_append_printf(log, "t%d %s\n", test, verdict);
        }
        write_file(text_of("%s/some/folder/of/a/long/name/in/the/artifacts/%d/test_%s.log", folder,
                           suite, names[suite]),
                   log->str);
    }
    return parse_path(scratch_path(folder));
}

START_TEST(any_report_fits_its_screen)
{
    static const size_t widths[] = {0, 72, 80, 132};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    int suites = g_rand_int_range(random, 1, 11);
    int tests = g_rand_int_range(random, 2, 30);
    const struct run *before = random_run(random, "old", suites, tests);
    const struct run *after = random_run(random, "new", suites, tests + 1);
    size_t width = widths[(size_t)_i % G_N_ELEMENTS(widths)];
    const struct report reports[] = {{.run = after, .width = width},
                                     {.diff = diff_of(before, after), .width = width}};
    TABLE_EACH(const struct report, report, reports) {
        const char *text = report_of(*report, "text").data;
        ck_assert(g_utf8_validate(text, -1, NULL));
        /* A row to paste is never cut, which would make it another row. */
        g_autoptr(GRegex) rows = g_regex_new("^  \\S+,(fail|crash),.*", G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *rest = g_regex_replace_literal(rows, text, -1, 0, "", 0, NULL);
        ck_assert_msg(widest_line(rest) <= (width ? width : 100), "%s", text);
        ck_assert_msg(span_count(span_of(text), '\n') <= 42, "%s", text);
        assert_lacks(text, " \n");
    }
}
END_TEST

START_TEST(causes_come_first_with_an_example_and_a_row_to_paste)
{
    write_file("old/basic.log", log_on("Acme G1", "if:pass loop:pass"));
    write_file(
        "new/basic.log", HEADER
        "if...\nERROR: Unable to map buffer! (CL_MAP_FAILURE from /cts/a/if.cpp:8)\nif FAILED\n"
        "loop...\nERROR: Unable to map buffer! (CL_MAP_FAILURE from /cts/a/loop.cpp:9)\nloop "
        "FAILED\n"
        "FAILED 2 of 2 tests.\n");
    const char *text = shell("ctsdiff diff old new").out;
    ck_assert_msg(
        g_regex_match_simple("^old -> new\n\n2 regressions, 1 cause\n"
                             "  1\\.  CL_MAP_FAILURE .* 2 tests  \\w{8}\n"
                             " +basic/if  Unable to map buffer \\(CL_MAP_FAILURE\\) +basic.log:5\n",
                             text, 0, 0),
        "%s", text);
    assert_lacks(text, "To make");
    struct result result =
        shell("ctsdiff diff old new --all | sed -n '/^To make/,/^$/s/^  //p' >known.csv;"
              "ctsdiff diff old new --expectations known.csv");
    assert_contains(result.out, "PASS: no regressions, 2 excused");
    assert_lacks(shell("ctsdiff diff old new --expectations known.csv --all").out, "To make");
}
END_TEST

START_TEST(the_verdict_says_what_narrows_it)
{
    write_file("old.log", log_on("G1", "if:pass loop:pass"));
    write_file("new.log", log_on("G1", "if:pass loop:fail"));
    ck_assert_str_eq(shell("ctsdiff diff old.log new.log --only basic/if | tail -1").out,
                     "PASS: no regressions, 1 unchanged; narrowed by --only basic/if\n");
    assert_contains(shell("ctsdiff parse new.log --only basic/loop --format markdown").out,
                    "in 1 pattern; narrowed by `--only basic/loop`\n");
}
END_TEST

START_TEST(a_long_value_is_cut_to_where_it_differs)
{
    const char *same = "5a1c03e7,7b20d944,c3e81f06,5a1c03e7,7b20d944,c3e81f06,5a1c03e7,7b20d944";
    const char *log = log_of(
        "get_kernel_arg_info",
        text_of(WRONG_TYPE("%s,19f2ab70", "%s,6d4e0c11", "global int* a"), same, same), "FAILED");
    assert_contains(text_of_log(log), "expected ...19f2ab70, got ...6d4e0c11");
    assert_contains(report_of((struct report){.run = parse_text(log), .all = true}, "text").data,
                    text_of("got %s,6d4e0c11", same));
}
END_TEST

START_TEST(lines_that_no_rule_reads_stand_alone)
{
    const char *text =
        text_of_log(log_of("loop", "tile one is scrambled\ntile two is blank\n", "FAILED"));
    assert_contains(text, "      1  tile one is scrambled");
    assert_contains(text, "      1  tile two is blank");
}
END_TEST

START_TEST(statuses_alone_have_no_causes_to_lead_with)
{
    const char *results = "{\"cmd\": \"test_basic\", \"results\": {\"if\": \"%s\"}}";
    assert_contains(text_between(replaced(results, "%s", "pass"), replaced(results, "%s", "fail")),
                    "out.log\n\nRegressed (1)\n");
}
END_TEST

START_TEST(a_listing_keeps_a_long_note_whole_on_request)
{
    g_autofree char *note = g_strnfill(900, 'z');
    const char *cells[] = {"API", "incomplete", note, NULL};
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_ptr_array_add(rows, (gpointer)cells);
    struct listing listing = {.title = "Check",
                              .verdict = "FAIL",
                              .columns = "title state note",
                              .states = "incomplete pass",
                              .rows = rows};
    ck_assert_uint_eq(
        span_count(report_of((struct report){.listing = &listing, .all = true}, "text"), 'z'), 900);
}
END_TEST

START_TEST(a_long_line_keeps_its_end)
{
    g_autofree char *name = g_strnfill(400, 'f');
    const char *text = text_of_log(log_of(
        "loop", text_of("t: a.cpp:2: void %s(): Assertion `is_aligned' failed.\n", name), NULL));
    assert_contains(text, "Assertion `is_aligned' failed.");
    ck_assert_uint_le(widest_line(text), 100);
}
END_TEST

#define SQRT(input, expected, actual)                                                              \
    log_of("sqrt",                                                                                 \
           "  1: sqrt fp32     ..\nERROR: sqrt: 9.0 ulp error at " input ": *" expected            \
           " vs. " actual "\n",                                                                    \
           "FAILED")

START_TEST(an_old_value_of_another_input_is_called_so)
{
    const char *before = SQRT("0x1p+6 (0x42800000)", "0x1p+3", "0x1.8p+3");
    assert_contains(text_between(before, SQRT("0x1p+6 (0x42800000)", "0x1p+3", "nan")),
                    "got nan, was 0x1.8p+3  ");
    assert_contains(text_between(before, SQRT("0x1p+8 (0x43800000)", "0x1p+4", "nan")),
                    "was 0x1.8p+3 instead of 0x1p+3 at another input");
}
END_TEST

static const char *math_log(const char *atan2_error, const char *cbrt_error)
{
    return text_of(HEADER
                   "atan2...\n  1: atan2 fp32     ..passed\t %s @ 0x1p+0\natan2 passed\n"
                   "cbrt...\n  2: cbrt fp32     ..passed\t %s @ 0x1p+0\n  3: cbrt fp64     ..\n"
                   "ERROR: cbrt: 9.0 ulp error at 0x1p+3 (0x4020): *0x1p+1 vs. 0x1.1p+1\n"
                   "cbrt FAILED\nFAILED 1 of 2 tests.\n",
                   atan2_error, cbrt_error);
}

START_TEST(drift_is_ordered_by_the_share_of_its_limit)
{
    assert_contains(text_between(math_log("1.00", "0.50"), math_log("3.00", "1.94")),
                    "Drift (2)\n  bruteforce/cbrt   fp32: 0.50 -> 1.94 of 2 ulp");
    assert_contains(text_between(math_log("1.00", "0.50"), math_log("5.90", "1.50")),
                    "Drift (2)\n  bruteforce/atan2  fp32: 1.00 -> 5.90 of 6 ulp");
}
END_TEST

START_TEST(tests_behind_a_crash_are_named_unless_it_was_resumed)
{
    const char *crashed = log_on("G1", "if:pass loop:crash");
    assert_contains(
        text_between(log_on("G1", "if:pass loop:pass hostptr:pass constant:pass"), crashed),
        "not run after loop crashed: hostptr, constant");
    assert_contains(text_of_log(crashed), " other tests of the suite: arraycopy");
    write_file("resumed/1.log", crashed);
    write_file("resumed/2.log", log_on("G1", "hostptr:pass"));
    assert_lacks(shell("ctsdiff parse resumed").out, "no result for");
}
END_TEST

START_TEST(only_tests_that_were_asked_for_are_said_to_lack_a_result)
{
    write_file("row.log",
               text_of("(07-Mar 14:05:09)     Running Tests: basic/test_basic if loop hostptr "
                       "arrayc*\n(07-Mar 14:05:09)     Running Sub Test: Basic\n%s",
                       log_on("G1", "if:pass loop:crash")));
    assert_contains(shell("ctsdiff parse row.log").out,
                    "no result for 2 other tests of the suite: arraycopy, hostptr\n");
}
END_TEST

START_TEST(a_row_that_finds_no_device_lacks_only_its_own_tests)
{
    write_program(
        "cts/basic/test_basic",
        text_of("#!/bin/sh\n%s\necho ' Initializing random seed to 0.'; exit 1\n",
                _i ? "[ $1 = --list ] && printf '\\tif\\n\\tloop\\n\\thostptr\\n' && exit" : ""));
    write_file("cts/list.csv", "Basic,basic/test_basic if loop\n");
    assert_contains(shell("ctsdiff run cts/list.csv --logs out >/dev/null; ctsdiff parse out").out,
                    "no result for 2 other tests of the suite: if, loop\n");
}
END_TEST

START_TEST(the_errors_of_a_crashed_math_test_stand_apart_from_the_tests_behind_it)
{
    write_file("bruteforce.log", " Initializing random seed to 0.\nacos...\n"
                                 "  1: acos fp32     .Wimp pass\t    0.60 @ 0x1.f3p-1\n");
    assert_contains(shell("ctsdiff parse bruteforce.log --all").out,
                    "fp32 0.60 of 4 ulp; no result for ");
}
END_TEST

START_TEST(devices_and_allowed_flakes_are_named)
{
    write_file("old/a.log", log_on("G1", "if:pass"));
    write_file("old/b.log", log_on("G2", "if:pass"));
    write_file("new/a.log", log_on("G1", "if:pass"));
    write_file("new/b.log", log_on("G2", "if:fail"));
    write_file("new/c.log", log_on("G2", "if:pass"));
    const char *text = shell("ctsdiff diff old new --allow-flakes").out;
    ck_assert_msg(g_regex_match_simple("New run  devices G1.*, G2", text, 0, 0), "%s", text);
    assert_contains(
        text,
        "Flaky, let through (1)\n  basic[G2]/if  pass -> fail  flaky: passed 1 of 2 attempts");
    assert_contains(text, "PASS: no regressions, 1 flaky let through");
}
END_TEST

START_TEST(a_flake_has_a_rate_and_no_first_bad)
{
    for (int day = 1; day <= 8; day++) {
        write_file("day.log",
                   log_on("G1", day % 3 == 2 ? "if:pass loop:fail" : "if:pass loop:pass"));
        ck_assert_int_eq(
            shell(text_of("ctsdiff baseline save a@r%d day.log --date 2026-01-0%d", day, day))
                .status,
            0);
    }
    const char *text = shell("ctsdiff history a").out;
    assert_contains(text, "Flaky (1)\n  basic/loop  fail  failed 3 of 8 times (38%)");
    assert_lacks(text, "first bad");
}
END_TEST

START_TEST(folded_lost_tests_say_why)
{
    g_autoptr(GString) results = g_string_new("if:pass");
    for (int test = 0; test < 40; test++) {
        g_string_append_printf(results, " t%d:pass", test);
    }
    write_file("old/test_basic.log", log_on("G1", results->str));
    write_file("old/test_api.log", replaced(log_on("G1", results->str + 8), "\nt", "\na"));
    write_file("new/test_basic.log", log_on("G1", "if:fail"));
    const char *text = shell("ctsdiff diff old new").out;
    assert_contains(text, "the suite's log is missing: a0, a1,");
    assert_contains(text, "no log has it: t0, t1,");
}
END_TEST

START_TEST(what_fails_the_gate_comes_before_known_causes)
{
    write_file("old.log", log_on("Acme G1", "if:pass loop:pass"));
    write_file("new.log", log_of("if", "ERROR: Expected 0, got 4100\n", "FAILED"));
    write_file("known.csv", "test,expect\nbasic/if,fail\n");
    const char *text = shell("ctsdiff diff old.log new.log --expectations known.csv").out;
    assert_contains(text, "new.log\n\nLost (1)\n  basic/loop  pass -> absent  no log has it\n"
                          "Causes that do not fail the gate\n");
}
END_TEST

START_TEST(a_history_shows_its_newest_revision_and_folds_a_bad_build)
{
    g_autoptr(GString) results = g_string_new(NULL);
    for (int test = 0; test < 40; test++) {
        g_string_append_printf(results, "t%d:pass ", test);
    }
    for (int day = 10; day <= 20; day++) {
        const char *now = day < 20 ? results->str : replaced(results->str, "pass", "fail");
        write_file("test_basic.log",
                   log_on("G1", text_of("%sif:%s", now, day < 15 ? "pass" : "fail")));
        ck_assert_int_eq(
            shell(text_of("ctsdiff baseline save a@r%d test_basic.log --date 2026-01-%d", day, day))
                .status,
            0);
    }
    const char *text = shell("ctsdiff history a").out;
    assert_contains(
        text,
        "  r20  2026-01-20  41 of 41 failing, 41 mismatches; 40 broke\n      broke  basic/t0, ");
    assert_contains(text, "\nBroke (41)");
    assert_contains(text, "40 tests\n      last good r19, first bad r20: t0, t1, t10,");
    assert_contains(text, "last good r14, first bad r15");
}
END_TEST

START_TEST(a_row_for_a_signal_names_its_tests)
{
    const char *segfault = "Segmentation fault (core dumped)\n";
    write_file("run/1.log", log_of("if", segfault, NULL));
    write_file("run/2.log", log_of("loop", segfault, NULL));
    assert_contains(shell("ctsdiff parse run --cause 837e233a").out,
                    "  basic/if,crash,837e233a,signal 11 (SIGSEGV),\n"
                    "  basic/loop,crash,837e233a,signal 11 (SIGSEGV),\n");
}
END_TEST

START_TEST(an_offered_row_names_its_test_and_has_the_whole_title)
{
    write_file(
        "out.log",
        log_of(
            "if",
            "ERROR: clGetDeviceIDs! (Got CL_DEVICE_NOT_FOUND, expected CL_INVALID_DEVICE_TYPE from "
            "a.cpp:1)\n",
            "FAILED"));
    assert_contains(shell("ctsdiff parse out.log --all").out,
                    "  basic/if,fail,7de88b7c,CL_DEVICE_NOT_FOUND instead of "
                    "CL_INVALID_DEVICE_TYPE when listing devices,\n");
    assert_lacks(shell("ctsdiff parse out.log").out, "expected CL_"); /* the title says it */
}
END_TEST

START_TEST(tests_without_evidence_are_one_group_by_their_own_words)
{
    const char *log = log_of("hostptr", "ERROR: Expected 0x4d297200, got 0xdeadbeef\n", "FAILED");
    const char *const names[] = {"if", "loop", "barrier"};
    TABLE_EACH(const char *const, name, names) {
        log =
            text_of("%s%s", log,
                    log_of(*name, text_of("ERROR: item %zu is wrong\n", strlen(*name)), "FAILED"));
    }
    const char *text = text_of_log(text_of("%s%s", log, log_of("sizeof", "Testing float\n", NULL)));
    assert_contains(text, "5 failing tests: 1 cause explains 1, 4 show no evidence\n");
    assert_contains(text, "4 tests without evidence: fix the causes above first, then run again\n"
                          "      1  crashed, hung or was cut off  basic/sizeof\n"
                          "      3  e.g. item 2 is wrong          basic/if and 2 more\n"
                          "      CL_DEVICE_TYPE=gpu ./test_basic if loop barrier sizeof\n");
    assert_lacks(text, " # ");
}
END_TEST

START_TEST(the_command_for_tests_without_evidence_counts_those_of_other_suites)
{
    const char *odd = "ERROR: the item is odd\n";
    write_file(
        "run/basic.log",
        text_of("%s%s%s", log_of("if", odd, "FAILED"), log_of("loop", odd, "FAILED"),
                log_of("hostptr", "ERROR: Expected 0x4d297200, got 0xdeadbeef\n", "FAILED")));
    write_file("run/atomics.log", log_of("atomic_add", odd, "FAILED"));
    const char *text = shell("ctsdiff parse run").out;
    assert_contains(text, "3  the item is odd");
    assert_contains(text, "./test_basic if loop  # and 1 in other suites\n");
}
END_TEST

START_TEST(a_matrix_names_every_cause_of_a_test)
{
    const char *lines = "ERROR: clFinish failed! (CL_OUT_OF_RESOURCES from t.cpp:1)\n"
                        "ERROR: clEnqueueMapBuffer failed! (CL_MAP_FAILURE from t.cpp:2)\n";
    write_file("a/basic.log", log_of("loop", lines, "FAILED"));
    write_file("b/basic.log", log_of("loop", lines, "FAILED"));
    write_file("c/basic.log", log_of("loop", "", "passed"));
    const char *both = "CL_OUT_OF_RESOURCES when finishing a queue; CL_MAP_FAILURE when mapping";
    assert_contains(shell("ctsdiff matrix a b --all").out, text_of("same causes: %s", both));
    assert_contains(shell("ctsdiff matrix a c --all").out, both);
}
END_TEST

START_TEST(a_test_that_is_asked_for_comes_with_its_input_and_its_log_lines)
{
    const char *line = "ERROR: exp: 99.0 ulp error at 0x1p+3: *0x1.4p+2 vs. 0x1.a5ad0ep+2\n";
    write_file("out.log", log_of("exp", text_of("preparing\n%s```\n", line), "FAILED"));
    const char *const formats[] = {"text", "markdown"};
    TABLE_EACH(const char *const, format, formats) {
        const char *text =
            shell(text_of("ctsdiff parse out.log --only '*/exp' --format %s", *format)).out;
        assert_contains(text, text_of("says     %s", line));
        assert_contains(text, "input    0x1p+3\n");
        assert_contains(text, "     5  preparing\n");
        assert_contains(text, "     7  ```\n");
        assert_contains(text, "     8  exp FAILED\n");
    }
    assert_lacks(shell("ctsdiff parse out.log").out, "preparing");
}
END_TEST

START_TEST(a_silent_crash_shows_its_last_line)
{
    assert_contains(text_of_log(log_of("if", "Testing int\nTesting long\nTesting float\n", NULL)),
                    "  Testing float  ");
}
END_TEST

START_TEST(a_filter_opens_tests_that_are_no_news)
{
    write_file("math.log", math_log("1.44", "0.50"));
    assert_contains(shell("ctsdiff parse math.log --only '*/atan2'").out,
                    "Passed (1)\n  bruteforce/atan2  pass\n      fp32 1.44 of 6 ulp\n");
    const char *text = shell("ctsdiff diff math.log math.log --only '*/cbrt'").out;
    assert_contains(text, "Still failing (1)\n  bruteforce/cbrt");
    assert_contains(text, "expected 0x1p+1, got 0x1.1p+1");
}
END_TEST

void text_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_report_fits_its_screen, 0, 24);
    tcase_add_test(tests, causes_come_first_with_an_example_and_a_row_to_paste);
    tcase_add_test(tests, the_verdict_says_what_narrows_it);
    tcase_add_test(tests, a_long_value_is_cut_to_where_it_differs);
    tcase_add_test(tests, lines_that_no_rule_reads_stand_alone);
    tcase_add_test(tests, statuses_alone_have_no_causes_to_lead_with);
    tcase_add_test(tests, a_listing_keeps_a_long_note_whole_on_request);
    tcase_add_test(tests, a_long_line_keeps_its_end);
    tcase_add_test(tests, an_old_value_of_another_input_is_called_so);
    tcase_add_test(tests, drift_is_ordered_by_the_share_of_its_limit);
    tcase_add_test(tests, tests_behind_a_crash_are_named_unless_it_was_resumed);
    tcase_add_test(tests, only_tests_that_were_asked_for_are_said_to_lack_a_result);
    tcase_add_loop_test(tests, a_row_that_finds_no_device_lacks_only_its_own_tests, 0, 2);
    tcase_add_test(tests, the_errors_of_a_crashed_math_test_stand_apart_from_the_tests_behind_it);
    tcase_add_test(tests, devices_and_allowed_flakes_are_named);
    tcase_add_test(tests, a_flake_has_a_rate_and_no_first_bad);
    tcase_add_test(tests, a_row_for_a_signal_names_its_tests);
    tcase_add_test(tests, an_offered_row_names_its_test_and_has_the_whole_title);
    tcase_add_test(tests, tests_without_evidence_are_one_group_by_their_own_words);
    tcase_add_test(tests, the_command_for_tests_without_evidence_counts_those_of_other_suites);
    tcase_add_test(tests, a_matrix_names_every_cause_of_a_test);
    tcase_add_test(tests, a_test_that_is_asked_for_comes_with_its_input_and_its_log_lines);
    tcase_add_test(tests, a_silent_crash_shows_its_last_line);
    tcase_add_test(tests, a_filter_opens_tests_that_are_no_news);
    tcase_add_test(tests, folded_lost_tests_say_why);
    tcase_add_test(tests, what_fails_the_gate_comes_before_known_causes);
    tcase_add_test(tests, a_history_shows_its_newest_revision_and_folds_a_bad_build);
}
