/* Not every file states its device, its wimpy mode and its arguments, but the suite's others may.
 */
#include "model/identify/steps.h"

void facts_take_args(struct execution *execution, const struct execution *lender,
                     enum key_source source)
{
    if (!execution->args_known && lender->args_known) {
        execution->given_args = lender->given_args;
        execution->args = lender->args;
        execution->sorted_args = lender->sorted_args;
        execution->args_known = true;
        execution->sources.args = source;
    }
}

static void take_text(const struct atom **text, const struct atom *lent)
{
    *text = (*text)->length > 0 ? *text : lent;
}

void facts_take_device(struct execution *execution, const struct execution *lender,
                       enum key_source source)
{
    if (execution->device->length == 0 && lender->device->length > 0) {
        execution->sources.device = source;
    }
    take_text(&execution->device, lender->device);
    take_text(&execution->device_type, lender->device_type);
    take_text(&execution->device_index, lender->device_index);
}

bool facts_may_be_one_device(const struct execution *a, const struct execution *b)
{
    return !atoms_disagree(a->device, b->device) &&
           !atoms_disagree(a->device_type, b->device_type) &&
           !atoms_disagree(a->device_index, b->device_index);
}

/* If the processes that name a device all name the same one, the others ran on it too. */
static void share_device(struct processes suite)
{
    struct execution agreed = *suite.items->execution;
    ARRAY_EACH(const struct keyed_process, process, suite) {
        if (!facts_may_be_one_device(&agreed, process->execution)) {
            return;
        }
        facts_take_device(&agreed, process->execution, FROM_OTHER_LOGS);
    }
    ARRAY_EACH(struct keyed_process, process, suite) {
        facts_take_device(process->execution, &agreed, FROM_OTHER_LOGS);
    }
}

static int by_device_name(const void *left, const void *right)
{
    return atom_compare(((const struct keyed_process *)left)->execution->device,
                        ((const struct keyed_process *)right)->execution->device);
}

static void share_devices(struct processes suite)
{
    share_device(suite);
    processes_sort(suite, by_device_name);
    struct processes namesakes;
    while (processes_next_group(&suite, by_device_name, &namesakes)) {
        share_device(namesakes);
    }
}

/* A paste may have lost the lines that announce wimpy mode; a log with its header has not. */
static bool states_mode(const struct execution *execution)
{
    return execution->wimpy || execution->args_known || execution->device->length > 0 ||
           execution->stored;
}

static void share_mode(struct processes suite)
{
    bool wimpy = false;
    ARRAY_EACH(const struct keyed_process, process, suite) {
        if (states_mode(process->execution) && !process->execution->wimpy) {
            return;
        }
        wimpy = wimpy || process->execution->wimpy;
    }
    ARRAY_EACH(struct keyed_process, process, suite) {
        process->execution->wimpy = wimpy;
    }
}

/* If all known arguments agree, they hold for the rest, unless the suite runs in variants. */
static void share_args(struct processes suite)
{
    const struct execution *lender = NULL;
    ARRAY_EACH(const struct keyed_process, process, suite) {
        if (!process->execution->args_known) {
            continue;
        }
        if (lender && !atom_same(lender->args, process->execution->args)) {
            return;
        }
        lender = process->execution;
    }
    ARRAY_EACH(struct keyed_process, process, suite) {
        struct execution *execution = process->execution;
        if (lender && !execution_goes_by_path(execution) && !execution->stored &&
            execution->wimpy == lender->wimpy) {
            facts_take_args(execution, lender, FROM_OTHER_LOGS);
        }
    }
}

void facts_share(struct processes suite)
{
    share_mode(suite);
    share_args(suite);
    share_devices(suite);
}
