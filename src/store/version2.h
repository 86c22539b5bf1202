/* What a baseline that ctsdiff 1.1 saved needs beyond today's. */
#ifndef CTSDIFF_STORE_VERSION2_H
#define CTSDIFF_STORE_VERSION2_H

#include "model/reading.h"
#include "model/run.h"

enum {
    RULES_REVISION_OF_1_1 = 2
};

/*
 * 1.1 retried a failing test without the tests before it, and stored a pass there like any other.
 * Such a pass does not show that the test is flaky. Only `ctsdiff run` knows arguments and retries.
 */
static inline bool version2_passed_only_alone(const struct execution *execution,
                                              const struct test *test)
{
    return execution->args_known && status_is_failing(test_attempt(test, 0)) &&
           span_to_integer(atom_span(test->rules)) == RULES_REVISION_OF_1_1;
}

#endif
