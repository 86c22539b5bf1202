/*
 * A kernel's build log, in the words of any compiler:
 *
 *     Build log for device "G1" is: ------------
 *     "a.cl", line 7: error: no instance of overloaded function "mix"
 *               matches the argument list
 *         mix(a, b);
 *         ^
 *     ----------
 *
 * A second form has no closing line, and ends where the CTS speaks again. If no rule finds an error
 * in a log, its other lines are all that tells why the build failed.
 *
 * The draft holds lines back until their meaning is known. Its `text` is a diagnostic that may go
 * on. Its `field` is the last line, which is quoted source if a caret follows. Its `actual` is the
 * other lines, each after its number. Its `step` holds flags.
 */
#include "model/reading.h"
#include "parse/families/compilers.h"
#include "parse/families/families.h"

enum {
    MOST_STRAYS = 5, /* lines that stand in for a diagnostic */
    STRAYS_SINCE = 2,
};

enum flag {
    HAS_ERROR = 1,
    IS_OPEN_FORM = 2,
};

static void record(struct messages *messages, struct span text, uint64_t line,
                   struct diagnostic *diagnostic)
{
    diagnostic->rule = MAX(diagnostic->rule, messages->test.build_log_rule);
    compilers_record(messages, text, line, diagnostic);
    if (!diagnostic->warning) {
        messages->draft.step |= HAS_ERROR;
    }
}

static void end_diagnostic(struct messages *messages)
{
    struct draft *draft = &messages->draft;
    struct diagnostic diagnostic;
    if (compilers_parse(messages, span_of_string(draft->text), &diagnostic)) {
        record(messages, span_of_string(draft->text), draft->line, &diagnostic);
    }
    string_clear(draft->text);
}

/* Takes the first of the held lines. */
static bool next_held(struct span *lines, struct span *text, uint64_t *line)
{
    struct span number;
    if (!span_split(*lines, " ", &number, lines)) {
        return false;
    }
    *line = (uint64_t)span_to_integer(number);
    return span_split(*lines, "\n", text, lines);
}

/* The last line has turned out to be the compiler's own. */
static void settle_last_line(struct messages *messages)
{
    struct draft *draft = &messages->draft;
    struct span held = span_of_string(draft->field);
    struct span text;
    uint64_t line = 0;
    if (!next_held(&held, &text, &line)) {
        return;
    }
    if (draft->text->len > 0 && draft->text->len + text.length < LONGEST_TEXT) {
        span_append(g_string_append_c(draft->text, ' '), text);
    } else if (span_count(span_of_string(draft->actual), '\n') < MOST_STRAYS) {
        span_append(draft->actual, span_of_string(draft->field));
    } else {
        recorder_note_unread(&messages->recorder, text, line);
    }
    string_clear(draft->field);
}

static bool is_caret_line(struct span text)
{
    size_t marks = span_count(text, '^') + span_count(text, '~');
    return marks > 0 && marks + span_count(text, ' ') == text.length;
}

static bool says_nothing(struct messages *messages, struct span text)
{
    return messages_match(messages, GROUP_BUILD_CHATTER, text, NULL) ||
           messages_match(messages, GROUP_NOISE, text, NULL) ||
           messages_match(messages, GROUP_CHATTER, text, NULL);
}

static void read_compiler_line(struct messages *messages, struct span text, uint64_t line)
{
    struct draft *draft = &messages->draft;
    if (is_caret_line(text)) {
        string_clear(draft->field);
        end_diagnostic(messages);
        return;
    }
    settle_last_line(messages);
    struct diagnostic diagnostic;
    if (compilers_parse(messages, text, &diagnostic)) {
        end_diagnostic(messages);
        if (diagnostic.continues) {
            string_set(draft->text, text);
            draft->line = line;
        } else {
            record(messages, text, line, &diagnostic);
        }
    } else if (text.length == 0) {
        end_diagnostic(messages);
    } else if (!says_nothing(messages, text)) {
        g_string_printf(draft->field, "%" PRIu64 " %.*s\n", line, SPAN_ARGS(text));
    }
}

static bool is_past_end(struct messages *messages, struct span text)
{
    if (messages->draft.step & IS_OPEN_FORM) {
        return messages_match(messages, GROUP_ERROR_MACRO, text, NULL) ||
               messages_match(messages, GROUP_CONTINUED, text, NULL) ||
               span_starts(text, "ERROR: CL_PROGRAM_BUILD_");
    }
    return messages_match(messages, GROUP_BUILD_LOG_MISSING, text, NULL);
}

static bool read_line(struct messages *messages, const struct message *message)
{
    if (is_past_end(messages, message->text)) {
        messages_end_long(messages);
        return false;
    }
    if (messages_match(messages, GROUP_BUILD_LOG_END, message->text, NULL)) {
        messages_end_long(messages);
    } else {
        struct span text = message->text;
        (void)span_strip_prefix(&text, "Log:");
        read_compiler_line(messages, span_trim(text), message->line->number);
    }
    return true;
}

static void end_log(struct messages *messages)
{
    settle_last_line(messages);
    end_diagnostic(messages);
    struct span strays = span_of_string(messages->draft.actual);
    struct span text;
    uint64_t line = 0;
    while (next_held(&strays, &text, &line)) {
        if (messages->draft.step & HAS_ERROR) {
            recorder_note_unread(&messages->recorder, text, line);
        } else {
            compilers_record(
                messages, text, line,
                &(struct diagnostic){.words = text,
                                     .rule = MAX(STRAYS_SINCE, messages->test.build_log_rule)});
        }
    }
    messages->test.in_build_log = false;
}

static const struct long_message build_log_message = {.read = read_line, .end = end_log};

bool build_log_read(struct messages *messages, const struct message *message, const struct hit *hit)
{
    if (rule_gives(hit->rule, "complaint")) { /* which every revision has recorded */
        messages->recorder.rule = MAX(RULES_FIRST_REVISION, messages->least_rule);
        recorder_add_error(&messages->recorder, message->text, message->line->number);
    }
    messages_begin_long(messages, &build_log_message, message);
    messages->test.build_log_rule = hit->rule->id;
    string_clear(messages->draft.text);
    messages->draft.step = rule_gives(hit->rule, "open") ? IS_OPEN_FORM : 0;
    messages->test.in_build_log = true;
    return true;
}
