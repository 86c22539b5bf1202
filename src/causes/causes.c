#include "causes/causes.h"

#include "causes/evidence.h"

enum {
    CLUES_IN_A_TITLE = 2
};

static void free_cause(void *data)
{
    struct cause *cause = data;
    g_free(cause->title);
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
    causes->by_test = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            if (status_is_failing(test->status)) {
                (void)ARRAY_PUSH(causes->failures,
                                 ((struct failure){.test = test, .listed = true}));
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
    evidence_free(failure->evidence);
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
    g_hash_table_unref(causes->by_id);
    g_hash_table_unref(causes->by_test);
    g_free(causes);
}

struct failure *causes_failure_of(const struct causes *causes, const struct test *test)
{
    return g_hash_table_lookup(causes->by_test, test);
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

/* What is left once faults have been chosen: signals tell less than anything in the log. */
static void add_last_clues(const struct failure *failure)
{
    struct evidence *evidence = failure->evidence;
    struct clue clue;
    const struct mismatch *unexplained = evidence->unexplained;
    if (evidence->samples.count > 0 && !evidence->has_fault) {
        unexplained = evidence->samples.items->record;
    }
    if (evidence->clues.count > 0 && unexplained) {
        evidence_add(evidence, (struct clue){NULL, g_strdup("wrong values"), unexplained});
    } else if (evidence->clues.count == 0 && clue_of_last_words(failure, &clue)) {
        evidence_add(evidence, clue);
    } else if (evidence->clues.count == 0 && clue_of_signal(failure, &clue)) {
        evidence_add(evidence, clue);
        evidence->is_signal = true;
    }
}

static int by_key(const void *left, const void *right)
{
    return strcmp(((const struct clue *)left)->key, ((const struct clue *)right)->key);
}

static char *join_titles(const struct evidence *evidence)
{
    GString *title = g_string_new(NULL);
    for (size_t index = 0; index < MIN(evidence->clues.count, CLUES_IN_A_TITLE); index++) {
        g_string_append_printf(title, "%s%s", index > 0 ? "; " : "",
                               evidence->clues.items[index].title);
    }
    if (evidence->clues.count > CLUES_IN_A_TITLE) {
        g_string_append_printf(title, "; and %zu more", evidence->clues.count - CLUES_IN_A_TITLE);
    }
    return g_strdelimit(g_string_free(title, FALSE), "\r\n", ' ');
}

/* A test with several clues has a cause of its own kind, so that no clue hides another. */
static void give_cause(struct causes *causes, GHashTable *by_key_text, struct failure *failure)
{
    struct evidence *evidence = failure->evidence;
    bool explained = evidence->clues.count > 0;
    if (!explained) {
        evidence_add(evidence, clue_of_own(causes->run, failure));
        evidence->is_weak = true;
    }
    ARRAY_SORT(evidence->clues, by_key);
    g_autoptr(GString) key = g_string_new(NULL);
    ARRAY_EACH(const struct clue, clue, evidence->clues) {
        g_string_append(g_string_append(key, key->len > 0 ? "\n" : ""), clue->key);
    }
    failure->example = evidence->clues.items->record;
    failure->cause = g_hash_table_lookup(by_key_text, key->str);
    if (failure->cause) {
        return;
    }
    struct cause *cause = failure->cause = g_new0(struct cause, 1);
    cause->title = join_titles(evidence);
    cause->explained = explained;
    g_hash_table_insert(by_key_text, g_strdup(key->str), cause);
    do { /* among tens of thousands of causes, two ids may be the same */
        cause_id_of(key->str, cause->id);
        g_string_append_c(key, '\n');
    } while (g_hash_table_contains(causes->by_id, cause->id));
    g_hash_table_insert(causes->by_id, cause->id, cause);
}

void causes_assign(struct causes *causes)
{
    struct gatherer *gatherer = gatherer_new(causes->run);
    ARRAY_EACH(struct failure, failure, causes->failures) {
        failure->evidence = evidence_gather(gatherer, failure);
    }
    gatherer_free(gatherer);
    faults_choose(causes);
    ARRAY_EACH(const struct failure, failure, causes->failures) {
        add_last_clues(failure);
    }
    traits_choose(causes);
    g_autoptr(GHashTable) by_key_text =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(struct failure, failure, causes->failures) {
        give_cause(causes, by_key_text, failure);
        (void)ARRAY_PUSH(failure->symptoms,
                         ((struct symptom){failure->cause, failure->example,
                                           failure_record_count(failure), NULL}));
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
        if (failure->example) {
            failure->example =
                test->mismatches.items + (failure->example - failure->test->mismatches.items);
        }
        failure->symptoms.items->example = failure->example;
        failure->test = test;
        causes->failures.items[kept++] = *failure;
    }
    causes->failures.count = kept;
    index_failures(causes);
}

/* The plainer its record, the better a test shows the evidence; one that is not known yet is best.
 */
static bool is_better_example(const struct failure *failure, const struct failure *best)
{
    if (!best || !failure->known != !best->known) {
        return !best || !failure->known;
    }
    const struct evidence *evidence = failure->evidence;
    return evidence->has_fault && best->evidence->has_fault &&
           evidence_fit(best->evidence, &best->evidence->fault).gain < 2 * TELLING_GAIN &&
           evidence_fit(evidence, &evidence->fault).gain >= 2 * TELLING_GAIN;
}

static int by_importance(const void *left, const void *right)
{
    const struct cause *a = *(const struct cause *const *)left;
    const struct cause *b = *(const struct cause *const *)right;
    if (a->failures.count != b->failures.count) {
        return ORDER(b->failures.count, a->failures.count);
    }
    if (a->example->test->status != b->example->test->status) { /* a crash hides other tests */
        return ORDER(b->example->test->status, a->example->test->status);
    }
    if (a->explained != b->explained) {
        return ORDER(b->explained, a->explained);
    }
    if (a->explained && a->mismatches != b->mismatches) {
        return ORDER(b->mismatches, a->mismatches);
    }
    return ORDER(a->example, b->example);
}

void causes_list(struct causes *causes)
{
    ARRAY_EACH(const struct failure, failure, causes->failures) {
        struct cause *cause = failure->cause;
        if (!failure->listed) {
            continue;
        }
        if (cause->failures.count == 0) {
            (void)ARRAY_PUSH(causes->listed, cause);
        }
        cause->suites += cause->failures.count == 0 ||
                         !atom_same((*ARRAY_LAST(cause->failures))->test->execution->suite,
                                    failure->test->execution->suite);
        cause->mismatches += failure_record_count(failure);
        cause->untriaged += !failure->known;
        cause->example = is_better_example(failure, cause->example) ? failure : cause->example;
        cause->example_record = cause->example->example;
        (void)ARRAY_PUSH(cause->failures, failure);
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
