/* What the HTML report holds. tests/html/ tests how it behaves in a browser. */
#include "model/codec.h"
#include "support/support.h"

static const char *page_of(struct report report)
{
    return keep(span_dup(report_of(report, "html")), g_free);
}

static const char *between(const char *page, const char *start, const char *end)
{
    struct span before;
    struct span rest;
    ck_assert(span_split(span_of(page), start, &before, &rest));
    ck_assert(span_split(rest, end, &before, &rest));
    return keep(span_dup(before), g_free);
}

static json_t *data_of(const char *page, const char *id)
{
    const char *start = text_of("<script id=\"%s\" type=\"application/json\">", id);
    json_t *data = json_loads(between(page, start, "</script>"), 0, NULL);
    ck_assert_ptr_nonnull(data);
    return data;
}

/* "Title count; " for each section that has tests. */
static const char *sections_of(const char *page)
{
    g_autoptr(json_t) report = data_of(page, "report");
    const char *text = "";
    size_t index = 0;
    json_t *section = NULL;
    json_array_foreach(json_object_get(report, "sections"), index, section) {
        size_t count = json_array_size(json_object_get(section, "entries"));
        const char *title = json_string_value(json_object_get(section, "title"));
        text = count ? text_of("%s%s %zu; ", text, title, count) : text;
    }
    return text;
}

static const struct run *arg_info(const char *lines, const char *verdict)
{
    return parse_text(log_of("get_kernel_arg_info", lines, verdict));
}

START_TEST(every_test_of_a_diff_is_in_one_section)
{
    const struct diff *diff =
        diff_of(parse_path("data/runs/pocl-6.0"), parse_path("data/runs/pocl-7.1"));
    const char *page = page_of((struct report){.diff = diff});
    assert_contains(page, "<h1>FAIL: 1 regression</h1>");
    ck_assert_str_eq(sections_of(page),
                     "Regressed 1; Fixed 1; Drift 2; Added 4; Removed 1; Still crashing 1; "
                     "Still failing 8; Other unchanged tests 254; ");
    ck_assert(strcmp(page, page_of((struct report){.diff = diff})) == 0);
}
END_TEST

START_TEST(a_pass_with_wrong_values_stands_apart)
{
    const struct run *run = arg_info(WRONG_TYPE("uint", "int", "uint argument1"), "passed");
    ck_assert_str_eq(sections_of(page_of((struct report){.run = run})),
                     "Passed with mismatches 1; ");
}
END_TEST

START_TEST(a_run_of_skips_is_not_green)
{
    const char *page = page_of((struct report){.run = arg_info("", "test not supported")});
    assert_contains(page, "<h1>No test was seen to pass</h1>");
    assert_lacks(page, "verdict good");
}
END_TEST

START_TEST(mismatches_refer_to_each_text_once)
{
    const struct run *run = parse_path("data/arginfo/unsigned.log");
    const char *page = page_of((struct report){.run = run});
    g_autoptr(json_t) rows = data_of(page, "mismatches");
    g_autoptr(json_t) strings = data_of(page, "strings");
    ck_assert_uint_eq(json_array_size(rows), run_totals(run).mismatches);
    enum {
        EXPECTED = 7
    };
    json_int_t first = json_integer_value(json_array_get(json_array_get(rows, 0), EXPECTED));
    json_int_t second = json_integer_value(json_array_get(json_array_get(rows, 1), EXPECTED));
    ck_assert_int_eq(first, second);
    ck_assert_str_eq(json_string_value(json_array_get(strings, (size_t)first)), "uchar*");
}
END_TEST

START_TEST(markup_stays_text)
{
    const char *log = log_of("get_kernel_arg_info",
                             WRONG_TYPE("int", "</script><!--<img>", "int argument1"), "FAILED");
    const struct run *run = parse_path(write_file("<img>{{script}}\xff.log", log));
    const char *page = page_of((struct report){.run = run});
    assert_lacks(page, "<img>");
    assert_lacks(page, "<!--");
    assert_contains(page, "\\u003c/script>\\u003c!--\\u003cimg>");
    assert_contains(between(page, "<title>", "</title>"), "&lt;img&gt;{{script}}");
    ck_assert(g_utf8_validate(page, -1, NULL));
}
END_TEST

START_TEST(the_page_is_whole_and_stands_alone)
{
    const char *page = page_of((struct report){.run = arg_info("", "passed")});
    assert_contains(page, "default-src 'none'");
    assert_lacks(page, " src=");
    assert_lacks(page, " href=");
    assert_lacks(page, "innerHTML");
    ck_assert(!g_regex_match_simple("{{[a-z-]+}}", page, 0, 0));
    ck_assert(g_str_has_suffix(page, "</html>\n"));
}
END_TEST

START_TEST(a_history_holds_stretches)
{
    write_file("old.log", log_of("get_kernel_arg_info", "", "passed"));
    write_file("new.log", log_of("get_kernel_arg_info", WRONG_TYPE("uint", "int", "uint argument1"),
                                 "FAILED"));
    struct result result = shell("ctsdiff baseline save acme@1 old.log && "
                                 "ctsdiff baseline save acme@2 new.log && "
                                 "ctsdiff history acme -o history.htm");
    ck_assert_int_eq(result.status, 0);
    const char *page = read_file(scratch_path("history.htm"));
    assert_contains(page, "<h1>1 failing test at 2</h1>");
    assert_contains(page, "{\"suite\":\"api\",\"test\":\"get_kernel_arg_info\","
                          "\"note\":\"last good 1, first bad 2\","
                          "\"stretches\":[[0,\"pass\",0],[1,\"fail\",1]]}");
    ck_assert_str_eq(sections_of(page), "Broke 1; ");
}
END_TEST

void html_tests(TCase *tests)
{
    tcase_add_test(tests, every_test_of_a_diff_is_in_one_section);
    tcase_add_test(tests, a_pass_with_wrong_values_stands_apart);
    tcase_add_test(tests, a_run_of_skips_is_not_green);
    tcase_add_test(tests, mismatches_refer_to_each_text_once);
    tcase_add_test(tests, markup_stays_text);
    tcase_add_test(tests, the_page_is_whole_and_stands_alone);
    tcase_add_test(tests, a_history_holds_stretches);
}
