/* The outline on one screen: the causes first, the verdict last. */
#include "base/printable.h"
#include "report/report.h"
#include "report/text/screen.h"
#include "report/writeup.h"
#include "view/fit.h"
#include "view/matrix.h"

enum {
    DEFAULT_WIDTH = 100,
    LEAST_WIDTH = 40,
    MOST_LINES = 40,
    MATRIX_LINES = 80, /* it is a table to look things up in */
    MARGIN = 2,
    INDENT = 6,
    COUNT_WIDTH = 7,  /* of a pattern's count, with the margin */
    WIDEST_NAME = 44, /* one long name must not push every other row to the right */
};

static const struct ink plain = {TONE_PLAIN, false};
static const struct ink faint = {TONE_QUIET, false};

/* Where the columns of a block start. */
struct stops {
    size_t state;
    size_t note;
};

static struct stops stops_of(const struct screen *screen, const struct block *block)
{
    size_t name = 0;
    size_t state = 0;
    /* Marks must stand under their ruler, so there a long name is cut instead. */
    size_t widest = block->ruler
                        ? screen->width - MIN(strlen(block->ruler) + INDENT, screen->width / 2)
                        : MIN(WIDEST_NAME, screen->width / 2);
    for (size_t index = 0; index < MAX(block->shown, 1); index++) {
        size_t width = screen_width_of(block->items.items[index].name);
        name = width <= widest || block->ruler ? MAX(name, MIN(width, widest)) : name;
        state = MAX(state, screen_width_of(block->items.items[index].state));
    }
    size_t stop = MARGIN + name + MARGIN;
    return (struct stops){stop, stop + (state > 0 ? state + MARGIN : 0)};
}

static void put_line(struct screen *screen, size_t indent, const char *text, size_t most_lines,
                     struct ink ink)
{
    screen_tab(screen, indent);
    screen_flow(screen, text, (struct flow){indent, most_lines, 0, ink});
    screen_end_line(screen, "");
}

/* The last of a line's texts, and the place at its right edge. */
static void end_with(struct screen *screen, const char *text, size_t indent, size_t most_lines,
                     const char *place)
{
    screen_flow(screen, text,
                (struct flow){indent, most_lines, screen_tail_width(screen, place), plain});
    screen_end_line(screen, place);
}

static void put_remark(struct screen *screen, const struct item *item)
{
    screen_tab(screen, INDENT);
    screen_flow(screen, item->remark, (struct flow){INDENT, 2, 0, plain});
    screen_tab(screen, 0);
    screen_flow(screen, item->link ? item->link : "", (struct flow){INDENT, 3, 0, plain});
    screen_end_line(screen, "");
}

static void put_details(struct screen *screen, const struct item *item)
{
    size_t widest = 0;
    ARRAY_EACH(const struct detail, detail, item->details) {
        size_t width = screen_width_of(detail->title);
        widest = *detail->example && width <= WIDEST_NAME ? MAX(widest, width) : widest;
    }
    ARRAY_EACH(const struct detail, detail, item->details) {
        g_autofree char *count = g_strdup_printf("%*zu", COUNT_WIDTH, detail->count);
        screen_put(screen, detail->count > 0 ? count : "", plain);
        size_t indent = detail->count > 0 ? COUNT_WIDTH + MARGIN : INDENT;
        screen_tab(screen, indent);
        size_t reserve = *detail->example ? 0 : screen_tail_width(screen, detail->place);
        screen_flow(screen, detail->title, (struct flow){indent, 2, reserve, plain});
        screen_tab(screen, indent + widest + MARGIN);
        end_with(screen, detail->example, indent + MARGIN, 2, detail->place);
    }
}

static void put_cause(struct screen *screen, const struct item *item, size_t index)
{
    g_autofree char *number = g_strdup_printf("%3zu.", index + 1);
    g_autofree char *tail = g_strdup_printf("%s  %s", item->state, item->id);
    screen_put(screen, number, plain);
    screen_tab(screen, INDENT);
    screen_flow(screen, item->name,
                (struct flow){INDENT, 2, screen_tail_width(screen, tail), {TONE_PLAIN, true}});
    screen_end_line(screen, tail);
    put_details(screen, item);
    put_remark(screen, item);
}

