/*
 * The bruteforce suite. Each row is a case, and a failing row gets an error instead of its word:
 *
 *      14:             cos fp32  rlx........passed<TAB>    1.50 @ 0x1.8p+3
 *      15:             cos fp32     ....
 *     ERROR: cos4: 5.25 ulp error at 0x1.2p+4 (0x41900000): *0x1.52p-1 vs. 0x1.52000ap-1
 */
#include "base/literal.h"
#include "parse/messages/families.h"

#define ROW "%*d: %w fp%d"
#define PASS_WORD "<Wimp pass|passed|pass> "
#define EDGE_CASES "math_edge_cases"

static struct span skip_dots(struct span text)
{
    while (span_at(text, 0) == '.' || is_blank(span_at(text, 0))) {
        text = span_drop(text, 1);
    }
    return text;
}

/* The word may stand on a later line, after a compiler's warnings. */
static bool read_result(struct messages *messages, struct span text)
{
    struct test_case *row = recorder_case(&messages->recorder);
    struct match word;
    text = skip_dots(text);
    /* The driver's own text may come between the dots and the word. */
    bool found = row && (template_match(text, PASS_WORD, &word) ||
                         template_search(text, "." PASS_WORD, &word));
    if (!found || span_contains(text, "ERROR") ||
        (word.rest.length > 0 && !span_contains(word.rest, "@"))) {
        return false;
    }
    text = word.rest;
    struct span ulp;
    struct span input;
    if (span_split(text, "@", &ulp, &input)) {
        ulp = span_trim(ulp);
        g_string_assign(messages->scratch, span_strip_prefix(&ulp, "{") ? "{" : "");
        span_append_squeezed(messages->scratch, ulp);
        row->max_ulp =
            pool_intern(messages->recorder.context->run->pool, span_of_string(messages->scratch));
    }
    row->status = STATUS_PASS;
    recorder_close_case(&messages->recorder);
    return true;
}

static bool read_row(struct messages *messages, const struct message *message);

/* After a first row, a row's word may come on a line of its own, and a row after stray text. */
static bool read_rows(struct messages *messages, const struct message *message)
{
    struct match match;
    if (!span_contains(message->text, " fp") || !template_search(message->text, ROW, &match)) {
        return read_result(messages, message->text);
    }
    struct span row = span_between(match.whole.data, span_end(message->text));
    return read_row(messages, &(struct message){message->line, row, 0});
}

static const struct block rows_block = {read_rows, NULL, false};

static bool read_row(struct messages *messages, const struct message *message)
{
    struct span text = message->text;
    struct match match;
    if (span_at(text, span_digits(text).length) != ':' || !template_match(text, ROW, &match)) {
        return false;
    }
    messages->imply_test(messages->owner, match.captures[0]);
    messages->likely_suite = "bruteforce";
    string_set(messages->test.function, match.captures[0]);
    struct span rest = span_trim_start(match.rest);
    g_string_assign(messages->scratch, "fp");
    span_append(messages->scratch, match.captures[1]);
    g_string_append(messages->scratch, span_strip_prefix(&rest, "rlx") ? " rlx" : "");
    recorder_open_case(&messages->recorder, span_of_string(messages->scratch), CASE_NEEDS_VERDICT);
    messages->block = &rows_block;
    rest = skip_dots(rest);
    /* A message may be glued on. So may another thread's row, which is not followed up. */
    if (!span_contains(rest, " fp") && !read_result(messages, rest)) {
        messages_read(messages, &(struct line){rest, rest, message->line->number});
    }
    return true;
}

/* Whether `suffix` is what follows the function in an error's name: [D][width][D]. */
static bool read_width(struct span suffix, struct span *width)
{
    (void)span_strip_prefix(&suffix, "D");
    (void)span_strip_suffix(&suffix, "D");
    *width = suffix.length ? suffix : span_of("1");
    return span_is_one_of(*width, "1 2 3 4 8 16");
}

