#include "parse/verdict.h"

#include "base/template.h"

static bool found(struct verdict *verdict, struct span before, enum status status)
{
    *verdict = (struct verdict){before, status, false};
    return true;
}

/* Skips that name the test in mid-sentence. */
static bool read_sentence(struct span text, struct verdict *verdict)
{
    struct match match;
    if (ends_in_version(text)) {
        size_t reason = span_find(text, " skipped (requires at least ");
        return reason != SPAN_NOT_FOUND && found(verdict, span_take(text, reason), STATUS_SKIP);
    }
    return starts_with_subtest(text) &&
           template_search(text, "Subtest %w tests <a feature|is> not supported", &match) &&
           found(verdict, match.captures[0], STATUS_SKIP);
}

static bool not_implemented(struct verdict *verdict, struct span name)
{
    *verdict = (struct verdict){name, STATUS_SKIP, true};
    return true;
}

bool verdict_read(struct span text, struct verdict *verdict)
{
    switch (span_last(text)) {
    case 'd':
        if (span_strip_suffix(&text, " passed")) {
            return found(verdict, text, STATUS_PASS);
        }
        if (span_strip_suffix(&text, " test not supported")) {
            return found(verdict, text, STATUS_SKIP);
        }
        return span_strip_suffix(&text, " test currently not implemented") &&
               not_implemented(verdict, text);
    case 'D':
        if (span_strip_suffix(&text, " FAILED")) {
            return found(verdict, text, STATUS_FAIL);
        }
        return span_strip_suffix(&text, " PASSED") && found(verdict, text, STATUS_PASS);
    case '.':
        if (span_strip_suffix(&text, " passed.")) { /* the spir suite */
            return span_is_word(text) && found(verdict, text, STATUS_PASS);
        }
        return span_strip_suffix(&text, ". Test currently not implemented.") &&
               span_strip_prefix(&text, "Skipping ") && not_implemented(verdict, text);
    case ')':
    case '!':
        return read_sentence(text, verdict);
    default:
        return false;
    }
}

bool start_line_read(struct span text, struct span *name)
{
    *name = text;
    return span_strip_suffix(name, "...") && span_is_word(*name);
}

bool summary_read(struct span text, struct summary *summary)
{
    bool passed = span_strip_prefix(&text, "PASSED ");
    bool failed = !passed && span_strip_prefix(&text, "FAILED ");
    bool skipped = !passed && !failed && span_strip_prefix(&text, "SKIPPED ");
    if (!passed && !failed && !skipped) {
        return false;
    }
    size_t count = 1;
    size_t total = 1;
    struct match match;
    if (template_match(text, "%d of %d ", &match)) {
        count = (size_t)MAX(span_to_integer(match.captures[0]), 0);
        total = (size_t)MAX(span_to_integer(match.captures[1]), 0);
        text = match.rest;
    }
    /* The spir suite says "PASSED 3 of 5 tests." when two failed. */
    *summary = (struct summary){skipped, span_strip_prefix(&text, "sub-"),
                                passed ? total - MIN(count, total) : count, total};
    return span_is(text, "test.") || span_is(text, "tests.");
}
