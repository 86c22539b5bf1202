#include "cli/run_gate.h"

#include "cli/options.h"
#include "model/args.h"

static bool is_of_row(const struct test *test, const char *suite, const char *sorted_args)
{
    if (!test || !atom_is(test->execution->suite, suite)) {
        return false;
    }
    g_autofree char *own = args_normalise(test->execution->given_args->text, ARGS_FOR_KEY_SORTED);
    return strcmp(own, sorted_args) == 0;
}

/* Only this row or test is judged, since other failures may still be waiting for their retries. */
static bool row_fails(const struct diff *diff, const struct journal_row *row, const char *test)
{
    g_autofree char *sorted_args = args_normalise(row->args, ARGS_FOR_KEY_SORTED);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->gates && is_of_row(comparison->new_test, row->suite, sorted_args) &&
            (!test || atom_is(comparison->new_test->name, test))) {
            return true;
        }
    }
    return false;
}

bool run_gate_fails(void *state, const struct journal_row *row, const char *test)
{
    const struct run_gate *gate = state;
    const struct invocation *invocation = gate->invocation;
    struct load_options load = invocation->load;
    load.lone_shard = load.parse.results_so_far = true;
    load.parse.inputs = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(owned_run) run = load_run(&gate->options->logs, 1, &load, &error);
    if (!run) {
        return false;
    }
    struct diff_options options = options_for_diff(invocation);
    options.partial = true;
    options.only = NULL; /* the run is narrowed already */
    options.expectations = gate->options->expectations;
    struct diff *diff = diff_new(gate->options->against, run, &options, &error);
    bool fails = diff && row_fails(diff, row, test);
    diff_free(diff);
    return fails;
}
