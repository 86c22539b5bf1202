#include "causes/evidence.h"

#include "model/pattern.h"

enum {
    SAMPLED_RECORDS = 8,
    MOST_CLUES = 64,
};

enum holding {
    HOLDS_UNKNOWN,
    HOLDS_NUMBERS,
    HOLDS_CODES,
    HOLDS_TEXTS,
};

/* What the records of one pattern are; a large test repeats a few patterns many times. */
struct pattern_note {
    enum holding holds;
    const struct evidence *last_reader;
    const struct mismatch *last_call; /* many tests repeat one call's failure word for word */
    struct clue call;
};

struct gatherer {
    const struct run *run;
    struct pattern_note *notes;
};

/* The records with the smallest hashes, so that neither order nor repetition counts. */
struct draw {
    const struct mismatch *records[SAMPLED_RECORDS];
    uint32_t hashes[SAMPLED_RECORDS];
    size_t count;
};

/* One test's records so far. */
struct trail {
    struct draw draw;
    const struct mismatch *last_number;
    GHashTable *codes;                   /* to tell a new error from an echo */
    const struct mismatch *failed_build; /* the first */
    bool awaits_diagnostic;
    bool has_diagnostic;
};

struct gatherer *gatherer_new(const struct run *run)
{
    struct gatherer *gatherer = g_new(struct gatherer, 1);
    *gatherer = (struct gatherer){run, g_new0(struct pattern_note, run->patterns.count)};
    return gatherer;
}

void gatherer_free(struct gatherer *gatherer)
{
    for (size_t index = 0; index < gatherer->run->patterns.count; index++) {
        clue_release(&gatherer->notes[index].call);
    }
    g_free(gatherer->notes);
    g_free(gatherer);
}

void clue_release(struct clue *clue)
{
    g_free(clue->key);
    g_free(clue->title);
}

void evidence_add(struct evidence *evidence, struct clue clue)
{
    clue.key = clue.key ? clue.key : g_strdup(clue.title);
    ARRAY_EACH(const struct clue, other, evidence->clues) {
        if (strcmp(other->key, clue.key) == 0) {
            clue_release(&clue);
            return;
        }
    }
    if (evidence->clues.count < MOST_CLUES) {
        (void)ARRAY_PUSH(evidence->clues, clue);
        return;
    }
    /* Past the limit a clue still changes the id, but no row can name it alone. */
    struct clue *last = ARRAY_LAST(evidence->clues);
    char *both = g_strdup_printf("%08x", g_str_hash(last->key) ^ g_str_hash(clue.key) * 31);
    g_free(last->key);
    last->key = both;
    clue_release(&clue);
}

void evidence_free(struct evidence *evidence)
{
    if (!evidence) {
        return;
    }
    ARRAY_EACH(struct clue, clue, evidence->clues) {
        clue_release(clue);
    }
    ARRAY_RELEASE(evidence->clues);
    ARRAY_RELEASE(evidence->samples);
    g_free(evidence);
}

static void draw_record(struct draw *draw, const struct mismatch *record)
{
    uint32_t hash = atom_mix(atom_mix(0, record->expected), record->actual);
    size_t place = draw->count;
    while (place > 0 && draw->hashes[place - 1] > hash) {
        place--;
    }
    if (place == SAMPLED_RECORDS || (place > 0 && draw->hashes[place - 1] == hash)) {
        return;
    }
    draw->count = MIN(draw->count + 1, SAMPLED_RECORDS);
    for (size_t index = draw->count - 1; index > place; index--) {
        draw->records[index] = draw->records[index - 1];
        draw->hashes[index] = draw->hashes[index - 1];
    }
    draw->records[place] = record;
    draw->hashes[place] = hash;
}

static void take_samples(struct evidence *evidence, const struct draw *draw)
{
    struct sample samples[SAMPLED_RECORDS + MOST_SAMPLES_PER_RECORD];
    size_t count = 0;
    for (size_t index = 0; index < draw->count && count < SAMPLED_RECORDS; index++) {
        count += samples_read(draw->records[index], &samples[count]);
    }
    evidence->samples.items = g_memdup2(samples, count * sizeof *samples);
    evidence->samples.count = evidence->samples.capacity = count;
}

static bool is_build_code(struct span code)
{
    return span_ends(code, "_PROGRAM_FAILURE");
}

/* After one call has failed, those that are given what it should have made fail too. */
static bool is_aftermath(struct span code)
{
    return span_strip_prefix(&code, "CL_INVALID_") &&
           span_is_one_of(code,
                          "CONTEXT COMMAND_QUEUE MEM_OBJECT PROGRAM PROGRAM_EXECUTABLE KERNEL "
                          "KERNEL_ARGS EVENT EVENT_WAIT_LIST SAMPLER");
}

