/* What the driver or the system said as a test died: assertions, other last words and signals. */
#include "causes/statements.h"
#include "causes/symptoms.h"
#include "model/details.h"

#define SIGNAL_OF_ABORT "signal 6 (SIGABRT)"

/* "prog: <path>: void a::f(int): " gives "a::f", which tells two assertions of `ptr` apart. */
static struct span function_before(struct span text)
{
    struct span name;
    struct span parameters;
    size_t path = span_find_last(text, "<path>:");
    if (path == SPAN_NOT_FOUND) {
        return span_of("");
    }
    (void)span_split(span_drop(text, path + strlen("<path>:")), "(", &name, &parameters);
    name = span_trim(name);
    (void)span_strip_suffix(&name, ":");
    size_t blank = span_find_last(name, " ");
    return blank == SPAN_NOT_FOUND ? name : span_drop(name, blank + 1);
}

/* These name nothing but a place in the source, so the place is kept, without its folders. */
static bool name_place(const struct mismatch *record, struct cause_name *name)
{
    static const char *const marks[] = {"UNREACHABLE executed at ", "panicked at "};
    struct span before;
    struct span place;
    TABLE_EACH(const char *const, mark, marks) {
        if (span_split(atom_span(record->text), *mark, &before, &place)) {
            place = span_starts(place, "'") ? place : span_basename(place);
            *name = cause_name_of(g_strdup_printf("abort: %s%.*s", *mark, SPAN_ARGS(place)));
            return true;
        }
    }
    return false;
}

/* The CTS's own checks print their condition or an error code beside their words. */
static bool is_check_of_cts(const struct mismatch *record)
{
    return record->actual->length > 0 || details_find(record->details, "assertion").length > 0;
}

bool name_abort(const struct mismatch *record, struct cause_name *name)
{
    static const char *const marks[] = {
        "Assertion '",    "Assertion failed", "assertion failed", "assertion \"",
        "Cannot select:", "terminate called", "what():",          "double free",
        "free(): ",       "malloc(): ",       "stack smashing",   "Sanitizer: "};
    if (is_check_of_cts(record)) {
        return false;
    }
    struct span field = atom_span(record->field);
    size_t start = span_contains(atom_span(record->text), "LLVM ERROR: ") ? 0 : SPAN_NOT_FOUND;
    TABLE_EACH(const char *const, mark, marks) {
        start = MIN(start, span_find(field, *mark));
    }
    if (start == SPAN_NOT_FOUND) {
        return name_place(record, name);
    }
    while (start > 0 && is_word_char(field.data[start - 1])) { /* AddressSanitizer */
        start--;
    }
    const char *words = field.data + start;
    struct span function = function_before(span_take(field, start));
    name->key = g_strdup_printf("abort: %s in %.*s", words, SPAN_ARGS(function));
    /* The line has the numbers that the key masks. */
    const char *source = strstr(record->text->text, "Assertion `");
    g_autofree char *title = g_strdup_printf("abort: %s", source ? source : words);
    name->title = source ? g_strdelimit(g_steal_pointer(&title), "`", '\'')
                         : title_without_masks(title, "abort: ", record);
    if (g_str_has_suffix(name->title, ".")) {
        name->title[strlen(name->title) - 1] = '\0';
    }
    return true;
}

/* The clause of a line that tells of death, without the program's name or a logger's prefix. */
static struct span dying_clause(struct span line)
{
    static const char *const marks[] = {"abort",
                                        "fatal",
                                        " fault",
                                        "panic",
                                        "corrupt",
                                        "check failed",
                                        "unreachable",
                                        "invalid pointer",
                                        "overflow detected",
                                        "unimplemented",
                                        "not implemented",
                                        "unhandled",
                                        "validation failed",
                                        "internal error"};
    g_autofree char *lower = g_ascii_strdown(line.data, (gssize)line.length);
    size_t start = SPAN_NOT_FOUND;
    TABLE_EACH(const char *const, mark, marks) {
        start = MIN(start, span_find(span_of(lower), *mark));
    }
    /* The math suite says this of itself in every run. */
    if (start == SPAN_NOT_FOUND || span_contains(line, "Sleep() is not implemented")) {
        return span_of("");
    }
    while (start > 0 && !span_ends(span_take(line, start), ": ") &&
           !span_ends(span_take(line, start), "] ")) {
        start--;
    }
    return span_drop(line, start);
}

