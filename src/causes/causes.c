#include "causes/causes.h"

#include "causes/fault.h"
#include "causes/symptoms.h"

static void free_cause(void *data)
{
    struct cause *cause = data;
    g_free(cause->title);
    g_free(cause->fault);
    ARRAY_RELEASE(cause->failures);
    g_free(cause);
}

static void index_failures(struct causes *causes)
{
    g_hash_table_remove_all(causes->by_test);
    ARRAY_EACH(struct failure, failure, causes->failures) {
        g_hash_table_insert(causes->by_test, (void *)failure->test, failure);
    }
}

struct causes *causes_new(const struct run *run)
{
    struct causes *causes = g_new0(struct causes, 1);
    causes->run = run;
    causes->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_cause);
    causes->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    causes->by_test = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (status_is_failing(test->status)) {
                (void)ARRAY_PUSH(
                    causes->failures,
                    ((struct failure){.test = test, .run_causes = causes, .listed = true}));
            }
        }
    }
    index_failures(causes);
    return causes;
}

static void release_failure(struct failure *failure)
{
    ARRAY_RELEASE(failure->fresh);
    ARRAY_RELEASE(failure->symptoms);
    g_free(failure->notes);
}

void causes_free(struct causes *causes)
{
    if (!causes) {
        return;
    }
    ARRAY_EACH(struct failure, failure, causes->failures) {
        release_failure(failure);
    }
    ARRAY_RELEASE(causes->failures);
    ARRAY_RELEASE(causes->listed);
    ARRAY_RELEASE(causes->of_numbers);
    g_hash_table_unref(causes->by_key);
    g_hash_table_unref(causes->by_id);
    g_hash_table_unref(causes->by_test);
    g_free(causes);
}

struct failure *causes_failure_of(const struct causes *causes, const struct test *test)
{
    return test && status_is_failing(test->status) ? g_hash_table_lookup(causes->by_test, test)
                                                   : NULL;
}

void cause_id_of(const char *key, char id[CAUSE_ID_LENGTH + 1])
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    /* A spreadsheet would make a number of 00123456 or 12e45678, and save it otherwise. */
    const char *start = digest;
    while (strspn(start, "0123456789e") >= CAUSE_ID_LENGTH && start[CAUSE_ID_LENGTH] != '\0') {
        start++;
    }
    (void)g_strlcpy(id, start, CAUSE_ID_LENGTH + 1);
}

struct cause *causes_intern(struct causes *causes, struct cause_name name)
{
    struct cause *cause = g_hash_table_lookup(causes->by_key, name.key);
    if (cause) {
        cause_name_release(&name);
        return cause;
    }
    cause = g_new0(struct cause, 1);
    cause->title = g_strdelimit(name.title, "\r\n", ' ');
    cause->explained = true;
    g_autoptr(GString) key = g_string_new(name.key);
    do { /* among tens of thousands of causes, two ids may be the same */
        cause_id_of(key->str, cause->id);
        g_string_append_c(key, '\n');
    } while (g_hash_table_contains(causes->by_id, cause->id));
    g_hash_table_insert(causes->by_id, cause->id, cause);
    g_hash_table_insert(causes->by_key, name.key, cause);
    return cause;
}

struct symptom *failure_symptom(const struct failure *failure, const struct cause *cause)
{
    ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
        if (symptom->cause == cause) {
            return symptom;
        }
    }
    return NULL;
}

struct symptom *failure_add_symptom(struct failure *failure, struct cause *cause,
                                    const struct mismatch *example)
{
    struct symptom *symptom = failure_symptom(failure, cause);
    struct symptom added = {
        .cause = cause, .example = example, .number = (uint8_t)(failure->symptoms.count + 1)};
    return symptom ? symptom : ARRAY_PUSH(failure->symptoms, added);
}

void symptom_take_record(struct symptom *symptom, const struct failure *failure,
                         const struct mismatch *record)
{
    struct record_note *note = failure_note(failure, record);
    note->symptom = note->symptom ? note->symptom : symptom->number;
    symptom->mismatches++;
    symptom->has_values = symptom->has_values || record->kind == MISMATCH_VALUE;
}

struct symptom *failure_symptom_of(const struct failure *failure, const struct mismatch *record)
{
    ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
        if (symptom->number == failure_note(failure, record)->symptom) {
            return symptom;
        }
    }
    return NULL;
}

