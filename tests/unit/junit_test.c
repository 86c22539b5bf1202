#include "support/support.h"

#define TEST "get_kernel_arg_info"
#define WRONG WRONG_TYPE("uint", "int", "global uint* a")

struct contents {
    GString *elements; /* "failure skipped " */
    GHashTable *names;
};

static void start_element(GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, gpointer state, GError **error)
{
    (void)context, (void)names, (void)error;
    struct contents *contents = state;
    if (strcmp(element, "testcase") == 0) {
        ck_assert(g_hash_table_add(contents->names, g_strjoinv("/", (char **)values)));
    } else if (span_is_one_of(span_of(element), "failure error skipped")) {
        g_string_append_printf(contents->elements, "%s ", element);
    }
}

/* Checks that it is XML 1.0 with unique cases, and names the cases' results. */
static const char *results_of(const char *xml)
{
    ck_assert(g_utf8_validate(xml, -1, NULL));
    ck_assert(!g_regex_match_simple("[\\x01-\\x09\\x0b-\\x1f\\x{fffe}\\x{ffff}]|&#x", xml, 0, 0));
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct contents contents = {g_string_new(NULL), names};
    static const GMarkupParser parser = {.start_element = start_element};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, &contents, NULL);
    ck_assert(g_markup_parse_context_parse(context, xml, -1, NULL));
    ck_assert(g_markup_parse_context_end_parse(context, NULL));
    return keep(g_string_free(contents.elements, FALSE), g_free);
}

static const char *junit_of_log(const char *log)
{
    return report_of((struct report){.run = parse_text(log)}, "junit").data;
}

static const struct run *run_ending(const char *verdict)
{
    return parse_text(log_of(TEST, g_strcmp0(verdict, "FAILED") == 0 ? WRONG : "", verdict));
}

static const struct outcome {
    const char *verdict;
    const char *results;
    const char *counts;
} outcomes[] = {
    {"passed", "", "failures=\"0\" errors=\"0\" skipped=\"0\""},
    {"FAILED", "failure ", "failures=\"1\" errors=\"0\" skipped=\"0\""},
    {NULL, "error ", "failures=\"0\" errors=\"1\" skipped=\"0\""},
    {"test not supported", "skipped ", "failures=\"0\" errors=\"0\" skipped=\"1\""},
};

START_TEST(a_run_has_a_result_per_status)
{
    const char *xml =
        report_of((struct report){.run = run_ending(outcomes[_i].verdict)}, "junit").data;
    ck_assert_str_eq(results_of(xml), outcomes[_i].results);
    assert_contains(xml, text_of("<testsuite name=\"api\" tests=\"1\" %s>", outcomes[_i].counts));
    assert_contains(xml, "<testcase classname=\"api\" name=\"" TEST "\"");
}
END_TEST

static const struct transition {
    const char *before;
    const char *after;
    uint32_t fail_on;
    const char *results;
    const char *says;
} transitions[] = {
    {"passed", "FAILED", CHANGES_THAT_GATE, "failure ",
     "message=\"regressed (pass to fail): Arg Type: unsigned reported as signed (1)\""},
    {"passed", NULL, CHANGES_THAT_GATE, "failure ", "regressed (pass to crash)"},
    {"passed", "test not supported", CHANGES_THAT_GATE, "failure ", "lost (pass to skip)"},
    {"FAILED", "FAILED", CHANGES_THAT_GATE, "skipped ", "message=\"still failing"},
    {NULL, NULL, CHANGES_THAT_GATE, "skipped ", "message=\"still crashing"},
    {"FAILED", "passed", CHANGES_THAT_GATE, "", "<system-out>fixed (fail to pass)"},
    {"passed", "FAILED", 0, "skipped ", "regressed (pass to fail)"},
    {"FAILED", "passed", CHANGE_BIT(CHANGE_FIXED), "failure ", "type=\"fixed\""},
};

START_TEST(in_a_diff_only_what_fails_the_gate_is_a_failure)
{
    const struct transition *row = &transitions[_i];
    const struct diff *diff = diff_with(run_ending(row->before), run_ending(row->after),
                                        (struct diff_options){.fail_on = row->fail_on});
    const char *xml = report_of((struct report){.diff = diff}, "junit").data;
    ck_assert_str_eq(results_of(xml), row->results);
    assert_contains(xml, row->says);
}
END_TEST

START_TEST(an_excused_change_gives_its_reason_without_failing)
{
    write_file("old.log", log_of(TEST, "", "passed"));
    write_file("new.log", log_of(TEST, WRONG, "FAILED"));
    write_file("known.csv", "test,expect,reason\napi/*,flaky,<races> & all\nsvm/*,fail,\n");
    const char *xml =
        shell("ctsdiff diff old.log new.log --expectations known.csv --format junit").out;
    ck_assert_str_eq(results_of(xml), "skipped ");
    assert_contains(xml, "excused as flaky: &lt;races&gt; &amp; all");
    assert_contains(xml, "by a known issue.\nwarning: known.csv:3: ");
}
END_TEST

