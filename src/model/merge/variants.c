/* Decides which processes are one variant. */
#include "model/merge.h"
#include "model/merge/parts.h"
#include "model/name_table.h"

static int by_suite(const void *left, const void *right)
{
    const struct part *a = left;
    const struct part *b = right;
    return atom_compare(a->execution->suite, b->execution->suite);
}

/* By file rather than by reading order, so that the order of sources changes nothing. */
static int by_suite_and_file(const void *left, const void *right)
{
    const struct execution *a = ((const struct part *)left)->execution;
    const struct execution *b = ((const struct part *)right)->execution;
    int order = by_suite(left, right);
    order = order || a->file == b->file ? order : strverscmp(a->file->text, b->file->text);
    return order ? order : ORDER(a->sequence, b->sequence);
}

/* Nothing is known to differ within a family, but perhaps the device. */
static int by_family(const void *left, const void *right)
{
    const struct part *first = left;
    const struct part *second = right;
    const struct execution *a = first->execution;
    const struct execution *b = second->execution;
    int order = ORDER(a->unsure_suite, b->unsure_suite);
    order = order || !a->unsure_suite ? order : atom_compare(first->log, second->log);
    order = order ? order : ORDER(execution_goes_by_place(a), execution_goes_by_place(b));
    order = order ? order : atom_compare(a->args, b->args);
    return order ? order : ORDER(a->wimpy, b->wimpy);
}

static int by_device(const void *left, const void *right)
{
    const struct execution *a = ((const struct part *)left)->execution;
    const struct execution *b = ((const struct part *)right)->execution;
    int order = atom_compare(a->device, b->device);
    order = order ? order : atom_compare(a->device_type, b->device_type);
    return order ? order : atom_compare(a->device_index, b->device_index);
}

static int by_log(const void *left, const void *right)
{
    const struct part *a = left;
    const struct part *b = right;
    int order = by_device(a, b);
    return order || a->log == b->log ? order : strverscmp(a->log->text, b->log->text);
}

static int by_log_and_kind(const void *left, const void *right)
{
    const struct part *a = left;
    const struct part *b = right;
    int order = by_log(a, b);
    return order ? order : ORDER(a->is_summary, b->is_summary);
}

static int by_turn(const void *left, const void *right)
{
    const struct part *a = left;
    const struct part *b = right;
    int order = by_log(a, b);
    return order ? order : ORDER(a->execution->turn, b->execution->turn);
}

static int by_variant(const void *left, const void *right)
{
    const struct part *a = left;
    const struct part *b = right;
    int order = a->execution->has_rivals ? by_device(a, b) : 0;
    return order ? order : ORDER(a->slot, b->slot);
}

