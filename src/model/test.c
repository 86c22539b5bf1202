#include "model/test.h"

#include "base/literal.h"
#include "model/name_table.h"

#include <math.h>

static const char *const status_names[] = {"skip", "pass", "fail", "crash"};
static const char *const kind_names[] = {"value", "error", "diagnostic"};

const char *status_name(enum status status)
{
    return status_names[status];
}

bool status_from_name(const char *name, enum status *status)
{
    TABLE_EACH(const char *const, known, status_names) {
        if (name && g_ascii_strcasecmp(name, *known) == 0) {
            *status = (enum status)(known - status_names);
            return true;
        }
    }
    return false;
}

const char *mismatch_kind_name(enum mismatch_kind kind)
{
    return kind_names[kind];
}

bool mismatch_kind_from_name(const char *name, enum mismatch_kind *kind)
{
    TABLE_EACH(const char *const, known, kind_names) {
        if (g_strcmp0(name, *known) == 0) {
            *kind = (enum mismatch_kind)(known - kind_names);
            return true;
        }
    }
    return false;
}

bool test_origin_same(const struct test_origin *a, const struct test_origin *b)
{
    return atom_same(a->device, b->device) && atom_same(a->device_type, b->device_type) &&
           atom_same(a->device_index, b->device_index) && atom_same(a->path, b->path) &&
           a->number_in_log == b->number_in_log;
}

struct test test_make(struct pool *pool, const struct atom *name, enum status status)
{
    const struct atom *empty = pool_empty(pool);
    return (struct test){.name = name,
                         .message = empty,
                         .attempts = empty,
                         .rules = empty,
                         .file = empty,
                         .excerpt = empty,
                         .unread_lines = empty,
                         .seconds = -1,
                         .status = status};
}

/* `attempts` has a digit for each, and is empty for a test that ran once. */
size_t test_attempt_count(const struct test *test)
{
    return MAX(test->attempts->length, 1);
}

enum status test_attempt(const struct test *test, size_t index)
{
    return test->attempts->length ? (enum status)(test->attempts->text[index] - '0') : test->status;
}

size_t test_count_attempts(const struct test *test, enum status status)
{
    return test->attempts->length ? span_count(atom_span(test->attempts), (char)('0' + status))
                                  : test->status == status;
}

void test_set_attempts(struct test *test, struct pool *pool, const enum status *statuses,
                       size_t count)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    test->status = STATUS_SKIP;
    for (size_t index = 0; index < count; index++) {
        g_string_append_c(digits, (char)('0' + statuses[index]));
        test->status = MAX(test->status, statuses[index]);
    }
    test->attempts = count > 1 ? pool_intern(pool, span_of_string(digits)) : pool_empty(pool);
}

bool test_is_flaky(const struct test *test)
{
    return status_is_failing(test->status) && test_count_attempts(test, STATUS_PASS) > 0 &&
           !test->passed_only_alone;
}

bool test_prints_other_lines(const struct test *before, const struct test *after)
{
    return before->status == STATUS_FAIL && after->status == STATUS_FAIL && !before->status_only &&
           !after->status_only && before->unread != after->unread &&
           atom_same(before->rules, after->rules);
}

bool test_case_passed(const struct test *test, const struct test_case *test_case)
{
    if (!test_case || !test_case->in_every_run || test_case->status == STATUS_SKIP) {
        return false;
    }
    /* The attempt in which a flaky test passed had no failing case. */
    return test_case->status == STATUS_PASS || test_case->flaky || test_is_flaky(test);
}

guint mismatch_hash_identity(gconstpointer key)
{
    const struct mismatch *mismatch = key;
    return atom_mix(atom_mix(mismatch->case_name->hash, mismatch->subject), mismatch->field);
}

gboolean mismatch_same_identity(gconstpointer left, gconstpointer right)
{
    const struct mismatch *a = left;
    const struct mismatch *b = right;
    return atom_same(a->subject, b->subject) && atom_same(a->field, b->field) &&
           atom_same(a->case_name, b->case_name);
}

void test_release(struct test *test)
{
    if (test->cases.items || test->mismatches.items) {
        ARRAY_RELEASE(test->cases);
        ARRAY_RELEASE(test->mismatches);
    }
}

void test_take_records(struct test *test, struct test *other)
{
    ARRAY_EACH(const struct test_case, test_case, other->cases) {
        (void)ARRAY_PUSH(test->cases, *test_case);
    }
    ARRAY_EACH(const struct mismatch, mismatch, other->mismatches) {
        (void)ARRAY_PUSH(test->mismatches, *mismatch);
    }
    test_release(other);
}

void test_merge_cases(struct test *test)
{
    if (test->cases.count < 2) {
        return;
    }
    struct name_table positions = name_table_make(test->cases.count); /* counted from 1 */
    uint32_t kept = 0;
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        uint32_t *position = name_table_at(&positions, test_case->name);
        if (*position == 0) {
            test->cases.items[kept] = *test_case;
            *position = ++kept;
            continue;
        }
        struct test_case *first = &test->cases.items[*position - 1];
        first->status = MAX(first->status, test_case->status);
        if (first->max_ulp->length == 0 || test_case_error_grew(first, test_case)) {
            first->max_ulp = test_case->max_ulp;
        }
    }
    test->cases.count = kept;
    name_table_release(&positions);
}

/* Takes the next figure from "0.60" or, for functions with two results, "{0.50, 1}". */
static bool next_error(struct span *rest, double *error)
{
    for (; rest->length > 0; *rest = span_drop(*rest, 1)) {
        size_t length = literal_number(*rest);
        if (length > 0) {
            *error = fabs(g_ascii_strtod(rest->data, NULL));
            *rest = span_drop(*rest, length);
            return true;
        }
    }
    return false;
}

bool test_case_error_grew(const struct test_case *before, const struct test_case *after)
{
    struct span old_rest = atom_span(before->max_ulp);
    struct span new_rest = atom_span(after->max_ulp);
    double old_error = 0;
    double new_error = 0;
    while (next_error(&old_rest, &old_error) && next_error(&new_rest, &new_error)) {
        if (new_error > old_error || (isnan(new_error) && !isnan(old_error))) {
            return true;
        }
    }
    return false;
}
