#include "base/date.h"

#include "base/span.h"

enum {
    MONTHS = 12,
    YEAR_DIGITS = 4,
    CENTURY = 2000,
    DAY_HOURS = 24,
    ZONE_HOURS = 15,
    SIXTY = 60,
};

struct date_parts {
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

static bool split_parts(struct span text, struct date_parts *parts)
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

static GDateTime *from_parts(const struct date_parts *parts, const char **problem)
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

/* Takes a number of one or two digits that is below `limit`. */
static bool take_field(struct span *text, int limit, int *value)
{
    struct span digits = span_digits(*text);
    *text = span_drop(*text, digits.length);
    *value = (int)span_to_integer(span_take(digits, 2));
    return digits.length > 0 && digits.length <= 2 && *value < limit;
}

/* Takes "+0100", "+01:00" or "+01", if one stands there, as the minutes that it is ahead of UTC. */
static bool take_zone(struct span *text, int *ahead)
{
    int sign = span_starts(*text, "-") ? -1 : 1;
    if (!span_strip_prefix(text, "+") && !span_strip_prefix(text, "-")) {
        return true;
    }
    struct span first = span_digits(span_take(*text, 2));
    *text = span_drop(*text, first.length);
    (void)span_strip_prefix(text, ":");
    int hours = 0;
    int minutes = 0;
    bool exists = take_field(&first, ZONE_HOURS, &hours) &&
                  (span_digits(*text).length == 0 || take_field(text, SIXTY, &minutes));
    *ahead = sign * (hours * SIXTY + minutes);
    return exists;
}

/* Reads "0:00", "12:30:05 PM" or git's "12:30:05 +0100" as seconds from midnight in UTC. */
static bool read_time(struct span text, int *from_midnight)
{
    int hour = 0;
    int minute = 0;
    int second = 0;
    if (!take_field(&text, DAY_HOURS, &hour) || !span_strip_prefix(&text, ":") ||
        !take_field(&text, SIXTY, &minute) ||
        (span_strip_prefix(&text, ":") && !take_field(&text, SIXTY, &second))) {
        return false;
    }
    if (span_strip_prefix(&text, ".") || span_strip_prefix(&text, ",")) {
        text = span_drop(text, span_digits(text).length);
    }
    text = span_trim(text);
    const int noon = DAY_HOURS / 2;
    if (span_is_caseless(span_take(text, 2), "am") && hour > noon) {
        return false;
    }
    bool is_pm = span_is_caseless(span_take(text, 2), "pm");
    if (is_pm || span_is_caseless(span_take(text, 2), "am")) {
        hour = hour % noon + (is_pm ? noon : 0);
    }
    while (g_ascii_isalpha(span_at(text, 0)) || span_starts(text, " ")) { /* "PM", "UTC" */
        text = span_drop(text, 1);
    }
    int ahead = 0;
    bool exists = take_zone(&text, &ahead);
    *from_midnight = (hour * SIXTY + minute - ahead) * SIXTY + second;
    return exists && span_digits(span_trim(text)).length == 0 && !span_starts(text, ":");
}

/* Where the time of day starts, or the text's length if it has none. */
static size_t find_time(struct span text)
{
    size_t start = span_find(text, ":");
    if (start == SPAN_NOT_FOUND) {
        return text.length;
    }
    while (start > 0 && g_ascii_isdigit(text.data[start - 1])) {
        start--;
    }
    return start;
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
    struct span clock = span_drop(date, find_time(date));
    int seconds = 0;
    if (clock.length > 0 && !read_time(clock, &seconds)) {
        *problem = "has a time of day that does not exist; write YYYY-MM-DD HH:MM";
        return NULL;
    }
    date.length -= clock.length;
    struct date_parts parts = {0};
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
