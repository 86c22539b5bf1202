#include "parse/turns.h"

#include "parse/test_name.h"

enum {
    MOST_STEPS = 256 /* keeps the search for a verdict's test cheap */
};

static bool is_indented(const struct line *line)
{
    return line->raw.data != line->text.data;
}

static struct span name_of(const struct roster *roster, const struct open_test *open)
{
    return atom_span(roster_test(roster, open)->name);
}

static bool is_sibling(const struct roster *roster, struct span name)
{
    return test_name_is_sibling(roster->context->catalogue, roster->execution, name);
}

static bool is_start(const struct roster *roster, const struct line *line, struct span name)
{
    bool is_progress_note = g_ascii_isupper(span_at(name, 0)) && span_ends(name, "ing");
    if (is_progress_note || (is_indented(line) && roster->in_process) ||
        !test_name_is_valid(name)) {
        return false;
    }
    const struct open_test *running = roster_running(roster);
    if (roster->open.count == 0 ||
        (!roster->workers && (!running || running->origin != ORIGIN_HARNESS || running->elided))) {
        return true;
    }
    /* Inside a running test this is usually a step of its own, such as "test_add... ". */
    if (is_sibling(roster, name)) {
        return true;
    }
    if (line->raw.length != line->text.length || roster_knows(roster, name)) {
        return false;
    }
    return roster->workers || !span_is_word(name) ||
           !roster_knows(roster, name_of(roster, running));
}

/* Whatever stands before a start line or a verdict is a message that lacked its line break. */
static void read_glued(struct roster *roster, const struct line *line, struct span glued)
{
    if (glued.length > 0 && !span_is_word(glued)) {
        struct line own = line_make(glued, line->number);
        relay_take(&roster->relay, &own);
    }
}

static bool read_start(struct roster *roster, const struct line *line, struct span name)
{
    if (is_start(roster, line, name)) {
        bool follows_verdict = roster->verdict_line > 0 && line->number == roster->verdict_line + 1;
        bool is_sure = roster->in_process || follows_verdict || roster_knows(roster, name);
        turns_settle_orphan(roster, is_sure);
        struct open_test *open =
            roster_open(roster, name, is_sure ? ORIGIN_HARNESS : ORIGIN_STRAY, line->number);
        if (is_blank(span_last(line->raw)) && !roster_knows(roster, name)) {
            open->outsider = true;
        }
        return true;
    }
    if (!roster->workers) {
        return false;
    }
    /* Another thread's unfinished line may stand before it. */
    struct span word = test_name_last_word(name);
    struct span glued = span_take(name, name.length - word.length);
    if (glued.length == 0 || !is_sibling(roster, word) || span_ends(glued, "Testing ")) {
        return false;
    }
    read_glued(roster, line, glued);
    (void)roster_open(roster, word, ORIGIN_HARNESS, line->number);
    return true;
}

/* The open test with the longest name that `before` ends in. */
static struct open_test *find_open(struct roster *roster, struct span before)
{
    struct open_test *found = NULL;
    ARRAY_EACH(struct open_test, open, roster->open) {
        struct span name = name_of(roster, open);
        if (span_ends_with(before, name) &&
            (!found || name.length > name_of(roster, found).length)) {
            found = open;
        }
    }
    return found;
}

/* A test whose steps, such as "verify...", were taken for tests. */
static const struct open_test *find_unjudged(const struct roster *roster, struct span before)
{
    size_t tests = roster->execution->tests.count;
    for (size_t position = roster->unjudged.count; position-- > 0;) {
        const struct open_test *unjudged = &roster->unjudged.items[position];
        size_t steps = tests - unjudged->index - 1;
        if (steps > MOST_STEPS) {
            break;
        }
        bool no_verdict_since =
            roster_running(roster) && steps == roster->unjudged.count - position;
        struct span name = name_of(roster, unjudged);
        if (no_verdict_since ? span_ends_with(before, name)
                             : span_same(before, name) && !roster_knows(roster, name)) {
            return unjudged;
        }
    }
    return NULL;
}

/*
 * An error about "exp2" implied that name, but it meant exp at width 2. Or a driver's text broke a
 * start line, and its second half was taken for one.
 */
static bool is_misnamed(const struct roster *roster, const struct open_test *running,
                        struct span name)
{
    struct span given = name_of(roster, running);
    if (running->origin == ORIGIN_IMPLIED) {
        return span_same(span_take(given, name.length), name);
    }
    return span_ends_with(name, given) && !roster_knows(roster, given);
}

/* In a paste or on a runner's console, a verdict comes without its start line. */
static struct open_test *open_unannounced(struct roster *roster, const struct line *line,
                                          struct span name)
{
    if (roster->open.count == 0) { /* what is held may imply the test */
        relay_catch_up(&roster->relay);
    }
    struct open_test *running = roster_running(roster);
    if (running && is_misnamed(roster, running, name)) {
        roster_test(roster, running)->name = pool_intern(roster->context->run->pool, name);
        return running;
    }
    return roster_open(roster, name, ORIGIN_IMPLIED, line->number);
}