static void put_item(struct screen *screen, const struct block *block, size_t index,
                     struct stops stops, bool with_details)
{
    const struct item *item = &block->items.items[index];
    if (block->kind == BLOCK_CAUSES) {
        put_cause(screen, item, index);
        return;
    }
    if (block->kind == BLOCK_UNEXPLAINED) {
        put_details(screen, item);
        screen_tab(screen, INDENT);
        screen_put(screen, item->note, plain);
        screen_end_line(screen, "");
        return;
    }
    screen_tab(screen, MARGIN);
    if (block->kind != BLOCK_ITEMS) { /* it is to be copied, so it is never cut or wrapped */
        screen_put(screen, item->name, plain);
        screen_end_line(screen, "");
        return;
    }
    if (*item->name) {
        size_t reserve =
            block->ruler && screen->width != SIZE_MAX ? screen->width - stops.state + MARGIN : 0;
        screen_flow(screen, item->name, (struct flow){MARGIN, 1, reserve, plain});
        screen_tab(screen, stops.state);
        screen_flow(screen, item->state, (struct flow){INDENT, 1, 0, plain});
        screen_tab(screen, stops.note);
    }
    bool has_details = with_details && item->details.count > 0;
    size_t most_lines = block->weight == WEIGHT_LEAD ? SIZE_MAX : 3;
    end_with(screen, item->note, *item->name ? INDENT : MARGIN, most_lines,
             has_details ? "" : item->place);
    put_remark(screen, item);
    if (has_details) {
        put_details(screen, item);
    }
}

static size_t lines_of(const GString *text)
{
    return span_count(span_of_string(text), '\n');
}

static size_t item_lines(void *state, const struct block *block, size_t index, bool with_details)
{
    g_autoptr(GString) text = g_string_new(NULL);
    struct screen trial = {.out = text, .width = ((const struct screen *)state)->width};
    struct block whole = *block;
    whole.shown = block->items.count;
    put_item(&trial, block, index, stops_of(&trial, &whole), with_details);
    return lines_of(text) + (index == 0 && (*block->lead || block->ruler)) +
           (index == 0 && screen_width_of(block->title) > trial.width);
}

static void put_block(struct screen *screen, const struct block *block, struct output *output)
{
    if (block->shown == 0 && block->kind != BLOCK_ITEMS) {
        return;
    }
    put_line(screen, 0, block->title, 2, (struct ink){block->tone, true});
    put_line(screen, MARGIN, block->lead, SIZE_MAX, faint);
    struct stops stops = stops_of(screen, block);
    if (block->ruler && block->shown > 0) {
        screen_tab(screen, stops.state);
        end_with(screen, block->ruler, INDENT, 1, "");
    }
    for (size_t index = 0; index < block->shown; index++) {
        put_item(screen, block, index, stops, index < block->detailed);
        output_spill(output);
    }
    if (block->shown > 0 && block_left_out(block) > 0) {
        g_autofree char *rest = g_strdup_printf("and %zu more", block_left_out(block));
        put_line(screen, MARGIN, rest, 1, faint);
    }
    g_string_append(screen->out, block->weight == WEIGHT_LEAD ? "\n" : "");
}

