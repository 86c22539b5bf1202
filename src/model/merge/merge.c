#include "model/merge/merge.h"

#include "model/identify/identify.h"
#include "model/merge/steps.h"

static void set_origins(struct run *run, struct processes variant)
{
    struct test_origin *latest = NULL;
    ARRAY_EACH(const struct keyed_process, process, variant) {
        const struct execution *execution = process->execution;
        bool by_path = execution_goes_by_path(execution);
        struct test_origin origin = {execution->device, execution->device_type,
                                     execution->device_index,
                                     by_path ? execution->path : pool_empty(run->pool),
                                     by_path ? execution->number_in_log : 0};
        if (!latest || !test_origin_same(latest, &origin)) {
            latest = pool_allocate(run->pool, sizeof *latest);
            *latest = origin;
        }
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            test->origin = latest;
            test->rules = test->rules->length > 0 ? test->rules : run->rules;
        }
    }
}

/* The first process stands for them all, with what the others add to it. */
static void gather_facts(struct pool *pool, struct processes variant)
{
    struct execution *first = variant.items->execution;
    g_autoptr(GString) selection = g_string_new(NULL);
    ARRAY_EACH(const struct keyed_process, process, variant) {
        const struct execution *each = process->execution;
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
    struct processes all = identify_processes(run);
    struct run merged = {0}; /* only its executions are used */
    struct processes variant;
    for (struct processes rest = all; processes_next_group(&rest, processes_by_key, &variant);) {
        gather_facts(run->pool, variant);
        set_origins(run, variant);
        attempts_fold(run, variant);
        run_add_execution(&merged, variant.items->execution);
    }
    g_free(all.items);
    ARRAY_RELEASE(run->executions);
    run->executions = merged.executions;
    labels_assign(run);
    ARRAY_SORT(run->executions, by_title);
    ARRAY_EACH(struct execution, execution, run->executions) {
        execution->is_whole_run = run->executions.count == 1;
        for (size_t index = 0; index < execution->tests.count; index++) {
            execution->tests.items[index]->execution = execution;
            execution->tests.items[index]->position = index;
        }
    }
}
