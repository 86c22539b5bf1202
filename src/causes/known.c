/* What a row with a cause may take for granted about a failure. */
#include "causes/evidence.h"

static void add_id(GStrvBuilder *ids, const char *key)
{
    char id[CAUSE_ID_LENGTH + 1];
    cause_id_of(key, id);
    g_strv_builder_add(ids, id);
}

/* Such as addresses, or "0 or 4": no fault can be tried on them, so none explains them. */
static bool holds_other_numbers(const struct mismatch *record)
{
    struct number_reader reader = number_reader_make(record);
    struct number expected;
    struct number actual;
    return record->kind == MISMATCH_VALUE && !atom_same(record->expected, record->actual) &&
           number_reader_next(&reader, &expected, &actual);
}

static bool fits_all_numbers(const struct failure *failure, const struct fault *fault)
{
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        struct sample samples[MOST_SAMPLES_PER_RECORD];
        const struct mismatch *record = failure_record(failure, index);
        size_t count = samples_read(record, samples);
        if (count == 0 && holds_other_numbers(record)) {
            return false;
        }
        for (const struct sample *sample = samples; sample < samples + count; sample++) {
            if (fault_gain(fault, sample) == FAULT_CONTRADICTED) {
                return false;
            }
        }
    }
    return true;
}

/* A bare complaint mostly repeats the evidence beside it, but not in a case that has none. */
static bool has_unexplained_case(const struct failure *failure)
{
    g_autoptr(GHashTable) explained = atom_table_new();
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (record->case_name->length > 0 &&
            (record->kind != MISMATCH_ERROR || call_error_code(record).length > 0)) {
            g_hash_table_add(explained, (void *)record->case_name);
        }
    }
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct atom *case_name = failure_record(failure, index)->case_name;
        if (case_name->length > 0 && g_hash_table_size(explained) > 0 &&
            !g_hash_table_contains(explained, case_name)) {
            return true;
        }
    }
    return false;
}

bool evidence_explains_all(const struct failure *failure)
{
    const struct evidence *evidence = failure->evidence;
    return evidence->is_weak ||
           (!has_unexplained_case(failure) &&
            (!evidence->has_fault || fits_all_numbers(failure, &evidence->fault)));
}

static void add_other_faults(GStrvBuilder *ids, const struct failure *failure)
{
    const struct evidence *evidence = failure->evidence;
    int least = TELLING_GAIN;
    if (evidence->has_fault) {
        least = MAX(least, evidence_fit(evidence, &evidence->fault).gain - TOLERATED_LOSS);
    }
    struct proposals proposals;
    evidence_propose(failure->evidence, &proposals);
    for (const struct fault *fault = proposals.items; fault < proposals.items + proposals.count;
         fault++) {
        struct fit fit = evidence_fit(failure->evidence, fault);
        if (fit.gain >= least && fit.refuted == 0 && fits_all_numbers(failure, fault)) {
            g_autofree char *title = fault_title(fault);
            add_id(ids, title);
        }
    }
}

GStrv evidence_ids(const struct failure *failure, const struct clue *clue)
{
    const struct evidence *evidence = failure->evidence;
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    g_autofree char *fault = evidence->has_fault ? fault_title(&evidence->fault) : NULL;
    bool is_of_numbers = g_strcmp0(fault, clue->key) == 0;
    if (!evidence->is_weak && has_unexplained_case(failure)) {
        return g_strv_builder_end(ids);
    }
    if (!is_of_numbers || fits_all_numbers(failure, &evidence->fault)) {
        add_id(ids, clue->key);
    }
    if (is_of_numbers || evidence->is_weak) {
        add_other_faults(ids, failure);
    }
    if (evidence->is_weak) {
        g_autoptr(GPtrArray) traits = traits_of(failure);
        for (size_t index = 0; index < traits->len; index++) {
            add_id(ids, traits->pdata[index]);
        }
    }
    return g_strv_builder_end(ids);
}

bool causes_agree(const struct failure *a, const struct failure *b)
{
    if (strcmp(a->cause->id, b->cause->id) == 0) {
        /* Without evidence, an id says only that one test complains in the same words. */
        return a->cause->explained || !a->example || !b->example ||
               atom_same(a->example->actual, b->example->actual);
    }
    if (a->evidence->clues.count != 1 || b->evidence->clues.count != 1) {
        return false;
    }
    g_auto(GStrv) ids_of_a = evidence_ids(a, a->evidence->clues.items);
    g_auto(GStrv) ids_of_b = evidence_ids(b, b->evidence->clues.items);
    return g_strv_contains((const char *const *)ids_of_a, b->cause->id) ||
           g_strv_contains((const char *const *)ids_of_b, a->cause->id);
}

const struct cause *failure_cause_of(const struct failure *failure, const struct mismatch *record)
{
    (void)record;
    return failure->cause;
}

bool failure_shows(const struct failure *failure, const char *id)
{
    ARRAY_EACH(const struct clue, clue, failure->evidence->clues) {
        g_auto(GStrv) ids = evidence_ids(failure, clue);
        if (g_strv_contains((const char *const *)ids, id)) {
            return true;
        }
    }
    return strcmp(failure->cause->id, id) == 0;
}
