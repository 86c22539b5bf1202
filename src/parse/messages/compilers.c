/* Diagnostics of compilers and linkers. A sample stands beside each form. */
#include "model/mask.h"
#include "parse/messages/families.h"

#define SEVERITY "<fatal error|catastrophic error|internal compiler error|error|warning|fatal>"

enum {
    LONGEST_CODE = 12,       /* " #177-D", " C2065" */
    LONGEST_TOOL_LABEL = 24, /* "ptxas error   :" */
};

struct diagnostic {
    struct span subject;
    struct span position; /* line and column */
    struct span words;
    bool warning;
};

/* A driver compiles each kernel from a file with a fresh name. */
static bool is_temporary(const struct messages *messages, struct span name)
{
    if (span_starts(name, "tmp") || span_starts(name, "tempfile") || name.length == 0) {
        return true;
    }
    for (size_t index = 0; messages->test_name.length > 0 && index < name.length; index++) {
        if (is_digit(name.data[index])) {
            return true;
        }
    }
    return false;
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
    diagnostic->subject = is_temporary(messages, name) ? span_of("(temporary file)") : name;
    return true;
}

/* Whether the word names a compiler or linker: "clang-13", "/usr/bin/x86_64-linux-gnu-ld". */
static bool read_tool(struct span word, struct diagnostic *diagnostic)
{
    struct span rest = span_basename(span_trim(word));
    while (rest.length > 0 && !span_contains(rest, " ")) {
        struct span part;
        (void)span_split(rest, "-", &part, &rest);
        part = span_take(part, span_find(part, "."));
        if (span_is_one_of(part, "gcc g++ cc c++ clang clang++ cc1 cc1plus collect2 lto1 ld ld64 "
                                 "lld mold nvcc nvlink ptxas")) {
            diagnostic->subject = part;
            return true;
        }
    }
    return false;
}

static bool read_symbol(struct span text, struct diagnostic *diagnostic)
{
    static const char *const forms[] = {
        ": undefined reference to <`|'|\u2018>%s<'|\u2019>%$", /* a.c:(.text+0x17): ... `f' */
        ": multiple definition of <`|'|\u2018>%s<'|\u2019>", /* ... `f'; b.o: first defined here */
        ": error: <undefined|duplicate> <hidden |>symbol: %s%$", /* ld.lld: error: ... symbol: f */
        ": cannot find -l%w",                                    /* /usr/bin/ld: cannot find -lz */
    };
    struct match match;
    TABLE_EACH(const char *const, form, forms) {
        if (template_search(text, *form, &match)) {
            diagnostic->subject = match.captures[0];
            diagnostic->words = span_trim(span_drop(match.whole, 1));
            (void)span_strip_prefix(&diagnostic->words, "error: ");
            return true;
        }
    }
    return false;
}

static bool read_compiler(const struct messages *messages, struct span text,
                          struct diagnostic *diagnostic)
{
    struct match match;
    /* PoCL: error: /tmp/a.cl:3:5: use of undeclared identifier 'x' */
    if (template_match(text, SEVERITY ":", &match)) {
        struct span location;
        diagnostic->warning = g_ascii_tolower(text.data[0]) == 'w';
        if (span_split(span_trim(match.rest), ": ", &location, &diagnostic->words) &&
            g_ascii_islower(text.data[0]) && read_location(messages, location, diagnostic)) {
            return true;
        }
        diagnostic->words = match.rest;
        return messages->test.in_build_log;
    }
    /* a.c:12:5: error: ...   a.cu(90): warning #177-D: ...   ld: error: ...   nvcc fatal   : ... */
    if (!template_search(text, ": " SEVERITY "%s:", &match) &&
        !template_search(span_take(text, LONGEST_TOOL_LABEL), " " SEVERITY "%s:", &match)) {
        return false;
    }
    struct span before = span_between(text.data, match.whole.data);
    diagnostic->warning = template_search(match.whole, "warning", NULL);
    diagnostic->words = span_between(match.rest.data, span_end(text));
    return match.captures[0].length <= LONGEST_CODE &&
           (read_location(messages, before, diagnostic) || read_tool(before, diagnostic));
}

/* make: *** [a.o] Error 2 */
static bool is_build_failure(struct span text)
{
    return span_starts(text, "ninja: build stopped") || span_starts(text, "CMake Error") ||
           (span_starts(text, "make") && span_contains(text, ": *** ") && !span_ends(text, "...."));
}

bool compilers_read(struct messages *messages, const struct message *message)
{
    struct recorder *recorder = &messages->recorder;
    struct diagnostic diagnostic = {0};
    if (is_build_failure(message->text)) {
        context_note_build_failure(recorder->context, message->text, message->line->number);
        return true;
    }
    if (!memchr(message->text.data, ':', message->text.length) ||
        (!((message->cues & (CUE_LINK | CUE_ERROR)) && read_symbol(message->text, &diagnostic)) &&
         !read_compiler(messages, message->text, &diagnostic))) {
        return false;
    }
    const char *severity = diagnostic.warning ? "warning" : "error";
    g_string_printf(messages->scratch, "%s: ", severity);
    mask_append(messages->scratch, diagnostic.words);
    recorder_detail(recorder, "severity", span_of(severity));
    recorder_detail(recorder, "position", diagnostic.position);
    /* Drivers cache kernels, so inside a test a warning shows only the first time. */
    recorder_add(recorder, &(struct finding){.kind = MISMATCH_DIAGNOSTIC,
                                             .subject = diagnostic.subject,
                                             .field = span_of_string(messages->scratch),
                                             .text = message->text,
                                             .line = message->line->number,
                                             .anonymous = diagnostic.warning &&
                                                          messages->test_name.length > 0});
    return true;
}