/* NULL if the record is no failing call. */
static const struct clue *call_of(struct pattern_note *note, const struct mismatch *record)
{
    const struct mismatch *last = note->last_call;
    if (!last || record->actual->length == 0 || !atom_same(last->field, record->field) ||
        !atom_same(last->expected, record->expected) || !atom_same(last->actual, record->actual)) {
        clue_release(&note->call);
        note->call = (struct clue){0};
        note->last_call = record;
        (void)clue_of_call(record, &note->call);
    }
    return note->call.title ? &note->call : NULL;
}

static void read_call(struct evidence *evidence, struct trail *trail, struct pattern_note *note,
                      const struct mismatch *record)
{
    struct span code = call_error_code(record);
    if (is_build_code(code) && !span_starts(atom_span(record->expected), "CL_INVALID")) {
        trail->failed_build = trail->failed_build ? trail->failed_build : record;
        trail->awaits_diagnostic = true;
        return;
    }
    const struct clue *call = code.length > 0 ? call_of(note, record) : NULL;
    if (!call) {
        return;
    }
    if (record->kind == MISMATCH_ERROR) {
        if ((trail->codes || trail->failed_build) && is_aftermath(code)) {
            return;
        }
        /* Each caller reports the same code again, in words of its own. */
        trail->codes = trail->codes ? trail->codes : g_hash_table_new(NULL, NULL);
        if (!g_hash_table_add(trail->codes, GUINT_TO_POINTER(span_hash(code)))) {
            return;
        }
    }
    evidence_add(evidence, (struct clue){NULL, g_strdup(call->title), record});
}

/* A compiler's later errors mostly follow from its first. */
static void read_diagnostic(struct evidence *evidence, struct trail *trail,
                            const struct mismatch *record)
{
    struct clue clue;
    if ((trail->awaits_diagnostic || !trail->has_diagnostic) && clue_of_diagnostic(record, &clue)) {
        evidence_add(evidence, clue);
        trail->awaits_diagnostic = false;
        trail->has_diagnostic = true;
    }
}

static enum holding classify(const struct pattern *pattern, const struct mismatch *record)
{
    struct number_reader reader = number_reader_make(record);
    struct number expected;
    struct number actual;
    if (pattern->comparison != PATTERN_EXACT ||
        (number_reader_next(&reader, &expected, &actual) && !atom_is(record->field, "output"))) {
        return HOLDS_NUMBERS;
    }
    return call_error_code(record).length > 0 ? HOLDS_CODES : HOLDS_TEXTS;
}

static void read_value(struct evidence *evidence, struct trail *trail, struct pattern_note *note,
                       const struct pattern *pattern, const struct mismatch *record)
{
    if (note->holds == HOLDS_UNKNOWN) {
        note->holds = classify(pattern, record);
    }
    if (note->holds == HOLDS_NUMBERS) {
        draw_record(&trail->draw, record);
        trail->last_number = record;
    } else if (note->holds == HOLDS_CODES) {
        read_call(evidence, trail, note, record);
    } else if (note->last_reader != evidence && pattern_is_telling(pattern)) {
        evidence_add(evidence, (struct clue){NULL, g_strdup(pattern->title->text), record});
    } else if (note->last_reader != evidence) {
        evidence->unexplained = record;
    }
}

static void read_error(struct evidence *evidence, struct trail *trail, struct pattern_note *note,
                       const struct mismatch *record)
{
    struct clue clue;
    /* Records that have no identity share one pattern, whatever they say. */
    if (note->last_reader == evidence && !record->anonymous &&
        !is_build_code(atom_span(record->actual))) {
        return;
    }
    if (clue_of_abort(record, &clue)) {
        evidence_add(evidence, clue);
    } else {
        read_call(evidence, trail, note, record);
    }
}

struct evidence *evidence_gather(struct gatherer *gatherer, const struct failure *failure)
{
    struct evidence *evidence = g_new0(struct evidence, 1);
    struct trail trail = {0};
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        struct pattern_note *note = &gatherer->notes[record->pattern];
        if (record->anonymous && failure->test->status_only) { /* it may be another thread's */
            continue;
        }
        if (record->kind == MISMATCH_VALUE) {
            read_value(evidence, &trail, note, run_pattern(gatherer->run, record), record);
        } else if (record->kind == MISMATCH_DIAGNOSTIC) {
            read_diagnostic(evidence, &trail, record);
        } else {
            read_error(evidence, &trail, note, record);
        }
        note->last_reader = evidence;
    }
    struct clue clue;
    if (trail.failed_build && !trail.has_diagnostic && clue_of_call(trail.failed_build, &clue)) {
        evidence_add(evidence, clue);
    }
    g_clear_pointer(&trail.codes, g_hash_table_unref);
    take_samples(evidence, &trail.draw);
    if (trail.last_number && evidence->samples.count == 0) {
        evidence->unexplained = trail.last_number;
    }
    return evidence;
}
