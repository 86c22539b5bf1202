#include "parse/harness/facts.h"

#include "parse/suite.h"

enum {
    LONGEST_FACT = 4096,
    ECHO_DISTANCE = 6, /* lines between two parts of an echo, or it and the host's description */
};

void facts_init(struct facts *facts)
{
    *facts = (struct facts){.arguments = g_string_new(NULL), .echo = g_string_new(NULL)};
}

void facts_release(struct facts *facts)
{
    g_string_free(facts->arguments, TRUE);
    g_string_free(facts->echo, TRUE);
}

static void add_words(GString *arguments, struct span words)
{
    if (words.length > 0 && arguments->len + words.length < LONGEST_FACT) {
        span_append(arguments, span_of(arguments->len > 0 ? " " : ""));
        span_append(arguments, words);
    }
}

/* "2022-09-23" gives 20220923, and "" gives 0. */
static uint32_t day_number(struct span date)
{
    uint32_t number = 0;
    for (size_t index = 0; index < date.length; index++) {
        char c = date.data[index];
        number = is_digit(c) ? number * 10 + (uint32_t)(c - '0') : number;
    }
    return number;
}

void facts_read(struct facts *facts, struct parse_context *context, const struct line *line,
                const struct marker *marker)
{
    run_date_cts(context->run, day_number(marker_setting(marker, "from")),
                 day_number(marker_setting(marker, "until")));
    struct span argument = marker_setting(marker, "argument");
    if (argument.length > 0 || marker->kind == MARKER_ELEMENT_COUNT) {
        add_words(facts->arguments, argument);
        add_words(facts->arguments, marker->parts[PART_VALUE]);
    }
    if (marker->kind == MARKER_WIMPY) {
        facts->wimpy = true;
    } else if (marker->kind == MARKER_DRIVER_VERSION) {
        run_note(context->run, &context->run->driver_version,
                 span_take(marker->parts[PART_VALUE], LONGEST_FACT));
    } else if (marker->kind == MARKER_HOST) {
        if (line->number - facts->echo_line <= ECHO_DISTANCE) {
            add_words(facts->arguments, span_of_string(facts->echo));
        }
        string_clear(facts->echo);
    }
}

/*
 * The math, conversions and half suites print each argument after a tab, the older ones after their
 * own path. No line break follows, so the first line about the host may be glued on. Only options
 * are kept, since a rerun names its own tests.
 */
void facts_read_echo(struct facts *facts, const struct line *line)
{
    struct span rest = span_take(line->raw, LONGEST_FACT);
    struct span word;
    if (!span_starts(rest, "\t") && !span_starts(rest, "  ") &&
        !(span_next_token(&rest, &word) && span_starts(span_basename(word), "test_"))) {
        return;
    }
    if (line->number - facts->echo_line > ECHO_DISTANCE) {
        string_clear(facts->echo);
    }
    facts->echo_line = line->number;
    rest = span_take(rest, span_find(rest, "sizeof("));
    while (span_next_token(&rest, &word)) {
        if (span_starts(word, "-") && word.length > 1 && !span_starts(word, "---")) {
            add_words(facts->echo, word);
        }
    }
}

void facts_hand_over(struct facts *facts, struct parse_context *context,
                     struct execution *execution)
{
    execution->wimpy = execution->wimpy || facts->wimpy;
    facts->wimpy = false;
    if (facts->arguments->len > 0) {
        g_autoptr(GString) all = g_string_new(execution->revealed_args->text);
        add_words(all, span_of_string(facts->arguments));
        execution->revealed_args = pool_intern(context->run->pool, span_of_string(all));
        string_clear(facts->arguments);
    }
}

void facts_read_request(struct parse_context *context, struct execution *execution,
                        const struct marker *request)
{
    suite_set_device_type(context, execution, request->parts[PART_VALUE]);
    if (request->parts[PART_TOTAL].length > 0) {
        g_autoptr(GString) index = g_string_new(NULL);
        span_append(index, request->parts[PART_COUNT]);
        span_append(index, span_of("."));
        span_append(index, request->parts[PART_TOTAL]);
        execution->device_index = pool_intern(context->run->pool, span_of_string(index));
    }
}

void facts_read_device(struct parse_context *context, struct execution *execution,
                       const struct marker *device)
{
    const struct span next_label = span_of(", Compute Device Vendor");
    struct span name = span_take(device->parts[PART_VALUE], LONGEST_FACT);
    name = span_take(name, span_find(name, next_label.data));
    /* A terminal may have cut the line inside that label. */
    size_t comma = span_find_last(name, ",");
    struct span stump = span_drop(name, comma);
    if (span_same(stump, span_take(next_label, stump.length))) {
        name = span_take(name, comma);
    }
    execution->device = pool_intern(context->run->pool, span_trim(name));
    run_note(context->run, &context->run->device, atom_span(execution->device));
}
