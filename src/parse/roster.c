#include "parse/roster.h"

#include "model/reading.h"
#include "parse/broken_verdict.h"
#include "parse/fragment.h"

enum {
    MOST_OPEN_TESTS = 1024 /* keeps matching verdicts to worker threads cheap */
};

/* Tells the relay and the message families which test is running. */
static void tell_relay(struct roster *roster)
{
    struct relay *relay = &roster->relay;
    const struct open_test *open = roster->open.count > 0 ? ARRAY_LAST(roster->open) : NULL;
    bool is_real = open && open->origin != ORIGIN_STRAY;
    relay->messages.test_name = is_real ? atom_span(roster_test(roster, open)->name) : span_of("");
    relay->messages.recorder.unattributed = roster->open.count > 1;
    /* Between processes, a line can no longer turn out to explain a failure. */
    bool follows_results =
        roster->execution->tests.count > 0 || roster->context->run->executions.count > 0;
    relay->messages.passed = !open && !roster->in_process && follows_results;
    relay->holds = !roster->workers && (open ? open->origin == ORIGIN_HARNESS : roster->in_process);
}

void roster_set_in_process(struct roster *roster, bool in_process)
{
    relay_catch_up(&roster->relay);
    roster->in_process = in_process;
    tell_relay(roster);
}

void roster_set_workers(struct roster *roster, bool workers)
{
    relay_catch_up(&roster->relay);
    roster->workers = workers;
    tell_relay(roster);
}

void roster_take_loose(struct roster *roster, struct test *test)
{
    struct recorder *recorder = &roster->relay.messages.recorder;
    relay_end_test(&roster->relay);
    if (test) {
        recorder_finish_test(recorder, test);
        return;
    }
    /* Inside a suite's process, the driver's compiler is not the toolchain that built it. */
    ARRAY_EACH(const struct mismatch, mismatch, recorder->pending.mismatches) {
        if (mismatch->kind == MISMATCH_DIAGNOSTIC &&
            (!roster->in_process || !mismatch->tentative)) {
            (void)ARRAY_PUSH(roster->context->toolchain.mismatches, *mismatch);
            context_count_records(roster->context, 1);
        }
    }
    recorder_discard(recorder);
}

/* A test with no start line and no verdict is what its rows and messages say. */
static enum status implied_status(const struct test *pending)
{
    enum status status = pending->cases.count > 0 ? STATUS_PASS : STATUS_FAIL;
    ARRAY_EACH(const struct test_case, each, pending->cases) {
        status = MAX(status, each->status);
    }
    return status;
}

static enum status final_status(struct roster *roster, const struct open_test *open,
                                enum closing closing)
{
    const struct test *test = roster_test(roster, open);
    enum status unjudged = closing == BY_END ? STATUS_CRASH : STATUS_FAIL;
    if (open->verdict != VERDICT_NONE) {
        bool was_look_alike =
            open->verdict == VERDICT_DOUBTFUL && closing == BY_END && test->status != STATUS_FAIL;
        return was_look_alike ? STATUS_CRASH : test->status;
    }
    if (open->origin == ORIGIN_IMPLIED) {
        return MIN(implied_status(&roster->relay.messages.recorder.pending), unjudged);
    }
    enum status mended = STATUS_FAIL;
    if (closing == BY_NEXT_LINE &&
        broken_verdict_find(roster->context->shapes, span_of_string(roster->relay.held.text),
                            atom_span(test->name), &mended)) {
        return mended;
    }
    if (closing == BY_NEXT_LINE && !roster->workers) {
        (void)ARRAY_PUSH(roster->unjudged, *open);
    }
    return unjudged;
}

static bool was_no_test(const struct roster *roster, const struct open_test *open)
{
    return open->origin == ORIGIN_STRAY && open->verdict == VERDICT_NONE &&
           open->index + 1 == roster->execution->tests.count &&
           !fragment_is_from_cts(&roster->relay.messages.recorder.pending);
}

