#include "view/blocks.h"
#include "view/history.h"
#include "view/rerun.h"
#include "view/unexplained.h"

enum {
    MESSAGES_ON_A_SCREEN = 3,
    COMMAND_INDENT = 4, /* of the command under them */
    MOST_REVISIONS = 8,
    REVISIONS_WITH_NAMES = 2, /* on a screen: the latest in which a test broke or was fixed */
};

struct block *outliner_add_block(struct outliner *outliner, enum block_kind kind, const char *title,
                                 enum weight weight)
{
    struct block block = {.kind = kind, .title = title, .lead = "", .weight = weight};
    return ARRAY_PUSH(outliner->outline.blocks, block);
}

bool outliner_has_room(const struct outliner *outliner, const struct block *block)
{
    const struct outline_options *options = outliner->options;
    return block->is_asked_for ||
           block->items.count <
               (block->kind == BLOCK_CAUSES ? options->most_causes : options->most_items);
}

static void add_item(struct outliner *outliner, struct block *block, struct item item)
{
    block->count++;
    if (outliner_has_room(outliner, block)) {
        (void)ARRAY_PUSH(block->items, item);
    }
}

/* Copies the text. */
static void add_line(struct outliner *outliner, struct block *block, const char *text)
{
    add_item(outliner, block,
             item_make(pool_intern_text(outliner->view->pool, text)->text, "", ""));
}

enum urgency {
    URGENCY_ASKED_FOR,
    URGENCY_GATES,
    URGENCY_NEW,
    URGENCY_KNOWN,
    URGENCY_COUNT,
};

static bool fails_the_gate(const struct shown_cause *cause)
{
    ARRAY_EACH(const struct entry *const, entry, cause->entries) {
        if ((*entry)->comparison && (*entry)->comparison->gates) {
            return true;
        }
    }
    return false;
}

static enum urgency urgency_of(const struct shown_cause *cause)
{
    if (cause->cause->is_asked_for) {
        return URGENCY_ASKED_FOR;
    }
    if (cause->cause->untriaged == 0) {
        return URGENCY_KNOWN;
    }
    return fails_the_gate(cause) ? URGENCY_GATES : URGENCY_NEW;
}

/* The causes come first, but not if the gate fails for something else, such as lost tests. */
static bool causes_lead(const struct view *view)
{
    ARRAY_EACH(const struct shown_cause, cause, view->causes) {
        if (fails_the_gate(cause)) {
            return true;
        }
    }
    return !view->report.diff || view->report.diff->gating == 0;
}

static struct block *add_leading_block(struct outliner *outliner, enum block_kind kind,
                                       const char *title, enum weight weight)
{
    struct block *block = outliner_add_block(outliner, kind, title, weight);
    block->tone =
        outliner->view->tone == TONE_BAD && weight == WEIGHT_LEAD ? TONE_BAD : TONE_NOTICE;
    return block;
}

/* One test is no group, and a source that has only statuses has no messages to group by. */
static bool unexplained_are_a_group(const struct view *view, bool below_causes)
{
    ARRAY_EACH(const struct entry *const, entry, view->unexplained) {
        if (!(*entry)->now->status_only || (*entry)->now->mismatches.count > 0) {
            return below_causes || view->unexplained.count > 1;
        }
    }
    return false;
}

static void add_unexplained(struct outliner *outliner, enum weight weight, bool below_causes)
{
    const struct view *view = outliner->view;
    const struct outline_options *options = outliner->options;
    if (!unexplained_are_a_group(view, below_causes)) {
        return;
    }
    bool has_new_causes = false;
    ARRAY_EACH(const struct shown_cause, cause, view->causes) {
        has_new_causes = has_new_causes || (cause->cause->explained && cause->cause->untriaged > 0);
    }
    const char *title = view_format(
        view, "%s without evidence%s", view_count(view, view->unexplained.count, "test", "tests"),
        has_new_causes ? ": fix the causes above first, then run again" : "");
    struct block *block = add_leading_block(outliner, BLOCK_UNEXPLAINED,
                                            below_causes ? title : view->causes_title, weight);
    struct brevity brevity = options->brevity;
    if (!options->whole) {
        brevity.details = options->for_screen ? MESSAGES_ON_A_SCREEN : options->most_causes;
    }
    struct item item = item_of_unexplained(view, brevity);
    /* A detail that names no test is the one that counts the other messages. */
    outliner->outline.shortened |= *ARRAY_LAST(item.details)->example == '\0';
    if (has_new_causes) {
        item.note = unexplained_rerun(view, options->longest_command - COMMAND_INDENT);
    }
    block->count = item.count;
    (void)ARRAY_PUSH(block->items, item);
}

