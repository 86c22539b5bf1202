#include "model/identify/identify.h"

#include "model/identify/steps.h"
#include "model/name_table.h"

static int by_suite(const void *left, const void *right)
{
    const struct keyed_process *a = left;
    const struct keyed_process *b = right;
    return atom_compare(a->execution->suite, b->execution->suite);
}

/* By file rather than by reading order, so that the order of sources changes nothing. */
static int by_suite_and_file(const void *left, const void *right)
{
    const struct execution *a = ((const struct keyed_process *)left)->execution;
    const struct execution *b = ((const struct keyed_process *)right)->execution;
    int order = by_suite(left, right);
    order = order || a->file == b->file ? order : strverscmp(a->file->text, b->file->text);
    return order ? order : ORDER(a->sequence, b->sequence);
}

static int by_device(const void *left, const void *right)
{
    const struct execution *a = ((const struct keyed_process *)left)->execution;
    const struct execution *b = ((const struct keyed_process *)right)->execution;
    int order = atom_compare(a->device, b->device);
    order = order ? order : atom_compare(a->device_type, b->device_type);
    return order ? order : atom_compare(a->device_index, b->device_index);
}

static int by_log(const void *left, const void *right)
{
    const struct keyed_process *a = left;
    const struct keyed_process *b = right;
    int order = by_device(a, b);
    return order || a->log == b->log ? order : strverscmp(a->log->text, b->log->text);
}

static int by_log_and_kind(const void *left, const void *right)
{
    const struct keyed_process *a = left;
    const struct keyed_process *b = right;
    int order = by_log(a, b);
    return order ? order : ORDER(a->is_result_file, b->is_result_file);
}

static int by_number_in_log(const void *left, const void *right)
{
    const struct keyed_process *a = left;
    const struct keyed_process *b = right;
    int order = by_log(a, b);
    return order ? order : ORDER(a->execution->number_in_log, b->execution->number_in_log);
}

/* Such a process may have been meant to run any of the suite's tests. */
static bool ran_nothing(struct processes processes)
{
    ARRAY_EACH(const struct keyed_process, process, processes) {
        if (!execution_ran_nothing(process->execution)) {
            return false;
        }
    }
    return true;
}

/* Numbers groups of processes so that two with a test in common never get the same number. */
struct numbering {
    struct name_table latest; /* the highest number that has each test */
    uint32_t highest;
    uint32_t closed; /* up to this number, nothing more may join */
};

/* Returns the highest number that has one of the tests, and whether every test has had one. */
static uint32_t find_overlap(struct numbering *numbering, struct processes group, bool *all_repeat)
{
    uint32_t overlap = 0;
    *all_repeat = true;
    ARRAY_EACH(const struct keyed_process, process, group) {
        ARRAY_EACH_POINTER(const struct test, test, process->execution->tests) {
            uint32_t number = *name_table_at(&numbering->latest, test->name);
            overlap = MAX(overlap, number);
            *all_repeat = *all_repeat && number > 0;
        }
    }
    return overlap;
}

static uint32_t take_number(struct numbering *numbering, struct processes group, bool may_be_retry)
{
    if (ran_nothing(group) && !group.items->is_result_file) {
        numbering->closed = ++numbering->highest;
        return numbering->highest;
    }
    bool all_repeat = false;
    uint32_t overlap = find_overlap(numbering, group, &all_repeat);
    if (may_be_retry && all_repeat) {
        return MAX(overlap, 1);
    }
    uint32_t number = MAX(overlap, numbering->closed) + 1;
    numbering->highest = MAX(numbering->highest, number);
    ARRAY_EACH(const struct keyed_process, process, group) {
        ARRAY_EACH_POINTER(const struct test, test, process->execution->tests) {
            *name_table_at(&numbering->latest, test->name) = number;
        }
    }
    return number;
}

/* One log may hold several runs of an image suite, or several suites that nothing names. */
static void number_in_log(struct processes log)
{
    struct numbering numbering = {.latest = name_table_make(processes_count_tests(log))};
    ARRAY_EACH(struct keyed_process, process, log) {
        struct execution *execution = process->execution;
        bool may_be_retry =
            !execution->runs_in_variants || (process->is_result_file && !log.items->is_result_file);
        if (execution->number_in_log == 0) {
            execution->number_in_log =
                take_number(&numbering, (struct processes){process, 1}, may_be_retry);
        }
    }
    name_table_release(&numbering.latest);
}

