#include "model/identify/processes.h"

int processes_by_arguments(const void *left, const void *right)
{
    const struct variant_key *a = &((const struct keyed_process *)left)->key;
    const struct variant_key *b = &((const struct keyed_process *)right)->key;
    int order = atom_compare(a->suite, b->suite);
    order = order || a->log == b->log ? order : strverscmp(a->log->text, b->log->text);
    order = order ? order : ORDER(a->goes_by_path, b->goes_by_path);
    order = order ? order : atom_compare(a->args, b->args);
    return order ? order : ORDER(a->wimpy, b->wimpy);
}

int processes_by_key(const void *left, const void *right)
{
    const struct variant_key *a = &((const struct keyed_process *)left)->key;
    const struct variant_key *b = &((const struct keyed_process *)right)->key;
    int order = processes_by_arguments(left, right);
    order = order ? order : atom_compare(a->device, b->device);
    order = order ? order : atom_compare(a->device_type, b->device_type);
    order = order ? order : atom_compare(a->device_index, b->device_index);
    return order ? order : ORDER(a->number, b->number);
}

static gint then_by_running(gconstpointer left, gconstpointer right, gpointer order)
{
    const struct keyed_process *a = left;
    const struct keyed_process *b = right;
    int first = (*(process_order **)order)(a, b);
    return first ? first : ORDER(a->order, b->order);
}

void processes_sort(struct processes processes, process_order *order)
{
    g_qsort_with_data(processes.items, (gint)processes.count, sizeof *processes.items,
                      then_by_running, &order);
}

bool processes_next_group(struct processes *rest, process_order *order, struct processes *group)
{
    *group = (struct processes){rest->items, 0};
    while (group->count < rest->count && order(group->items, &group->items[group->count]) == 0) {
        group->count++;
    }
    if (group->count > 0) {
        *rest = (struct processes){rest->items + group->count, rest->count - group->count};
    }
    return group->count > 0;
}

size_t processes_count_tests(struct processes processes)
{
    size_t count = 0;
    ARRAY_EACH(const struct keyed_process, process, processes) {
        count += process->execution->tests.count;
    }
    return count;
}
