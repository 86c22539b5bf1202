/* Walks a run. */
#include "api/api.h"
#include "diff/ulp.h"

const char *ctsdiff_run_text(const ctsdiff_run *run, enum ctsdiff_run_field field)
{
    const struct run *inner = run->run;
    const char *texts[] = {
        [CTSDIFF_RUN_SOURCE] = inner->name->text,
        [CTSDIFF_RUN_DRIVER] = inner->driver->text,
        [CTSDIFF_RUN_REVISION] = inner->revision->text,
        [CTSDIFF_RUN_DATE] = inner->date->text,
        [CTSDIFF_RUN_DEVICE] = inner->device->text,
        [CTSDIFF_RUN_DRIVER_VERSION] = inner->driver_version->text,
        [CTSDIFF_RUN_CTS_VERSION] = inner->cts_version->text,
    };
    return API_FIELD(texts, field);
}

const char *ctsdiff_run_warning(const ctsdiff_run *run, size_t index)
{
    return index < run->run->warnings.count ? run->run->warnings.items[index]->text : NULL;
}

const ctsdiff_test *ctsdiff_run_test(const ctsdiff_run *run, size_t index)
{
    return api_item(run->tests, index);
}

const char *ctsdiff_test_text(const ctsdiff_test *test, enum ctsdiff_test_field field)
{
    const struct test *inner = (const struct test *)test;
    const char *texts[] = {
        [CTSDIFF_TEST_SUITE] = inner->execution->suite->text,
        [CTSDIFF_TEST_ARGS] = inner->execution->label->text,
        [CTSDIFF_TEST_NAME] = inner->name->text,
        [CTSDIFF_TEST_STATUS] = status_name(inner->status),
        [CTSDIFF_TEST_MESSAGE] = inner->message->text,
        [CTSDIFF_TEST_FILE] = inner->file->text,
        [CTSDIFF_TEST_DEVICE] = inner->origin->device->text,
    };
    return API_FIELD(texts, field);
}

uint64_t ctsdiff_test_line(const ctsdiff_test *test)
{
    return ((const struct test *)test)->line;
}

const char *ctsdiff_test_attempt(const ctsdiff_test *test, size_t index)
{
    const struct test *inner = (const struct test *)test;
    return index < test_attempt_count(inner) ? status_name(test_attempt(inner, index)) : NULL;
}

bool ctsdiff_test_flaky(const ctsdiff_test *test)
{
    return test_is_flaky((const struct test *)test);
}

double ctsdiff_test_seconds(const ctsdiff_test *test)
{
    return ((const struct test *)test)->seconds;
}

const ctsdiff_case *ctsdiff_test_case(const ctsdiff_test *test, size_t index)
{
    const struct test *inner = (const struct test *)test;
    return index < inner->cases.count ? (const ctsdiff_case *)&inner->cases.items[index] : NULL;
}

const ctsdiff_mismatch *ctsdiff_test_mismatch(const ctsdiff_test *test, size_t index)
{
    const struct test *inner = (const struct test *)test;
    return index < inner->mismatches.count
               ? (const ctsdiff_mismatch *)&inner->mismatches.items[index]
               : NULL;
}

const char *ctsdiff_case_text(const ctsdiff_case *test_case, enum ctsdiff_case_field field)
{
    const struct test_case *inner = (const struct test_case *)test_case;
    const char *texts[] = {
        [CTSDIFF_CASE_NAME] = inner->name->text,
        [CTSDIFF_CASE_STATUS] = status_name(inner->status),
        [CTSDIFF_CASE_MAX_ULP] = inner->max_ulp->text,
    };
    return API_FIELD(texts, field);
}

double ctsdiff_case_ulp_limit(const ctsdiff_case *test_case, const ctsdiff_test *test)
{
    double limit = 0;
    return ulp_limit((const struct test *)test, (const struct test_case *)test_case, &limit) ? limit
                                                                                             : -1;
}

const char *ctsdiff_mismatch_text(const ctsdiff_mismatch *mismatch,
                                  enum ctsdiff_mismatch_field field)
{
    const struct mismatch *inner = (const struct mismatch *)mismatch;
    const char *texts[] = {
        [CTSDIFF_MISMATCH_KIND] = mismatch_kind_name(inner->kind),
        [CTSDIFF_MISMATCH_CASE] = inner->case_name->text,
        [CTSDIFF_MISMATCH_SUBJECT] = inner->subject->text,
        [CTSDIFF_MISMATCH_FIELD] = inner->field->text,
        [CTSDIFF_MISMATCH_EXPECTED] = inner->expected->text,
        [CTSDIFF_MISMATCH_ACTUAL] = inner->actual->text,
        [CTSDIFF_MISMATCH_DETAILS] = inner->details->text,
        [CTSDIFF_MISMATCH_FILE] = inner->file->text,
        [CTSDIFF_MISMATCH_TEXT] = inner->text->text,
    };
    return API_FIELD(texts, field);
}

uint64_t ctsdiff_mismatch_line(const ctsdiff_mismatch *mismatch)
{
    return ((const struct mismatch *)mismatch)->line;
}

const char *ctsdiff_mismatch_pattern(const ctsdiff_mismatch *mismatch, const ctsdiff_run *run)
{
    return run_pattern(run->run, (const struct mismatch *)mismatch)->title->text;
}
