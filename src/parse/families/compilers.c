#include "parse/families/compilers.h"

#include "model/mask.h"
#include "parse/families/families.h"

enum {
    LONGEST_CODE = 12,       /* " #177-D", " C2065" */
    LONGEST_TOOL_LABEL = 24, /* "ptxas error   :" */
    CONTINUED_OUTSIDE_LOG_SINCE = 3,
};

static bool has_digit(struct span text)
{
    for (size_t index = 0; index < text.length; index++) {
        if (is_digit(text.data[index])) {
            return true;
        }
    }
    return false;
}

/*
 * The CTS hands a driver its kernels as strings, so inside a test the driver made up the file's
 * name, and may make up another next time. Headers and a few well-known names are the exceptions.
 */
static bool is_temporary(const struct messages *messages, struct span name)
{
    if (span_starts(name, "tmp") || span_starts(name, "tempfile") || name.length == 0) {
        return true;
    }
    bool is_lasting = span_is_one_of(name, "input.cl program_source") ||
                      ((span_starts(name, "<") || span_ends(name, ".h")) && !has_digit(name));
    return messages->test_name.length > 0 && !is_lasting;
}

static struct span subject_of(const struct messages *messages, struct span path)
{
    struct span name = span_basename(path);
    return is_temporary(messages, name) ? span_of("(temporary file)") : name;
}

/* "dir/a.c:12:5", "a.cu(90)", "<kernel>:3:5" */
static bool read_location(const struct messages *messages, struct span location,
                          struct diagnostic *diagnostic)
{
    struct span file = location;
    bool bracketed = span_strip_suffix(&file, ")");
    for (int part = 0; part < 2 && is_digit(span_last(file)); part++) {
        struct span shorter = file;
        while (is_digit(span_last(shorter))) {
            shorter.length--;
        }
        if (shorter.length == 0 || !strchr(bracketed ? "(," : ":", span_last(shorter))) {
            break;
        }
        file = span_take(shorter, shorter.length - 1);
    }
    struct span name = span_basename(file);
    if (file.length + bracketed == location.length ||
        !(span_contains(name, ".") || span_ends(name, ">") || messages->test.in_build_log)) {
        return false;
    }
    diagnostic->position =
        span_drop(span_take(location, location.length - bracketed), file.length + 1);
    diagnostic->subject = subject_of(messages, file);
    return true;
}

/* Whether the word names a compiler or linker: "clang-13", "/usr/bin/x86_64-linux-gnu-ld". */
static bool read_tool(struct messages *messages, struct span word, struct diagnostic *diagnostic)
{
    struct span rest = span_basename(span_trim(word));
    while (rest.length > 0 && !span_contains(rest, " ")) {
        struct span part;
        (void)span_split(rest, "-", &part, &rest);
        part = span_take(part, span_find(part, "."));
        if (messages_match(messages, GROUP_TOOL_NAME, part, NULL)) {
            diagnostic->subject = part;
            return true;
        }
    }
    return false;
}

/* PoCL: error: /tmp/a.cl:3:5: use of undeclared identifier 'x' */
static bool read_severity_first(const struct messages *messages, const struct hit *hit,
                                struct diagnostic *diagnostic)
{
    struct span location;
    if (span_split(span_trim(hit->match.rest), ": ", &location, &diagnostic->words) &&
        g_ascii_islower(hit->match.whole.data[0]) &&
        read_location(messages, location, diagnostic)) {
        return true;
    }
    diagnostic->words = hit->match.rest;
    return messages->test.in_build_log;
}

/* a.c:12:5: error: ...   a.cu(90): warning #177-D: ...   ld: error: ...   nvcc fatal   : ... */
static bool read_place_first(struct messages *messages, struct span text, const struct hit *hit,
                             struct diagnostic *diagnostic)
{
    struct span before = span_between(text.data, hit->match.whole.data);
    bool after_colon = span_starts(hit->match.whole, ":");
    diagnostic->words = hit->match.rest;
    return hit_capture(hit, "code").length <= LONGEST_CODE &&
           (after_colon || before.length + hit->match.whole.length <= LONGEST_TOOL_LABEL) &&
           (read_location(messages, before, diagnostic) || read_tool(messages, before, diagnostic));
}

void compilers_record(struct messages *messages, struct span text, uint64_t line,
                      const struct diagnostic *diagnostic)
{
    struct recorder *recorder = &messages->recorder;
    uint32_t rule_of_line = recorder->rule;
    recorder->rule = diagnostic->rule;
    const char *severity = diagnostic->warning ? "warning" : "error";
    g_string_printf(messages->scratch, "%s: ", severity);
    string_set(messages->room.other, span_of_string(messages->scratch));
    mask_append(messages->scratch, diagnostic->words);
    span_append(messages->room.other, span_trim(diagnostic->words));
    recorder_detail(recorder, "severity", span_of(severity));
    recorder_detail(recorder, "position", diagnostic->position);
    /* Drivers cache kernels, so inside a test a warning shows only the first time. */
    recorder_add(recorder, &(struct finding){.kind = MISMATCH_DIAGNOSTIC,
                                             .subject = diagnostic->subject,
                                             .field = span_of_string(messages->scratch),
                                             .wording = span_of_string(messages->room.other),
                                             .text = text,
                                             .line = line,
                                             .anonymous = diagnostic->warning &&
                                                          messages->test_name.length > 0});
    recorder->rule = rule_of_line;
}

