/* Not every source states its device, its mode and its arguments. */
#include "model/merge/parts.h"

void facts_take_args(struct execution *execution, const struct execution *lender)
{
    if (!execution->args_known && lender->args_known) {
        execution->given_args = lender->given_args;
        execution->args = lender->args;
        execution->sorted_args = lender->sorted_args;
        execution->args_known = true;
    }
}

static void take_text(const struct atom **text, const struct atom *lent)
{
    *text = (*text)->length > 0 ? *text : lent;
}

void facts_take_device(struct execution *execution, const struct execution *lender)
{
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

/* Where all that state something about their device agree, it holds for the rest too. */
static void share_device(struct parts suite)
{
    struct execution agreed = *suite.items->execution;
    ARRAY_EACH(const struct part, part, suite) {
        if (!facts_may_be_one_device(&agreed, part->execution)) {
            return;
        }
        facts_take_device(&agreed, part->execution);
    }
    ARRAY_EACH(struct part, part, suite) {
        facts_take_device(part->execution, &agreed);
    }
}

static int by_device_name(const void *left, const void *right)
{
    return atom_compare(((const struct part *)left)->execution->device,
                        ((const struct part *)right)->execution->device);
}

static void share_devices(struct parts suite)
{
    share_device(suite);
    parts_sort(suite, by_device_name);
    struct parts namesakes;
    while (parts_next_group(&suite, by_device_name, &namesakes)) {
        share_device(namesakes);
    }
}

/* Only a header, or the arguments, can vouch that a process was not wimpy; or an earlier merge. */
static bool states_mode(const struct execution *execution)
{
    return execution->wimpy || execution->args_known || execution->device->length > 0 ||
           execution->stored;
}

static void share_mode(struct parts suite)
{
    bool wimpy = false;
    ARRAY_EACH(const struct part, part, suite) {
        if (states_mode(part->execution) && !part->execution->wimpy) {
            return;
        }
        wimpy = wimpy || part->execution->wimpy;
    }
    ARRAY_EACH(struct part, part, suite) {
        part->execution->wimpy = wimpy;
    }
}

/* Likewise for arguments, unless the suite is one that is run with several sets of them. */
static void share_args(struct parts suite)
{
    const struct execution *lender = NULL;
    ARRAY_EACH(const struct part, part, suite) {
        if (!part->execution->args_known) {
            continue;
        }
        if (lender && !atom_same(lender->args, part->execution->args)) {
            return;
        }
        lender = part->execution;
    }
    ARRAY_EACH(struct part, part, suite) {
        struct execution *execution = part->execution;
        if (lender && !execution_goes_by_place(execution) && !execution->stored &&
            execution->wimpy == lender->wimpy) {
            facts_take_args(execution, lender);
        }
    }
}

void facts_share(struct parts suite)
{
    share_mode(suite);
    share_args(suite);
    share_devices(suite);
}
