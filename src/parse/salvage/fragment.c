#include "parse/salvage/fragment.h"

static bool is_from_cts(const struct mismatch *mismatch)
{
    struct span text = atom_span(mismatch->text);
    if (mismatch->kind == MISMATCH_ERROR) {
        return mismatch->actual->length > 0; /* a CL error code */
    }
    if (mismatch->kind != MISMATCH_VALUE) {
        return false;
    }
    if (span_starts(atom_span(mismatch->expected), "CL_") &&
        span_starts(atom_span(mismatch->actual), "CL_")) {
        return true;
    }
    return !mismatch->tentative &&
           (mismatch->case_name->length > 0 || span_contains(text, "ERROR") ||
            span_contains(text, " *") || span_contains(text, "not validate"));
}

bool fragment_is_pending(struct process *process)
{
    struct open_tests *tests = &process->tests;
    if (tests->open.count > 0) {
        return false;
    }
    held_lines_end_test(&tests->held); /* which may open a test that a message names */
    ARRAY_EACH(const struct mismatch, mismatch, tests->held.messages.recorder.pending.mismatches) {
        if (is_from_cts(mismatch)) {
            return tests->open.count == 0;
        }
    }
    return false;
}

void fragment_submit(struct process *process)
{
    struct parse_context *context = process->context;
    struct outcome *outcome = &process->outcome;
    if (!context->in_collection && !outcome->began && outcome->startup == STARTUP_NORMAL &&
        process->execution.tests.count == 0 && context->run->executions.count == 0 &&
        fragment_is_pending(process)) {
        open_tests_take_loose(
            &process->tests,
            context_add_test(context, &process->execution, span_of("(fragment)"), STATUS_FAIL, 0));
        outcome->summaries.fault = NULL; /* it is the failure that a summary spoke of */
    }
}