bool compilers_read_stop(struct messages *messages, const struct message *message,
                         const struct hit *hit G_GNUC_UNUSED)
{
    context_note_build_failure(messages->recorder.context, message->text, message->line->number);
    return true;
}

static struct diagnostic diagnostic_of(const struct hit *hit)
{
    return (struct diagnostic){.subject = hit_capture(hit, "subject"),
                               .rule = hit->rule->id,
                               .warning = span_is_caseless(hit_capture(hit, "severity"), "warning"),
                               .continues = rule_gives(hit->rule, "continues")};
}

static struct diagnostic parse_whole(const struct messages *messages, struct span text,
                                     const struct hit *hit)
{
    struct diagnostic diagnostic = diagnostic_of(hit);
    diagnostic.words = rule_gives(hit->rule, "words")
                           ? hit_capture(hit, "words")
                           : span_between(hit->match.whole.data, span_end(text));
    diagnostic.position = hit_capture(hit, "position");
    if (rule_gives(hit->rule, "file")) {
        diagnostic.subject = subject_of(messages, hit_capture(hit, "file"));
    }
    return diagnostic;
}

static struct diagnostic parse_symbol(const struct hit *hit)
{
    struct diagnostic diagnostic = diagnostic_of(hit);
    diagnostic.words = span_trim(span_drop(hit->match.whole, 1));
    (void)span_strip_prefix(&diagnostic.words, "error: ");
    return diagnostic;
}

static bool parse_located(struct messages *messages, struct span text, const struct hit *hit,
                          struct diagnostic *diagnostic)
{
    *diagnostic = diagnostic_of(hit);
    return hit->rule->parsed.anchored ? read_severity_first(messages, hit, diagnostic)
                                      : read_place_first(messages, text, hit, diagnostic);
}

bool compilers_parse(struct messages *messages, struct span text, struct diagnostic *diagnostic)
{
    struct hit hit;
    if (messages_match(messages, GROUP_TOOL_DIAGNOSTIC, text, &hit)) {
        *diagnostic = parse_whole(messages, text, &hit);
        return true;
    }
    if (messages_match(messages, GROUP_LINKER_SYMBOL, text, &hit)) {
        *diagnostic = parse_symbol(&hit);
        return true;
    }
    return messages_match(messages, GROUP_DIAGNOSTIC, text, &hit) &&
           parse_located(messages, text, &hit, diagnostic);
}

/* Outside a build log, the lines that go on with a diagnostic are indented. */
static bool read_continuation(struct messages *messages, const struct message *message)
{
    GString *text = messages->draft.text;
    if (message->text.length == 0 || !is_blank(message->line->raw.data[0])) {
        messages_end_long(messages);
        return false;
    }
    if (text->len < LONGEST_TEXT &&
        !messages_match(messages, GROUP_BUILD_CHATTER, message->text, NULL)) {
        span_append(g_string_append_c(text, ' '), message->text);
        messages_note_rule(messages, CONTINUED_OUTSIDE_LOG_SINCE);
    }
    return true;
}

static void end_continued(struct messages *messages)
{
    struct draft *draft = &messages->draft;
    struct diagnostic diagnostic;
    if (compilers_parse(messages, span_of_string(draft->text), &diagnostic)) {
        diagnostic.rule = MAX(diagnostic.rule, draft->rule);
        compilers_record(messages, span_of_string(draft->text), draft->line, &diagnostic);
    }
}

static const struct long_message continued_message = {.read = read_continuation,
                                                      .end = end_continued};

bool compilers_read_whole(struct messages *messages, const struct message *message,
                          const struct hit *hit)
{
    struct diagnostic diagnostic = parse_whole(messages, message->text, hit);
    if (diagnostic.continues) {
        messages_begin_long(messages, &continued_message, message);
    } else {
        compilers_record(messages, message->text, message->line->number, &diagnostic);
    }
    return true;
}

bool compilers_read_symbol(struct messages *messages, const struct message *message,
                           const struct hit *hit)
{
    struct diagnostic diagnostic = parse_symbol(hit);
    compilers_record(messages, message->text, message->line->number, &diagnostic);
    return true;
}

bool compilers_read_diagnostic(struct messages *messages, const struct message *message,
                               const struct hit *hit)
{
    struct diagnostic diagnostic;
    if (!parse_located(messages, message->text, hit, &diagnostic)) {
        return false;
    }
    compilers_record(messages, message->text, message->line->number, &diagnostic);
    return true;
}
