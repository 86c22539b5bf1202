#include "runner/row_work.h"

enum {
    MOST_TIMEOUTS = 10, /* one after another; by then the device hangs, not the tests */
    /* Tests that a process is given after a crash. All the rest each time would be quadratic. */
    MOST_NAMES = 256,
};

void row_work_init(struct row_work *work, const struct journal_row *row, unsigned retries,
                   struct earlier_row against)
{
    *work =
        (struct row_work){.row = row,
                          .suspects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .over = row->whole && json_object_size(row->excluded) > 0};
    retries_init(&work->retries, retries, against);
    for (guint index = 0; index < row->tests->len; index++) {
        if (!json_object_get(row->excluded, row->tests->pdata[index])) {
            g_queue_push_tail(&work->pending, row->tests->pdata[index]);
        }
    }
}

void row_work_release(struct row_work *work)
{
    retries_release(&work->retries);
    g_queue_clear(&work->pending);
    g_hash_table_unref(work->suspects);
    g_free(work->remark);
}

static void set_remark(struct row_work *work, const char *remark)
{
    g_free(work->remark);
    work->remark = g_strdup(remark);
}

static unsigned interruptions(const struct row_work *work, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(work->suspects, name));
}

static void add_attempt(struct row_work *work, GArray *attempts, struct attempt attempt)
{
    g_array_append_val(attempts, attempt);
    if (attempt.status != STATUS_CRASH) {
        work->timeouts = 0;
    }
    g_hash_table_remove(work->suspects, attempt.name->text);
    g_hash_table_remove(work->suspects, SUITE_TEST);
}

static void add_cases(struct row_work *work, GArray *attempts, const struct test *test,
                      GHashTable *numbers)
{
    ARRAY_EACH(const struct test_case, each, test->cases) {
        gpointer number = NULL;
        if (g_hash_table_lookup_extended(numbers, each->name->text, NULL, &number)) {
            add_attempt(work, attempts,
                        (struct attempt){each->name, each->status, GPOINTER_TO_UINT(number)});
        }
    }
}

/* Returns whether a test ran to its verdict. */
static bool list_attempts(struct row_work *work, const struct process_log *log, GArray *attempts)
{
    bool has_verdict = false;
    ARRAY_EACH(const struct execution, execution, log->results->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (test_is_suite(test)) {
                work->suite_failed = work->suite_failed || status_is_failing(test->status);
                work->suite_skipped = test->status == STATUS_SKIP;
                set_remark(work, test->message->text);
                continue;
            }
            has_verdict = has_verdict || test->status != STATUS_CRASH;
            if (work->row->ranges.count > 0) {
                add_cases(work, attempts, test, log->case_numbers);
            } else {
                add_attempt(work, attempts, (struct attempt){test->name, test->status, 0});
            }
        }
    }
    return has_verdict;
}

/* Returns whether the process got any further. */
static bool advance_range(struct row_work *work, const GArray *attempts, bool reached_its_end)
{
    if (work->range == work->row->ranges.count) {
        return false;
    }
    unsigned before = work->next_case;
    for (guint index = 0; index < attempts->len; index++) {
        unsigned number = g_array_index(attempts, struct attempt, index).number;
        work->next_case = MAX(work->next_case, number + 1);
    }
    const struct case_range *range = &work->row->ranges.items[work->range];
    bool finished =
        reached_its_end || (range->count > 0 && work->next_case >= range->first + range->count);
    work->range += finished;
    return finished || work->next_case > before;
}

void row_work_enter(struct row_work *work, const struct journal_process *process,
                    const struct process_log *log)
{
    bool is_cut_off = journal_end_is_cut_off(process->end);
    bool is_retry = journal_process_is_retry(process);
    guint known = g_hash_table_size(work->retries.tests);
    g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(struct attempt));
    bool has_verdict = list_attempts(work, log, attempts);
    retries_enter(&work->retries, process, attempts);
    bool got_further = g_hash_table_size(work->retries.tests) > known;
    if (is_retry || (work->row->whole && work->row->ranges.count == 0)) {
        got_further = attempts->len > 0;
    } else if (work->row->ranges.count > 0) {
        got_further = advance_range(work, attempts, has_verdict && !is_cut_off);
    }
    for (guint index = 0; process->end == END_INTERRUPTED && index < log->cut_off->len; index++) {
        const char *name = log->cut_off->pdata[index];
        g_hash_table_insert(work->suspects, g_strdup(name),
                            GUINT_TO_POINTER(interruptions(work, name) + 1));
    }
    if (is_cut_off) {
        return;
    }
    work->has_run = true;
    work->over = work->over || !got_further;
    /* A test that hangs again when it is retried says nothing about the device. */
    if (process->end == END_TIMED_OUT && !is_retry && ++work->timeouts == MOST_TIMEOUTS) {
        work->over = true;
        set_remark(work, "gave up, since one test after another timed out");
    }
}

