#include "api/api.h"

ctsdiff_triage *ctsdiff_triage_new(const ctsdiff_run *run, const ctsdiff_options *options,
                                   ctsdiff_error **error)
{
    GError *problem = NULL;
    ctsdiff_triage *handle = g_new0(ctsdiff_triage, 1);
    struct triage_options wanted = {&handle->expectations,
                                    api_settings(options, CTSDIFF_SETTING_ONLY),
                                    api_settings(options, CTSDIFF_SETTING_CAUSE)};
    if (load_expectations(api_setting(options, CTSDIFF_SETTING_EXPECTATIONS), run->run, run->run,
                          api_load_options(options).store, &handle->expectations, &problem)) {
        handle->triage = triage_run(run->run, &wanted, &problem);
    }
    api_pass_error(problem, error);
    if (!handle->triage) {
        g_clear_pointer(&handle, ctsdiff_triage_free);
    }
    return handle;
}

void ctsdiff_triage_free(ctsdiff_triage *triage)
{
    if (triage) {
        triage_free(triage->triage);
        expectations_release(&triage->expectations);
        g_free(triage);
    }
}

const ctsdiff_triage *ctsdiff_diff_triage(const ctsdiff_diff *diff)
{
    return &diff->triage;
}

const ctsdiff_cause *ctsdiff_triage_cause(const ctsdiff_triage *triage, size_t index)
{
    const struct causes *causes = triage->triage->causes;
    return index < causes->listed.count ? (const ctsdiff_cause *)causes->listed.items[index] : NULL;
}

const ctsdiff_cause *ctsdiff_triage_test_cause(const ctsdiff_triage *triage,
                                               const ctsdiff_test *test, size_t index)
{
    const struct failure *failure = triage_failure(triage->triage, (const struct test *)test);
    return failure && index < failure->symptoms.count
               ? (const ctsdiff_cause *)failure->symptoms.items[index].cause
               : NULL;
}

const ctsdiff_cause *ctsdiff_triage_cause_of(const ctsdiff_triage *triage, const ctsdiff_test *test)
{
    return ctsdiff_triage_test_cause(triage, test, 0);
}

const ctsdiff_cause *ctsdiff_triage_mismatch_cause(const ctsdiff_triage *triage,
                                                   const ctsdiff_test *test,
                                                   const ctsdiff_mismatch *mismatch)
{
    const struct failure *failure = triage_failure(triage->triage, (const struct test *)test);
    return failure
               ? (const ctsdiff_cause *)failure_cause_of(failure, (const struct mismatch *)mismatch)
               : NULL;
}

const ctsdiff_test *ctsdiff_triage_untriaged(const ctsdiff_triage *triage, size_t index)
{
    const struct triage *inner = triage->triage;
    return index < inner->untriaged.count
               ? (const ctsdiff_test *)inner->untriaged.items[index]->test
               : NULL;
}

const char *ctsdiff_cause_text(const ctsdiff_cause *cause, enum ctsdiff_cause_field field)
{
    const struct cause *inner = (const struct cause *)cause;
    const char *texts[] = {[CTSDIFF_CAUSE_ID] = inner->id, [CTSDIFF_CAUSE_TITLE] = inner->title};
    return API_FIELD(texts, field);
}

const ctsdiff_test *ctsdiff_cause_test(const ctsdiff_cause *cause, size_t index)
{
    const struct cause *inner = (const struct cause *)cause;
    return index < inner->failures.count ? (const ctsdiff_test *)inner->failures.items[index]->test
                                         : NULL;
}

bool ctsdiff_cause_explained(const ctsdiff_cause *cause)
{
    return ((const struct cause *)cause)->explained;
}
