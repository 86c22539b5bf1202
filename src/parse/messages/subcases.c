/*
 * Cases of the suites that loop over types, widths or address spaces. The name comes from a heading
 * before the message, a trailer after it, or the message itself. Only failing ones are listed,
 * since most suites do not announce the others.
 */
#include "model/mask.h"
#include "parse/messages/families.h"

struct rule {
    const char *form;
    const char *name; /* $1 and $2 stand for the captures */
};

/* These follow "Testing ". A section is part of the names of the cases after it. */
static const struct rule sections[] = {
    {"atom%w functions...", "atom$1"}, /* Testing atomic_ functions... */
    {"\"%s\"", "$1"},                  /* Testing "+" */
};

static const struct rule testing_headings[] = {
    {"any(%t)", "$1"},             /* Testing any(int4) */
    {"all(%t)", "$1"},             /* Testing all(int4) */
    {"[%t to %t]...", "$1 to $2"}, /* Testing [int4 to int2]... */
    {"%t (%*d bytes)...", "$1"},   /* Testing int4 (16 bytes)... */
    {"%t...", "$1"},               /* Testing int4... */
};

static const struct rule other_headings[] = {
    {"global %s ...", "global $1"},        /* global int32 ...  (thread count 16384) */
    {"local %s ...", "local $1"},          /* local atomic_int, memory_order_relaxed... */
    {"sub_group_%s...%$", "sub_group_$1"}, /* sub_group_barrier(CLK_LOCAL_MEM_FENCE)... */
    {"TC description: %s%$", "$1"},        /* TC description: regular image */
};

static const struct rule trailers[] = {
    {"Vector %s FAILED", "$1"},                       /* Vector float4, test vector int4 FAILED */
    {"%*w double vector size %d FAILED", "double$1"}, /* dot double vector size 3 FAILED */
    {"%*w vector size %d FAILED", "float$1"},         /* dot vector size 3 FAILED */
    {"%t <test|data> failed", "$1"},                  /* int4 test failed. cl_mem_flags src: 0 */
    {"%*w %t <test|verify> failed", "$1"},            /* INT_MUL24 int test failed */
    {"%*w(%s) test failed", "$1"},                    /* clamp(float4, float, float) test failed */
    {"%*w: incorrect results %t", "$1"},              /* test_step_type: incorrect results int3 */
};

static const struct rule mentions[] = {
    /* ... vector_size = 4 (4) address space = global, load is aligned */
    {"vector_size = %d%*s address<_| >space = %w", "width $1, $2"},
    {"vector_size = %d", "width $1"},         /* Failure at 0x3c00:  0x3c01   vector_size = 1 */
    {"Error for vector size %d", "width $1"}, /* (check_int) Error for vector size 4 found at */
    {"Error for %t kernel", "$1"},            /* 3) Error for float4 kernel1: */
    {"ERROR: sub_group_%w(%t)", "sub_group_$1($2)"}, /* ERROR: sub_group_reduce_add(int) mismatch */
    {"Failure for %*w( (%t)", "$1"},                 /* 6) Failure for abs( (char4) 0x80) */
    {"for %*w of %t did", "$1"},                     /* Data sample 3 for vload of int4 did not */
    {"Conversion from %t failed", "$1"},             /* Conversion from int4 failed: index 0 */
    {"type: %t, vec size: %d", "$1$2"},              /* FP math test for type: float, vec size: 4 */
};

typedef bool matcher(struct span text, const char *form, struct match *match);

/* Appends the name that the first matching rule gives. */
static bool apply(const struct rule *rules, size_t count, matcher *matches, struct span text,
                  GString *name, struct span *rest)
{
    struct match match;
    for (const struct rule *rule = rules; rule < rules + count; rule++) {
        if (!matches(text, rule->form, &match)) {
            continue;
        }
        for (const char *c = rule->name; *c; c++) {
            if (*c == '$') {
                span_append_squeezed(name, match.captures[*++c - '1']);
            } else {
                g_string_append_c(name, *c);
            }
        }
        *rest = span_trim(match.rest);
        return true;
    }
    return false;
}

#define APPLY(rules, ...) apply(rules, G_N_ELEMENTS(rules), __VA_ARGS__)

/* Math rows, conversions, formats and printf calls are cases of their own and stay open. */
static bool in_fixed_case(struct messages *messages)
{
    const struct test_case *open = recorder_case(&messages->recorder);
    return open && open->fixed;
}

bool subcases_read_heading(struct messages *messages, const struct message *message)
{
    struct span text = message->text;
    struct span rest = {0};
    bool testing = span_strip_prefix(&text, "Testing ");
    if (in_fixed_case(messages) || (testing && span_starts(text, "with "))) { /* the commonest */
        return false;
    }
    GString *name = string_clear(messages->scratch);
    if (testing && APPLY(sections, template_match, text, name, &rest)) {
        g_string_printf(messages->test.section, "%s ", name->str);
        recorder_close_case(&messages->recorder);
    } else if (testing ? APPLY(testing_headings, template_match, text, name, &rest)
                       : APPLY(other_headings, template_match, text, name, &rest)) {
        /* Other suites' progress lines start alike, and may hold random sizes. */
        g_autoptr(GString) stable = g_string_new(messages->test.section->str);
        mask_append(stable, span_of_string(name));
        recorder_open_case(&messages->recorder, span_of_string(stable), CASE_IF_FAILING);
    } else {
        return false;
    }
    /* A heading has no line break of its own in some suites, so a message may follow it. */
    return rest.length == 0 || message->cues == 0;
}

bool subcases_read_trailer(struct messages *messages, const struct message *message)
{
    struct recorder *recorder = &messages->recorder;
    GString *name = string_clear(messages->scratch);
    struct span rest;
    if (in_fixed_case(messages) || !APPLY(trailers, template_match, message->text, name, &rest)) {
        return false;
    }
    if (!recorder_claim(recorder, span_of_string(name))) {
        if (recorder->open_case->len == 0) {
            recorder_open_case(recorder, span_of_string(name), CASE_IF_FAILING);
        }
        recorder_add_error(recorder, message->text, message->line->number);
        recorder_close_case(recorder);
    }
    return true;
}

void subcases_record(struct messages *messages, const struct finding *finding)
{
    struct recorder *recorder = &messages->recorder;
    g_autoptr(GString) name = g_string_new(NULL);
    struct span rest;
    bool mentioned = recorder->open_case->len == 0 &&
                     APPLY(mentions, template_search, finding->text, name, &rest);
    if (mentioned) {
        recorder_open_case(recorder, span_of_string(name), CASE_IF_FAILING);
    }
    recorder_add(recorder, finding);
    if (mentioned) {
        recorder_close_case(recorder);
    }
}