const char *row_work_blame(const struct row_work *work, const GPtrArray *cut_off)
{
    for (guint index = 0; index < cut_off->len; index++) {
        const char *name = cut_off->pdata[index];
        if (strcmp(name, SUITE_TEST) != 0 && interruptions(work, name) >= 1) {
            return "interrupted twice; it may take the machine down";
        }
        /* Blaming the start-up costs the rest of the row, so it takes more evidence. */
        if (interruptions(work, name) >= 2) {
            return "interrupted three times at start-up; it may take the machine down";
        }
    }
    return NULL;
}

static struct case_range rest_of_range(const struct row_work *work)
{
    struct case_range range = work->row->ranges.items[work->range];
    unsigned first = MAX(range.first, work->next_case);
    return (struct case_range){first, range.count > 0 ? range.first + range.count - first : 0};
}

bool row_work_next(struct row_work *work, struct process_request *request)
{
    if (work->over) {
        return false;
    }
    if (work->range < work->row->ranges.count) {
        request->cases = rest_of_range(work);
        return true;
    }
    if (work->row->whole) {
        return work->row->ranges.count == 0 && !work->has_run;
    }
    guint most = work->has_run ? MOST_NAMES : G_MAXUINT;
    for (GList *link = work->pending.head, *next = NULL; link && request->tests->len < most;
         link = next) {
        next = link->next;
        if (g_hash_table_contains(work->retries.tests, link->data)) {
            g_queue_delete_link(&work->pending, link);
        } else {
            g_ptr_array_add(request->tests, link->data);
        }
    }
    return request->tests->len > 0;
}

bool row_work_next_retry(struct row_work *work, struct process_request *request)
{
    const struct journal_row *row = work->row;
    /* A row that cannot be split can only run again whole, which is a retry if it is one test. */
    bool can_retry =
        !row->whole || row->ranges.count > 0 || g_hash_table_size(work->retries.tests) == 1;
    if (work->over || !can_retry || !retries_next(&work->retries, request)) {
        return false;
    }
    if (row->whole) {
        g_ptr_array_set_size(request->tests, 0);
    }
    if (row->ranges.count == 0) {
        request->cases = (struct case_range){0};
    }
    return true;
}

char *row_work_left_out(const struct row_work *work)
{
    if (work->range == work->row->ranges.count || json_object_size(work->row->excluded) > 0) {
        return NULL;
    }
    return g_strdup_printf("its cases from number %u on never ran", rest_of_range(work).first);
}

struct runner_row_result row_work_result(const struct row_work *work)
{
    struct runner_row_result result = {.title = work->row->title,
                                       .excluded = json_object_size(work->row->excluded),
                                       .suite_failed = work->suite_failed,
                                       .remark = work->remark ? work->remark : ""};
    retries_count(&work->retries, &result);
    size_t *rest = work->suite_skipped ? &result.by_status[STATUS_SKIP] : &result.not_run;
    for (const GList *link = work->pending.head; link; link = link->next) {
        *rest += !g_hash_table_contains(work->retries.tests, link->data);
    }
    return result;
}

struct row_counts row_work_counts(const struct row_work *work)
{
    const struct journal_row *row = work->row;
    size_t failing = work->retries.failing + work->suite_failed;
    if (row->whole) {
        bool ran = work->has_run && work->range == row->ranges.count;
        return (struct row_counts){1, ran || work->over, failing};
    }
    size_t done = g_hash_table_size(work->retries.tests) + json_object_size(row->excluded);
    return (struct row_counts){row->tests->len,
                               work->over ? row->tests->len : MIN(done, row->tests->len), failing};
}
