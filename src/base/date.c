#include "base/date.h"

#include "base/template.h"

enum {
    MONTHS = 12,
    YEAR_DIGITS = 4,
    CENTURY = 2000,
};

struct parts {
    int numbers[3];
    size_t digits[3];
    size_t count;
    int named_month; /* 0 if the month is a number */
};

static int month_of(struct span word)
{
    static const char *const names[MONTHS] = {"january",   "february", "march",    "april",
                                              "may",       "june",     "july",     "august",
                                              "september", "october",  "november", "december"};
    for (int month = 0; month < MONTHS; month++) {
        if (word.length >= 3 && word.length <= strlen(names[month]) &&
            g_ascii_strncasecmp(word.data, names[month], word.length) == 0) {
            return month + 1;
        }
    }
    return 0;
}

static bool split_parts(struct span text, struct parts *parts)
{
    while (text.length > 0) {
        struct span digits = span_digits(text);
        size_t letters = 0;
        while (g_ascii_isalpha(span_at(text, letters))) {
            letters++;
        }
        struct span word = span_take(text, letters);
        if (digits.length > 0) {
            if (parts->count == G_N_ELEMENTS(parts->numbers) || digits.length > YEAR_DIGITS) {
                return false;
            }
            parts->digits[parts->count] = digits.length;
            parts->numbers[parts->count++] = (int)span_to_integer(digits);
        } else if (month_of(word) && !parts->named_month) {
            parts->named_month = month_of(word);
        } else if (letters > 0 ? !span_is_one_of(span_take(word, 3),
                                                 "st nd rd th of mon tue wed thu fri sat sun")
                               : !strchr("-/., ", text.data[0])) {
            return false;
        }
        text = span_drop(text, MAX(MAX(digits.length, letters), 1));
    }
    return parts->count == (parts->named_month ? 2U : 3U);
}

static GDateTime *from_parts(const struct parts *parts, const char **problem)
{
    const int *numbers = parts->numbers;
    bool year_first = parts->digits[0] == YEAR_DIGITS;
    int year = numbers[year_first ? 0 : parts->count - 1];
    if (!year_first && parts->digits[parts->count - 1] != YEAR_DIGITS) {
        /* Spreadsheets write 31-Dec-26; with numbers alone, any of three could be the year. */
        if (!parts->named_month) {
            *problem = "is ambiguous without a four-digit year; write YYYY-MM-DD";
            return NULL;
        }
        year += CENTURY;
    }
    if (parts->named_month) {
        return g_date_time_new_utc(year, parts->named_month, numbers[year_first], 0, 0, 0);
    }
    if (year_first) {
        return g_date_time_new_utc(year, numbers[1], numbers[2], 0, 0, 0);
    }
    if (numbers[0] <= MONTHS && numbers[1] <= MONTHS && numbers[0] != numbers[1]) {
        *problem = "is ambiguous, as day and month could be swapped; write YYYY-MM-DD";
        return NULL;
    }
    return g_date_time_new_utc(year, MIN(numbers[0], numbers[1]), MAX(numbers[0], numbers[1]), 0, 0,
                               0);
}

/* Takes off a time such as " 0:00", " 12:30:05 PM" or git's " 12:30:05 +0100"; returns its seconds.
 */
static double strip_time(struct span *text)
{
    const double sixty = 60;
    struct match match;
    if (!template_search(*text, "%d:%d", &match)) {
        return 0;
    }
    *text = span_between(text->data, match.whole.data);
    int64_t hour = span_to_integer(match.captures[0]) % 24;
    double minutes = (double)(span_to_integer(match.captures[1]) % 60);
    struct span rest = match.rest;
    double seconds = span_strip_prefix(&rest, ":") ? (double)(span_to_integer(rest) % 60) : 0;
    if (template_search(rest, "<AM|PM>%$", &match)) {
        hour = hour % 12 + (g_ascii_tolower(match.whole.data[0]) == 'p' ? 12 : 0);
    } else if (template_search(rest, " <+|->%d%$", &match) && match.captures[0].length == 4) {
        int64_t zone = span_to_integer(match.captures[0]);
        int64_t offset = zone / 100 * 60 + zone % 100;
        minutes -= (double)(span_contains(match.whole, "-") ? -offset : offset);
    }
    return ((double)hour * sixty + minutes) * sixty + seconds;
}

GDateTime *date_parse(const char *text, const char **problem)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    GDateTime *time = g_date_time_new_from_iso8601(text, utc);
    if (time) {
        return time;
    }
    *problem = "is not a date; write YYYY-MM-DD";
    struct span date = span_trim(span_of(text));
    if (date.length == strlen("YYYYMMDD") && span_digits(date).length == date.length) {
        g_autofree char *midnight = g_strdup_printf("%.*sT000000", SPAN_ARGS(date));
        return g_date_time_new_from_iso8601(midnight, utc);
    }
    double seconds = strip_time(&date);
    struct parts parts = {0};
    g_autoptr(GDateTime) day = split_parts(date, &parts) ? from_parts(&parts, problem) : NULL;
    return day ? g_date_time_add_seconds(day, seconds) : NULL;
}

char *date_format(GDateTime *time)
{
    g_autoptr(GDateTime) utc = g_date_time_to_utc(time);
    return g_date_time_format(utc ? utc : time, "%Y-%m-%dT%H:%M:%S.%fZ");
}

char *date_today(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return g_date_time_format(now, "%Y-%m-%d");
}