/* Such a process may have been meant to run any of the suite's tests. */
static bool ran_nothing(struct parts parts)
{
    ARRAY_EACH(const struct part, part, parts) {
        const struct execution *execution = part->execution;
        if (execution->tests.count != 1 || !test_is_suite(execution->tests.items)) {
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
static uint32_t find_overlap(struct numbering *numbering, struct parts group, bool *all_repeat)
{
    uint32_t overlap = 0;
    *all_repeat = true;
    ARRAY_EACH(const struct part, part, group) {
        ARRAY_EACH(const struct test, test, part->execution->tests) {
            uint32_t number = *name_table_at(&numbering->latest, test->name);
            overlap = MAX(overlap, number);
            *all_repeat = *all_repeat && number > 0;
        }
    }
    return overlap;
}

static uint32_t take_number(struct numbering *numbering, struct parts group, bool may_be_retry)
{
    if (ran_nothing(group) && !group.items->is_summary) {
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
    ARRAY_EACH(const struct part, part, group) {
        ARRAY_EACH(const struct test, test, part->execution->tests) {
            *name_table_at(&numbering->latest, test->name) = number;
        }
    }
    return number;
}

/* One log may hold several runs of an image suite, or several suites that nothing names. */
static void assign_turns(struct parts log)
{
    struct numbering turns = {.latest = name_table_make(parts_count_tests(log))};
    ARRAY_EACH(struct part, part, log) {
        struct execution *execution = part->execution;
        bool may_be_retry =
            !execution->split_by_stem || (part->is_summary && !log.items->is_summary);
        if (execution->turn == 0) {
            execution->turn = take_number(&turns, (struct parts){part, 1}, may_be_retry);
        }
    }
    name_table_release(&turns.latest);
}

/* Logs with no test in common are shards, and share a slot. */
static void assign_slots(struct parts peers)
{
    struct numbering slots = {.latest = name_table_make(parts_count_tests(peers))};
    struct parts turn;
    while (parts_next_group(&peers, by_turn, &turn)) {
        uint32_t slot = take_number(&slots, turn, false);
        ARRAY_EACH(struct part, part, turn) {
            part->slot = slot;
        }
    }
    name_table_release(&slots.latest);
}

/* Whether two devices have a test in common. If none do, they ran shards of one run. */
static bool has_rivals(struct parts family)
{
    if (by_device(family.items, &family.items[family.count - 1]) == 0) {
        return false;
    }
    struct numbering devices = {.latest = name_table_make(parts_count_tests(family))};
    struct parts device;
    while (parts_next_group(&family, by_device, &device)) {
        (void)take_number(&devices, device, false);
    }
    name_table_release(&devices.latest);
    return devices.highest > 1;
}

static void tell_places_apart(struct parts family, bool rivals)
{
    struct parts group;
    for (struct parts rest = family; parts_next_group(&rest, by_log, &group);) {
        assign_turns(group);
    }
    if (family.items->execution->unsure_suite) {
        ARRAY_EACH(struct part, part, family) {
            part->slot = part->execution->turn;
        }
        return;
    }
    parts_sort(family, by_turn);
    for (struct parts rest = family;
         parts_next_group(&rest, rivals ? by_device : by_suite, &group);) {
        assign_slots(group);
    }
}

static void set_origins(struct run *run, struct parts variant)
{
    struct test_origin *latest = NULL;
    ARRAY_EACH(const struct part, part, variant) {
        const struct execution *execution = part->execution;
        bool by_place = execution_goes_by_place(execution);
        struct test_origin origin = {
            execution->device, execution->device_type, execution->device_index,
            by_place ? execution->place : pool_empty(run->pool), by_place ? execution->turn : 0};
        if (!latest || !test_origin_same(latest, &origin)) {
            latest = pool_allocate(run->pool, sizeof *latest);
            *latest = origin;
        }
        ARRAY_EACH(struct test, test, execution->tests) {
            test->origin = latest;
            test->rules = test->rules->length > 0 ? test->rules : run->rules;
        }
    }
}

/* The first process stands for them all, with what the others add to it. */
static void gather_facts(struct pool *pool, struct parts variant)
{
    struct execution *first = variant.items->execution;
    g_autoptr(GString) selection = g_string_new(NULL);
    ARRAY_EACH(const struct part, part, variant) {
        const struct execution *each = part->execution;
        first->embedded_profile = first->embedded_profile || each->embedded_profile;
        first->revealed_args =
            first->revealed_args->length ? first->revealed_args : each->revealed_args;
        first->listed = first->listed->length ? first->listed : each->listed;
        if (each->selection->length > 0) {
            span_append(g_string_append_c(selection, ' '), atom_span(each->selection));
        }
    }
    first->selection = pool_intern(pool, span_trim(span_of_string(selection)));
}

static void merge_variant(struct run *run, struct parts variant, struct run *merged)
{
    gather_facts(run->pool, variant);
    set_origins(run, variant);
    attempts_fold(run, variant);
    run_add_execution(merged, variant.items->execution);
}

static void merge_suite(struct run *run, struct parts suite, struct run *merged)
{
    twins_join(run, &suite);
    facts_share(suite);
    parts_sort(suite, by_family);
    struct parts family;
    while (parts_next_group(&suite, by_family, &family)) {
        parts_sort(family, by_log_and_kind);
        bool rivals = has_rivals(family);
        ARRAY_EACH(struct part, part, family) {
            part->execution->has_rivals = rivals;
        }
        if (execution_goes_by_place(family.items->execution)) {
            tell_places_apart(family, rivals);
        }
        parts_sort(family, by_variant);
        struct parts variant;
        while (parts_next_group(&family, by_variant, &variant)) {
            merge_variant(run, variant, merged);
        }
    }
}

static struct part part_make(struct pool *pool, struct execution *execution)
{
    struct span file = atom_span(execution->file);
    size_t length = file.length - span_basename(file).length + execution->stem->length;
    const struct test *first = execution->tests.items;
    return (struct part){
        .execution = execution,
        .log = execution->stored ? execution->place : pool_intern(pool, span_take(file, length)),
        .is_summary = !execution->stored && first->status_only && first->line == 0};
}

static int by_title(const void *left, const void *right)
{
    const struct execution *a = left;
    const struct execution *b = right;
    int order = atom_compare(a->suite, b->suite);
    order = order ? order : atom_compare(a->title, b->title);
    return order ? order : ORDER(a->sequence, b->sequence);
}

void merge_executions(struct run *run)
{
    ARRAY(struct part) all = {0};
    ARRAY_EACH(struct execution, execution, run->executions) {
        if (execution->tests.count > 0) {
            (void)ARRAY_PUSH(all, part_make(run->pool, execution));
        } else {
            execution_release(execution);
        }
    }
    ARRAY_SORT(all, by_suite_and_file);
    ARRAY_EACH(struct part, part, all) {
        part->order = (size_t)(part - all.items);
    }
    struct run merged = {0}; /* only its executions are used */
    struct parts suite;
    for (struct parts rest = {all.items, all.count}; parts_next_group(&rest, by_suite, &suite);) {
        merge_suite(run, suite, &merged);
    }
    ARRAY_RELEASE(all);
    ARRAY_RELEASE(run->executions);
    run->executions = merged.executions;
    labels_assign(run);
    ARRAY_SORT(run->executions, by_title);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(struct test, test, execution->tests) {
            test->execution = execution;
        }
    }
}
