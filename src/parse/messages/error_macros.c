/*
 * The lines of the CTS's own error macros. If the test's sentence ends in a line break, the macro's
 * part is a line of its own.
 *
 *     ERROR: Unable to map! (CL_MAP_FAILURE from /s/map.cpp:88)
 */
#include "base/literal.h"
#include "model/mask.h"
#include "parse/messages/readers.h"

/* The code belongs to the field. An assertion's condition does not: it changes with the CTS. */
static void append_code(GString *out, struct span code)
{
    bool bracketed = span_starts(code, "(");
    span_append(out, span_of(bracketed ? " " : " ("));
    span_append(out, code);
    span_append(out, span_of(bracketed ? "" : ")"));
}

static void set_field(struct messages *messages, struct finding *finding, struct span words)
{
    if (finding->kind == MISMATCH_VALUE || finding->actual.length == 0) {
        finding->field = words;
        finding->mask_field = true;
        return;
    }
    mask_append(string_clear(messages->scratch), words);
    append_code(messages->scratch, finding->actual);
    finding->field = span_of_string(messages->scratch);
    while (words.length > 0 && strchr("!.: ", span_last(words))) {
        words.length--;
    }
    string_set(messages->room.other, words);
    append_code(messages->room.other, finding->actual);
    finding->wording = span_of_string(messages->room.other);
}

bool error_macros_read(struct messages *messages, const struct message *message,
                       const struct hit *hit)
{
    struct recorder *recorder = &messages->recorder;
    struct span words = span_between(message->text.data, hit->match.whole.data);
    struct finding finding = {.kind = MISMATCH_ERROR,
                              .expected = hit_capture(hit, "expected"),
                              .actual = hit_capture(hit, "actual"),
                              .text = message->text,
                              .line = message->line->number};
    if (finding.expected.length > 0) {
        finding.kind = MISMATCH_VALUE;
        finding.survives_pass = !span_starts(words, "WARNING");
        if (!span_is(finding.expected, "(unknown)")) {
            finding.expected = literal_unwrap(finding.expected);
        }
    }
    const struct mismatch *heading = words.length ? NULL : recorder_retract(recorder, finding.line);
    if (heading) {
        finding.text = words = atom_span(heading->text);
        finding.line = heading->line;
    }
    if (is_own_minus_one(messages, finding.actual, words)) {
        /* A caller only repeats that what it called has failed, and has said why. */
        if (finding.kind == MISMATCH_ERROR && recorder_explains_failure(recorder)) {
            return true;
        }
        finding.actual = span_of(finding.kind == MISMATCH_VALUE ? "-1" : "");
    }
    struct span assertion = hit_capture(hit, "assertion");
    if (assertion.length > 0) {
        g_string_printf(messages->scratch, "(%.*s)", SPAN_ARGS(assertion));
        recorder_detail(recorder, "assertion", span_of_string(messages->scratch));
    }
    set_field(messages, &finding, words);
    recorder_add(recorder, &finding);
    /* One such line per call level follows a failure; they belong to no later case. */
    if (recorder->open_case->len == 0) {
        recorder_close_case(recorder);
    }
    return true;
}