static void put_opening(struct screen *screen, const struct view *view)
{
    put_line(screen, 0, view->title, 2, (struct ink){TONE_PLAIN, true});
    ARRAY_EACH(const char *const, notice, view->notices) {
        screen_put(screen, "Note", (struct ink){TONE_NOTICE, true});
        put_line(screen, INDENT, *notice, SIZE_MAX, (struct ink){TONE_NOTICE, false});
    }
    size_t widest = 0;
    ARRAY_EACH(const struct side, side, view->sides) {
        widest = MAX(widest, screen_width_of(side->title) + screen_width_of(side->name));
    }
    ARRAY_EACH(const struct side, side, view->sides) {
        if (view->report.matrix) {
            screen_tab(screen, MARGIN);
            screen_put(screen, side->title, (struct ink){TONE_PLAIN, true});
            screen_tab(screen, 0);
            screen_flow(screen, side->name, (struct flow){screen->column, 1, 0, plain});
            screen_tab(screen, MIN(MARGIN + widest + MARGIN + MARGIN, screen->width / 2));
            end_with(screen, side->summary, MIN(screen->column, screen->width / 2), 2, "");
        } else if (view->report.run || side->several_devices) {
            screen_tab(screen, MARGIN);
            screen_put(screen, view->report.run ? "" : side->title, plain);
            screen_tab(screen, MARGIN);
            end_with(screen, side->summary, screen->column, 2, "");
        }
    }
    put_line(screen, MARGIN, view->report.matrix ? MATRIX_LEGEND : "", 2, faint);
    g_string_append_c(screen->out, '\n');
}

/* Whatever does not fit the last line goes before it. */
static void put_verdict(struct screen *screen, const struct view *view)
{
    struct ink ink = {view->tone, true};
    put_line(screen, 0, view->slower_line, SIZE_MAX, faint);
    ARRAY_EACH(const char *const, remark, view->gate_remarks) {
        put_line(screen, 0, *remark, SIZE_MAX, plain);
    }
    if (view->report.accept_command) { /* never folded, so that it can be pasted */
        put_line(screen, 0, ACCEPT_ADVICE ":", 1, plain);
        printable_append(g_string_append(screen->out, "  "), span_of(view->report.accept_command),
                         UNLIMITED);
        g_string_append_c(screen->out, '\n');
    }
    if (view->report.next_step) {
        printable_append(g_string_append(screen->out, "Next: "), span_of(view->report.next_step),
                         UNLIMITED);
        g_string_append_c(screen->out, '\n');
    }
    if (screen_width_of(view->verdict) > screen->width && (view->report.diff || *view->scope)) {
        put_line(screen, 0, view->summary, SIZE_MAX, plain);
        put_line(screen, 0, view->brief_verdict, 1, ink);
    } else {
        put_line(screen, 0, view->verdict, SIZE_MAX, ink);
    }
}

static struct outline outline_to_fit(struct screen *screen, const struct view *view)
{
    g_autoptr(GString) closing = g_string_new(NULL);
    struct screen trial = {.out = closing, .width = screen->width};
    put_line(&trial, 0, view->advice, SIZE_MAX, faint);
    put_verdict(&trial, view);
    size_t used = lines_of(screen->out) + lines_of(closing) + 2; /* and two blank lines */
    size_t room = MAX(MOST_LINES - MIN(used, MOST_LINES), MOST_LINES * 3 / 4);
    struct budget budget = {view->report.matrix ? MATRIX_LINES : room, 1, 1, item_lines, screen};
    return outline_for_screen(view, screen->width - MARGIN, &budget);
}

static bool write_text(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    const struct report *report = &view->report;
    size_t width = report->width ? MAX(report->width, LEAST_WIDTH) : DEFAULT_WIDTH;
    struct screen screen = {
        .out = output->text, .width = report->all ? SIZE_MAX : width, .colour = report->colour};
    put_opening(&screen, view);
    struct outline outline =
        report->all ? outline_whole(view, true) : outline_to_fit(&screen, view);
    ARRAY_EACH(const struct block, block, outline.blocks) {
        put_block(&screen, block, output);
    }
    if (outline.blocks.count > 0 && ARRAY_LAST(outline.blocks)->weight != WEIGHT_LEAD) {
        g_string_append_c(output->text, '\n');
    }
    if (screen.shortened || outline.shortened) {
        put_line(&screen, 0, view->advice, SIZE_MAX, faint);
    }
    put_verdict(&screen, view);
    outline_release(&outline);
    return true;
}

const struct format format_text = {"text", "txt text log", ALL_VIEWS, .write = write_text,
                                   .write_writeup = writeup_as_text};