const struct cause *failure_cause_of(const struct failure *failure, const struct mismatch *record)
{
    uintptr_t offset = (uintptr_t)record - (uintptr_t)failure->test->mismatches.items;
    bool is_of_test = offset / sizeof *record < failure->test->mismatches.count;
    const struct symptom *symptom = is_of_test ? failure_symptom_of(failure, record) : NULL;
    return symptom ? symptom->cause : NULL;
}

bool failure_lacks_ending(const struct failure *failure)
{
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (symptom->is_ending) {
            return false;
        }
    }
    /* Where a test is judged by its new records, it crashed before too. */
    return failure->test->status == STATUS_CRASH && failure->fresh.count == 0;
}

static int by_share_of_test(const void *left, const void *right)
{
    const struct symptom *a = left;
    const struct symptom *b = right;
    int order = ORDER(b->cause->explained, a->cause->explained);
    order = order ? order : ORDER(a->cause->is_vague, b->cause->is_vague);
    order = order ? order : ORDER(b->mismatches, a->mismatches);
    return order ? order : ORDER(a->number, b->number);
}

void causes_assign(struct causes *causes)
{
    symptoms_from_messages(causes);
    symptoms_from_numbers(causes);
    ARRAY_EACH(struct failure, failure, causes->failures) {
        symptom_from_ending(causes, failure);
    }
    symptoms_from_traits(causes);
    ARRAY_EACH(struct failure, failure, causes->failures) {
        symptom_from_leftovers(causes, failure);
        ARRAY_SORT(failure->symptoms, by_share_of_test);
        failure->cause = failure->symptoms.items->cause;
        failure->example = failure->symptoms.items->example;
    }
}

void causes_narrow(struct causes *causes, GHashTable *chosen)
{
    size_t kept = 0;
    ARRAY_EACH(struct failure, failure, causes->failures) {
        const struct test *test = g_hash_table_lookup(chosen, failure->test);
        if (!test) {
            release_failure(failure);
            continue;
        }
        ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
            if (symptom->example) {
                symptom->example =
                    test->mismatches.items + (symptom->example - failure->test->mismatches.items);
            }
        }
        failure->example = failure->symptoms.items->example;
        failure->test = test;
        causes->failures.items[kept++] = *failure;
    }
    causes->failures.count = kept;
    index_failures(causes);
}

/* The best example is one that is not known yet, and whose value shows the fault plainly. */
static bool is_better_example(const struct symptom *symptom, const struct symptom *best)
{
    if (!best || !symptom->known != !best->known) {
        return !best || !symptom->known;
    }
    return best->is_weak && !symptom->is_weak;
}

static void list_symptom(struct causes *causes, const struct failure *failure,
                         const struct symptom *symptom)
{
    struct cause *cause = symptom->cause;
    if (cause->failures.count == 0) {
        (void)ARRAY_PUSH(causes->listed, cause);
    }
    cause->suites += cause->failures.count == 0 ||
                     !atom_same((*ARRAY_LAST(cause->failures))->test->execution->suite,
                                failure->test->execution->suite);
    cause->mismatches += symptom->mismatches;
    cause->untriaged += !symptom->known;
    if (is_better_example(symptom,
                          cause->example ? failure_symptom(cause->example, cause) : NULL)) {
        cause->example = failure;
        cause->example_record = symptom->example;
    }
    (void)ARRAY_PUSH(cause->failures, failure);
}

static int by_importance(const void *left, const void *right)
{
    const struct cause *a = *(const struct cause *const *)left;
    const struct cause *b = *(const struct cause *const *)right;
    int order = ORDER(b->is_asked_for, a->is_asked_for);
    order = order ? order : ORDER(b->explained, a->explained);
    order = order ? order : ORDER(b->failures.count, a->failures.count);
    /* A crash hides other tests. */
    order = order ? order : ORDER(b->example->test->status, a->example->test->status);
    order = order || !a->explained ? order : ORDER(b->mismatches, a->mismatches);
    order = order ? order : ORDER(a->example, b->example);
    return order ? order : ORDER(failure_symptom(a->example, a), failure_symptom(b->example, b));
}

void causes_list(struct causes *causes)
{
    ARRAY_EACH(const struct failure, failure, causes->failures) {
        for (size_t index = 0; failure->listed && index < failure->symptoms.count; index++) {
            list_symptom(causes, failure, &failure->symptoms.items[index]);
        }
    }
    ARRAY_SORT(causes->listed, by_importance);
}

struct causes *causes_of_run(const struct run *run)
{
    struct causes *causes = causes_new(run);
    causes_assign(causes);
    causes_list(causes);
    return causes;
}
