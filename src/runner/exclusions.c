#include "runner/exclusions.h"

static bool record(struct session *session, size_t row, const char *test,
                   const struct expectation *issue, GError **error)
{
    if (json_object_get(session->folder.journal->rows.items[row].excluded, test)) {
        return true;
    }
    json_t *event = record_event("exclude", row);
    codec_put_text(event, "test", test);
    codec_put_text(event, "reason", issue->reason);
    return run_folder_append(&session->folder, event, error);
}

static bool exclude_from_row(struct session *session, size_t index, const struct expectation *issue,
                             GError **error)
{
    const struct journal_row *row = &session->folder.journal->rows.items[index];
    const struct plan_row *planned = &session->plan.rows.items[index];
    if (row->whole && plan_row_matches(planned, issue->glob, NULL)) {
        return record(session, index,
                      planned->usage.selects == SELECTS_CASES ? row->suite : SUITE_TEST, issue,
                      error);
    }
    for (guint test = 0; test < row->tests->len; test++) {
        const char *name = row->tests->pdata[test];
        if (plan_row_matches(planned, issue->glob, name) &&
            !record(session, index, name, issue, error)) {
            return false;
        }
    }
    return true;
}

bool exclusions_record(struct session *session, GError **error)
{
    const struct expectations *issues = session->options->expectations;
    const struct journal *journal = session->folder.journal;
    for (size_t index = 0; issues && index < issues->rows.count; index++) {
        const struct expectation *issue = &issues->rows.items[index];
        bool excludes = issue->expect == EXPECT_EXCLUDE && !issue->expired;
        for (size_t row = 0; excludes && row < journal->rows.count; row++) {
            if (!journal->rows.items[row].done && !exclude_from_row(session, row, issue, error)) {
                return false;
            }
        }
    }
    return true;
}