/* The test that a verdict without a start line is for, or nothing if it is no such verdict. */
static struct span unannounced_name(const struct roster *roster, const struct line *line,
                                    const struct shape *shape, bool ends_in_open)
{
    struct span before = shape->parts[PART_TEST];
    const struct open_test *running = roster_running(roster);
    bool interrupts = running && running->origin == ORIGIN_HARNESS && !running->elided;
    bool needs_no_start = shape->kind == SHAPE_UNANNOUNCED_VERDICT;
    if (roster->in_process &&
        (is_indented(line) || (roster_awaits_verdict(roster) && !needs_no_start))) {
        return span_of("");
    }
    bool is_known = interrupts ? is_sibling(roster, before) : roster_knows(roster, before);
    if (test_name_is_valid(before) && (is_known || needs_no_start || roster->failures_only)) {
        return before;
    }
    return ends_in_open || interrupts
               ? span_of("")
               : test_name_glued(roster->context->catalogue, before, shape->meaning->status);
}

static struct open_test *find_judged(struct roster *roster, const struct line *line,
                                     const struct shape *shape)
{
    struct span before = shape->parts[PART_TEST];
    struct open_test *open = find_open(roster, before);
    if (open && name_of(roster, open).length == before.length) {
        return open;
    }
    if (roster->workers) {
        bool start_was_lost = span_is_word(before) && is_sibling(roster, before);
        return start_was_lost ? roster_open(roster, before, ORIGIN_IMPLIED, line->number) : open;
    }
    const struct open_test *unjudged = open ? NULL : find_unjudged(roster, before);
    if (unjudged) {
        return roster_reopen(roster, unjudged);
    }
    struct span name = unannounced_name(roster, line, shape, open != NULL);
    return name.length > 0 ? open_unannounced(roster, line, name) : open;
}

static bool read_verdict(struct roster *roster, const struct line *line, const struct shape *shape)
{
    struct span glued = shape->parts[PART_TEST];
    enum status status = shape->meaning->status;
    struct open_test *open = find_judged(roster, line, shape);
    if (open) {
        /* A test that was opened just now may have a number added to its name. */
        glued.length -= MIN(glued.length, name_of(roster, open).length);
        read_glued(roster, line, glued);
        bool doubtful = is_word_char(span_last(glued)) || is_blank(span_last(glued));
        roster_judge(roster, open, status, doubtful ? VERDICT_DOUBTFUL : VERDICT_CLEAR,
                     line->number);
        return true;
    }
    if (roster->in_process || status != STATUS_FAIL || !test_name_is_valid(glued) ||
        roster_awaits_verdict(roster)) {
        return false;
    }
    string_set(roster->orphan, line->text);
    roster->orphan_line = line->number;
    return true;
}

void turns_settle_orphan(struct roster *roster, bool is_verdict)
{
    if (roster->orphan->len == 0) {
        return;
    }
    struct line line = line_make(span_of_string(roster->orphan), roster->orphan_line);
    if (is_verdict) {
        struct span name = span_take(line.text, span_find(line.text, " "));
        roster_judge(roster, open_unannounced(roster, &line, name), STATUS_FAIL, VERDICT_CLEAR,
                     line.number);
    } else {
        relay_take(&roster->relay, &line);
    }
    string_clear(roster->orphan);
}

/* A verdict that names no test is the running test's. */
static bool read_nameless(struct roster *roster, const struct line *line, const struct shape *shape)
{
    struct open_test *running = roster_running(roster);
    if (!running || (shape->kind == SHAPE_BARE_VERDICT && !roster->bracketed)) {
        return false;
    }
    roster_judge(roster, running, shape->meaning->status, VERDICT_CLEAR, line->number);
    return true;
}

/* Returns whether the line is dealt with; any other is a message. */
static bool read_shape(struct roster *roster, const struct line *line, const struct shape *shape)
{
    if (shape->kind == SHAPE_START && read_start(roster, line, shape->parts[PART_TEST])) {
        return true;
    }
    if (roster->orphan->len > 0 && line->text.length > 0) {
        turns_settle_orphan(roster, false);
    }
    switch (shape->kind) {
    case SHAPE_VERDICT:
    case SHAPE_UNANNOUNCED_VERDICT:
        return read_verdict(roster, line, shape);
    case SHAPE_NAMELESS_VERDICT:
    case SHAPE_BARE_VERDICT:
        return read_nameless(roster, line, shape);
    case SHAPE_ELISION:
        if (roster_running(roster)) {
            roster->open.items->elided = true;
        }
        return false;
    default:
        return false;
    }
}

void turns_read(struct roster *roster, const struct line *line, const struct shape *shape)
{
    if (!read_shape(roster, line, shape)) {
        relay_take(&roster->relay, line);
    }
}
