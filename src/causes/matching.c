/* Whether a test shows a fault, whatever else is in its run. */
#include "causes/fault.h"
#include "causes/symptoms.h"

enum {
    GUESSED_RECORDS = 4
};

struct faults {
    struct fault *items;
    size_t count;
    size_t capacity;
};

/* Context, and a complaint that only repeats a wrong value, need not fit a fault themselves. */
static bool is_evidence_of(const struct failure *failure, const struct symptom *symptom,
                           const struct mismatch *record)
{
    const struct record_note *note = failure_note(failure, record);
    return note->symptom == symptom->number && note->role != ROLE_COMPLAINT &&
           note->role != ROLE_CONTEXT;
}

/* Whether each of the symptom's values fits one of the faults, and one at least shows it. */
static bool all_values_fit(const struct failure *failure, const struct symptom *symptom,
                           const struct faults *faults)
{
    bool is_shown = false;
    for (size_t index = 0; faults->count > 0 && index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (!is_evidence_of(failure, symptom, record)) {
            continue;
        }
        struct wrong_value value;
        int best = WEIGHT_REFUTED;
        bool is_read = wrong_value_read(&value, record);
        for (size_t at = 0; is_read && best <= 0 && at < faults->count; at++) {
            best = MAX(best, fault_weigh(&faults->items[at], &value));
        }
        if (best == WEIGHT_REFUTED) {
            return false;
        }
        is_shown = is_shown || best > 0;
    }
    return is_shown;
}

/* An id cannot be turned back into its fault, so faults are guessed and their ids compared. */
static void find_accepted(const struct failure *failure, const struct symptom *symptom,
                          id_filter *accepts, void *state, struct faults *accepted)
{
    struct guesses guesses;
    guesses.count = 0;
    struct wrong_value value = {.count = 0};
    size_t guessed = 0;
    for (size_t index = 0; index < failure_record_count(failure) && guessed < GUESSED_RECORDS;
         index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (is_evidence_of(failure, symptom, record) && wrong_value_read(&value, record)) {
            guessed++;
            faults_guess(&value, &guesses);
            ARRAY_EACH(const struct cause *const, cause, failure->run_causes->of_numbers) {
                guesses_add(&guesses, *(*cause)->fault);
            }
        }
    }
    for (const struct fault *fault = guesses.items; fault < guesses.items + guesses.count;
         fault++) {
        struct cause_name name = fault_name(fault);
        if (key_is_among(name.key, accepts, state)) {
            (void)ARRAY_PUSH(*accepted, *fault);
        }
        cause_name_release(&name);
    }
}

/* `accepted` holds the faults that count whether or not they are guessed. It is released. */
static bool is_among(const struct failure *failure, const struct symptom *symptom,
                     id_filter *accepts, void *state, struct faults accepted)
{
    bool found = accepts(state, symptom->cause->id);
    if (!found && symptom->is_weak) {
        found = own_id_is_among(failure, accepts, state) ||
                (failure->symptoms.count == 1 && traits_are_among(failure, accepts, state));
    }
    if (!found && !symptom->is_ending) {
        find_accepted(failure, symptom, accepts, state, &accepted);
        found = all_values_fit(failure, symptom, &accepted);
    }
    ARRAY_RELEASE(accepted);
    return found;
}

bool symptom_is_among(const struct failure *failure, const struct symptom *symptom,
                      id_filter *accepts, void *state)
{
    return is_among(failure, symptom, accepts, state, (struct faults){0});
}

static bool is_the_id(void *state, const char *id)
{
    return g_ascii_strcasecmp(state, id) == 0;
}

static bool shows(const struct failure *failure, const char *id, const struct fault *fault)
{
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        struct faults given = {0};
        if (fault) {
            (void)ARRAY_PUSH(given, *fault);
        }
        if (is_among(failure, symptom, is_the_id, (void *)id, given)) {
            return true;
        }
    }
    return false;
}

bool failure_shows(const struct failure *failure, const char *id)
{
    return shows(failure, id, NULL);
}

bool failure_shows_cause(const struct failure *failure, const struct cause *cause)
{
    return shows(failure, cause->id, cause->fault);
}

static bool is_id_of_failure(void *state, const char *id)
{
    ARRAY_EACH(const struct symptom, symptom, ((const struct failure *)state)->symptoms) {
        if (strcmp(symptom->cause->id, id) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_within(const struct failure *failure, const struct failure *other)
{
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        struct faults given = {0};
        ARRAY_EACH(const struct symptom, others, other->symptoms) {
            if (others->cause->fault) {
                (void)ARRAY_PUSH(given, *others->cause->fault);
            }
        }
        if (!is_among(failure, symptom, is_id_of_failure, (void *)other, given)) {
            return false;
        }
    }
    return true;
}

bool causes_agree(const struct failure *a, const struct failure *b)
{
    return is_within(a, b) && is_within(b, a);
}
