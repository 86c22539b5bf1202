/* Tells real start lines and verdicts from their look-alikes, and finds the test that each is for.
 */
#include "parse/tracker_internal.h"

/* Whether a suite that has the process's first test also has one of this name. */
static bool is_sibling(const struct tracker *tracker, struct span name)
{
    const struct catalogue *catalogue = tracker->context->catalogue;
    const struct execution *execution = tracker->execution;
    const struct test_owner *firsts =
        execution->tests.count
            ? catalogue_owners(catalogue, atom_span(execution->tests.items->name))
            : NULL;
    for (const struct test_owner *owner = catalogue_owners(catalogue, name); owner;
         owner = owner->next) {
        for (const struct test_owner *first = firsts; first; first = first->next) {
            if (first->suite == owner->suite) {
                return true;
            }
        }
    }
    return !firsts && is_known(tracker, name);
}

static bool is_start(const struct tracker *tracker, const struct line *line, struct span name)
{
    const struct block *block = tracker->messages.block;
    bool progress_note = g_ascii_isupper(name.data[0]) && span_ends(name, "ing");
    bool indented = line->raw.data != line->text.data;
    if (progress_note || (block && block->opaque) || (indented && tracker->in_process)) {
        return false;
    }
    const struct open_test *open = tracker->open.items;
    if (tracker->open.count == 0 ||
        (!tracker->workers && (open->verdict != VERDICT_NONE || open->origin != ORIGIN_HARNESS))) {
        return true;
    }
    /* Inside a running test this is usually a step of its own, such as "test_add... ". */
    return is_sibling(tracker, name) ||
           (line->raw.length == line->text.length && !is_known(tracker, name) &&
            (tracker->workers || !is_known(tracker, tracker->messages.test_name)));
}

static struct span last_word(struct span text)
{
    size_t start = text.length;
    while (is_word_char(span_at(text, start - 1))) {
        start--;
    }
    return span_drop(text, start);
}

/* Another thread's unfinished line may stand before a start line. */
static bool read_glued_start(struct tracker *tracker, const struct line *line)
{
    struct span glued = line->text;
    struct span name = span_strip_suffix(&glued, "...") ? last_word(glued) : span_of("");
    glued.length -= name.length;
    if (glued.length == 0 || !is_sibling(tracker, name) || span_ends(glued, "Testing ")) {
        return false;
    }
    messages_read(&tracker->messages, &(struct line){glued, span_trim(glued), line->number});
    (void)tracker_open_test(tracker, name, ORIGIN_HARNESS);
    return true;
}

/* The open test with the longest name that `before` ends in. */
static struct open_test *find_open(struct tracker *tracker, struct span before)
{
    struct open_test *found = NULL;
    ARRAY_EACH(struct open_test, open, tracker->open) {
        const struct atom *name = test_of(tracker, open)->name;
        if (span_ends_with(before, atom_span(name)) &&
            (!found || name->length > test_of(tracker, found)->name->length)) {
            found = open;
        }
    }
    return found;
}

/* In a paste or on a runner's console, a verdict comes without its start line. */
static struct open_test *open_for_verdict(struct tracker *tracker, const struct line *line,
                                          const struct verdict *verdict)
{
    struct span name = verdict->before;
    struct open_test *open = tracker->open.count ? tracker->open.items : NULL;
    bool running = open && open->verdict == VERDICT_NONE && open->origin == ORIGIN_HARNESS;
    if (running || !span_is_word(name) ||
        (open && span_same(name, atom_span(test_of(tracker, open)->name))) ||
        (tracker->in_process && line->raw.data != line->text.data) ||
        !(verdict->needs_no_start || tracker->failures_only || is_known(tracker, name))) {
        return NULL;
    }
    /* An error about "exp2" implied that name, but it meant exp at width 2. */
    if (open && open->origin == ORIGIN_IMPLIED && open->verdict == VERDICT_NONE &&
        span_same(span_take(tracker->messages.test_name, name.length), name)) {
        test_of(tracker, open)->name = pool_intern(tracker->context->run->pool, name);
        return open;
    }
    return tracker_open_test(tracker, name, ORIGIN_IMPLIED);
}

/* The start lines since that test's turn out to have been steps of its own, such as "verify...". */
static struct open_test *reopen(struct tracker *tracker, struct span before)
{
    struct execution *execution = tracker->execution;
    size_t index = tracker->first_unjudged - 1;
    if (tracker->first_unjudged == 0 || tracker->open.count != 1 ||
        tracker->open.items->verdict != VERDICT_NONE ||
        !span_ends_with(before, atom_span(execution->tests.items[index].name))) {
        return NULL;
    }
    for (size_t step = index + 1; step < execution->tests.count; step++) {
        test_take_records(&execution->tests.items[index], &execution->tests.items[step]);
    }
    execution->tests.count = index + 1;
    tracker->open.items->index = index;
    tracker_sync_messages(tracker);
    return tracker->open.items;
}

static struct open_test *find_judged(struct tracker *tracker, const struct line *line,
                                     const struct verdict *verdict)
{
    if (!tracker->workers) {
        struct open_test *open = open_for_verdict(tracker, line, verdict);
        open = open ? open : find_open(tracker, verdict->before);
        return open ? open : reopen(tracker, verdict->before);
    }
    struct open_test *open = find_open(tracker, verdict->before);
    struct span name = last_word(verdict->before);
    bool whole_name = open && test_of(tracker, open)->name->length == name.length;
    bool start_was_lost =
        !whole_name && name.length == verdict->before.length && is_sibling(tracker, name);
    return start_was_lost ? tracker_open_test(tracker, name, ORIGIN_IMPLIED) : open;
}

static bool read_verdict(struct tracker *tracker, const struct line *line,
                         const struct verdict *verdict)
{
    struct open_test *open = find_judged(tracker, line, verdict);
    if (!open) {
        return false;
    }
    struct span glued = verdict->before;
    glued.length -= test_of(tracker, open)->name->length;
    if (glued.length > 0 && !span_is_word(glued)) {
        messages_read(&tracker->messages, &(struct line){glued, span_trim(glued), line->number});
    }
    messages_end_block(&tracker->messages);
    test_of(tracker, open)->status = verdict->status;
    bool doubtful = is_word_char(span_last(glued)) || is_blank(span_last(glued));
    open->verdict = doubtful ? VERDICT_DOUBTFUL : VERDICT_CLEAR;
    tracker->last_judged = open->index + 1;
    tracker->first_unjudged = 0;
    if (open->origin == ORIGIN_IMPLIED || (tracker->workers && !doubtful)) {
        tracker_close_test(tracker, open, BY_NEXT_LINE);
    }
    return true;
}

void tracker_read(struct tracker *tracker, const struct line *line)
{
    struct span name;
    struct verdict verdict;
    tracker->line = line->number;
    if (start_line_read(line->text, &name) && is_start(tracker, line, name)) {
        (void)tracker_open_test(tracker, name, tracker->in_process ? ORIGIN_HARNESS : ORIGIN_STRAY);
    } else if (verdict_read(line->text, &verdict)
                   ? !read_verdict(tracker, line, &verdict)
                   : !(tracker->workers && read_glued_start(tracker, line))) {
        messages_read(&tracker->messages, line);
    }
}
