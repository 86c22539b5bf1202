/*
 * The bruteforce suite. Each row is a case, and a failing row gets an error instead of its word:
 *
 *      14:             cos fp32  rlx........passed<TAB>    1.50 @ 0x1.8p+3
 *      15:             cos fp32     ....
 *     ERROR: cos4: 5.25 ulp error at 0x1.2p+4 (0x41900000): *0x1.52p-1 vs. 0x1.52000ap-1
 */
#include "parse/families/families.h"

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
    struct hit word;
    if (!row || !messages_match(messages, GROUP_MATH_PASS, skip_dots(text), &word)) {
        return false;
    }
    text = word.match.rest;
    if (text.length > 0 && !span_contains(text, "@")) {
        return false;
    }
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

/* After a first row, a row's word may come on a line of its own, and a row after stray text. */
static bool read_rows(struct messages *messages, const struct message *message)
{
    struct hit hit;
    if (messages_match(messages, GROUP_MATH_ROW, message->text, &hit) ||
        messages_match(messages, GROUP_MATH_ROW_WITHIN, message->text, &hit)) {
        return math_read_row(messages, message, &hit);
    }
    return read_result(messages, message->text);
}

static const struct long_message rows_message = {.read = read_rows};

bool math_read_row(struct messages *messages, const struct message *message, const struct hit *hit)
{
    struct span function = hit_capture(hit, "function");
    messages->imply_test(messages->owner, function);
    messages_note_origin(messages, hit);
    string_set(messages->test.function, function);
    struct span rest = span_trim_start(hit->match.rest);
    g_string_assign(messages->scratch, "fp");
    span_append(messages->scratch, hit_capture(hit, "bits"));
    g_string_append(messages->scratch, span_strip_prefix(&rest, "rlx") ? " rlx" : "");
    recorder_open_case(&messages->recorder, span_of_string(messages->scratch), CASE_NEEDS_VERDICT);
    messages->long_message = &rows_message;
    messages->draft.rule = hit->rule->id;
    rest = skip_dots(rest);
    /* A message may be glued on. So may another thread's row, which is not followed up. */
    if (!span_contains(rest, " fp") && !read_result(messages, rest)) {
        messages_read_rest(messages, message, rest);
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

/* The values follow the input, or stand on later lines, as for fp16. */
bool math_read_error(struct messages *messages, const struct message *message,
                     const struct hit *hit)
{
    struct span name = hit_capture(hit, "name");
    struct span ulp = hit_capture(hit, "ulp");
    messages->imply_test(messages->owner, function_of(messages, name));
    messages_note_origin(messages, hit);
    struct span function = function_of(messages, name);
    struct span input;
    struct span rest;
    struct hit values;
    if (!span_split(hit->match.rest, ": *", &input, &rest) ||
        !messages_match(messages, GROUP_MATH_VALUES, rest, &values)) {
        labelled_values_await(messages, message);
        string_set(messages->draft.subject, function);
        g_string_assign(messages->draft.field, "result");
        note_details(&messages->recorder, name, function, ulp, input);
        return true;
    }
    struct finding finding = wrong_value(message, span_of("result"), &values);
    finding.subject = function;
    note_details(&messages->recorder, name, function, ulp, input);
    if (messages_match(messages, GROUP_ROW_DETAIL, values.match.rest, &values)) {
        messages_note_details(messages, &values);
    }
    recorder_add(&messages->recorder, &finding);
    return true;
}

bool math_read_edge_type(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                         const struct hit *hit)
{
    if (!span_is(messages->test_name, MATH_EDGE_CASES)) {
        return false;
    }
    recorder_open_case(&messages->recorder, hit_value(hit, "case", messages->scratch),
                       CASE_PASSES_QUIETLY);
    return true;
}