/* Logs with no test in common are shards of one variant, and share its number. */
static void number_variants(struct processes peers)
{
    struct numbering numbering = {.latest = name_table_make(processes_count_tests(peers))};
    struct processes one_run;
    while (processes_next_group(&peers, by_number_in_log, &one_run)) {
        uint32_t number = take_number(&numbering, one_run, false);
        ARRAY_EACH(struct keyed_process, process, one_run) {
            process->key.number = number;
        }
    }
    name_table_release(&numbering.latest);
}

/* Whether two devices have a test in common. If none do, they ran shards of one run. */
static bool devices_overlap(struct processes peers)
{
    if (by_device(peers.items, &peers.items[peers.count - 1]) == 0) {
        return false;
    }
    struct numbering devices = {.latest = name_table_make(processes_count_tests(peers))};
    struct processes device;
    while (processes_next_group(&peers, by_device, &device)) {
        (void)take_number(&devices, device, false);
    }
    name_table_release(&devices.latest);
    return devices.highest > 1;
}

/* With unknown arguments, a test that comes again is no retry but another variant. */
static void key_by_path(struct processes peers, bool several_devices)
{
    struct processes group;
    for (struct processes rest = peers; processes_next_group(&rest, by_log, &group);) {
        number_in_log(group);
    }
    if (peers.items->execution->unsure_suite) {
        ARRAY_EACH(struct keyed_process, process, peers) {
            process->key.number = process->execution->number_in_log;
        }
        return;
    }
    processes_sort(peers, by_number_in_log);
    for (struct processes rest = peers;
         processes_next_group(&rest, several_devices ? by_device : by_suite, &group);) {
        number_variants(group);
    }
}

/* `peers` are not known to differ in anything but perhaps their device. */
static void complete_keys(struct processes peers)
{
    processes_sort(peers, by_log_and_kind);
    bool several_devices = devices_overlap(peers);
    ARRAY_EACH(struct keyed_process, process, peers) {
        struct execution *execution = process->execution;
        execution->several_devices = several_devices;
        if (several_devices) {
            process->key.device = execution->device;
            process->key.device_type = execution->device_type;
            process->key.device_index = execution->device_index;
        }
    }
    if (peers.items->key.goes_by_path) {
        key_by_path(peers, several_devices);
    }
    processes_sort(peers, processes_by_key);
}

static void key_suite(struct pool *pool, struct processes suite)
{
    facts_share(suite);
    const struct atom *empty = pool_empty(pool);
    ARRAY_EACH(struct keyed_process, process, suite) {
        const struct execution *execution = process->execution;
        process->key = (struct variant_key){.suite = execution->suite,
                                            .log = execution->unsure_suite ? process->log : empty,
                                            .args = execution->args,
                                            .wimpy = execution->wimpy,
                                            .goes_by_path = execution_goes_by_path(execution),
                                            .device = empty,
                                            .device_type = empty,
                                            .device_index = empty};
    }
    processes_sort(suite, processes_by_arguments);
    struct processes peers;
    while (processes_next_group(&suite, processes_by_arguments, &peers)) {
        complete_keys(peers);
    }
}

static struct keyed_process process_make(struct pool *pool, struct execution *execution)
{
    struct span file = atom_span(execution->file);
    size_t length = file.length - span_basename(file).length + execution->stem->length;
    const struct test *first = execution->tests.count > 0 ? execution->tests.items[0] : NULL;
    return (struct keyed_process){
        .execution = execution,
        .log = execution->stored ? execution->path : pool_intern(pool, span_take(file, length)),
        .is_result_file = !execution->stored && first && first->status_only && first->line == 0};
}

static void drop_empty(struct processes *all)
{
    size_t kept = 0;
    ARRAY_EACH(const struct keyed_process, process, *all) {
        if (process->execution->tests.count > 0) {
            all->items[kept++] = *process;
        } else {
            execution_release(process->execution);
        }
    }
    all->count = kept;
}

struct processes identify_processes(struct run *run)
{
    struct processes all = {g_new(struct keyed_process, run->executions.count), 0};
    ARRAY_EACH(struct execution, execution, run->executions) {
        all.items[all.count++] = process_make(run->pool, execution);
    }
    drop_empty(&all);
    ARRAY_SORT(all, by_suite_and_file);
    ARRAY_EACH(struct keyed_process, process, all) {
        process->order = (size_t)(process - all.items);
    }
    struct processes suite;
    for (struct processes rest = all; processes_next_group(&rest, by_suite, &suite);) {
        result_files_join(run, suite);
    }
    drop_empty(&all);
    for (struct processes rest = all; processes_next_group(&rest, by_suite, &suite);) {
        key_suite(run->pool, suite);
    }
    return all;
}
