/* What the driver, its compiler or the system said: diagnostics, assertions and signals. */
#include "base/literal.h"
#include "diff/causes/evidence.h"
#include "model/details.h"

/* Types go, be they a word, a part of one as in convert_float4, or the end of a mangled name. */
static void append_word_without_types(GString *out, struct span word)
{
    if (span_starts(word, "_Z") && is_digit(span_at(word, 2))) {
        struct span digits = span_digits(span_drop(word, 2));
        word = span_take(span_drop(word, 2 + digits.length), (size_t)span_to_integer(digits));
    }
    if (word.length > 1 && word.data[0] == 't' &&
        span_digits(span_drop(word, 1)).length == word.length - 1) {
        word = span_of("t#"); /* LLVM numbers the nodes that it cannot select */
    }
    for (bool more = true; more;) {
        struct span part;
        more = span_split(word, "_", &part, &word);
        span_append(out, part.length > 0 && literal_type(part) ? span_of("<type>") : part);
        g_string_append(out, more ? "_" : "");
    }
}

static bool skip_aside(struct span *rest)
{
    struct span aside;
    return (span_starts(*rest, " (aka ") || span_starts(*rest, " (vector of ")) &&
           span_split(*rest, ")", &aside, rest);
}

static void append_without_types(GString *out, struct span rest)
{
    while (rest.length > 0 && !span_starts(rest, "; did you mean") && !span_starts(rest, " [-W")) {
        struct span word = span_word(rest);
        if (skip_aside(&rest) || span_strip_prefix(&rest, "unsigned ")) {
            continue;
        }
        if (word.length > 0) {
            append_word_without_types(out, word);
        } else {
            g_string_append_c(out, rest.data[0]);
        }
        rest = span_drop(rest, MAX(word.length, 1));
    }
}

bool clue_of_diagnostic(const struct mismatch *record, struct clue *clue)
{
    struct span severity = details_find(record->details, "severity");
    struct span text = atom_span(record->field);
    if (span_is_one_of(severity, "warning note remark") || span_starts(text, "warning")) {
        return false;
    }
    (void)span_strip_prefix(&text, "fatal ");
    (void)span_strip_prefix(&text, "error: ");
    (void)span_strip_prefix(&text, "use of ");
    GString *title = g_string_new(NULL);
    append_without_types(title, text);
    *clue = (struct clue){NULL, g_string_free(title, FALSE), record};
    return true;
}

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
static bool clue_of_place(const struct mismatch *record, struct clue *clue)
{
    static const char *const marks[] = {"UNREACHABLE executed at ", "panicked at "};
    struct span before;
    struct span place;
    TABLE_EACH(const char *const, mark, marks) {
        if (span_split(atom_span(record->text), *mark, &before, &place)) {
            place = span_starts(place, "'") ? place : span_basename(place);
            *clue = (struct clue){NULL, g_strdup_printf("abort: %s%.*s", *mark, SPAN_ARGS(place)),
                                  record};
            return true;
        }
    }
    return false;
}

bool clue_of_abort(const struct mismatch *record, struct clue *clue)
{
    static const char *const marks[] = {
        "Assertion '",    "Assertion failed", "assertion failed", "assertion \"",
        "Cannot select:", "terminate called", "what():",          "double free",
        "free(): ",       "malloc(): ",       "stack smashing",   "Sanitizer: "};
    /* The CTS's own checks have an assertion or a code beside their words. */
    if (record->actual->length > 0 || details_find(record->details, "assertion").length > 0) {
        return false;
    }
    struct span field = atom_span(record->field);
    size_t start = span_contains(atom_span(record->text), "LLVM ERROR: ") ? 0 : SPAN_NOT_FOUND;
    TABLE_EACH(const char *const, mark, marks) {
        start = MIN(start, span_find(field, *mark));
    }
    if (start == SPAN_NOT_FOUND) {
        return clue_of_place(record, clue);
    }
    const char *words = field.data + start;
    /* The title has the numbers that the key masks, if the line is an assertion's source text. */
    const char *source = strstr(record->text->text, "Assertion `");
    char *title = g_strdelimit(g_strdup_printf("abort: %s", source ? source : words), "`", '\'');
    if (g_str_has_suffix(title, ".")) {
        title[strlen(title) - 1] = '\0';
    }
    struct span function = function_before(span_take(field, start));
    *clue = (struct clue){g_strdup_printf("abort: %s in %.*s", words, SPAN_ARGS(function)), title,
                          record};
    return true;
}

/* A shell's last words on a process, under the names that a runner gives the same signals. */
static bool clue_of_shell(const struct failure *failure, struct clue *clue)
{
    static const char *const signals[][2] = {{"Segmentation fault", "signal 11 (SIGSEGV)"},
                                             {"Bus error", "signal 7"},
                                             {"Illegal instruction", "signal 4 (SIGILL)"},
                                             {"Floating point exception", "signal 8 (SIGFPE)"},
                                             {"Aborted", "signal 6 (SIGABRT)"}};
    size_t count = failure_record_count(failure);
    for (size_t index = 0; count > 0 && index < G_N_ELEMENTS(signals); index++) {
        const struct mismatch *last = failure_record(failure, count - 1);
        if (strstr(last->text->text, signals[index][0])) {
            *clue = (struct clue){NULL, g_strdup(signals[index][1]), last};
            return true;
        }
    }
    return false;
}

bool clue_of_signal(const struct failure *failure, struct clue *clue)
{
    const struct test *test = failure->test;
    g_autofree char *message = g_ascii_strdown(test->message->text, -1);
    if (test->status != STATUS_CRASH) {
        return false;
    }
    if (strstr(message, "timeout") || strstr(message, "timed out")) {
        *clue = (struct clue){NULL, g_strdup("timeout"), NULL};
        return true;
    }
    if (g_str_has_prefix(message, "signal ") || strstr(message, "exception")) {
        *clue = (struct clue){NULL, g_strdup(test->message->text), NULL};
        return true;
    }
    return clue_of_shell(failure, clue);
}
