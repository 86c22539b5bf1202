/* For a pull-request comment or a job summary: the verdict, the causes, then folded lists. */
#include "report/markdown.h"

#include "base/printable.h"
#include "report/report.h"
#include "report/writeup.h"
#include "view/fit.h"
#include "view/table.h"

enum {
    MOST_BYTES = 65000,  /* GitHub refuses a comment past 65,536 characters */
    TABLE_BYTES = 12000, /* of these, for the table of suites */
    BLOCK_BYTES = 1200,  /* for a block's tags, its title and its notes on what was left out */
    LONGEST_TEXT = 200,  /* characters of one name, title or example */
    LONGEST_NOTICE = 600,
    LONGEST_LINK = 2000,
    SHORTEST_COMMIT = 7, /* hex digits that GitHub and GitLab link to a commit */
    SHORT_BLOCK = 12,    /* items */
    MOST_NOTICES = 4,
};

static const char shortened[] =
    "\nShortened to fit a comment. The HTML, XLSX, CSV and JSON reports hold everything.\n";

char *markdown_fence_for(const char *text, size_t least)
{
    size_t length = least;
    for (const char *tick = strchr(text, '`'); tick; tick = strchr(tick, '`')) {
        size_t run = strspn(tick, "`");
        length = MAX(length, run + 1);
        tick += run;
    }
    return g_strnfill(length, '`');
}

void markdown_code(GString *out, const char *before, const char *text, size_t most)
{
    if (*text == '\0') {
        return;
    }
    g_autoptr(GString) code = g_string_new(NULL);
    printable_append(code, span_of(text), most);
    g_autofree char *ticks = markdown_fence_for(code->str, 1);
    /* A renderer takes one space off each end. */
    const char *padding = strlen(ticks) > 1 || *code->str == ' ' ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s%s", before, ticks, padding, code->str, padding, ticks);
}

static void code(GString *out, const char *before, const char *text)
{
    markdown_code(out, before, text, LONGEST_TEXT);
}

static bool is_plain(const char *text)
{
    size_t hex_digits = 0;
    for (const char *c = text; *c; c++) {
        hex_digits = g_ascii_isxdigit(*c) ? hex_digits + 1 : 0;
        bool ends_clause =
            strchr(":.", *c) && (c[1] == ' ' || c[1] == '\0') && c > text && g_ascii_isalpha(c[-1]);
        bool in_arrow = g_str_has_prefix(c, "-> ") || (*c == '>' && c > text && c[-1] == '-');
        if (hex_digits >= SHORTEST_COMMIT ||
            !(g_ascii_isalnum(*c) || strchr(" ,;()", *c) || ends_clause || in_arrow)) {
            return false;
        }
    }
    return *text != '\0' && strlen(text) <= LONGEST_TEXT;
}

void markdown_words(GString *out, const char *before, const char *text)
{
    if (is_plain(text)) {
        g_string_append(g_string_append(out, before), text);
    } else {
        code(out, before, text);
    }
}

static void append_link(GString *out, const char *link)
{
    if (link && strlen(link) <= LONGEST_LINK) {
        g_autofree char *address = g_uri_escape_string(link, "!#$%&'*+,/:;=?@", FALSE);
        g_string_append_printf(out, " ([issue](%s))", address);
    }
}

static bool is_fenced(const struct block *block)
{
    return block->kind == BLOCK_COMMANDS || block->kind == BLOCK_ROWS || block->kind == BLOCK_LOG;
}

/* A line that starts with backticks could end its fence. */
static void append_fenced_line(GString *out, const char *line)
{
    g_string_append(out, line[strspn(line, " ")] == '`' ? "#" : "");
    printable_append(out, span_of(line), UNLIMITED);
    g_string_append_c(out, '\n');
}

static void append_details(GString *out, const struct item *item, const char *bullet,
                           size_t longest)
{
    ARRAY_EACH(const struct detail, detail, item->details) {
        g_string_append(out, bullet);
        if (detail->count > 0) {
            g_string_append_printf(out, " %zu \u00d7", detail->count);
        }
        markdown_code(out, " ", detail->title, longest);
        markdown_code(out, *detail->title ? ": " : " ", detail->example, longest);
        code(out, " at ", detail->place);
        g_string_append_c(out, '\n');
    }
}

