#include "parse/harness/open_tests.h"

#include "model/reading.h"

enum {
    MOST_OPEN_TESTS = 1024 /* keeps matching verdicts to worker threads cheap */
};

/* Tells the readers of messages which test is running. */
static void tell_messages(struct open_tests *tests)
{
    struct messages *messages = &tests->held.messages;
    const struct open_test *open = tests->open.count > 0 ? ARRAY_LAST(tests->open) : NULL;
    messages->test_name = open ? open_test_name(open) : span_of("");
    messages->recorder.unattributed = tests->open.count > 1;
    /* Between processes, a line can no longer turn out to explain a failure. */
    bool follows_results =
        tests->execution->tests.count > 0 || tests->context->run->executions.count > 0;
    messages->passed = !open && !tests->in_process && follows_results;
    tests->held.may_hold = !tests->workers && (open ? open->has_start_line : tests->in_process);
}

void open_tests_set_in_process(struct open_tests *tests, bool in_process)
{
    held_lines_read(&tests->held);
    tests->in_process = in_process;
    tell_messages(tests);
}

void open_tests_set_workers(struct open_tests *tests, bool workers)
{
    held_lines_read(&tests->held);
    tests->workers = workers;
    tell_messages(tests);
}

struct open_test *open_tests_find(const struct open_tests *tests, struct span text)
{
    struct open_test *found = NULL;
    ARRAY_EACH(struct open_test, open, tests->open) {
        struct span name = open_test_name(open);
        if (span_ends_with(text, name) && (!found || name.length > open_test_name(found).length)) {
            found = open;
        }
    }
    return found;
}

void open_tests_take_loose(struct open_tests *tests, struct test *test)
{
    struct recorder *recorder = &tests->held.messages.recorder;
    held_lines_end_test(&tests->held);
    if (test) {
        recorder_finish_test(recorder, test);
        return;
    }
    /* Inside a suite's process, the driver's compiler is not the toolchain that built it. */
    ARRAY_EACH(const struct mismatch, mismatch, recorder->pending.mismatches) {
        if (mismatch->kind == MISMATCH_DIAGNOSTIC && (!tests->in_process || !mismatch->tentative)) {
            (void)ARRAY_PUSH(tests->context->toolchain.mismatches, *mismatch);
            context_count_records(tests->context, 1);
        }
    }
    recorder_discard(recorder);
}

/* Before 2019 the math suite printed neither start lines nor verdicts, only its rows. */
static enum status status_by_cases(const struct test *pending)
{
    enum status status = pending->cases.count > 0 ? STATUS_PASS : STATUS_FAIL;
    ARRAY_EACH(const struct test_case, each, pending->cases) {
        status = MAX(status, each->status);
    }
    return status;
}

static enum status final_status(const struct open_tests *tests, const struct open_test *open,
                                enum closing closing)
{
    enum status said = open->test->status;
    if (open->verdict != VERDICT_NONE) {
        bool was_look_alike =
            open->verdict == VERDICT_GLUED && closing == BY_END && said != STATUS_FAIL;
        return was_look_alike ? STATUS_CRASH : said;
    }
    enum status worst = closing == BY_END ? STATUS_CRASH : STATUS_FAIL;
    return open->has_start_line
               ? worst
               : MIN(status_by_cases(&tests->held.messages.recorder.pending), worst);
}

static void close_test(struct open_tests *tests, struct open_test *open, enum closing closing)
{
    struct messages *messages = &tests->held.messages;
    struct test *test = open->test;
    if (!open->has_start_line) { /* its records may decide its status */
        held_lines_end_test(&tests->held);
    }
    test->status = final_status(tests, open, closing);
    test->ends_suite = test->status == STATUS_CRASH;
    if (!status_is_failing(test->status)) {
        held_lines_skip(&tests->held);
    }
    held_lines_end_test(&tests->held);
    if (tests->open.count == 1 || status_is_failing(test->status)) {
        recorder_finish_test(&messages->recorder, test);
    } else { /* what is pending may belong to a test that has yet to fail */
        recorder_finish_bystander(&messages->recorder, test);
    }
    const struct test_watcher *watcher = tests->context->watcher;
    if (watcher) {
        watcher->closed(watcher->state, test);
    }
    /* The first revision read the next test's lines as more of a build log that had no end. */
    messages->least_rule = messages->build_log_left_open ? RULES_FIRST_REVISION + 1 : 0;
    messages->build_log_left_open = false;
    *open = *ARRAY_LAST(tests->open);
    tests->open.count--;
    tell_messages(tests);
}

void open_tests_close_all(struct open_tests *tests, enum closing closing)
{
    if (tests->open.count == 0) { /* what is held may name a test */
        held_lines_read(&tests->held);
    }
    while (tests->open.count > 0) {
        close_test(tests, ARRAY_LAST(tests->open), closing);
    }
    tests->last_judged = NULL;
}

