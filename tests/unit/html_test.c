/* What the HTML report holds. tests/html/ tests how it behaves in a browser. */
#include "support/support.h"

#include <jansson.h>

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

static void release_json(gpointer json)
{
    json_decref(json);
}

static json_t *data_of(const char *page, const char *member)
{
    const char *start = "<script id=\"report\" type=\"application/json\">";
    json_t *data = json_loads(between(page, start, "</script>"), JSON_REJECT_DUPLICATES, NULL);
    ck_assert_ptr_nonnull(data);
    return json_object_get(keep(data, release_json), member);
}

static const char *text_member(const json_t *object, const char *member)
{
    return json_string_value(json_object_get(object, member));
}

/* A cell of one of a result's mismatches. */
static const char *cell_of(const char *page, const json_t *result, size_t row, const char *column)
{
    const json_t *cells = json_array_get(json_object_get(result, "rows"), row);
    json_t *columns = data_of(page, "columns");
    size_t index = 0;
    json_t *name = NULL;
    json_array_foreach(columns, index, name) {
        if (strcmp(json_string_value(name), column) == 0) {
            size_t position = (size_t)json_integer_value(json_array_get(cells, index));
            return json_string_value(json_array_get(data_of(page, "strings"), position));
        }
    }
    return "(no such column)";
}

/* "key count; " for each section. */
static const char *sections_of(const char *page)
{
    json_t *sections = data_of(page, "sections");
    const char *text = "";
    size_t index = 0;
    json_t *section = NULL;
    json_array_foreach(sections, index, section) {
        text = text_of("%s%s %zu; ", text, text_member(section, "key"),
                       json_array_size(json_object_get(section, "members")));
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
                     "regressed 1; fixed 1; drift 2; added 4; removed 1; still-crashing 1; "
                     "still-failing 8; unchanged 254; ");
    ck_assert(strcmp(page, page_of((struct report){.diff = diff})) == 0);
}
END_TEST

START_TEST(a_pass_with_wrong_values_stands_apart)
{
    const struct run *run = arg_info(WRONG_TYPE("uint", "int", "uint argument1"), "passed");
    ck_assert_str_eq(sections_of(page_of((struct report){.run = run})), "suspect 1; ");
}
END_TEST

START_TEST(a_run_of_skips_is_not_green)
{
    const char *page = page_of((struct report){.run = arg_info("", "test not supported")});
    assert_contains(page, "<h1>No test was seen to pass</h1>");
    assert_lacks(page, "verdict good");
}
END_TEST

START_TEST(why_a_pair_is_not_judged_needs_no_script)
{
    const char *log = log_of("get_kernel_arg_info", "", "passed");
    write_file("old.log",
               text_of("Compute Device Name = Acme G1, Compute Device Vendor = Acme\n%s", log));
    write_file("new.log",
               text_of("Compute Device Name = <cpu>, Compute Device Vendor = Acme\n%s", log));
    ck_assert_int_eq(shell("ctsdiff diff old.log new.log -o diff.html").status, 2);
    const char *header = between(read_file(scratch_path("diff.html")), "<header>", "</header>");
    assert_contains(header, "<h1>NOT JUDGED");
    assert_contains(header, "verdict notice");
    assert_contains(between(header, "id=\"notices\"", "</div>"), "&lt;cpu&gt;");
}
END_TEST

START_TEST(mismatches_refer_to_each_text_once)
{
    const struct run *run = parse_path("data/arginfo/unsigned.log");
    const char *page = page_of((struct report){.run = run});
    const json_t *entry = json_array_get(data_of(page, "entries"), 0);
    size_t mismatches = run_totals(run).mismatches;
    ck_assert_uint_eq(json_array_size(json_object_get(entry, "rows")), mismatches);
    ck_assert_str_eq(cell_of(page, entry, 1, "subject"), "global unsigned char*");
    ck_assert_str_eq(cell_of(page, entry, 1, "expected"), "uchar*");
    ck_assert_str_eq(cell_of(page, entry, 1, "file"), "unsigned.log");
    const char *first = strstr(page, "\"uchar*\"");
    ck_assert_ptr_nonnull(first);
    assert_lacks(first + 1, "\"uchar*\"");
}
END_TEST

START_TEST(a_pattern_is_titled_in_the_log_s_words)
{
    const struct run *run = arg_info("ERROR: step 1 failed\nERROR: step 2 failed\n", "FAILED");
    const char *page = page_of((struct report){.run = run});
    const json_t *entry = json_array_get(data_of(page, "entries"), 0);
    ck_assert_str_eq(cell_of(page, entry, 1, "pattern"), "e.g. step 1 failed");
    ck_assert_str_eq(cell_of(page, entry, 1, "message"), "step 2 failed");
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
    const json_t *entry = json_array_get(data_of(page, "entries"), 0);
    ck_assert_str_eq(text_member(entry, "suite"), "api");
    assert_contains(text_member(entry, "note"), "last good 1, first bad 2");
    assert_contains(page, "\"stretches\": [[0, \"pass\", 0], [1, \"fail\", 1]]");
    ck_assert_str_eq(sections_of(page), "broke 1; ");
}
END_TEST

START_TEST(a_matrix_cell_holds_all_its_mismatches)
{
    const struct run *runs[] = {parse_path("data/arginfo/clean.log"),
                                parse_path("data/arginfo/unsigned.log")};
    struct matrix *matrix = matrix_new(runs, G_N_ELEMENTS(runs), NULL, NULL);
    const char *page = page_of((struct report){.matrix = matrix});
    matrix_free(matrix);
    const json_t *cells = json_object_get(json_array_get(data_of(page, "entries"), 0), "cells");
    const json_t *failed = json_array_get(cells, 1);
    ck_assert_str_eq(text_member(json_array_get(cells, 0), "status"), "pass");
    ck_assert_str_eq(text_member(failed, "status"), "fail");
    ck_assert_str_eq(cell_of(page, failed, 0, "actual"), "char*");
    ck_assert_uint_eq(json_array_size(json_object_get(failed, "rows")),
                      run_totals(runs[1]).mismatches);
}
END_TEST

void html_tests(TCase *tests)
{
    tcase_add_test(tests, every_test_of_a_diff_is_in_one_section);
    tcase_add_test(tests, a_pass_with_wrong_values_stands_apart);
    tcase_add_test(tests, a_run_of_skips_is_not_green);
    tcase_add_test(tests, why_a_pair_is_not_judged_needs_no_script);
    tcase_add_test(tests, mismatches_refer_to_each_text_once);
    tcase_add_test(tests, a_pattern_is_titled_in_the_log_s_words);
    tcase_add_test(tests, markup_stays_text);
    tcase_add_test(tests, the_page_is_whole_and_stands_alone);
    tcase_add_test(tests, a_history_holds_stretches);
    tcase_add_test(tests, a_matrix_cell_holds_all_its_mismatches);
}
