/* What a row with a cause may take for granted about a failure. */
#include "diff/causes/evidence.h"

static void add_id(GStrvBuilder *ids, const char *key)
{
    char id[CAUSE_ID_LENGTH + 1];
    cause_id_of(key, id);
    g_strv_builder_add(ids, id);
}

static bool fits_all_numbers(const struct failure *failure, const struct fault *fault)
{
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        struct sample samples[MOST_SAMPLES_PER_RECORD];
        size_t count = samples_read(failure_record(failure, index), samples);
        for (const struct sample *sample = samples; sample < samples + count; sample++) {
            if (fault_gain(fault, sample) == FAULT_CONTRADICTED) {
                return false;
            }
        }
    }
    return true;
}

bool evidence_explains_all(const struct failure *failure)
{
    return !failure->evidence->has_fault || fits_all_numbers(failure, &failure->evidence->fault);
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
    if (!is_of_numbers || evidence_explains_all(failure)) {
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
        return true;
    }
    if (a->evidence->clues.count != 1 || b->evidence->clues.count != 1) {
        return false;
    }
    g_auto(GStrv) ids_of_a = evidence_ids(a, a->evidence->clues.items);
    g_auto(GStrv) ids_of_b = evidence_ids(b, b->evidence->clues.items);
    return g_strv_contains((const char *const *)ids_of_a, b->cause->id) ||
           g_strv_contains((const char *const *)ids_of_b, a->cause->id);
}