static void append_item(GString *out, const struct block *block, size_t index, bool with_details,
                        size_t longest)
{
    const struct item *item = &block->items.items[index];
    if (is_fenced(block)) {
        append_fenced_line(out, item->name);
        return;
    }
    if (block->kind == BLOCK_UNEXPLAINED) {
        append_details(out, item, "-", longest);
        if (*item->note) {
            append_fenced_line(g_string_append(out, "\n```sh\n"), item->note);
            g_string_append(out, "```\n");
        }
        return;
    }
    markdown_code(out, "- ", item->name, longest);
    markdown_words(out, " ", item->state);
    markdown_words(out, ": ", item->note);
    code(out, block->kind == BLOCK_CAUSES ? ", id " : ", cause ", item->id ? item->id : "");
    code(out, " at ", with_details && item->details.count > 0 ? "" : item->place);
    code(out, "; ", item->remark);
    append_link(out, item->link);
    g_string_append_c(out, '\n');
    if (with_details) {
        append_details(out, item, "  -", longest);
    }
}

static size_t item_bytes(void *state, const struct block *block, size_t index, bool with_details)
{
    append_item(string_clear(state), block, index, with_details, LONGEST_TEXT);
    return ((const GString *)state)->len;
}

static void open_fold(GString *out, const char *title, bool unfolded)
{
    g_string_append_printf(out, "\n<details%s><summary><b>", unfolded ? " open" : "");
    report_append_markup(out, title, LONGEST_TEXT / 2);
    g_string_append(out, "</b></summary>\n\n");
}

static void close_fold(GString *out, size_t left_out, size_t count)
{
    if (left_out > 0) {
        g_string_append_printf(out, "\n*%zu of %zu left out.*\n", left_out, count);
    }
    g_string_append(out, "\n</details>\n");
}

static void append_block(GString *out, const struct block *block, size_t longest)
{
    bool fenced = is_fenced(block) && block->shown > 0;
    bool is_short = block->items.count <= SHORT_BLOCK && block->kind != BLOCK_ROWS;
    open_fold(out, block->title,
              block->weight == WEIGHT_LEAD || block->kind == BLOCK_LOG ||
                  (block->weight <= WEIGHT_CAVEAT && is_short));
    if (fenced) {
        static const char *const languages[] = {
            [BLOCK_COMMANDS] = "sh", [BLOCK_ROWS] = "csv", [BLOCK_LOG] = "text"};
        g_string_append_printf(out, "```%s\n", languages[block->kind]);
        g_string_append_printf(out, "%s%s", block->lead, *block->lead ? "\n" : "");
    }
    for (size_t index = 0; index < block->shown; index++) {
        append_item(out, block, index, index < block->detailed, longest);
    }
    g_string_append(out, fenced ? "```\n" : "");
    close_fold(out, block_left_out(block), block->count);
}

struct grid {
    GString *out;
    size_t most_bytes;
    size_t rows;
    size_t left_out;
};

/* A bar ends a cell even in code, and renderers disagree on how to escape one. */
static void append_cell(GString *out, struct span text, bool as_words)
{
    g_autoptr(GString) cell = g_string_new_len(text.data, (gssize)text.length);
    g_string_replace(cell, "|", "\\x7c", 0);
    (as_words ? markdown_words : code)(out, " ", cell->str);
    g_string_append(out, " |");
}

static void append_row(void *state, const struct row *row)
{
    struct grid *grid = state;
    size_t start = grid->out->len;
    g_string_append_c(grid->out, '|');
    for (const struct cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        bool is_zero = cell->type == CELL_COUNT && span_is(cell->text, "0");
        append_cell(grid->out, is_zero ? span_of("") : cell->text, cell->type != CELL_TEXT);
    }
    g_string_append_c(grid->out, '\n');
    grid->rows++;
    if (grid->out->len > grid->most_bytes || grid->left_out > 0) {
        g_string_truncate(grid->out, start);
        grid->left_out++;
    }
}