/* A second test of one name is "name #2", so that a failure of one cannot hide the other's. */
static const struct atom *unique_name(struct open_tests *tests, struct span name)
{
    struct pool *pool = tests->context->run->pool;
    const struct atom *plain = pool_intern(pool, span_take(name, LONGEST_TEXT));
    size_t earlier = 0;
    if (!atom_table_get_index(tests->repeats, plain, &earlier)) {
        earlier = 0;
    }
    atom_table_set_index(tests->repeats, plain, earlier + 1);
    if (earlier == 0) {
        return plain;
    }
    g_autofree char *numbered = g_strdup_printf("%s #%zu", plain->text, earlier + 1);
    return pool_intern_text(pool, numbered);
}

static void make_room(struct open_tests *tests, bool has_start_line)
{
    if (tests->open.count == 0) {
        held_lines_skip(&tests->held); /* which may open a test that a message names */
    }
    if (tests->open.count == 0) {
        if (has_start_line) {
            open_tests_take_loose(tests, NULL);
        }
    } else if (!tests->workers || tests->open.count == MOST_OPEN_TESTS) {
        close_test(tests, tests->open.items, BY_NEXT_LINE);
    } else if (tests->open.count == 1) { /* until now the lines were certainly its own */
        struct test *alone = tests->open.items->test;
        held_lines_end_test(&tests->held);
        recorder_move_to(&tests->held.messages.recorder, alone);
        alone->status_only = true;
    }
}

static struct open_test *open_test(struct open_tests *tests, struct span name, bool has_start_line,
                                   uint64_t line)
{
    struct parse_context *context = tests->context;
    make_room(tests, has_start_line);
    const struct atom *atom =
        tests->bracketed ? unique_name(tests, name) : pool_add_word(context->run->pool, name);
    struct test *test = context_add_named(context, tests->execution, atom, STATUS_CRASH, line);
    test->status_only = tests->open.count > 0 || tests->failures_only;
    tests->last_judged = NULL;
    (void)ARRAY_PUSH(tests->open, ((struct open_test){test, has_start_line, VERDICT_NONE}));
    tell_messages(tests);
    if (context->watcher) {
        context->watcher->opened(context->watcher->state, test);
    }
    return ARRAY_LAST(tests->open);
}

struct open_test *open_tests_start(struct open_tests *tests, struct span name, uint64_t line)
{
    tests->saw_start_line = true;
    return open_test(tests, name, true, line);
}

struct open_test *open_tests_add(struct open_tests *tests, struct span name, uint64_t line)
{
    return open_test(tests, name, false, line);
}

void open_tests_rename(struct open_tests *tests, const struct open_test *open, struct span name)
{
    open->test->name = pool_intern(tests->context->run->pool, name);
    tell_messages(tests);
}

void open_tests_judge(struct open_tests *tests, struct open_test *open, enum status status,
                      enum verdict_seen verdict)
{
    held_lines_mark_verdict(&tests->held);
    open->test->status = status;
    open->verdict = verdict;
    tests->last_judged = open->test;
    if (!open->has_start_line || (tests->workers && verdict == VERDICT_CLEAR)) {
        close_test(tests, open, BY_NEXT_LINE);
    }
}

/* A message names its test. That counts only where no start line has. */
static void imply_test(void *owner, struct span name)
{
    struct open_tests *tests = owner;
    const struct open_test *open = tests->open.count > 0 ? tests->open.items : NULL;
    if (tests->workers ||
        (open && (open->has_start_line || span_same(open_test_name(open), name)))) {
        return;
    }
    if (!open) {
        open_tests_take_loose(tests, NULL);
    }
    (void)open_tests_add(tests, name, tests->held.line);
}

void open_tests_init(struct open_tests *tests, struct parse_context *context,
                     struct execution *execution)
{
    *tests = (struct open_tests){
        .context = context, .execution = execution, .repeats = atom_table_new()};
    held_lines_init(&tests->held, context);
    tests->held.messages.imply_test = imply_test;
    tests->held.messages.owner = tests;
}

void open_tests_reset(struct open_tests *tests)
{
    if (tests->bracketed) {
        g_hash_table_remove_all(tests->repeats);
    }
    tests->held.messages.likely_suite = NULL;
    tests->in_process = tests->workers = tests->failures_only = tests->bracketed = false;
    tests->saw_start_line = false;
    tell_messages(tests);
}

void open_tests_release(struct open_tests *tests)
{
    held_lines_release(&tests->held);
    ARRAY_RELEASE(tests->open);
    g_hash_table_unref(tests->repeats);
}
