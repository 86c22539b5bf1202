#include "runner/fail_fast.h"

enum {
    REST_FACTOR = 20 /* times as long as the last answer took */
};

void fail_fast_init(struct fail_fast *fail_fast, const struct runner_gate *gate)
{
    *fail_fast = (struct fail_fast){.gate = gate};
    g_mutex_init(&fail_fast->mutex);
}

void fail_fast_release(struct fail_fast *fail_fast)
{
    g_mutex_clear(&fail_fast->mutex);
}

enum fail_fast_answer fail_fast_ask(struct fail_fast *fail_fast, const struct journal_row *row,
                                    const char *test, bool at_once)
{
    if (!fail_fast->gate->fails) {
        return FAIL_FAST_GREEN;
    }
    g_mutex_lock(&fail_fast->mutex);
    gint64 start = g_get_monotonic_time();
    enum fail_fast_answer answer = FAIL_FAST_LATER;
    if (at_once || start >= fail_fast->rests_until) {
        bool fails = fail_fast->gate->fails(fail_fast->gate->state, row, test);
        answer = fails ? FAIL_FAST_RED : FAIL_FAST_GREEN;
        gint64 end = g_get_monotonic_time();
        fail_fast->rests_until = end + REST_FACTOR * (end - start);
    }
    g_mutex_unlock(&fail_fast->mutex);
    return answer;
}
