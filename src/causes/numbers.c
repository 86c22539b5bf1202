/* Gives each wrong number the first of its test's chosen faults that fits it. */
#include "causes/choice.h"
#include "causes/symptoms.h"

static struct cause *cause_of_fault(struct causes *causes, const struct fault *fault)
{
    struct cause *cause = causes_intern(causes, fault_name(fault));
    if (!cause->fault) {
        cause->fault = g_memdup2(fault, sizeof *fault);
        (void)ARRAY_PUSH(causes->of_numbers, cause);
    }
    return cause;
}

/* `chosen` has the causes of the test's faults. */
static void explain_record(struct failure *failure, const GPtrArray *chosen,
                           const struct mismatch *record)
{
    struct wrong_value value;
    if (failure_note(failure, record)->role != ROLE_NUMBERS || !wrong_value_read(&value, record)) {
        return;
    }
    for (guint index = 0; index < chosen->len; index++) {
        struct cause *cause = chosen->pdata[index];
        int weight = fault_weigh(cause->fault, &value);
        if (weight == WEIGHT_REFUTED) {
            continue;
        }
        struct symptom *symptom = failure_add_symptom(failure, cause, record);
        if (symptom->mismatches == 0 || (symptom->is_weak && weight > symptom->weight)) {
            symptom->example = record;
            symptom->weight = weight;
            symptom->is_weak = !fault_is_shown_by(cause->fault, weight);
        }
        symptom_take_record(symptom, failure, record);
        return;
    }
}

static void explain_numbers(struct causes *causes, struct failure *failure,
                            const struct test_values *values)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (size_t index = 0; index < MIN(values->faults.count, MOST_SYMPTOMS); index++) {
        g_ptr_array_add(chosen, cause_of_fault(causes, &values->faults.items[index]));
    }
    for (size_t index = 0; chosen->len > 0 && index < failure_record_count(failure); index++) {
        explain_record(failure, chosen, failure_record(failure, index));
    }
}

void symptoms_from_numbers(struct causes *causes)
{
    ARRAY(struct test_values) tests = {0};
    ARRAY(const struct mismatch *) records = {0};
    g_autoptr(GPtrArray) failures = g_ptr_array_new(); /* beside `tests` */
    ARRAY_EACH(struct failure, failure, causes->failures) {
        records.count = 0;
        for (size_t index = 0; index < failure_record_count(failure); index++) {
            if (failure_note(failure, failure_record(failure, index))->role == ROLE_NUMBERS) {
                (void)ARRAY_PUSH(records, failure_record(failure, index));
            }
        }
        if (records.count > 0) {
            struct test_values values = {.suite = failure->test->execution->suite};
            test_values_draw(&values, records.items, records.count);
            (void)ARRAY_PUSH(tests, values);
            g_ptr_array_add(failures, failure);
        }
    }
    faults_choose(tests.items, tests.count);
    ARRAY_EACH(struct test_values, values, tests) {
        explain_numbers(causes, failures->pdata[values - tests.items], values);
        test_values_release(values);
    }
    ARRAY_RELEASE(records);
    ARRAY_RELEASE(tests);
}
