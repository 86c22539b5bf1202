#include "parse/salvage/lookahead.h"

#include "parse/harness/verdicts.h"
#include "parse/salvage/test_name.h"

enum {
    MOST_KEPT_BYTES = 4 << 20,
    MOST_KEPT_LINES = 1 << 17,
};

void lookahead_init(struct lookahead *ahead)
{
    *ahead =
        (struct lookahead){.starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    transcript_init(&ahead->copies);
}

void lookahead_release(struct lookahead *ahead)
{
    transcript_release(&ahead->copies);
    ARRAY_RELEASE(ahead->borne_out);
    g_hash_table_unref(ahead->starts);
}

void lookahead_clear(struct lookahead *ahead)
{
    transcript_clear(&ahead->copies);
    g_hash_table_remove_all(ahead->starts);
    ahead->borne_out.count = ahead->last_start = ahead->last_verdict = 0;
}

/* `position` is 1 + an index, or 0 for no line. */
static bool bear_out(struct lookahead *ahead, size_t position)
{
    if (position > 0) {
        ahead->borne_out.items[position - 1] = true;
    }
    return position > 0;
}

static size_t find_start(const struct lookahead *ahead, struct span name)
{
    g_autofree char *key = span_dup(name);
    return GPOINTER_TO_SIZE(g_hash_table_lookup(ahead->starts, key));
}

static enum lookahead_state add_start(struct lookahead *ahead, const struct process *process,
                                      struct span name, size_t verdict_before)
{
    if (!is_test_name(name)) {
        return LOOKAHEAD_WAITS;
    }
    size_t position = ahead->borne_out.count;
    g_hash_table_insert(ahead->starts, span_dup(name), GSIZE_TO_POINTER(position));
    /* Without a verdict between them, "Testing..." is a note of the test that started before it. */
    if (ahead->last_start <= verdict_before || !test_name_is_like_progress(name)) {
        ahead->last_start = position;
    }
    if (process->tests.in_process || test_name_is_known(process, name)) {
        (void)bear_out(ahead, verdict_before);
    }
    return LOOKAHEAD_WAITS;
}

static enum lookahead_state add_verdict(struct lookahead *ahead, const struct process *process,
                                        struct span before)
{
    const struct open_tests *tests = &process->tests;
    const struct open_test *awaited = open_tests_awaited(tests);
    struct span running = awaited ? open_test_name(awaited) : span_of("");
    struct span name = is_test_name(before) ? before : test_name_last_word(before);
    if (!span_same(name, running) && bear_out(ahead, find_start(ahead, name))) {
        /* An unknown name may still be a step with a verdict of its own, but a watcher cannot wait.
         */
        bool is_sure =
            !awaited || test_name_is_sibling(process, name) || process->context->watcher != NULL;
        return is_sure ? LOOKAHEAD_DECIDED : LOOKAHEAD_WAITS;
    }
    if (awaited) {
        return span_ends_with(before, running) ? LOOKAHEAD_ALL_MESSAGES : LOOKAHEAD_WAITS;
    }
    /* As in the harness, the verdict may be glued to a message that lacked its line break. */
    struct span first = transcript_line(&ahead->copies, 0).text;
    bool answers_first =
        tests->in_process && span_strip_suffix(&first, "...") && span_ends_with(before, first);
    return answers_first && bear_out(ahead, 1) ? LOOKAHEAD_DECIDED : LOOKAHEAD_WAITS;
}

static enum lookahead_state add_marker(struct lookahead *ahead, const struct process *process,
                                       const struct marker *marker, size_t verdict_before)
{
    switch (marker->kind) {
    case MARKER_START:
        return add_start(ahead, process, marker->parts[PART_TEST], verdict_before);
    case MARKER_VERDICT:
    case MARKER_UNANNOUNCED_VERDICT:
        ahead->last_verdict = ahead->borne_out.count;
        /* The first line is the doubtful one, and decides nothing itself. */
        return ahead->borne_out.count > 1 ? add_verdict(ahead, process, marker->parts[PART_TEST])
                                          : LOOKAHEAD_WAITS;
    case MARKER_NAMELESS_VERDICT:
    case MARKER_NO_CONTEXT:
        (void)bear_out(ahead, ahead->last_start);
        return LOOKAHEAD_DECIDED;
    case MARKER_FINISH_FAILED: /* tests print the same words themselves */
        return LOOKAHEAD_WAITS;
    case MARKER_SUB_SUMMARY:
    case MARKER_SUMMARY:
        (void)bear_out(ahead, verdict_before);
        return LOOKAHEAD_DECIDED;
    default:
        return marker->kind >= FIRST_PROCESS_MARKER && marker->kind < FIRST_FACT_MARKER
                   ? LOOKAHEAD_DECIDED
                   : LOOKAHEAD_WAITS;
    }
}

enum lookahead_state lookahead_add(struct lookahead *ahead, const struct process *process,
                                   const struct line *line, const struct marker *marker)
{
    /* The harness prints a verdict just before a start line or a summary, which bears it out. */
    size_t verdict_before = ahead->last_verdict;
    ahead->last_verdict = line->text.length == 0 ? verdict_before : 0;
    transcript_add(&ahead->copies, line->raw, line->number, 0);
    (void)ARRAY_PUSH(ahead->borne_out, false);
    enum lookahead_state state = add_marker(ahead, process, marker, verdict_before);
    bool is_full =
        ahead->copies.text->len > MOST_KEPT_BYTES || ahead->borne_out.count > MOST_KEPT_LINES;
    return state == LOOKAHEAD_WAITS && is_full ? LOOKAHEAD_DECIDED : state;
}
