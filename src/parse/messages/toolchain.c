#include "parse/messages/toolchain.h"

#include "model/details.h"

static bool has_error(const struct test *test)
{
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        if (span_is(details_find(mismatch->details, "severity"), "error")) {
            return true;
        }
    }
    return false;
}

/* A build can break with no diagnostic that is read here; it must not count as a pass. */
static void add_build_failure(struct parse_context *context, struct test *test)
{
    const struct atom *empty = pool_empty(context->run->pool);
    struct mismatch failure = {.case_name = empty,
                               .subject = empty,
                               .field = pool_intern_text(context->run->pool, "the build stopped"),
                               .expected = empty,
                               .actual = empty,
                               .details = empty,
                               .file = context->file,
                               .text = context->build_failure,
                               .line = context->build_failure_line,
                               .kind = MISMATCH_ERROR};
    (void)ARRAY_PUSH(test->mismatches, failure);
    test->status = STATUS_FAIL;
}

void toolchain_submit(struct parse_context *context, bool has_text)
{
    bool only_a_build = context->run->executions.count == 0;
    bool asked_for = g_strcmp0(context->options->suite, SUITE_TOOLCHAIN) == 0;
    if (context->toolchain.mismatches.count == 0 && !(asked_for && only_a_build && has_text)) {
        return;
    }
    struct execution execution = context_new_execution(context);
    execution.suite = pool_intern_text(context->run->pool, SUITE_TOOLCHAIN);
    struct test *test =
        context_add_test(context, &execution, atom_span(context->stem),
                         has_error(&context->toolchain) ? STATUS_FAIL : STATUS_PASS, 0);
    test_take_records(test, &context->toolchain);
    if (test->status == STATUS_PASS && only_a_build && context->build_failure) {
        add_build_failure(context, test);
    }
    run_add_execution(context->run, &execution);
}
