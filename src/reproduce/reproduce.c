#include "reproduce/reproduce.h"

/* Of the first cause for which `filter` asks, else the test's first. */
static const struct symptom *choose_symptom(const struct failure *failure,
                                            const struct triage_options *filter)
{
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (cause_is_among(symptom->cause, filter->causes)) {
            return symptom;
        }
    }
    return failure->symptoms.items;
}

/* A test that fails steadily makes a better example than a flake, however quick. */
static bool is_handier(const struct test *test, const struct test *other)
{
    if (test_is_flaky(test) != test_is_flaky(other)) {
        return test_is_flaky(other);
    }
    return test->seconds >= 0 &&
           (other->seconds < 0 || test->seconds / (double)test_attempt_count(test) <
                                      other->seconds / (double)test_attempt_count(other));
}

static const struct failure *quickest_of(const struct cause *cause)
{
    const struct failure *quickest = cause->failures.items[0];
    ARRAY_EACH(const struct failure *const, failure, cause->failures) {
        quickest = is_handier((*failure)->test, quickest->test) ? *failure : quickest;
    }
    return quickest;
}

/* The mark that a run leaves on a row that it did not finish is no failure of the driver's. */
static bool add_target(struct reproduction *reproduction, const struct failure *failure,
                       const struct triage_options *filter, GError **error)
{
    struct target target = target_make(failure->test, choose_symptom(failure, filter));
    bool found = origin_find(reproduction->origins, failure->test, &target.origin, error);
    if (found && target.origin.executable) {
        (void)ARRAY_PUSH(reproduction->results, ((struct reproduced){.target = target}));
    } else {
        target_release(&target);
    }
    return found;
}

bool reproduction_plan(struct reproduction *reproduction, const struct run *run,
                       const struct triage_options *filter, const struct trial_options *options,
                       GError **error)
{
    *reproduction = (struct reproduction){
        .triage = triage_run(run, filter, error),
        .origins = origins_new(&options->given),
        .trials = {.options = options, .references = {run, .any_device = options->any_device}}};
    if (!reproduction->triage) {
        return false;
    }
    const struct causes *causes = reproduction->triage->causes;
    bool planned = true;
    if (filter->only) {
        ARRAY_EACH(const struct failure, failure, causes->failures) {
            planned = planned && add_target(reproduction, failure, filter, error);
        }
        return planned && (reproduction->results.count > 0 ||
                           FAIL(error, ERROR_USAGE, "%s: no test that %s names fails there",
                                run->name->text, reproduction->triage->filter));
    }
    ARRAY_EACH(struct cause *const, cause, causes->listed) {
        struct triage_options one = {.causes = (const char *const[]){(*cause)->id, NULL}};
        planned = planned && (!cause_is_among(*cause, filter->causes) ||
                              add_target(reproduction, quickest_of(*cause), &one, error));
    }
    return planned;
}

static bool try_one_thread(struct trials *trials, struct reproduced *result, GError **error)
{
    struct variation variation = smallest_variation(&result->smallest);
    variation.one_thread = true;
    struct tries *tries = trials_find(trials, &result->target, variation);
    result->one_thread = tries;
    return !tries || tries->count > 0 || trials_add(trials, tries, error);
}

bool reproduction_run(struct reproduction *reproduction, const char *folder, GError **error)
{
    struct trials *trials = &reproduction->trials;
    trials->folder = folder;
    size_t number = 0;
    ARRAY_EACH(struct reproduced, result, reproduction->results) {
        trials_note(trials->options, "[%zu/%zu] trying %s", ++number, reproduction->results.count,
                    result->target.name);
        if (!smallest_find(trials, &result->target, trials->options->times, &result->smallest,
                           error) ||
            (outcome_shows_fault(result->smallest.outcome) &&
             !try_one_thread(trials, result, error))) {
            return false;
        }
        reproduction->by_outcome[result->smallest.outcome]++;
    }
    return true;
}

void reproduction_release(struct reproduction *reproduction)
{
    trials_release(&reproduction->trials);
    ARRAY_EACH(struct reproduced, result, reproduction->results) {
        smallest_release(&result->smallest);
        target_release(&result->target);
    }
    ARRAY_RELEASE(reproduction->results);
    origins_free(reproduction->origins);
    triage_free(reproduction->triage);
}
