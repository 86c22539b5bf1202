#include "parse/clues.h"

#include "parse/suite.h"

enum {
    LONGEST_CLUE = 4096,
    ECHO_DISTANCE = 6, /* lines between two parts of an echo, or it and the host's description */
};

void clues_init(struct clues *clues)
{
    *clues = (struct clues){.arguments = g_string_new(NULL), .echo = g_string_new(NULL)};
}

void clues_release(struct clues *clues)
{
    g_string_free(clues->arguments, TRUE);
    g_string_free(clues->echo, TRUE);
}

static void add_words(GString *arguments, struct span words)
{
    if (words.length > 0 && arguments->len + words.length < LONGEST_CLUE) {
        span_append(arguments, span_of(arguments->len > 0 ? " " : ""));
        span_append(arguments, words);
    }
}

void clues_read(struct clues *clues, struct parse_context *context, const struct line *line,
                const struct shape *shape)
{
    const struct meaning *meaning = shape->meaning;
    if (meaning->since != 0 || meaning->before != 0) {
        run_date_cts(context->run, meaning->since, meaning->before);
    }
    if (meaning->argument.length > 0 || shape->kind == SHAPE_ELEMENT_COUNT) {
        add_words(clues->arguments, meaning->argument);
        add_words(clues->arguments, shape->parts[PART_VALUE]);
    }
    if (shape->kind == SHAPE_WIMPY) {
        clues->wimpy = true;
    } else if (shape->kind == SHAPE_DRIVER_VERSION) {
        run_note(context->run, &context->run->driver_version,
                 span_take(shape->parts[PART_VALUE], LONGEST_CLUE));
    } else if (shape->kind == SHAPE_HOST) {
        if (line->number - clues->echo_line <= ECHO_DISTANCE) {
            add_words(clues->arguments, span_of_string(clues->echo));
        }
        string_clear(clues->echo);
    }
}

/*
 * The math, conversions and half suites print each argument after a tab, the older ones after their
 * own path. No line break follows, so the first line about the host may be glued on. Only options
 * are kept, since a rerun names its own tests.
 */
void clues_read_echo(struct clues *clues, const struct line *line)
{
    struct span rest = span_take(line->raw, LONGEST_CLUE);
    struct span word;
    if (!span_starts(rest, "\t") && !span_starts(rest, "  ") &&
        !(span_next_token(&rest, &word) && span_starts(span_basename(word), "test_"))) {
        return;
    }
    if (line->number - clues->echo_line > ECHO_DISTANCE) {
        string_clear(clues->echo);
    }
    clues->echo_line = line->number;
    rest = span_take(rest, span_find(rest, "sizeof("));
    while (span_next_token(&rest, &word)) {
        if (span_starts(word, "-") && word.length > 1 && !span_starts(word, "---")) {
            add_words(clues->echo, word);
        }
    }
}

void clues_hand_over(struct clues *clues, struct parse_context *context,
                     struct execution *execution)
{
    execution->wimpy = execution->wimpy || clues->wimpy;
    clues->wimpy = false;
    if (clues->arguments->len > 0) {
        g_autoptr(GString) all = g_string_new(execution->revealed_args->text);
        add_words(all, span_of_string(clues->arguments));
        execution->revealed_args = pool_intern(context->run->pool, span_of_string(all));
        string_clear(clues->arguments);
    }
}

void clues_read_request(struct parse_context *context, struct execution *execution,
                        const struct shape *request)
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

void clues_read_device(struct parse_context *context, struct execution *execution,
                       const struct shape *device)
{
    const struct span next_label = span_of(", Compute Device Vendor");
    struct span name = span_take(device->parts[PART_VALUE], LONGEST_CLUE);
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