static void settle(struct roster *roster, const struct open_test *open, enum closing closing)
{
    struct test *test = roster_test(roster, open);
    struct recorder *recorder = &roster->relay.messages.recorder;
    test->status = final_status(roster, open, closing);
    test->ends_suite = test->status == STATUS_CRASH;
    if (!status_is_failing(test->status)) {
        relay_pass_over(&roster->relay);
    }
    relay_end_test(&roster->relay);
    if (roster->open.count == 1 || status_is_failing(test->status)) {
        recorder_finish_test(recorder, test);
    } else { /* what is pending may belong to a test that has yet to fail */
        recorder_finish_bystander(recorder, test);
    }
    const struct test_watcher *watcher = roster->context->watcher;
    if (watcher) {
        watcher->closed(watcher->state, test);
    }
}

static void close_test(struct roster *roster, struct open_test *open, enum closing closing)
{
    if (open->origin != ORIGIN_HARNESS) { /* its records decide what it is */
        relay_end_test(&roster->relay);
    }
    if (was_no_test(roster, open)) {
        test_release(roster_test(roster, open));
        roster->execution->tests.count--;
        context_count_records(roster->context, -1);
        roster_take_loose(roster, NULL);
    } else {
        settle(roster, open, closing);
    }
    /* The first revision read the next test's lines as more of a build log that had no end. */
    struct messages *messages = &roster->relay.messages;
    messages->least_rule = messages->build_log_left_open ? RULES_FIRST_REVISION + 1 : 0;
    messages->build_log_left_open = false;
    *open = *ARRAY_LAST(roster->open);
    roster->open.count--;
    tell_relay(roster);
}

void roster_close_all(struct roster *roster, enum closing closing)
{
    if (roster->open.count == 0) { /* what is held may imply a test */
        relay_catch_up(&roster->relay);
    }
    while (roster->open.count > 0) {
        close_test(roster, ARRAY_LAST(roster->open), closing);
    }
    roster->last_judged = 0;
}

/* A second test of one name is "name #2", lest a failure of either hide the other's. */
static const struct atom *unique_name(struct roster *roster, struct span name)
{
    struct pool *pool = roster->context->run->pool;
    const struct atom *plain = pool_intern(pool, span_take(name, LONGEST_TEXT));
    size_t earlier = 0;
    if (!atom_table_get_index(roster->repeats, plain, &earlier)) {
        earlier = 0;
    }
    atom_table_set_index(roster->repeats, plain, earlier + 1);
    if (earlier == 0) {
        return plain;
    }
    g_autofree char *numbered = g_strdup_printf("%s #%zu", plain->text, earlier + 1);
    return pool_intern_text(pool, numbered);
}

static void make_room(struct roster *roster, enum origin origin)
{
    if (roster->open.count == 0) {
        relay_pass_over(&roster->relay);
    }
    if (roster->open.count == 0) {
        if (origin != ORIGIN_IMPLIED) {
            roster_take_loose(roster, NULL);
        }
    } else if (!roster->workers || roster->open.count == MOST_OPEN_TESTS) {
        close_test(roster, roster->open.items, BY_NEXT_LINE);
    } else if (roster->open.count == 1) {
        struct test *running = roster_test(roster, roster->open.items);
        relay_end_test(&roster->relay);
        recorder_move_to(&roster->relay.messages.recorder, running);
        running->status_only = true;
    }
}

struct open_test *roster_open(struct roster *roster, struct span name, enum origin origin,
                              uint64_t line)
{
    struct parse_context *context = roster->context;
    make_room(roster, origin);
    struct open_test open = {.index = roster->execution->tests.count, .origin = origin};
    if (open.index == 0) {
        roster->first_is_known = roster_knows(roster, name);
    }
    open.outsider = roster->first_is_known && !roster_knows(roster, name);
    const struct atom *atom =
        roster->bracketed ? unique_name(roster, name) : pool_add_word(context->run->pool, name);
    struct test *test = context_add_named(context, roster->execution, atom, STATUS_CRASH, line);
    test->status_only = roster->open.count > 0 || roster->failures_only;
    roster->last_judged = 0;
    (void)ARRAY_PUSH(roster->open, open);
    tell_relay(roster);
    if (context->watcher && origin != ORIGIN_STRAY) {
        context->watcher->opened(context->watcher->state, test);
    }
    return ARRAY_LAST(roster->open);
}

