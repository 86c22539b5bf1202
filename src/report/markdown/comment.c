#include "report/markdown/comment.h"

#include "base/printable.h"

enum {
    LONGEST_TEXT = 200,     /* characters of one name, title or example */
    SHORTEST_COMMIT = 7,    /* hex digits that GitHub and GitLab link to a commit */
    SHORT_SECTION = 12,     /* items */
    SECTION_OVERHEAD = 192, /* bytes for its tags, its count and a note on what was left out */
};

static const char shortened[] =
    "\nShortened to fit a comment. The HTML, XLSX, CSV and JSON reports hold everything.\n";

void comment_code(GString *out, const char *before, const char *text)
{
    if (*text == '\0') {
        return;
    }
    g_autoptr(GString) code = g_string_new(NULL);
    printable_append(code, span_of(text), LONGEST_TEXT);
    size_t longest_run = 0;
    for (const char *tick = strchr(code->str, '`'); tick; tick = strchr(tick + 1, '`')) {
        longest_run = MAX(longest_run, strspn(tick, "`"));
    }
    g_autofree char *ticks = g_strnfill(longest_run + 1, '`');
    /* A renderer takes one space off each end. */
    const char *padding = longest_run > 0 || *code->str == ' ' ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s%s", before, ticks, padding, code->str, padding, ticks);
}

void comment_words(GString *out, const char *before, const char *text)
{
    bool plain = *text != '\0' && strlen(text) <= LONGEST_TEXT;
    size_t hex_digits = 0;
    for (const char *c = text; plain && *c; c++) {
        hex_digits = g_ascii_isxdigit(*c) ? hex_digits + 1 : 0;
        plain = hex_digits < SHORTEST_COMMIT && (g_ascii_isalnum(*c) || strchr(" ,;", *c));
    }
    if (plain) {
        g_string_append(g_string_append(out, before), text);
    } else {
        comment_code(out, before, text);
    }
}

void comment_begin(struct comment *comment, struct comment_section section)
{
    section.opening = section.opening ? section.opening : "";
    section.closing = section.closing ? section.closing : "";
    (void)ARRAY_PUSH(comment->sections, section);
}

void comment_add(struct comment *comment, const char *line, const char *details, size_t count)
{
    struct comment_section *section = ARRAY_LAST(comment->sections);
    section->count += count;
    /* What can never be shown is only counted. */
    if (section->bytes < COMMENT_MOST_BYTES && strlen(line) < COMMENT_MOST_BYTES) {
        struct comment_item item = {g_strdup(line), g_strdup(details), count, false, !*details};
        section->bytes += strlen(line);
        (void)ARRAY_PUSH(section->items, item);
    }
}

static bool take(const char *text, size_t most, size_t *room)
{
    size_t length = strlen(text);
    bool fits = length <= MIN(most, *room);
    *room -= fits ? length : 0;
    return fits;
}

/* One round of handing out room. */
struct pass {
    size_t most_items; /* per section */
    size_t most_bytes; /* per text */
    bool only_urgent;
    bool with_details;
};

/* The sections take turns, so that a long one cannot crowd the others out. */
static void hand_out(struct comment *comment, const struct pass *pass, size_t *room)
{
    bool any_left = true;
    for (size_t index = 0; any_left && index < pass->most_items; index++) {
        any_left = false;
        ARRAY_EACH(struct comment_section, section, comment->sections) {
            if (index >= section->items.count || (pass->only_urgent && !section->urgent)) {
                continue;
            }
            any_left = true;
            struct comment_item *item = &section->items.items[index];
            item->line_shown = item->line_shown || take(item->line, pass->most_bytes, room);
            if (item->line_shown && pass->with_details && !item->details_shown) {
                item->details_shown = take(item->details, pass->most_bytes, room);
            }
        }
    }
}

static void choose_items(struct comment *comment, size_t used)
{
    static const struct pass passes[] = {
        {SHORT_SECTION, COMMENT_MOST_BYTES / 16, false, false},
        {SHORT_SECTION, COMMENT_MOST_BYTES / 16, true, true},
        {UNLIMITED, UNLIMITED, true, false},
        {UNLIMITED, UNLIMITED, true, true},
        {UNLIMITED, UNLIMITED, false, false},
        {UNLIMITED, UNLIMITED, false, true},
    };
    used += strlen(shortened);
    ARRAY_EACH(const struct comment_section, section, comment->sections) {
        if (section->count > 0) {
            used += SECTION_OVERHEAD + strlen(section->title) + strlen(section->opening) +
                    strlen(section->closing);
        }
    }
    size_t room = COMMENT_MOST_BYTES - MIN(used, COMMENT_MOST_BYTES);
    TABLE_EACH(const struct pass, pass, passes) {
        hand_out(comment, pass, &room);
    }
}

/* Returns whether it is whole. */
static bool append_section(GString *out, const struct comment_section *section)
{
    bool unfolded = section->urgent && section->items.count <= SHORT_SECTION;
    g_string_append_printf(out, "\n<details%s><summary><b>%s (%zu)</b></summary>\n",
                           unfolded ? " open" : "", section->title, section->count);
    size_t shown = 0;
    size_t without_details = 0;
    ARRAY_EACH(const struct comment_item, item, section->items) {
        if (item->line_shown) {
            if (shown == 0) {
                g_string_append_printf(out, "\n%s", section->opening);
            }
            g_string_append(out, item->line);
            g_string_append(out, item->details_shown ? item->details : "");
            shown += item->count;
            without_details += !item->details_shown;
        }
    }
    g_string_append(out, shown > 0 ? section->closing : "");
    if (shown < section->count) {
        g_string_append_printf(out, "\n*%zu of %zu left out.*\n", section->count - shown,
                               section->count);
    }
    if (without_details > 0) {
        g_string_append_printf(out, "\n*The details of %zu left out.*\n", without_details);
    }
    g_string_append(out, "\n</details>\n");
    return shown == section->count && without_details == 0;
}

void comment_finish(struct comment *comment, GString *out)
{
    choose_items(comment, out->len);
    bool whole = true;
    ARRAY_EACH(struct comment_section, section, comment->sections) {
        whole = (section->count == 0 || append_section(out, section)) && whole;
        ARRAY_EACH(struct comment_item, item, section->items) {
            g_free(item->line);
            g_free(item->details);
        }
        ARRAY_RELEASE(section->items);
    }
    ARRAY_RELEASE(comment->sections);
    g_string_append(out, whole ? "" : shortened);
}
