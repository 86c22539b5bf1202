/* Gives each record its role, and a symptom to those that state a fault in words. */
#include "causes/statements.h"
#include "causes/symptoms.h"
#include "model/details.h"
#include "model/number.h"
#include "model/pattern.h"

/* What the latest record of a pattern came to. A large test repeats a few patterns many times. */
struct pattern_memo {
    const struct failure *failure;
    const struct mismatch *record;
    uint64_t symptoms; /* a bit for each one's number */
};

/* One test's records so far. */
struct message_reader {
    struct causes *causes;
    struct failure *failure;
    const struct atom *case_name;
    GHashTable *codes;  /* those reported in this case, to the number of their symptom */
    uint8_t last_error; /* the symptom of this case's latest failing call or build */
    const struct mismatch *failed_build; /* the first */
    bool has_complained;    /* the record before this one was a complaint or a wrong value */
    bool made_own_code;     /* see is_own_code() */
    bool awaits_diagnostic; /* a build has failed, and its first error has not come yet */
    uint8_t diagnostic;     /* the symptom of the latest build's first error */
    uint64_t symptoms;      /* those of the present record */
};

char *title_without_masks(const char *key, const char *prefix, const struct mismatch *record)
{
    if (!mask_is_in(span_of(key))) {
        return g_strdup(key);
    }
    GString *title = g_string_new(prefix);
    mismatch_append_sentence(title, record);
    return g_string_free(title, FALSE);
}

static void join_symptom(struct message_reader *reader, uint8_t number,
                         const struct mismatch *record)
{
    failure_note(reader->failure, record)->role = ROLE_STATEMENT;
    symptom_take_record(failure_numbered(reader->failure, number), reader->failure, record);
    reader->symptoms |= UINT64_C(1) << number;
}

/* Gives the record the fault that it states. Returns its number; 0 if the test has too many. */
static uint8_t add_statement(struct message_reader *reader, struct cause_name name,
                             const struct mismatch *record)
{
    struct failure *failure = reader->failure;
    if (failure->symptoms.count >= MOST_SYMPTOMS &&
        !failure_symptom(failure, g_hash_table_lookup(reader->causes->by_key, name.key))) {
        cause_name_release(&name);
        failure_note(failure, record)->role = ROLE_OTHER_VALUE;
        return 0;
    }
    uint8_t number =
        failure_add_symptom(failure, causes_intern(reader->causes, name), record)->number;
    join_symptom(reader, number, record);
    return number;
}

static bool is_failed_build(const struct mismatch *record, struct span code)
{
    return span_ends(code, "_PROGRAM_FAILURE") &&
           !span_starts(atom_span(record->expected), "CL_INVALID");
}

/* After one call has failed, those that are given what it should have made fail too. */
static bool is_aftermath(struct span code)
{
    return span_strip_prefix(&code, "CL_INVALID_") &&
           span_is_one_of(code,
                          "CONTEXT COMMAND_QUEUE MEM_OBJECT PROGRAM PROGRAM_EXECUTABLE KERNEL "
                          "KERNEL_ARGS EVENT EVENT_WAIT_LIST SAMPLER");
}

/* Some of the CTS's helpers complain of a wrong result, and then return this code themselves. */
static bool is_own_code(struct message_reader *reader, const struct mismatch *record,
                        struct span code)
{
    bool may_be = record->kind == MISMATCH_ERROR && span_is(code, "CL_INVALID_OPERATION") &&
                  call_in(atom_span(record->field)).length == 0;
    reader->made_own_code = reader->made_own_code || (may_be && reader->has_complained);
    return may_be && reader->made_own_code;
}

static void read_code(struct message_reader *reader, const struct mismatch *record,
                      struct span code)
{
    if (is_failed_build(record, code)) { /* its log will say why */
        reader->failed_build = reader->failed_build ? reader->failed_build : record;
        reader->awaits_diagnostic = true;
        return;
    }
    if (is_own_code(reader, record, code)) {
        return;
    }
    void *hash = GUINT_TO_POINTER(span_hash(code));
    if (record->kind == MISMATCH_ERROR) {
        /* Each caller reports the same code again, in words of its own. */
        uint8_t echoed = (uint8_t)GPOINTER_TO_UINT(g_hash_table_lookup(reader->codes, hash));
        echoed = !echoed && is_aftermath(code) ? reader->last_error : echoed;
        if (echoed) {
            join_symptom(reader, echoed, record);
        }
        if (echoed || (is_aftermath(code) && reader->failed_build)) {
            return;
        }
    }
    struct cause_name name;
    uint8_t number = name_failed_call(record, &name) ? add_statement(reader, name, record) : 0;
    if (number && record->kind == MISMATCH_ERROR) {
        g_hash_table_insert(reader->codes, hash, GUINT_TO_POINTER(number));
        reader->last_error = number;
    }
}

/* A compiler's later errors mostly follow from its first. */
static void read_diagnostic(struct message_reader *reader, const struct mismatch *record)
{
    struct cause_name name;
    if (reader->diagnostic && !reader->awaits_diagnostic) {
        join_symptom(reader, reader->diagnostic, record);
    } else if (name_diagnostic(record, &name)) {
        reader->diagnostic = add_statement(reader, name, record);
        reader->awaits_diagnostic = false;
    }
}

