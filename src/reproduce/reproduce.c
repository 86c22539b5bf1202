#include "reproduce/reproduce.h"

/* The first that one of `ids` fits, or NULL. */
static const struct symptom *choose_symptom(const struct failure *failure, const char *const *ids)
{
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (symptom_is_asked_for(failure, symptom, ids)) {
            return symptom;
        }
    }
    return NULL;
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

static const struct failure *handier(const struct failure *best, const struct failure *failure)
{
    return !best || is_handier(failure->test, best->test) ? failure : best;
}

/* A failure that no process gave, such as the crash of an unfinished row, is passed over. */
static bool add_target(struct reproduction *reproduction, const struct failure *failure,
                       const struct symptom *symptom, GError **error)
{
    const struct trials *trials = &reproduction->trials;
    struct target target = target_make(failure->test, symptom);
    bool found = origin_find(&target.origin, failure->test, &trials->options->given,
                             trials->journals, error);
    if (found && target.origin.executable) {
        (void)ARRAY_PUSH(reproduction->results, ((struct reproduced){.target = target}));
    } else {
        target_release(&target);
    }
    return found;
}

static bool add_each_cause(struct reproduction *reproduction, GError **error)
{
    ARRAY_EACH(struct cause *const, cause, reproduction->triage->causes->listed) {
        const struct failure *best = NULL;
        ARRAY_EACH(const struct failure *const, failure, (*cause)->failures) {
            best = handier(best, *failure);
        }
        if (best && !add_target(reproduction, best, failure_symptom(best, *cause), error)) {
            return false;
        }
    }
    return true;
}

/* An id may come from a diff or another run, and so be that of no cause of this one. */
static bool add_one_cause(struct reproduction *reproduction, const char *id, GError **error)
{
    const char *const ids[] = {id, NULL};
    const struct failure *best = NULL;
    ARRAY_EACH(const struct failure, failure, reproduction->triage->causes->failures) {
        best = choose_symptom(failure, ids) ? handier(best, failure) : best;
    }
    return !best || add_target(reproduction, best, choose_symptom(best, ids), error);
}

static bool add_each_test(struct reproduction *reproduction, const char *const *ids, GError **error)
{
    ARRAY_EACH(const struct failure, failure, reproduction->triage->causes->failures) {
        const struct symptom *symptom = choose_symptom(failure, ids);
        if (symptom && !add_target(reproduction, failure, symptom, error)) {
            return false;
        }
    }
    return true;
}

bool reproduction_plan(struct reproduction *reproduction, const struct run *run,
                       const struct triage_options *filter, const struct trial_options *options,
                       GError **error)
{
    *reproduction = (struct reproduction){
        .triage = triage_run(run, filter, error),
        .trials =
            trials_make(options, (struct references){run, .any_device = options->any_device})};
    if (!reproduction->triage) {
        return false;
    }
    if (!reproduction->triage->filter) {
        return add_each_cause(reproduction, error);
    }
    bool planned = !filter->only || add_each_test(reproduction, filter->causes, error);
    for (const char *const *id = filter->causes; planned && !filter->only && *id; id++) {
        planned = add_one_cause(reproduction, *id, error);
    }
    return planned && (reproduction->results.count > 0 ||
                       FAIL(error, ERROR_USAGE, "%s: no test that %s names fails there",
                            run->name->text, reproduction->triage->filter));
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
            (recurrence_shows_fault(result->smallest.recurs) &&
             !try_one_thread(trials, result, error))) {
            return false;
        }
        reproduction->by_recurrence[result->smallest.recurs]++;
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
    triage_free(reproduction->triage);
}
