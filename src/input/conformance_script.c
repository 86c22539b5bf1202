/* run_conformance.py, in its log file and on its console. */
#include "base/template.h"
#include "input/runner.h"

#define TIMESTAMP "(%*d-%*s %*d:%*d:%*d)"

enum {
    RULE_WIDTH = 88,
    LARGEST_EXIT_STATUS = 255,
};

void conformance_script_init(struct conformance_script *script)
{
    *script = (struct conformance_script){.command = g_string_new(NULL),
                                          .device_type = g_string_new(NULL),
                                          .launch_error = g_string_new(NULL)};
}

void conformance_script_release(struct conformance_script *script)
{
    g_string_free(script->command, TRUE);
    g_string_free(script->device_type, TRUE);
    g_string_free(script->launch_error, TRUE);
}

static void remember(GString *target, struct span text, struct event *event)
{
    string_set(target, span_trim(text));
    event->kind = EVENT_NONE;
}

static void start(struct conformance_script *script, struct event *event, struct span title,
                  bool console)
{
    script->active = script->running = true;
    script->exited_cleanly = false;
    string_clear(script->launch_error);
    event->kind = EVENT_PROCESS_START;
    event->start = (struct process_start){span_of_string(script->command), span_trim(title),
                                          span_of_string(script->device_type), console};
}

/* `status` is the exit status, minus the signal, or -1 if the suite could not be launched. */
static void end(struct conformance_script *script, struct event *event, int64_t status)
{
    script->running = false;
    event->kind = EVENT_PROCESS_END;
    event->end = (struct process_end){PROCESS_EXITED, script->exited_cleanly ? 0 : status, {"", 0}};
    if (script->launch_error->len > 0 || status == -1) {
        event->end.outcome = PROCESS_NOT_STARTED;
        event->end.cause = span_of_string(script->launch_error);
    } else if (!script->exited_cleanly && (status < 0 || status > LARGEST_EXIT_STATUS)) {
        event->end.outcome = PROCESS_KILLED;
        event->end.code = status < 0 && status >= -LARGEST_EXIT_STATUS ? -status : status;
    }
}

static void read_stamped(struct conformance_script *script, struct event *event)
{
    struct match match;
    if (span_starts(event->line.text, "**") ||
        !template_match(event->line.text, "<*|> " TIMESTAMP " ", &match)) {
        return;
    }
    struct span text = match.rest;
    if (template_match(text, "Running Tests:", &match)) {
        remember(script->command, match.rest, event);
    } else if (template_match(text, "Running Sub Test:", &match)) {
        start(script, event, match.rest, false);
    } else if (template_match(text, "BEGIN %s:", &match)) {
        start(script, event, match.captures[0], true);
        script->glued = span_trim(match.rest);
    } else if (template_match(text, "Test %*s ==> FAILED: %d", &match)) {
        end(script, event, span_to_integer(match.captures[0]));
    } else if (template_match(text, "Test %*s passed in", NULL) || span_starts(text, "PASSED ")) {
        end(script, event, 0);
    } else if (span_starts(text, "FAILED ")) {
        end(script, event, 1);
        event->end.cause =
            event->end.cause.length ? event->end.cause : span_of("the runner says that it failed");
    }
}

static void read_notice(struct conformance_script *script, struct event *event, struct span notice)
{
    struct match match;
    if (template_match(notice, "ERROR: test file (%*s) does not exist", &match)) {
        remember(script->launch_error, span_drop(match.whole, strlen("ERROR: ")), event);
    } else if (span_starts(notice, "ERROR: Test returned 0, but")) {
        script->exited_cleanly = true;
        event->kind = EVENT_NONE;
    } else if (span_starts(notice, "ERROR: test killed/crashed")) {
        event->kind = EVENT_NONE; /* more output may follow; the status comes after it */
    } else {
        event->line.raw = notice;
        event->line.text = span_trim(notice);
    }
}

static bool is_rule(struct span text)
{
    return text.length >= RULE_WIDTH && strchr("=-*", text.data[0]) &&
           memcmp(text.data, text.data + 1, text.length - 1) == 0;
}

void conformance_script_read(struct conformance_script *script, struct event *event)
{
    struct span text = event->line.text;
    char first = span_at(text, 0);
    if (first == '(' || first == '*') {
        read_stamped(script, event);
    } else if (first == 'S' && span_strip_prefix(&text, "Setting CL_DEVICE_TYPE to ")) {
        remember(script->device_type, text, event);
    } else if (first == '=' && span_strip_prefix(&text, "==> ")) {
        read_notice(script, event, text);
    } else if (first == '=' && !script->running && span_strip_prefix(&text, "==========  ")) {
        remember(script->command, text, event);
    }
    if (script->active && event->kind == EVENT_LINE && is_rule(text)) {
        event->kind = EVENT_NONE;
    }
}
