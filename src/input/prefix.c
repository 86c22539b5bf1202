#include "input/prefix.h"

enum {
    MOST_PREFIXES = 8,
};

/* A prefix ends in one blank, or ends an empty line. Further blanks are the line's own. */
static bool strip_up_to(struct span *line, struct span rest)
{
    if (rest.length > 0 && !is_blank(rest.data[0])) {
        return false;
    }
    *line = span_drop(rest, 1);
    return true;
}

void prefixes_release(struct prefixes *prefixes)
{
    for (size_t form = 0; form < LOGCAT_FORMS; form++) {
        ARRAY_RELEASE(prefixes->logcat[form].steps);
    }
}

static bool strip_logcat(struct prefixes *prefixes, struct span *line, uint32_t *channel)
{
    static const char *const forms[LOGCAT_FORMS] = {
        /* 03-04 05:06:07.123  4242  4242 I clcts   : */
        "%*d-%*d %*d:%*d:%*d.%*d %*d %*d <V|D|I|W|E|F> %s :",
        /* 03-04 05:06:07.123 I/clcts   ( 4242): */
        "%*d-%*d %*d:%*d:%*d.%*d <V|D|I|W|E|F>/%s ( %*d):",
        /* I/clcts   ( 4242): */
        "<V|D|I|W|E|F>/%s ( %*d):",
    };
    struct match match;
    for (size_t form = 0; form < LOGCAT_FORMS; form++) {
        if (prefixes->logcat[form].steps.count == 0) {
            prefixes->logcat[form] = template_of_form(forms[form]);
        }
        if (template_match_parsed(&prefixes->logcat[form], span_take(*line, LONGEST_PREFIX),
                                  &match) &&
            strip_up_to(line, span_drop(*line, match.whole.length))) {
            /* Other programs log between the suite's lines, under other tags. */
            g_autofree char *tag = span_dup(span_trim(match.captures[0]));
            *channel = (g_str_hash(tag) & CHANNEL_MASK) + 1;
            return true;
        }
    }
    return false;
}

static bool starts_with_stream(struct span text)
{
    char kind = span_at(text, 2);
    char after = span_at(text, 3);
    return is_digit(span_at(text, 0)) && g_ascii_isxdigit(span_at(text, 1)) &&
           (kind == 'O' || kind == 'E') && (after == ' ' || after == '+' || after == '\0');
}

/*
 * 2026-03-04T05:06:07.1234567Z         GitHub Actions
 * 2026-03-04T05:06:07.123456Z 01O      GitLab, with the stream's number and kind
 * [2026-03-04T05:06:07.123Z], 05:06:07 Jenkins
 */
static bool strip_timestamp(struct span *line)
{
    struct span rest = *line;
    bool bracketed = span_strip_prefix(&rest, "[");
    if (!is_digit(span_at(rest, 0)) || !is_digit(span_at(rest, 1))) {
        return false;
    }
    if (span_digits(rest).length == 4 && span_at(rest, 4) == '-' && span_at(rest, 7) == '-') {
        rest = span_drop(rest, strlen("2026-03-04T"));
    }
    if (span_digits(rest).length != 2 || span_at(rest, 2) != ':' || span_at(rest, 5) != ':') {
        return false;
    }
    while (is_digit(span_at(rest, 0)) || (rest.length > 0 && strchr(":.,+-Z", rest.data[0]))) {
        rest = span_drop(rest, 1);
    }
    if ((bracketed && !span_strip_prefix(&rest, "]")) || !strip_up_to(line, rest)) {
        return false;
    }
    if (starts_with_stream(*line)) {
        *line = span_drop(*line, strlen("01O "));
    }
    return true;
}

bool prefix_read_gitlab(struct span line, struct gitlab_mark *mark)
{
    struct span rest = span_drop(line, strlen("2026-03-04T05:06:07.123456"));
    if (span_at(line, 4) != '-' || !span_strip_prefix(&rest, "Z ") || !starts_with_stream(rest)) {
        return false;
    }
    unsigned number =
        (unsigned)(g_ascii_xdigit_value(rest.data[0]) * 16 + g_ascii_xdigit_value(rest.data[1]));
    *mark = (struct gitlab_mark){number * 2 + (rest.data[2] == 'E'), span_at(rest, 3) == '+',
                                 span_drop(rest, strlen("01O+"))};
    return true;
}

/* `gh run view --log` puts the job and the step before the timestamp. */
static bool strip_job_and_step(struct span *line)
{
    struct span field;
    struct span rest = span_take(*line, LONGEST_PREFIX);
    for (int fields = 0; fields < 2; fields++) {
        if (!span_split(rest, "\t", &field, &rest)) {
            return false;
        }
    }
    rest = span_between(rest.data, span_end(*line));
    (void)span_strip_prefix(&rest, "\xEF\xBB\xBF");
    if (span_at(rest, 4) != '-' || !strip_timestamp(&rest)) {
        return false;
    }
    *line = rest;
    return true;
}