static bool holds_numbers(const struct pattern *pattern, const struct mismatch *record)
{
    if (pattern->comparison != PATTERN_EXACT) {
        return true;
    }
    struct number_reader reader = number_reader_make(record);
    struct number expected;
    struct number actual;
    return number_reader_next(&reader, &expected, &actual) && !atom_is(record->field, "output");
}

static void read_value(struct message_reader *reader, const struct mismatch *record)
{
    struct record_note *note = failure_note(reader->failure, record);
    if (holds_numbers(run_pattern(reader->causes->run, record), record)) {
        note->role = ROLE_NUMBERS;
        return;
    }
    struct span code = call_error_code(record);
    note->role =
        code.length > 0 && is_failed_build(record, code) ? ROLE_COMPLAINT : ROLE_OTHER_VALUE;
    if (code.length > 0) {
        read_code(reader, record, code);
        return;
    }
    g_autoptr(GPtrArray) edits = pattern_list_edits(record);
    for (guint index = 0; index < edits->len; index++) {
        (void)add_statement(reader, cause_name_of(g_strdup(edits->pdata[index])), record);
    }
}

/* What the driver or the kernel says as things go wrong also accounts for a crash. */
static void add_last_words(struct message_reader *reader, struct cause_name name,
                           const struct mismatch *record)
{
    uint8_t number = add_statement(reader, name, record);
    if (number) {
        failure_numbered(reader->failure, number)->is_ending =
            reader->failure->test->status == STATUS_CRASH;
    }
}

static void read_record(struct message_reader *reader, const struct mismatch *record)
{
    failure_note(reader->failure, record)->role = record->anonymous ? ROLE_CONTEXT : ROLE_COMPLAINT;
    struct cause_name name;
    if (record->anonymous && reader->failure->test->status_only) { /* it may be another thread's */
        return;
    }
    if (record->kind == MISMATCH_VALUE) {
        read_value(reader, record);
    } else if (span_is(details_find(record->details, "source"), "kernel")) {
        add_last_words(reader, cause_name_of(g_strdup(record->field->text)), record);
    } else if (record->kind == MISMATCH_DIAGNOSTIC) {
        read_diagnostic(reader, record);
    } else if (name_abort(record, &name)) {
        add_last_words(reader, name, record);
    } else if (call_error_code(record).length > 0) {
        read_code(reader, record, call_error_code(record));
    }
}

/* Whether the record must come to the same as the last one of its pattern. */
static bool repeats(const struct message_reader *reader, const struct pattern_memo *memo,
                    const struct mismatch *record)
{
    const struct mismatch *last = memo->record;
    if (memo->failure != reader->failure || record->anonymous || last->anonymous ||
        last->kind != record->kind) {
        return false;
    }
    if (record->kind == MISMATCH_VALUE) {
        return last->field == record->field ||
               failure_note(reader->failure, last)->role == ROLE_NUMBERS;
    }
    /* A code may stand in the line as a number, which the field masks. */
    return record->kind == MISMATCH_ERROR && last->field == record->field &&
           last->case_name == record->case_name && !reader->failed_build &&
           (record->actual->length > 0
                ? last->actual == record->actual
                : last->text == record->text || !strchr(record->text->text, '-'));
}

static void repeat(struct message_reader *reader, const struct pattern_memo *memo,
                   const struct mismatch *record)
{
    *failure_note(reader->failure, record) = *failure_note(reader->failure, memo->record);
    for (uint64_t rest = memo->symptoms; rest != 0; rest &= rest - 1) {
        failure_numbered(reader->failure, (uint8_t)__builtin_ctzll(rest))->mismatches++;
    }
}

static void read_failure(struct causes *causes, struct failure *failure, struct pattern_memo *memos)
{
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    struct message_reader reader = {.causes = causes, .failure = failure, .codes = codes};
    failure->notes = g_new0(struct record_note, failure->test->mismatches.count);
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        struct pattern_memo *memo = &memos[record->pattern];
        if (index > 0) {
            enum record_role before =
                failure_note(failure, failure_record(failure, index - 1))->role;
            reader.has_complained = before != ROLE_STATEMENT && before != ROLE_CONTEXT;
        }
        if (repeats(&reader, memo, record)) {
            repeat(&reader, memo, record);
            continue;
        }
        if (record->case_name->length > 0 &&
            (!reader.case_name || !atom_same(record->case_name, reader.case_name))) {
            reader.case_name = record->case_name;
            reader.last_error = 0;
            g_hash_table_remove_all(reader.codes);
        }
        reader.symptoms = 0;
        read_record(&reader, record);
        *memo = (struct pattern_memo){failure, record, reader.symptoms};
    }
    struct cause_name name;
    if (reader.failed_build && !reader.diagnostic && name_failed_call(reader.failed_build, &name)) {
        (void)add_statement(&reader, name, reader.failed_build);
    }
}

void symptoms_from_messages(struct causes *causes)
{
    struct pattern_memo *memos = g_new0(struct pattern_memo, causes->run->patterns.count);
    ARRAY_EACH(struct failure, failure, causes->failures) {
        read_failure(causes, failure, memos);
    }
    g_free(memos);
}
