/*
 * What no fault explains. A complaint mostly repeats the evidence beside it, and goes with that. A
 * wrong value, a crash, or a case with nothing but complaints gets a cause of the test's own.
 */
#include "causes/symptoms.h"
#include "model/pattern.h"

const struct mismatch *failure_first_record(const struct failure *failure)
{
    const struct mismatch *first = NULL;
    bool crashed = failure->test->status == STATUS_CRASH;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (record->kind == MISMATCH_VALUE) {
            return record;
        }
        bool is_better = !first || (first->anonymous && (!record->anonymous || crashed));
        first = is_better ? record : first;
    }
    return first;
}

static bool is_value(enum record_role role)
{
    return role == ROLE_NUMBERS || role == ROLE_OTHER_VALUE;
}

/* Whether the record has a cause that it would have in any run. */
static bool is_firmly_explained(const struct failure *failure, const struct mismatch *record)
{
    const struct symptom *symptom = failure_symptom_of(failure, record);
    return symptom && !symptom->is_weak;
}

/* Sums of the hashes of distinct messages. Ids rest on them, and g_str_hash() never changes. */
struct message_sums {
    uint32_t all;
    uint32_t of_values;
    uint32_t of_cases; /* of complaints in a case */
};

static struct message_sums sum_messages(const struct failure *failure)
{
    g_autoptr(GHashTable) seen = atom_table_new();
    struct message_sums sums = {0};
    const struct atom *last = NULL;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (record->field == last || record->anonymous || is_firmly_explained(failure, record)) {
            continue;
        }
        last = record->field;
        uint32_t hash = g_hash_table_add(seen, (void *)last) ? g_str_hash(last->text) : 0;
        sums.all += hash;
        sums.of_values += is_value(failure_note(failure, record)->role) ? hash : 0;
        sums.of_cases += record->case_name->length > 0 ? hash : 0;
    }
    return sums;
}

/*
 * The test's name and its unexplained messages. Beside another cause it leaves out the complaints
 * that may be that cause's, so that the key still fits once the other is fixed.
 */
static char *own_key(const struct failure *failure, bool beside_others)
{
    const struct test *test = failure->test;
    struct message_sums sums = sum_messages(failure);
    uint32_t narrow = sums.of_values ? sums.of_values : sums.of_cases;
    return g_strdup_printf("%s/%s %s %08x", test->execution->suite->text, test->name->text,
                           status_name(test->status), beside_others ? narrow : sums.all);
}

bool own_id_is_among(const struct failure *failure, id_filter *accepts, void *state)
{
    g_autofree char *alone = own_key(failure, false);
    g_autofree char *beside_others = own_key(failure, true);
    /* A test that said nothing is not the same as one that complains outside any case. */
    bool says_nothing = g_str_has_suffix(beside_others, " 00000000");
    return key_is_among(alone, accepts, state) ||
           (!says_nothing && key_is_among(beside_others, accepts, state));
}

static char *own_title(const struct test *test, const struct mismatch *record, bool is_ending)
{
    if (is_ending) {
        return g_strdup(test->message->length > 0 ? test->message->text
                                                  : "crashed, hung or was cut off");
    }
    if (record && !record->anonymous) {
        GString *sentence = g_string_new(NULL);
        mismatch_append_sentence(sentence, record);
        return g_string_free(sentence, FALSE);
    }
    if (test->message->length > 0) {
        return g_strdup(test->message->text);
    }
    return g_strdup(record && test->status_only
                        ? "failed among worker threads, whose lines are mixed"
                        : "failed without saying why");
}

/* Maps each case that shows evidence to the number of a symptom of it, or to 0 if it has none. */
static GHashTable *index_cases(const struct failure *failure)
{
    GHashTable *by_case = atom_table_new();
    const struct atom *last = NULL;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        const struct record_note *note = failure_note(failure, record);
        if (record->case_name != last && record->case_name->length > 0 &&
            (note->symptom || is_value(note->role))) {
            last = record->case_name;
            g_hash_table_insert(by_case, (void *)last, GUINT_TO_POINTER(note->symptom));
        }
    }
    return by_case;
}

/* The number of the symptom that a complaint repeats; 0 if it may tell of another fault. */
static uint8_t repeated_symptom(const struct failure *failure, GHashTable *by_case,
                                const struct mismatch *record)
{
    if (record->case_name->length > 0 && g_hash_table_size(by_case) > 0) {
        return (uint8_t)GPOINTER_TO_UINT(g_hash_table_lookup(by_case, record->case_name));
    }
    /* Else it goes with the first symptom, unless that is a signal, which explains no complaint. */
    return failure->symptoms.items->cause->is_vague ? 0 : 1;
}

/* Gives complaints and context their symptoms. Returns the best of the records that are left. */
static const struct mismatch *attach_complaints(struct failure *failure)
{
    g_autoptr(GHashTable) by_case = NULL;
    const struct mismatch *left = NULL;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        struct record_note *note = failure_note(failure, record);
        if (note->symptom) {
            continue;
        }
        by_case = by_case ? by_case : index_cases(failure);
        uint8_t number = note->role == ROLE_CONTEXT ? 1 : 0; /* context goes with the first */
        if (note->role == ROLE_COMPLAINT) {
            number = repeated_symptom(failure, by_case, record);
        }
        if (number) {
            symptom_take_record(failure_numbered(failure, number), failure, record);
            continue;
        }
        if (note->role == ROLE_COMPLAINT && !g_hash_table_contains(by_case, record->case_name) &&
            record->case_name->length > 0) {
            note->role = ROLE_OWN_COMPLAINT;
        }
        left = !left || (left->kind != MISMATCH_VALUE && record->kind == MISMATCH_VALUE) ? record
                                                                                         : left;
    }
    return left;
}

void symptom_from_leftovers(struct causes *causes, struct failure *failure)
{
    bool has_others = failure->symptoms.count > 0;
    bool is_ending = failure_lacks_ending(failure);
    const struct mismatch *example =
        has_others ? attach_complaints(failure) : failure_first_record(failure);
    if (has_others && !example && !is_ending) {
        return;
    }
    struct cause *cause =
        causes_intern(causes, (struct cause_name){own_key(failure, has_others),
                                                  own_title(failure->test, example, is_ending)});
    cause->explained = false;
    struct symptom *symptom = failure_add_symptom(failure, cause, example);
    symptom->is_weak = true;
    symptom->is_ending = is_ending;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        if (!failure_note(failure, failure_record(failure, index))->symptom) {
            symptom_take_record(symptom, failure, failure_record(failure, index));
        }
    }
}
