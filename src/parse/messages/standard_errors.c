/*
 * The lines of the CTS's own error macros. The message may hold anything, so they are read from the
 * right; if it ends in a line break, "! (" starts the next line.
 *
 *     ERROR: Unable to map! (CL_MAP_FAILURE from /s/map.cpp:88)
 *     ERROR: Bad size accepted! (Got CL_SUCCESS, expected CL_INVALID_VALUE from /s/q.cpp:41)
 *     ERROR: Size is wrong! (!(n == 4) from /s/a.cpp:9)
 */
#include "base/literal.h"
#include "model/mask.h"
#include "parse/messages/families.h"

static bool split_line(struct span text, struct span *words, struct span *cause)
{
    size_t open = span_ends(text, ")") ? span_find_last(text, "! (") : SPAN_NOT_FOUND;
    if (open == SPAN_NOT_FOUND || !is_digit(span_at(text, text.length - 2))) {
        return false;
    }
    struct span location;
    *words = span_take(text, open);
    return span_split(span_drop(text, open + strlen("! (")), " from ", cause, &location);
}

bool standard_errors_read(struct messages *messages, const struct message *message)
{
    struct span words;
    struct span cause;
    if (!split_line(message->text, &words, &cause)) {
        return false;
    }
    struct finding finding = {
        .kind = MISMATCH_ERROR, .text = message->text, .line = message->line->number};
    struct match match;
    if (span_starts(cause, "Got ") && template_match(cause, "Got %s, expected %s%$", &match)) {
        finding.kind = MISMATCH_VALUE;
        finding.actual = match.captures[0];
        finding.expected = span_is(match.captures[1], "(unknown)")
                               ? match.captures[1]
                               : literal_unwrap(match.captures[1]);
        finding.survives_pass = !span_starts(words, "WARNING");
    } else if (literal_value(cause) == cause.length) {
        finding.actual = cause;
    } else if (!span_starts(cause, "!(")) {
        return false;
    }
    struct recorder *recorder = &messages->recorder;
    const struct mismatch *heading = words.length ? NULL : recorder_retract(recorder, finding.line);
    if (heading) {
        finding.text = words = atom_span(heading->text);
        finding.line = heading->line;
    }
    GString *field = string_clear(messages->scratch);
    mask_append(field, words);
    /* An assertion's condition is source text, which changes with the CTS and not the driver. */
    if (finding.kind == MISMATCH_ERROR && finding.actual.length > 0) {
        g_string_append_printf(field, span_starts(cause, "(") ? " %.*s" : " (%.*s)",
                               SPAN_ARGS(cause));
    } else if (finding.kind == MISMATCH_ERROR) {
        recorder_detail(recorder, "assertion", span_drop(cause, 1));
    }
    finding.field = span_of_string(field);
    recorder_add(recorder, &finding);
    /* One such line per call level follows a failure; they belong to no later case. */
    if (recorder->open_case->len == 0) {
        recorder_close_case(recorder);
    }
    return true;
}