void roster_judge(struct roster *roster, struct open_test *open, enum status status,
                  enum evidence evidence, uint64_t line)
{
    relay_mark_verdict(&roster->relay);
    roster_test(roster, open)->status = status;
    open->verdict = evidence;
    roster->last_judged = open->index + 1;
    roster->verdict_line = line;
    if (open->origin == ORIGIN_IMPLIED || (roster->workers && evidence == VERDICT_CLEAR)) {
        close_test(roster, open, BY_NEXT_LINE);
    }
}

struct open_test *roster_reopen(struct roster *roster, const struct open_test *unjudged)
{
    struct execution *execution = roster->execution;
    struct test *test = roster_test(roster, unjudged);
    relay_catch_up(&roster->relay);
    for (size_t step = unjudged->index + 1; step < execution->tests.count; step++) {
        test_take_records(test, &execution->tests.items[step]);
        context_count_records(roster->context, -1);
    }
    execution->tests.count = unjudged->index + 1;
    roster->open.count = 0;
    (void)ARRAY_PUSH(roster->open, *unjudged);
    roster->unjudged.count = (size_t)(unjudged - roster->unjudged.items);
    tell_relay(roster);
    return roster->open.items;
}

void roster_acquit(struct roster *roster, bool counted_as_passes)
{
    struct execution *execution = roster->execution;
    const struct open_test *next = roster->unjudged.items;
    size_t left = roster->unjudged.count;
    size_t kept = left > 0 ? next->index : execution->tests.count;
    for (size_t index = kept; index < execution->tests.count; index++) {
        struct test *test = &execution->tests.items[index];
        const struct open_test *unjudged = NULL;
        if (left > 0 && next->index == index) {
            unjudged = next++;
            left--;
        }
        if (unjudged && counted_as_passes) {
            test->status = STATUS_PASS;
            recorder_finish_bystander(&roster->relay.messages.recorder, test);
        } else if (unjudged && (unjudged->elided || unjudged->outsider)) {
            run_warn(roster->context->run,
                     "%s:%" PRIu64
                     ": %s has no verdict, and by the summary did not fail; passed over",
                     test->file->text, test->line, test->name->text);
            test_release(test);
            continue;
        }
        execution->tests.items[kept++] = *test;
    }
    execution->tests.count = kept;
}

static void imply_test(void *owner, struct span name)
{
    struct roster *roster = owner;
    struct span running = roster->relay.messages.test_name;
    if (roster->workers || (running.length > 0 && (roster->open.items->origin != ORIGIN_IMPLIED ||
                                                   span_same(running, name)))) {
        return;
    }
    if (roster->open.count == 0) {
        roster_take_loose(roster, NULL);
    }
    (void)roster_open(roster, name, ORIGIN_IMPLIED, roster->relay.line);
}

void roster_init(struct roster *roster, struct parse_context *context, struct execution *execution)
{
    *roster = (struct roster){.context = context,
                              .execution = execution,
                              .orphan = g_string_new(NULL),
                              .repeats = atom_table_new()};
    relay_init(&roster->relay, context);
    roster->relay.messages.imply_test = imply_test;
    roster->relay.messages.owner = roster;
}

void roster_reset(struct roster *roster)
{
    if (roster->bracketed) {
        g_hash_table_remove_all(roster->repeats);
    }
    roster->unjudged.count = 0;
    roster->verdict_line = 0;
    roster->relay.messages.likely_suite = NULL;
    roster->in_process = roster->workers = roster->failures_only = roster->bracketed = false;
    tell_relay(roster);
}

void roster_release(struct roster *roster)
{
    relay_release(&roster->relay);
    ARRAY_RELEASE(roster->open);
    ARRAY_RELEASE(roster->unjudged);
    g_string_free(roster->orphan, TRUE);
    g_hash_table_unref(roster->repeats);
}
