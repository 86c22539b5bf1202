#include "report/text/screen.h"

#include "base/printable.h"

#define DOTS "..."

enum {
    GAP = 2,
    SMALL_GAIN = 8,
    LEAST_TAIL = 38, /* a cause's count and id */
};

static size_t width_at(const char *c)
{
    gunichar character = g_utf8_get_char(c);
    return g_unichar_iszerowidth(character) ? 0 : 1U + (g_unichar_iswide(character) != FALSE);
}

static size_t width_of(struct span text)
{
    size_t width = 0;
    for (const char *c = text.data; c < span_end(text); c = g_utf8_next_char(c)) {
        width += width_at(c);
    }
    return width;
}

static GString *printable_of(const char *text)
{
    GString *printable = g_string_new(NULL);
    printable_append(printable, span_of(text), UNLIMITED);
    return printable;
}

size_t screen_width_of(const char *text)
{
    g_autoptr(GString) printable = printable_of(text);
    return width_of(span_of_string(printable));
}

static struct span first_columns(struct span text, size_t columns)
{
    const char *end = text.data;
    for (; end < span_end(text) && width_at(end) <= columns; end = g_utf8_next_char(end)) {
        columns -= width_at(end);
    }
    return span_between(text.data, end);
}

static struct span last_columns(struct span text, size_t columns)
{
    size_t width = width_of(text);
    const char *start = text.data;
    for (; width > columns; start = g_utf8_next_char(start)) {
        width -= width_at(start);
    }
    return span_between(start, span_end(text));
}

static void put(struct screen *screen, struct span text, struct ink ink)
{
    static const char *const colours[] = {
        [TONE_PLAIN] = "39", [TONE_BAD] = "31",  [TONE_CRASH] = "31", [TONE_NOTICE] = "33",
        [TONE_GOOD] = "32",  [TONE_INFO] = "39", [TONE_STALE] = "33", [TONE_QUIET] = "2"};
    if (text.length == 0) {
        return;
    }
    g_string_append_printf(screen->out, "%*s", (int)screen->blanks, "");
    if (screen->colour && (ink.strong || ink.tone != TONE_PLAIN)) {
        g_string_append_printf(screen->out, "\x1b[%s%sm%.*s\x1b[0m", ink.strong ? "1;" : "",
                               colours[ink.tone], SPAN_ARGS(text));
    } else {
        span_append(screen->out, text);
    }
    screen->column += width_of(text);
    screen->blanks = 0;
}

void screen_put(struct screen *screen, const char *text, struct ink ink)
{
    g_autoptr(GString) printable = printable_of(text);
    put(screen, span_of_string(printable), ink);
}

void screen_tab(struct screen *screen, size_t column)
{
    size_t written = screen->column - screen->blanks;
    screen->column = MAX(MAX(column, screen->column), written > 0 ? written + GAP : 0);
    screen->blanks = screen->column - written;
}

static void new_line(struct screen *screen, size_t indent)
{
    g_string_append(screen->out, screen->column > screen->blanks ? "\n" : "");
    screen->column = screen->blanks = indent;
}

void screen_flow(struct screen *screen, const char *text, struct flow flow)
{
    g_autoptr(GString) printable = printable_of(text);
    struct span rest = span_of_string(printable);
    if (rest.length == 0 || screen->column + width_of(rest) + flow.reserve <= screen->width) {
        put(screen, rest, flow.ink);
        return;
    }
    if (screen->column <=
        flow.indent + SMALL_GAIN) { /* it would gain little on a line of its own */
        flow.indent = MAX(flow.indent, screen->column);
    }
    size_t room = screen->width - flow.indent;
    size_t last_room = room - MIN(flow.reserve, room * 2 / 3);
    if (screen->column > flow.indent) {
        new_line(screen, flow.indent);
    }
    if (flow.most_lines > 1 && width_of(rest) <= room) { /* the tail can have the next line */
        last_room = room;
    }
    for (size_t line = 1; line < flow.most_lines && width_of(rest) > last_room; line++) {
        struct span head = first_columns(rest, screen->width - screen->column);
        size_t blank = span_find_last(span_take(rest, head.length + 1), " ");
        if (blank != SPAN_NOT_FOUND && is_digit(span_at(rest, blank + 1))) { /* as in "api 18" */
            size_t earlier = span_find_last(span_take(rest, blank), " ");
            blank = earlier != SPAN_NOT_FOUND && earlier > head.length / 2 ? earlier : blank;
        }
        head = blank != SPAN_NOT_FOUND && blank > head.length / 2 ? span_take(head, blank) : head;
        put(screen, span_trim(head), flow.ink);
        rest = span_trim_start(span_drop(rest, head.length));
        new_line(screen, flow.indent);
    }
    /* A line's end often matters as much as its start: a value, a condition, a file's name. */
    if (width_of(rest) > last_room) {
        size_t kept = last_room - strlen(DOTS);
        put(screen, first_columns(rest, flow.most_lines == 1 ? kept / 2 : 0), flow.ink);
        put(screen, span_of(DOTS), flow.ink);
        rest = last_columns(rest, flow.most_lines == 1 ? kept - kept / 2 : kept);
        screen->shortened = true;
    }
    put(screen, rest, flow.ink);
}

size_t screen_tail_width(const struct screen *screen, const char *tail)
{
    return *tail ? MIN(screen_width_of(tail), MAX(screen->width * 2 / 5, LEAST_TAIL)) + GAP : 0;
}

void screen_end_line(struct screen *screen, const char *tail)
{
    size_t room = screen_tail_width(screen, tail);
    if (room > 0) {
        g_autoptr(GString) printable = printable_of(tail);
        struct span text = span_of_string(printable);
        if (screen->column - screen->blanks + room > screen->width) {
            new_line(screen, 0);
        }
        screen->column -= screen->blanks;
        screen->blanks = 0;
        screen_tab(screen, screen->width == SIZE_MAX ? 0 : screen->width - room + GAP);
        if (width_of(text) > room - GAP) {
            put(screen, span_of(DOTS), (struct ink){TONE_QUIET, false});
            text = last_columns(text, room - GAP - strlen(DOTS));
        }
        put(screen, text, (struct ink){TONE_QUIET, false});
    }
    new_line(screen, 0);
}
