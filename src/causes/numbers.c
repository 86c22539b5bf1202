/* Gives each wrong number the first of its test's chosen faults that fits it. */
#include "causes/choice.h"
#include "causes/symptoms.h"

enum {
    RECENT_VALUES = 256
};

/* Large tests repeat a few values, and reading one is slow. */
struct recent_value {
    const struct mismatch *record;
    uint8_t symptom; /* 0 if no fault fits */
};

static bool same_value(const struct mismatch *a, const struct mismatch *b)
{
    return a->expected == b->expected && a->actual == b->actual && a->case_name == b->case_name &&
           a->details == b->details && a->pattern == b->pattern;
}

static struct cause *cause_of_fault(struct causes *causes, const struct fault *fault)
{
    struct cause *cause = causes_intern(causes, fault_name(fault));
    if (!cause->fault) {
        cause->fault = g_memdup2(fault, sizeof *fault);
        (void)ARRAY_PUSH(causes->of_numbers, cause);
    }
    return cause;
}

/* `found` has the causes of the test's faults, once they are needed. */
static uint8_t explain(struct causes *causes, struct failure *failure,
                       const struct test_values *values, struct cause **found,
                       const struct mismatch *record)
{
    struct wrong_value value;
    if (!wrong_value_read(&value, record)) {
        return 0;
    }
    for (size_t index = 0; index < MIN(values->faults.count, MOST_SYMPTOMS); index++) {
        const struct fault *fault = &values->faults.items[index];
        int weight = fault_weigh(fault, &value);
        if (weight == WEIGHT_REFUTED) {
            continue;
        }
        found[index] = found[index] ? found[index] : cause_of_fault(causes, fault);
        struct symptom *symptom = failure_add_symptom(failure, found[index], record);
        if (symptom->mismatches == 0 || (symptom->is_weak && weight > symptom->weight)) {
            symptom->example = record;
            symptom->weight = weight;
            symptom->is_weak = !fault_is_shown_by(fault, weight);
        }
        return symptom->number;
    }
    return 0;
}

static void explain_numbers(struct causes *causes, struct failure *failure,
                            const struct test_values *values)
{
    struct recent_value recent[RECENT_VALUES] = {{0}};
    struct cause *found[MOST_SYMPTOMS] = {0};
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (failure_note(failure, record)->role != ROLE_NUMBERS) {
            continue;
        }
        struct recent_value *slot =
            &recent[atom_mix(record->expected->hash, record->actual) % RECENT_VALUES];
        if (!slot->record || !same_value(slot->record, record)) {
            *slot = (struct recent_value){record, explain(causes, failure, values, found, record)};
        }
        if (slot->symptom) {
            symptom_take_record(failure_numbered(failure, slot->symptom), failure, record);
        }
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
        if (values->faults.count > 0) {
            explain_numbers(causes, failures->pdata[values - tests.items], values);
        }
        test_values_release(values);
    }
    ARRAY_RELEASE(records);
    ARRAY_RELEASE(tests);
}