/* "cts-1  | ", from docker compose. */
static bool strip_service(struct span *line)
{
    size_t bar = span_find(span_take(*line, LONGEST_PREFIX), " |");
    struct span name = span_trim(span_take(*line, bar));
    return bar != SPAN_NOT_FOUND && g_ascii_isalpha(span_at(*line, 0)) &&
           is_digit(span_last(name)) && !span_contains(name, " ") &&
           strip_up_to(line, span_drop(*line, bar + strlen(" |")));
}

static uint32_t numbered_channel(struct prefixes *prefixes, int64_t number)
{
    if (prefixes->first_number == 0) {
        prefixes->first_number = number;
    } else if (number - 1 != prefixes->last_number) {
        prefixes->numbers_repeat = true;
    }
    prefixes->last_number = number;
    bool counts_lines = !prefixes->numbers_repeat && !prefixes->in_ctest;
    return (uint32_t)((counts_lines ? prefixes->first_number : number) & CHANNEL_MASK);
}

/* A math row starts with a number and a colon too: "100:            acos fp32". */
static bool is_math_row(struct span after_colon)
{
    struct span rest = span_trim_start(after_colon);
    rest = span_trim_start(span_drop(rest, span_word(rest).length));
    return fold_case(span_at(rest, 0)) == 'f' && template_match(rest, "fp<16|32|64>", NULL);
}

/* "12: " from ctest -V; "  12. " from a paste; "    12<TAB>" from cat -n. */
static bool strip_number(struct prefixes *prefixes, struct span *line, uint32_t *channel,
                         bool second)
{
    struct span text = span_trim_start(*line);
    struct span digits = span_digits(text);
    struct span rest = span_drop(text, digits.length);
    if (digits.length == 0) {
        return false;
    }
    bool colon = span_strip_prefix(&rest, ":");
    if (!colon && !span_strip_prefix(&rest, ".") && !span_starts(rest, "\t")) {
        return false;
    }
    if (colon && span_starts(rest, " Test command: ")) {
        prefixes->in_ctest = true;
    }
    /* ctest numbers every line. Any other number may be a test's own, as that of a math row is. */
    bool is_of_ctest = colon && prefixes->in_ctest && text.data == line->data;
    bool counts_on =
        prefixes->last_number > 0 && span_to_integer(digits) - 1 == prefixes->last_number;
    bool is_own = second || (colon && !counts_on && is_math_row(rest)) ||
                  (prefixes->saw_bare_header && !span_starts(span_trim_start(rest), DEVICE_HEADER));
    if ((is_own && !is_of_ctest) || !strip_up_to(line, rest)) {
        return false;
    }
    if (colon) {
        *channel = numbered_channel(prefixes, span_to_integer(digits));
    }
    return true;
}

static bool strip_fixed_form(struct prefixes *prefixes, struct span *line, uint32_t *channel)
{
    switch (span_at(*line, 0)) {
    case '\xEF':
        return span_strip_prefix(line, "\xEF\xBB\xBF");
    case '>':
        return strip_up_to(line, span_drop(*line, span_at(*line, 1) == '>' ? 2 : 1));
    case '[':
        return strip_timestamp(line);
    default:
        if (is_digit(span_at(*line, 1))) {
            return span_at(*line, 2) == '-' ? strip_logcat(prefixes, line, channel)
                                            : strip_timestamp(line);
        }
        return span_at(*line, 1) == '/' && strip_logcat(prefixes, line, channel);
    }
}

struct span prefixes_strip(struct prefixes *prefixes, struct span line, uint32_t *channel)
{
    const char *start = line.data;
    bool numbered = false;
    if (!prefixes->saw_bare_header || prefixes->has_job_names) {
        prefixes->has_job_names = strip_job_and_step(&line) || prefixes->has_job_names;
    }
    for (size_t round = 0; round < MOST_PREFIXES; round++) {
        if (strip_fixed_form(prefixes, &line, channel) ||
            (round == 0 && !prefixes->is_bare && strip_service(&line))) {
            continue;
        }
        /* A paste's line number may stand before ctest's prefix, but after that it is the test's.
         */
        if ((numbered && *channel != 0) || !strip_number(prefixes, &line, channel, numbered)) {
            break;
        }
        numbered = true;
    }
    size_t header = prefix_before_header(line);
    if (header != SPAN_NOT_FOUND) {
        prefixes->saw_bare_header = !numbered;
        prefixes->is_bare = line.data == start && header == 0;
    }
    return line;
}