/* The signal that a shell's message stands for, spelt as a runner spells it; NULL if none. */
static const char *signal_by_shell(const struct mismatch *record)
{
    static const char *const signals[][2] = {{"Segmentation fault", "signal 11 (SIGSEGV)"},
                                             {"Bus error", "signal 7"},
                                             {"Illegal instruction", "signal 4 (SIGILL)"},
                                             {"Floating point exception", "signal 8 (SIGFPE)"},
                                             {"Aborted", SIGNAL_OF_ABORT}};
    for (size_t index = 0; record && index < G_N_ELEMENTS(signals); index++) {
        if (strstr(record->text->text, signals[index][0])) {
            return signals[index][1];
        }
    }
    return NULL;
}

/* How a crash ended, or NULL. `record` gets the line that says so, if it is one. */
static const char *ending_of(const struct failure *failure, const struct mismatch **record)
{
    const struct atom *stated = failure->test->message;
    g_autofree char *message = g_ascii_strdown(stated->text, -1);
    if (strstr(message, "timeout") || strstr(message, "timed out")) {
        return "timeout";
    }
    if (g_str_has_prefix(message, "signal ") || strstr(message, "exception")) {
        return stated->text;
    }
    size_t count = failure_record_count(failure);
    *record = count > 0 ? failure_record(failure, count - 1) : NULL;
    return signal_by_shell(*record);
}

/* Intel's runtime aborts with nothing but a place, over two lines. */
static char *words_of_place(const struct mismatch *record, const struct mismatch *next)
{
    struct span line = atom_span(record->text);
    if (!next || !atom_is(next->field, "<path>") || !span_ends(line, ":")) {
        return NULL;
    }
    return g_strdup_printf("abort: %.*s %.*s", SPAN_ARGS(dying_clause(line)),
                           SPAN_ARGS(span_basename(atom_span(next->text))));
}

/* A program aborts for many reasons, and mostly says which. Returns the record that does. */
static const struct mismatch *name_last_words(const struct failure *failure, bool aborted,
                                              struct cause_name *name)
{
    size_t count = failure_record_count(failure);
    for (size_t index = 0; index < count; index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (record->kind != MISMATCH_ERROR || is_check_of_cts(record) || signal_by_shell(record)) {
            continue;
        }
        struct span words = dying_clause(atom_span(record->field));
        if (words.length == 0) {
            continue;
        }
        char *place =
            words_of_place(record, index + 1 < count ? failure_record(failure, index + 1) : NULL);
        name->key = place ? place : g_strdup_printf("abort: %.*s", SPAN_ARGS(words));
        g_autofree char *said = title_without_masks(name->key + strlen("abort: "), "", record);
        name->title = g_strconcat(aborted ? "abort: " : "last words: ", said, NULL);
        return record;
    }
    return NULL;
}

void symptom_from_ending(struct causes *causes, struct failure *failure)
{
    if (!failure_lacks_ending(failure)) {
        return;
    }
    const struct mismatch *record = NULL;
    const char *ending = ending_of(failure, &record);
    struct cause_name name;
    const struct mismatch *last_words = !ending || strcmp(ending, SIGNAL_OF_ABORT) == 0
                                            ? name_last_words(failure, ending != NULL, &name)
                                            : NULL;
    if (!last_words && !ending) {
        return;
    }
    record = last_words ? last_words : record;
    struct symptom *stated = last_words ? failure_symptom_of(failure, record) : NULL;
    if (stated) { /* the line has named a fault already */
        cause_name_release(&name);
        stated->is_ending = true;
        return;
    }
    struct cause *cause =
        causes_intern(causes, last_words ? name : cause_name_of(g_strdup(ending)));
    cause->is_vague = !last_words;
    struct symptom *symptom = failure_add_symptom(failure, cause, record);
    symptom->is_ending = true;
    if (record) {
        symptom_take_record(symptom, failure, record);
    }
}