/* Returns whether it is whole. */
static bool append_table(GString *out, const struct view *view, size_t most_bytes, bool unfolded)
{
    g_auto(owned_table) table = table_make(view, TABLE_OVERVIEW, FOR_CSV);
    open_fold(out, table.plan->title, unfolded);
    g_string_append_c(out, '|');
    for (guint index = 0; index < table.columns->len; index++) {
        append_cell(out, span_of(table.columns->pdata[index]), true);
    }
    g_string_append(out, "\n|");
    for (guint index = 0; index < table.columns->len; index++) {
        g_string_append(out, "---|");
    }
    g_string_append_c(out, '\n');
    struct grid grid = {.out = out, .most_bytes = most_bytes};
    table_walk(&table, append_row, &grid);
    close_fold(out, grid.left_out, grid.rows);
    return grid.left_out == 0;
}

static void append_opening(GString *out, const struct view *view)
{
    /* The verdict is the program's own words, but for the options that narrow it. */
    g_string_append(out, "### ");
    g_string_append_len(out, view->verdict, (gssize)(strlen(view->verdict) - strlen(view->scope)));
    code(out, "", view->scope);
    g_string_append_c(out, '\n');
    for (size_t index = 0; index < MIN(view->notices.count, MOST_NOTICES); index++) {
        markdown_code(out, "\n> **Note:** ", view->notices.items[index], LONGEST_NOTICE);
        g_string_append_c(out, '\n');
    }
    if (view->subject == SUBJECT_HISTORY) {
        markdown_words(out, "\n", view->title);
        g_string_append_c(out, '\n');
    }
    ARRAY_EACH(const char *const, remark, view->gate_remarks) {
        g_string_append_printf(out, "\n%s\n", *remark);
    }
    if (view->report.accept_command) {
        markdown_code(out, "\n" ACCEPT_ADVICE ": ", view->report.accept_command, LONGEST_NOTICE);
        g_string_append_c(out, '\n');
    }
    if (view->report.next_step) {
        markdown_code(out, "\nNext: ", view->report.next_step, LONGEST_NOTICE);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, view->sides.count > 0 ? "\n" : "");
    ARRAY_EACH(const struct side, side, view->sides) {
        if (out->len > MOST_BYTES / 4) {
            g_string_append(out, "- and more\n");
            break;
        }
        g_string_append_printf(out, "- %s:", side->title);
        code(out, " ", side->name);
        ARRAY_EACH(const struct fact, fact, side->facts) {
            g_string_append_printf(out, ", %s", fact->label);
            code(out, " ", fact->value);
        }
        g_string_append_c(out, '\n');
    }
}

static bool write_markdown(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    GString *out = output->text;
    append_opening(out, view);
    g_autoptr(GString) table = g_string_new(NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    bool all = view->report.all; /* then it need not fit a comment */
    bool whole = true;
    if (view->report.matrix) {
        whole = append_table(out, view, all ? SIZE_MAX : out->len + MOST_BYTES / 2, true);
    } else if (view_run(view)) {
        whole = append_table(table, view, all ? SIZE_MAX : TABLE_BYTES, false);
    }
    size_t used = out->len + table->len + strlen(shortened);
    struct budget budget = {MOST_BYTES - MIN(used, MOST_BYTES), BLOCK_BYTES, 0, item_bytes,
                            scratch};
    struct outline outline = all ? outline_whole(view, false) : outline_for_comment(view, &budget);
    ARRAY_EACH(const struct block, block, outline.blocks) {
        append_block(out, block, all ? UNLIMITED : LONGEST_TEXT);
    }
    g_string_append(g_string_append(out, table->str), whole && !outline.shortened ? "" : shortened);
    outline_release(&outline);
    return true;
}

const struct format format_markdown = {"markdown", "md markdown", ALL_VIEWS,
                                       .write = write_markdown,
                                       .write_writeup = writeup_as_markdown};
