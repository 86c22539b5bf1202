#include "report/markdown.h"
#include "support/support.h"

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *found = strstr(text, part); found; found = strstr(found + 1, part)) {
        count++;
    }
    return count;
}

static void assert_fits_and_is_whole(const char *text)
{
    ck_assert_uint_le(strlen(text), 65000);
    ck_assert(g_utf8_validate(text, -1, NULL));
    ck_assert_uint_eq(count_of(text, "\n<details"), count_of(text, "\n\n</details>\n"));
    ck_assert_uint_eq(count_of(text, "\n```sh\n") + count_of(text, "\n```csv\n"),
                      count_of(text, "\n```\n"));
}

/* Tests named <stem>0, <stem>1... with one status, as the CTS writes them to JSON. */
static const char *results_of(const char *suite, const char *stem, size_t count, const char *status)
{
    GString *json = g_string_new(NULL);
    g_string_printf(json, "{\"cmd\": \"test_%s\", \"results\": {", suite);
    for (size_t index = 0; index < count; index++) {
        g_string_append_printf(json, "%s\"%s%zu\": \"%s\"", index ? ", " : "", stem, index, status);
    }
    return keep(g_string_free(g_string_append(json, "}}"), FALSE), g_free);
}

static const char *markdown_between(const struct run *old_run, const struct run *new_run)
{
    return report_of((struct report){.diff = diff_of(old_run, new_run)}, "markdown").data;
}

static const char *const texts[][2] = {
    {"3 new mismatches, 1 gone", "3 new mismatches, 1 gone"},
    {"@team", "`@team`"},
    {"see #12", "`see #12`"},
    {"at deadbeef", "`at deadbeef`"},
    {"www.example.org", "`www.example.org`"},
    {"<b>*a*</b> [a](b) :x:", "`<b>*a*</b> [a](b) :x:`"},
    {"` @team `", "`` ` @team ` ``"},
    {"a``b`", "``` a``b` ```"},
    {" * ", "`  *  `"},
    {"a\n# b\r", "`a\\n# b\\x0d`"},
    {"", ""},
};

START_TEST(log_text_cannot_become_markup)
{
    g_autoptr(GString) out = g_string_new(NULL);
    markdown_words(out, "", texts[_i][0]);
    ck_assert_str_eq(out->str, texts[_i][1]);
}
END_TEST

START_TEST(names_cannot_leave_a_table_or_a_fence)
{
    const char *name = "x\\n```\\n@team ";
    const char *text = markdown_between(parse_text(results_of("a|b", name, 1, "pass")),
                                        parse_text(results_of("a|b", name, 1, "fail")));
    assert_fits_and_is_whole(text);
    assert_contains(text, "| `a\\x7cb` | 1 | 1 |");
    assert_lacks(text, "\n```\n@team");
}
END_TEST

static const size_t sizes[] = {1, 900, 1500, 2000, 30000};

START_TEST(what_does_not_fit_is_counted)
{
    size_t count = sizes[_i];
    const char *text = markdown_between(parse_text(results_of("api", "tëst_", count, "pass")),
                                        parse_text(results_of("api", "tëst_", count, "fail")));
    assert_fits_and_is_whole(text);
    ck_assert(g_str_has_prefix(text, text_of("### FAIL: %zu regression", count)));
    assert_contains(text, "| `api` |");
    size_t shown = count_of(text, "pass -> fail");
    ck_assert_uint_ge(shown, MIN(count, 800));
    if (shown < count) {
        assert_contains(text, text_of("*%zu of %zu left out.*", count - shown, count));
    }
    ck_assert_int_eq(strstr(text, "Shortened") != NULL,
                     strstr(text, "left out") || strstr(text, "  # and "));
}
END_TEST

START_TEST(a_long_rerun_command_counts_the_rest)
{
    const char *text = markdown_between(parse_text(results_of("api", "t", 30000, "pass")),
                                        parse_text(results_of("api", "t", 30000, "fail")));
    ck_assert(
        g_regex_match_simple("\n\\./test_api( t\\d+){500,900}  # and 29\\d+ more\n", text, 0, 0));
}
END_TEST

START_TEST(harmless_changes_do_not_crowd_out_a_regression)
{
    write_file("old/api.log", log_of("get_kernel_arg_info", "", "passed"));
    write_file("new/api.log", log_of("get_kernel_arg_info",
                                     WRONG_TYPE("uint", "int", "global uint* a"), "FAILED"));
    write_file("new/basic.json", results_of("basic", "t", 9000, "pass"));
    const char *text =
        markdown_between(parse_path(scratch_path("old")), parse_path(scratch_path("new")));
    assert_fits_and_is_whole(text);
    assert_contains(text, "1 × `Arg Type: unsigned reported as signed`");
    assert_contains(text, "```sh\nCL_DEVICE_TYPE=gpu ./test_api get_kernel_arg_info\n```");
    assert_contains(text, "<details><summary><b>Added (9000)");
    assert_contains(text, " of 9000 left out.*");
}
END_TEST

START_TEST(a_run_with_huge_texts_fits)
{
    g_autofree char *ticks = g_strnfill(1000, '`');
    const struct run *run = parse_named(ticks, span_of(results_of("api", ticks, 200, "fail")));
    const char *text = report_of((struct report){.run = run}, "markdown").data;
    assert_fits_and_is_whole(text);
    ck_assert(g_str_has_prefix(text, "### 200 tests: 200 fail\n"));
    assert_contains(text, " of 200 left out.*");
}
END_TEST

START_TEST(details_go_before_names_do)
{
    g_autofree char *filler = g_strnfill(190, 'w');
    g_autoptr(GString) log = g_string_new(HEADER);
    for (int index = 0; index < 500; index++) {
        g_string_append_printf(log,
                               "t%d...\n" WRONG_TYPE("int", "%s", "global %s* a") "t%d FAILED\n",
                               index, filler, filler, index);
    }
    g_string_append(log, "FAILED 500 of 500 tests.\n");
    const char *text = report_of((struct report){.run = parse_text(log->str)}, "markdown").data;
    assert_fits_and_is_whole(text);
    ck_assert_uint_eq(count_of(text, "` fail"), 500);
    ck_assert_uint_ge(count_of(text, "  - 1 ×"), 12);
    ck_assert_uint_lt(count_of(text, "  - 1 ×"), 500);
    assert_contains(text, "Shortened to fit");
}
END_TEST

void markdown_tests(TCase *tests)
{
    ADD_LOOP(tests, log_text_cannot_become_markup, texts);
    tcase_add_test(tests, names_cannot_leave_a_table_or_a_fence);
    ADD_LOOP(tests, what_does_not_fit_is_counted, sizes);
    tcase_add_test(tests, a_long_rerun_command_counts_the_rest);
    tcase_add_test(tests, harmless_changes_do_not_crowd_out_a_regression);
    tcase_add_test(tests, a_run_with_huge_texts_fits);
    tcase_add_test(tests, details_go_before_names_do);
}