START_TEST(any_bytes_stay_text)
{
    const char *xml = junit_of_log(log_of(
        TEST,
        WRONG_TYPE("int", "\"/><error/>]]>&\x01\xff\xef\xbf\xbe\xef\xbf\xbfz", "global int* a"),
        "FAILED"));
    ck_assert_str_eq(results_of(xml), "failure ");
    assert_contains(xml, "&quot;/&gt;&lt;error/&gt;]]&gt;&amp;\\x01\xef\xbf\xbd\\ufffe\\uffffz");
}
END_TEST

START_TEST(a_case_is_bounded_and_counts_the_rest)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree char *filler = g_strnfill(5000, '"');
    for (int index = 0; index < 26 * 26; index++) {
        g_string_append_printf(lines, "ERROR: x%c%c broke %s! (CL_INVALID_VALUE from a.cpp:1)\n",
                               'a' + index / 26, 'a' + index % 26, filler);
    }
    const char *xml = junit_of_log(log_of(TEST, lines->str, "FAILED"));
    ck_assert_str_eq(results_of(xml), "failure ");
    ck_assert_uint_lt(strlen(xml), 40000);
    assert_contains(xml, "656 x in 656 more patterns");
}
END_TEST

START_TEST(names_that_are_cut_stay_unique)
{
    g_autofree char *stem = g_strnfill(300, 'n');
    const char *xml = junit_of_log(
        text_of("{\"cmd\": \"test_api\", \"results\": {\"%sa\": \"pass\", \"%sb\": \"fail\", "
                "\"%sc\": \"pass\"}}",
                stem, stem, stem));
    ck_assert_str_eq(results_of(xml), "failure ");
    assert_contains(xml, "n... #2\"");
    assert_contains(xml, "n... #3\"");
}
END_TEST

START_TEST(durations_add_up_where_they_are_known)
{
    const struct run *run = parse_text(log_on("G1", "if:pass loop:pass hostptr:pass"));
    run->executions.items->tests.items[0]->seconds = 1.5;
    run->executions.items->tests.items[1]->seconds = 0.25;
    const char *xml = report_of((struct report){.run = run}, "junit").data;
    assert_contains(xml, "skipped=\"0\" time=\"1.750\">");
    assert_contains(xml, "name=\"if\" time=\"1.500\"/>");
    assert_contains(xml, "name=\"hostptr\"/>");
    assert_contains(report_of((struct report){.run = run}, "json").data, "\"seconds\": 0.25,");
}
END_TEST

static const char *const gates[][3] = {
    {"llvmpipe", "", "<error type=\"unjudged\" message=\""},
    {"Acme GPU", "--strict --expectations e.csv", "<failure type=\"stale\" message=\""},
};

START_TEST(a_diff_that_does_not_pass_never_looks_green)
{
    write_file("old.log", log_on("Acme GPU", "if:pass"));
    write_file("new.log", log_on(gates[_i][0], "if:pass"));
    write_file("e.csv", "test,expect\nbasic/if,fail\n");
    struct result result = shell(text_of("ctsdiff diff old.log new.log %s -o r.xml && exit 9; "
                                         "ctsdiff diff old.log new.log %s --format json",
                                         gates[_i][1], gates[_i][1]));
    const char *xml = read_file(scratch_path("r.xml"));
    assert_contains(
        xml, text_of("<testcase classname=\"ctsdiff\" name=\"gate\">\n      %s", gates[_i][2]));
    assert_contains(xml, text_of("CTS\" tests=\"2\" failures=\"%d\" errors=\"%d\"", _i, 1 - _i));
    assert_contains(result.out, _i == 0 ? "\"verdict\": \"unjudged\"" : "\"verdict\": \"fail\"");
}
END_TEST

void junit_tests(TCase *tests)
{
    ADD_LOOP(tests, a_diff_that_does_not_pass_never_looks_green, gates);
    tcase_add_test(tests, durations_add_up_where_they_are_known);
    ADD_LOOP(tests, a_run_has_a_result_per_status, outcomes);
    ADD_LOOP(tests, in_a_diff_only_what_fails_the_gate_is_a_failure, transitions);
    tcase_add_test(tests, an_excused_change_gives_its_reason_without_failing);
    tcase_add_test(tests, any_bytes_stay_text);
    tcase_add_test(tests, a_case_is_bounded_and_counts_the_rest);
    tcase_add_test(tests, names_that_are_cut_stay_unique);
}
