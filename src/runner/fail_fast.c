#include "runner/fail_fast.h"

#include "runner/session.h"

enum {
    REST_FACTOR = 20 /* times as long as the last answer took */
};

enum fail_fast_answer fail_fast_ask(struct session *session, const struct journal_row *row,
                                    const char *test, bool at_once)
{
    const struct runner_gate *gate = &session->options->fail_fast;
    if (!gate->fails) {
        return FAIL_FAST_GREEN;
    }
    g_mutex_lock(&session->gate_mutex);
    gint64 start = g_get_monotonic_time();
    enum fail_fast_answer answer = FAIL_FAST_LATER;
    if (at_once || start >= session->gate_rests_until) {
        bool fails = gate->fails(gate->state, row, test);
        answer = fails ? FAIL_FAST_RED : FAIL_FAST_GREEN;
        gint64 end = g_get_monotonic_time();
        session->gate_rests_until = end + REST_FACTOR * (end - start);
    }
    g_mutex_unlock(&session->gate_mutex);
    return answer;
}
