#include "diff/excuses.h"

#include "diff/glob.h"

#include <inttypes.h>

/* Nothing excuses a crash or a lost test: the tests behind them went unchecked. */
static bool can_excuse(const struct expectation *row, const struct comparison *comparison)
{
    enum change change = comparison->change;
    return comparison->new_test->status == STATUS_FAIL &&
           (change == CHANGE_REGRESSED || change == CHANGE_NEW_FAILURE ||
            (change == CHANGE_WORSE && row->flaky));
}

struct failure {
    struct comparison *comparison;
    char *name;
};

static bool apply_row(const struct expectation *row, const struct failure *failures, size_t count)
{
    g_autoptr(GPatternSpec) glob = glob_new(row->glob);
    bool used = false;
    for (const struct failure *failure = failures; count > 0; failure++, count--) {
        struct comparison *comparison = failure->comparison;
        if (!glob_matches(glob, failure->name)) {
            continue;
        }
        used = true;
        if (comparison->gates && can_excuse(row, comparison)) {
            comparison->gates = false;
            comparison->excuse = row;
        }
    }
    return used;
}

void excuses_apply(struct diff *diff, const struct diff_options *options)
{
    const struct expectations *expectations = options->expectations;
    ARRAY(struct failure) failures = {0};
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        if (comparison->new_test && status_is_failing(comparison->new_test->status)) {
            GString *name = g_string_new(NULL);
            test_append_name(name, comparison_test(comparison));
            (void)ARRAY_PUSH(failures, ((struct failure){comparison, g_string_free(name, FALSE)}));
        }
    }
    ARRAY_EACH(const struct expectation, row, expectations->rows) {
        if (row->expired) {
            diff_warn(diff, "%s:%" PRIu64 ": the row for '%s' expired on %s", expectations->file,
                      row->line, row->glob, row->until);
        } else if (!apply_row(row, failures.items, failures.count) && !options->partial) {
            diff_warn(diff, "%s:%" PRIu64 ": the row for '%s' is unused: no such test fails now",
                      expectations->file, row->line, row->glob);
        }
    }
    ARRAY_EACH(struct failure, failure, failures) {
        g_free(failure->name);
    }
    ARRAY_RELEASE(failures);
}
