#include "base/date.h"
#include "base/literal.h"
#include "base/printable.h"
#include "base/template.h"
#include "support/support.h"

static const char *const values[][2] = {
    {"-19.", "-19"},
    {"0x1.8p-3, got", "0x1.8p-3"},
    {"-1.5e+08)", "-1.5e+08"},
    {"89,34,86, expected", "89,34,86"},
    {"{0x1p+0, -135} vs", "{0x1p+0, -135}"},
    {"(ffffffac,a,7f),", "(ffffffac,a,7f)"},
    {"CL_RGBA:CL_FLOAT (3)", "CL_RGBA:CL_FLOAT"},
    {"CL_A or CL_B from", "CL_A or CL_B"},
    {"-nan(ind) x", "-nan(ind)"},
    {"(nil)!", "(nil)"},
    {"'two words' and", "'two words'"},
    {"(see above)", ""},
    {"face", ""},
    {"\"unclosed", ""},
};

START_TEST(values_end_where_they_should)
{
    struct span text = span_of(values[_i][0]);
    ck_assert_str_eq(text_of("%.*s", (int)literal_value(text), text.data), values[_i][1]);
}
END_TEST

START_TEST(templates_capture_and_respect_words)
{
    struct match match;
    ck_assert(template_search(span_of("x Vector \t uint4 FAILED: a, b"),
                              "vector %t <passed|failed>: %s,", &match));
    ck_assert(span_is(match.captures[0], "uint4") && span_is(match.captures[1], "a"));
    ck_assert(span_is(match.rest, " b"));
    ck_assert(!template_search(span_of("forgot 5"), "got %d", NULL));
    ck_assert(!template_match(span_of("gotten"), "got ", NULL));
    ck_assert(!template_match(span_of("12 more"), "%d%$", NULL));
}
END_TEST

START_TEST(templates_give_up_rather_than_backtrack_for_ever)
{
    const char *commas = keep(g_strnfill(100000, ','), g_free);
    ck_assert(!template_search(span_of(commas), "%*s,%*s,%*s,%*s!", NULL));
}
END_TEST

#define NO_SUCH_TIME "has a time of day that does not exist; write YYYY-MM-DD HH:MM"

static const char *const dates[][2] = {
    {"2026-03-04", "2026-03-04T00:00:00.000000Z"},
    {"2026/3/4", "2026-03-04T00:00:00.000000Z"},
    {"20260304", "2026-03-04T00:00:00.000000Z"},
    {"25.12.2026", "2026-12-25T00:00:00.000000Z"},
    {"12/25/2026 1:30 PM", "2026-12-25T13:30:00.000000Z"},
    {"5/5/2026", "2026-05-05T00:00:00.000000Z"},
    {"4 March 2026", "2026-03-04T00:00:00.000000Z"},
    {"Mar 4th, 2026", "2026-03-04T00:00:00.000000Z"},
    {"31-Dec-26", "2026-12-31T00:00:00.000000Z"},
    {"2026-03-04T05:06:07.000008+01:00", "2026-03-04T04:06:07.000008Z"},
    {"2026-03-04 05:06:07 -0130", "2026-03-04T06:36:07.000000Z"},
    {"03/04/2026", "is ambiguous, as day and month could be swapped; write YYYY-MM-DD"},
    {"12/31/26", "is ambiguous without a four-digit year; write YYYY-MM-DD"},
    {"2026-02-30", "is not a date; write YYYY-MM-DD"},
    {"4 Mar 2026 12:05:06.25 am GMT+01:00", "2026-03-03T23:05:06.000000Z"},
    {"2026-03-04 99:99", NO_SUCH_TIME},
    {"2026-03-04 24:30", NO_SUCH_TIME},
    {"2026-03-04T10:60:00", NO_SUCH_TIME},
    {"2026/3/4 10:30:75", NO_SUCH_TIME},
    {"2026/3/4 10:300", NO_SUCH_TIME},
    {"2026/3/4 13:30 AM", NO_SUCH_TIME},
    {"2026/3/4 10:30 +9900", NO_SUCH_TIME},
    {"2026-13-01 10:30", "is not a date; write YYYY-MM-DD"},
    {"soon", "is not a date; write YYYY-MM-DD"},
};

START_TEST(dates_have_one_meaning_or_are_refused)
{
    const char *problem = NULL;
    g_autoptr(GDateTime) time = date_parse(dates[_i][0], &problem);
    const char *answer = time ? keep(date_format(time), g_free) : problem;
    ck_assert_str_eq(answer, dates[_i][1]);
}
END_TEST

START_TEST(no_value_is_ruled_out_by_its_first_bytes)
{
    static const char *const starts[] = {"deadbeef", "a1b2c3", "CL_RGBA", "GL_RED", "NULL",
                                         "nan",      "INF",    "-1",      "(nil)",  "'text'"};
    TABLE_EACH(const char *const, start, starts) {
        ck_assert_uint_eq(literal_value(span_of(*start)), strlen(*start));
        ck_assert(!literal_ruled_out(span_of(*start)));
    }
    ck_assert(literal_ruled_out(span_of("expected")));
    ck_assert(literal_ruled_out(span_of("a")));
}
END_TEST

START_TEST(a_byte_that_is_not_plain_is_found_at_any_place)
{
    char text[20];
    for (size_t length = 1; length <= sizeof text; length++) {
        struct span span = {memset(text, 'a', sizeof text), length};
        ck_assert(span_is_plain_ascii(span));
        for (size_t at = 0; at < sizeof text; at++) {
            text[at] = at % 2 ? '\0' : '\xE9';
            ck_assert_int_eq(span_is_plain_ascii(span), at >= length);
            text[at] = 'a';
        }
    }
}
END_TEST

START_TEST(printable_text_cannot_drive_a_terminal)
{
    g_autoptr(GString) out = g_string_new(NULL);
    printable_append(out, span_of("a\x1b[2J\n\xC2\x9B\xFF"), UNLIMITED);
    ck_assert_str_eq(out->str, "a\\x1b[2J\\n\\x9b\uFFFD");
    printable_append(string_clear(out), span_of("\u00e9\u00e9\u00e9\u00e9\u00e9\u00e9\u00e9"), 5);
    ck_assert_str_eq(out->str, "\u00e9\u00e9...");
}
END_TEST

void base_tests(TCase *tests)
{
    ADD_LOOP(tests, values_end_where_they_should, values);
    tcase_add_test(tests, templates_capture_and_respect_words);
    tcase_add_test(tests, templates_give_up_rather_than_backtrack_for_ever);
    ADD_LOOP(tests, dates_have_one_meaning_or_are_refused, dates);
    tcase_add_test(tests, no_value_is_ruled_out_by_its_first_bytes);
    tcase_add_test(tests, a_byte_that_is_not_plain_is_found_at_any_place);
    tcase_add_test(tests, printable_text_cannot_drive_a_terminal);
}
