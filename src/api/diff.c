#include "api/api.h"
#include "diff/label.h"
#include "store/store.h"

static struct diff *compare(const struct run *old_run, const struct run *new_run,
                            const ctsdiff_options *options, struct expectations *expectations,
                            GError **error)
{
    const char *fail_on = api_setting(options, CTSDIFF_SETTING_FAIL_ON);
    struct diff_options rules = {.partial = api_flag(options, CTSDIFF_FLAG_PARTIAL),
                                 .allow_flakes = api_flag(options, CTSDIFF_FLAG_ALLOW_FLAKES),
                                 .strict = api_flag(options, CTSDIFF_FLAG_STRICT),
                                 .any_device = api_flag(options, CTSDIFF_FLAG_ANY_DEVICE),
                                 .fail_on = CHANGES_THAT_GATE,
                                 .only = api_settings(options, CTSDIFF_SETTING_ONLY),
                                 .causes = api_settings(options, CTSDIFF_SETTING_CAUSE),
                                 .expectations = expectations};
    bool ready = (!fail_on || change_set_parse(fail_on, &rules.fail_on, error)) &&
                 store_check_comparable(old_run, new_run, error) &&
                 load_expectations(api_setting(options, CTSDIFF_SETTING_EXPECTATIONS), old_run,
                                   new_run, api_load_options(options).store, expectations, error);
    struct diff *diff = ready ? diff_new(old_run, new_run, &rules, error) : NULL;
    /* A caller that only counts the gating changes would take it for a pass. */
    if (diff && !diff_check_judged(diff, error)) {
        g_clear_pointer(&diff, diff_free);
    }
    return diff;
}

ctsdiff_diff *ctsdiff_diff_new(const ctsdiff_run *old_run, const ctsdiff_run *new_run,
                               const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    ctsdiff_diff *handle = g_new0(ctsdiff_diff, 1);
    handle->changes = g_ptr_array_new();
    handle->diff =
        compare(old_run->run, new_run->run, options, &handle->triage.expectations, &problem);
    api_pass_error(problem, error);
    if (!handle->diff) {
        ctsdiff_diff_free(handle);
        return NULL;
    }
    handle->triage.triage = handle->diff->triage;
    handle->slower = slower_find(handle->diff);
    ARRAY_EACH(struct comparison, comparison, handle->diff->comparisons) {
        if (comparison->change != CHANGE_NONE) {
            g_ptr_array_add(handle->changes, comparison);
        }
    }
    return handle;
}

void ctsdiff_diff_free(ctsdiff_diff *diff)
{
    if (diff) {
        g_ptr_array_unref(diff->changes);
        ARRAY_RELEASE(diff->slower);
        diff_free(diff->diff);
        expectations_release(&diff->triage.expectations);
        g_free(diff);
    }
}

bool ctsdiff_diff_passes(const ctsdiff_diff *diff)
{
    return diff_verdict(diff->diff) == VERDICT_PASS;
}

size_t ctsdiff_diff_regressions(const ctsdiff_diff *diff)
{
    return diff->diff->gating;
}

const char *ctsdiff_diff_warning(const ctsdiff_diff *diff, size_t index)
{
    return api_item(diff->diff->warnings, index);
}

const ctsdiff_change *ctsdiff_diff_change(const ctsdiff_diff *diff, size_t index)
{
    return api_item(diff->changes, index);
}

const ctsdiff_test *ctsdiff_diff_slower(const ctsdiff_diff *diff, size_t index, double *old_seconds,
                                        double *new_seconds)
{
    if (index >= diff->slower.count) {
        return NULL;
    }
    const struct slower_test *slower = &diff->slower.items[index];
    if (old_seconds) {
        *old_seconds = slower->old_seconds;
    }
    if (new_seconds) {
        *new_seconds = slower->new_seconds;
    }
    return (const ctsdiff_test *)slower->test;
}

static const struct comparison *comparison_of(const ctsdiff_change *change)
{
    return (const struct comparison *)change;
}

const char *ctsdiff_change_text(const ctsdiff_change *change, enum ctsdiff_change_field field)
{
    const struct comparison *comparison = comparison_of(change);
    const struct test *test = comparison_test(comparison);
    const char *texts[] = {
        [CTSDIFF_CHANGE_KIND] = change_name(comparison->change),
        [CTSDIFF_CHANGE_SUITE] = test->execution->suite->text,
        [CTSDIFF_CHANGE_ARGS] = test->execution->label->text,
        [CTSDIFF_CHANGE_TEST] = test->name->text,
        [CTSDIFF_CHANGE_OLD_STATUS] = comparison_status(comparison->old_status),
        [CTSDIFF_CHANGE_NEW_STATUS] = comparison_status(comparison->new_status),
        [CTSDIFF_CHANGE_REASON] = comparison->excuse ? comparison->excuse->reason : "",
        [CTSDIFF_CHANGE_LINK] =
            comparison->excuse && comparison->excuse->link ? comparison->excuse->link : "",
        [CTSDIFF_CHANGE_DEVICE] = test->origin->device->text,
    };
    return API_FIELD(texts, field);
}

bool ctsdiff_change_gates(const ctsdiff_change *change)
{
    return comparison_of(change)->gates;
}

bool ctsdiff_change_breaks(const ctsdiff_change *change, enum ctsdiff_rule rule)
{
    uint32_t breaches = comparison_of(change)->breaches;
    return (rule == CTSDIFF_RULE_PASSES_STAY && (breaches & BREACHES_OF_RULE_1)) ||
           (rule == CTSDIFF_RULE_NO_NEW_FAULTS && (breaches & BREACHES_OF_RULE_2));
}

const char *ctsdiff_change_let_through(const ctsdiff_change *change, size_t index)
{
    for (enum exception exception = 0; exception < EXCEPTION_COUNT; exception++) {
        if ((comparison_of(change)->exceptions & EXCEPTION_BIT(exception)) && index-- == 0) {
            return exception_name(exception);
        }
    }
    return NULL;
}

const ctsdiff_case *ctsdiff_change_lost_case(const ctsdiff_change *change, size_t index)
{
    const struct comparison *comparison = comparison_of(change);
    ARRAY_EACH(const struct case_change, each, comparison->cases) {
        if (label_case(comparison, each) == CASE_LOST && index-- == 0) {
            return (const ctsdiff_case *)each->old_case;
        }
    }
    return NULL;
}

const ctsdiff_test *ctsdiff_change_old_test(const ctsdiff_change *change)
{
    return (const ctsdiff_test *)comparison_of(change)->old_test;
}

const ctsdiff_test *ctsdiff_change_new_test(const ctsdiff_change *change)
{
    return (const ctsdiff_test *)comparison_of(change)->new_test;
}

const ctsdiff_mismatch *ctsdiff_change_mismatch(const ctsdiff_change *change, size_t index,
                                                const char **how)
{
    const struct comparison *comparison = comparison_of(change);
    if (index >= comparison->mismatches.count) {
        return NULL;
    }
    const struct mismatch_change *record = &comparison->mismatches.items[index];
    if (how) {
        *how = record_change_name(record->change);
    }
    return (const ctsdiff_mismatch *)record->mismatch;
}