/* "exp2" is exp at width 2 if that is what runs; with nothing to go by, the longest name wins. */
static struct span function_of(const struct messages *messages, struct span name)
{
    if (messages->test.function->len > 0) {
        return span_of_string(messages->test.function);
    }
    struct span width;
    struct span running = messages->test_name;
    if (running.length > 0 && span_same(span_take(name, running.length), running) &&
        read_width(span_drop(name, running.length), &width)) {
        return running;
    }
    for (size_t length = name.length; length > 0 && length + strlen("16D") >= name.length;
         length--) {
        if (read_width(span_drop(name, length), &width) &&
            catalogue_owners(messages->recorder.context->catalogue, span_take(name, length))) {
            return span_take(name, length);
        }
    }
    return name;
}

static void note_details(struct recorder *recorder, struct span name, struct span function,
                         struct span ulp, struct span input)
{
    struct span width;
    (void)span_strip_suffix(&input, ":");
    recorder_detail(recorder, "input", input);
    recorder_detail(recorder, "ulp", ulp);
    if (span_same(span_take(name, function.length), function) &&
        read_width(span_drop(name, function.length), &width)) {
        recorder_detail(recorder, "vector_width", width);
    }
}

static bool read_error(struct messages *messages, const struct message *message)
{
    struct match match;
    if (!span_contains(message->text, " ulp error at ") ||
        !template_search(message->text, "%w: %v ulp error at ", &match)) {
        return false;
    }
    struct span name = match.captures[0];
    struct span ulp = match.captures[1];
    struct span function = function_of(messages, name);
    messages->imply_test(messages->owner, function);
    messages->likely_suite = "bruteforce";
    function = function_of(messages, name);
    struct span input;
    struct span values;
    bool one_line = span_split(match.rest, ": *", &input, &values) &&
                    template_match(values, "%v %*s vs<.|> %v", &match);
    if (!one_line) { /* fp16 prints its values on the next lines */
        labelled_values_await(messages, message);
        string_set(messages->draft.subject, function);
        g_string_assign(messages->draft.field, "result");
        note_details(&messages->recorder, name, function, ulp, input);
        return true;
    }
    struct finding finding =
        wrong_value(message, span_of("result"), match.captures[0], match.captures[1]);
    finding.subject = function;
    note_details(&messages->recorder, name, function, ulp, input);
    if (template_search(match.rest, "index: %d", &match)) {
        recorder_detail(&messages->recorder, "index", match.captures[0]);
    }
    recorder_add(&messages->recorder, &finding);
    return true;
}

/* FAIL: ldexp(0x1p+0, 0x7fffffff) - expected 0x7f800000, got 0x0 */
static bool read_edge_case(struct messages *messages, const struct message *message)
{
    struct match match;
    if (!template_match(message->text, "FAIL: %s - expected %s, got %s%$", &match)) {
        return false;
    }
    messages->imply_test(messages->owner, span_of(EDGE_CASES));
    /* Its inputs are fixed, so they belong to the subject. */
    struct finding finding =
        wrong_value(message, span_of("result"), match.captures[1], match.captures[2]);
    finding.subject = match.captures[0];
    recorder_add(&messages->recorder, &finding);
    return true;
}

bool math_read_edge_case_type(struct messages *messages, const struct message *message)
{
    struct span text = message->text;
    if (!span_is(messages->test_name, EDGE_CASES) || literal_type(text) != text.length) {
        return false;
    }
    const char *name = span_is(text, "half") ? "fp16" : span_is(text, "float") ? "fp32" : "fp64";
    recorder_open_case(&messages->recorder, span_of(name), CASE_PASSES_QUIETLY);
    return true;
}

bool math_read(struct messages *messages, const struct message *message)
{
    return read_row(messages, message) ||

           ((message->cues & CUE_ERROR) && read_error(messages, message)) ||
           ((message->cues & CUE_FAIL) && read_edge_case(messages, message));
}