static void add_causes(struct outliner *outliner, enum weight weight)
{
    const struct view *view = outliner->view;
    struct block *block = NULL;
    for (enum urgency urgency = URGENCY_ASKED_FOR; urgency < URGENCY_COUNT; urgency++) {
        ARRAY_EACH(const struct shown_cause, cause, view->causes) {
            if (!cause->cause->explained || urgency_of(cause) != urgency) {
                continue;
            }
            block = block ? block
                          : add_leading_block(outliner, BLOCK_CAUSES, view->causes_title, weight);
            block->count++;
            if (outliner_has_room(outliner, block)) {
                (void)ARRAY_PUSH(block->items,
                                 item_of_cause(view, cause, outliner->options->brevity));
            }
        }
    }
    add_unexplained(outliner, weight, block != NULL);
}

static void add_sections(struct outliner *outliner, enum weight first, enum weight last)
{
    const struct outline_options *options = outliner->options;
    /* Whoever names a test wants to see it, even if it passes or is no news. */
    bool shows_all = options->whole || (options->for_screen && *outliner->view->scope);
    ARRAY_EACH(const struct section, section, outliner->view->sections) {
        bool wanted =
            section->weight < WEIGHT_REST || (shows_all && strcmp(section->key, "unchanged") != 0);
        if (wanted && section->weight >= first && section->weight <= last) {
            outliner_add_section(outliner, section);
        }
    }
}

static void add_rerun(struct outliner *outliner)
{
    const struct outline_options *options = outliner->options;
    g_autoptr(GPtrArray) commands =
        rerun_of_view(outliner->view, options->longest_command, options->whole);
    if (commands->len == 0) {
        return;
    }
    struct block *block = outliner_add_block(outliner, BLOCK_COMMANDS, "Rerun", WEIGHT_CAVEAT);
    for (guint index = 0; index < commands->len; index++) {
        add_line(outliner, block, commands->pdata[index]);
        outliner->outline.shortened |= strstr(commands->pdata[index], "  # and ") != NULL;
    }
}

/* How to excuse a failure is shown on request, and where a row must be replaced. */
static void add_rows_to_paste(struct outliner *outliner)
{
    const struct view *view = outliner->view;
    const struct triage *triage = view->report.triage;
    bool is_wanted = *view->scope || outliner->options->whole;
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; is_wanted && index < view->causes.count; index++) {
        triage_append_rows(rows, triage, view->causes.items[index].cause);
    }
    ARRAY_EACH(const struct failure *const, failure, triage->untriaged) {
        /* Whoever names a test that was failing already wants its rows too. */
        bool is_due = (*failure)->has_outdated_row || *view->scope;
        for (size_t index = 0; is_due && index < (*failure)->symptoms.count; index++) {
            triage_append_row(rows, triage, *failure, (*failure)->symptoms.items[index].cause);
        }
    }
    if (rows->len == 0) {
        return;
    }
    const char *title =
        view_format(view, "%s, add to %s",
                    is_wanted ? "To make these known issues"
                              : "Some rows have ids that are gone. For what their tests show now",
                    view_expectations_file(view));
    struct block *block = outliner_add_block(outliner, BLOCK_ROWS, title, WEIGHT_CAVEAT);
    block->is_asked_for = true;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(rows->str), "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_hash_table_add(written, *line)) { /* variants of a suite share a row */
            add_line(outliner, block, *line);
        }
    }
    block->lead = view_expectations_header(view);
}

