#include "parse/harness/verdicts.h"

bool is_test_name(struct span text)
{
    size_t length = span_word(text).length;
    while (length > 0 && span_at(text, length) == '.') {
        text = span_drop(text, length + 1);
        length = span_word(text).length;
    }
    return length > 0 && length == text.length;
}

bool verdicts_opens_test(const struct open_tests *tests, const struct line *line,
                         const struct marker *marker)
{
    if (marker->kind == MARKER_START) {
        return line->raw.length == line->text.length && !open_tests_awaited(tests) &&
               is_test_name(marker->parts[PART_TEST]);
    }
    if (marker->kind != MARKER_UNANNOUNCED_VERDICT || !is_test_name(marker->parts[PART_TEST])) {
        return false;
    }
    const struct open_test *open = open_tests_find(tests, marker->parts[PART_TEST]);
    return !open || !span_same(open_test_name(open), marker->parts[PART_TEST]);
}

/* Messages may have opened the test already, and an error about "exp2" may mean exp at width 2. */
static struct open_test *open_unannounced(struct open_tests *tests, struct span name, uint64_t line)
{
    if (tests->open.count == 0) {
        held_lines_read(&tests->held);
    }
    struct open_test *running = open_tests_running(tests);
    if (running && !running->has_start_line &&
        span_same(span_take(open_test_name(running), name.length), name)) {
        open_tests_rename(tests, running, name);
        return running;
    }
    return open_tests_add(tests, name, line);
}

/* Whatever stands before the test's name is a message that lacked its line break. */
static bool read_verdict(struct open_tests *tests, const struct line *line,
                         const struct marker *marker)
{
    struct span glued = marker->parts[PART_TEST];
    struct open_test *open = open_tests_find(tests, glued);
    if (!open) {
        return false;
    }
    glued.length -= open_test_name(open).length;
    if (glued.length > 0 && !span_is_word(glued)) {
        struct line message = line_make(glued, line->number);
        held_lines_add(&tests->held, &message);
    }
    if (glued.length == 0 && open->has_start_line && status_is_failing(marker->status)) {
        held_lines_quote(&tests->held, line);
    }
    bool follows_word = is_word_char(span_last(glued)) || is_blank(span_last(glued));
    open_tests_judge(tests, open, marker->status, follows_word ? VERDICT_GLUED : VERDICT_CLEAR);
    return true;
}

static bool read_nameless(struct open_tests *tests, const struct marker *marker)
{
    struct open_test *running = open_tests_running(tests);
    if (running) {
        open_tests_judge(tests, running, marker->status, VERDICT_CLEAR);
    }
    return running != NULL;
}

/* Returns false for a message. */
static bool read_marker(struct open_tests *tests, const struct line *line,
                        const struct marker *marker)
{
    switch (marker->kind) {
    case MARKER_START:
        return verdicts_opens_test(tests, line, marker) &&
               open_tests_start(tests, marker->parts[PART_TEST], line->number);
    case MARKER_UNANNOUNCED_VERDICT:
        if (!verdicts_opens_test(tests, line, marker)) {
            return read_verdict(tests, line, marker);
        }
        open_tests_judge(tests, open_unannounced(tests, marker->parts[PART_TEST], line->number),
                         marker->status, VERDICT_CLEAR);
        return true;
    case MARKER_VERDICT:
        return read_verdict(tests, line, marker);
    case MARKER_NAMELESS_VERDICT:
        return read_nameless(tests, marker);
    case MARKER_BARE_VERDICT:
        return tests->bracketed && read_nameless(tests, marker);
    default:
        return false;
    }
}

void verdicts_read(struct open_tests *tests, const struct line *line, const struct marker *marker)
{
    if (!read_marker(tests, line, marker)) {
        held_lines_add(&tests->held, line);
    }
}
