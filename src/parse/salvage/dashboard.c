#include "parse/salvage/dashboard.h"

#include "base/template.h"
#include "parse/suite.h"

void dashboard_read(struct process *process, bool *in_metadata, struct span text)
{
    const struct parse_context *context = process->context;
    struct execution *execution = &process->execution;
    if (span_is(text, "Test metadata") && process->outcome.summarised) { /* a second page */
        (void)process_end(process, NULL);
    }
    if (span_is(text, "Test metadata") || span_is(text, "Run metadata")) {
        *in_metadata = true;
    } else if (span_is(text, "Runner output")) {
        *in_metadata = false;
    }
    if (!*in_metadata) {
        return;
    }
    struct run *run = context->run;
    struct match match;
    if (template_match(text, "Suite version <:|> ", &match)) {
        run_note(run, &run->cts_version, match.rest);
    } else if (template_match(text, "Driver version <:|> ", &match)) {
        run_note(run, &run->driver_version, match.rest);
    } else if (template_match(text, "Revision <:|> %w", &match)) {
        run_note(run, &run->revision, match.captures[0]);
    } else if (template_match(text, "Executable path <:|> ", &match) ||
               template_match(text, "Category <:|> ", &match)) {
        suite_from_executable(context, execution, match.rest);
    } else if (template_match(text, "Arguments <:|> ", &match)) {
        suite_set_args(context, execution, match.rest);
    }
}