static void add_warnings(struct outliner *outliner)
{
    g_autoptr(GPtrArray) warnings = view_other_warnings(outliner->view);
    if (warnings->len == 0) {
        return;
    }
    const char *title = view_format(outliner->view, "Warnings (%u)", warnings->len);
    struct block *block = outliner_add_block(outliner, BLOCK_WARNINGS, title, WEIGHT_CAVEAT);
    for (guint index = 0; index < warnings->len; index++) {
        add_line(outliner, block, warnings->pdata[index]);
    }
}

static void add_revisions(struct outliner *outliner, const struct history *history)
{
    size_t count = history->revisions.count;
    size_t first = outliner->options->whole ? 0 : count - MIN(count, MOST_REVISIONS);
    const char *title = first > 0 ? view_format(outliner->view, "The last %zu of %zu revisions",
                                                count - first, count)
                                  : view_format(outliner->view, "Revisions (%zu)", count);
    struct block *block = outliner_add_block(outliner, BLOCK_ITEMS, title, WEIGHT_LEAD);
    block->count = count - first;
    outliner->outline.shortened |= first > 0;
    bool names_all = !outliner->options->for_screen || outliner->options->whole;
    size_t first_named = names_all ? first : count;
    for (size_t named = 0; first_named > first && named < REVISIONS_WITH_NAMES;) {
        const struct revision *revision = &history->revisions.items[--first_named];
        named += revision->broke.count + revision->fixed.count > 0;
    }
    for (size_t index = first; index < count; index++) {
        struct brevity brevity =
            index >= first_named ? outliner->options->brevity : (struct brevity){0};
        (void)ARRAY_PUSH(block->items, item_of_revision(outliner->view,
                                                        &history->revisions.items[index], brevity));
    }
}

static void add_rows_in_state(struct outliner *outliner, const GPtrArray *rows, struct span state,
                              enum weight weight)
{
    struct block *block = NULL;
    for (guint index = 0; index < rows->len; index++) {
        char **cells = rows->pdata[index];
        if (!span_is(state, cells[1])) {
            continue;
        }
        block = block ? block : outliner_add_block(outliner, BLOCK_ITEMS, NULL, weight);
        add_item(outliner, block, item_make(cells[0], cells[1], cells[g_strv_length(cells) - 1]));
    }
    if (block) {
        block->title =
            view_format(outliner->view, "Rows: %.*s (%zu)", SPAN_ARGS(state), block->count);
    }
}

static void add_listing(struct outliner *outliner, const struct listing *listing)
{
    struct span rest = span_of(listing->states);
    for (struct span state; span_next_token(&rest, &state);) {
        add_rows_in_state(outliner, listing->rows, state,
                          rest.length > 0 ? WEIGHT_URGENT : WEIGHT_ASIDE);
    }
}

struct outline outline_make(const struct view *view, const struct outline_options *options)
{
    struct outliner outliner = {.view = view, .options = options};
    if (view->report.history) {
        add_revisions(&outliner, view->report.history);
    } else if (view->report.listing) {
        add_listing(&outliner, view->report.listing);
    }
    if (causes_lead(view)) {
        add_causes(&outliner, WEIGHT_LEAD);
        add_sections(&outliner, WEIGHT_URGENT, WEIGHT_REST);
    } else {
        add_sections(&outliner, WEIGHT_URGENT, WEIGHT_URGENT);
        add_causes(&outliner, WEIGHT_CAVEAT);
        add_sections(&outliner, WEIGHT_CAVEAT, WEIGHT_REST);
    }
    if (view->report.triage) {
        if (*view->scope) {
            outliner_open_tests(&outliner);
        }
        add_rerun(&outliner);
        add_rows_to_paste(&outliner);
    }
    if (!options->for_screen) {
        add_warnings(&outliner);
    }
    ARRAY_EACH(struct block, block, outliner.outline.blocks) {
        block->shown = block->detailed = block->items.count;
    }
    return outliner.outline;
}

size_t block_left_out(const struct block *block)
{
    size_t left = block->count;
    for (size_t index = 0; index < block->shown; index++) {
        left -= block->items.items[index].count;
    }
    return left;
}

void outline_release(struct outline *outline)
{
    ARRAY_EACH(struct block, block, outline->blocks) {
        ARRAY_EACH(struct item, item, block->items) {
            item_release(item);
        }
        ARRAY_RELEASE(block->items);
    }
    ARRAY_RELEASE(outline->blocks);
}
