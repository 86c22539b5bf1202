/* Cases of the suites that loop over types, widths or address spaces; see data/rules/cases.txt. */
#include "model/mask.h"
#include "parse/messages/readers.h"

static struct span name_of(struct messages *messages, const struct hit *hit, const char *member)
{
    struct span name = hit_value(hit, member, messages->room.other);
    span_append_squeezed(string_clear(messages->room.case_name), name);
    return span_of_string(messages->room.case_name);
}

/* Math rows, conversions, formats and printf calls are cases of their own and stay open. */
static bool in_fixed_case(struct messages *messages)
{
    const struct test_case *open = recorder_case(&messages->recorder);
    return open && open->in_every_run;
}

/* A heading has no line break of its own in some suites, so a message may follow it. */
static bool ends_line(const struct hit *hit)
{
    return span_trim(hit->match.rest).length == 0;
}

bool subcases_read_section(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                           const struct hit *hit)
{
    if (in_fixed_case(messages)) {
        return false;
    }
    string_set(messages->test.section, name_of(messages, hit, "section"));
    g_string_append_c(messages->test.section, ' ');
    messages->test.section_rule = hit->rule->id;
    recorder_close_case(&messages->recorder);
    return ends_line(hit);
}

bool subcases_read_heading(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                           const struct hit *hit)
{
    if (in_fixed_case(messages)) {
        return false;
    }
    /* Other suites' progress lines start alike, and may hold random sizes. */
    string_set(messages->scratch, span_of_string(messages->test.section));
    mask_append(messages->scratch, name_of(messages, hit, "case"));
    messages_note_rule(messages, messages->test.section_rule);
    recorder_open_case(&messages->recorder, span_of_string(messages->scratch), CASE_IF_FAILING);
    return ends_line(hit);
}

bool subcases_read_trailer(struct messages *messages, const struct message *message,
                           const struct hit *hit)
{
    struct recorder *recorder = &messages->recorder;
    if (in_fixed_case(messages)) {
        return false;
    }
    struct span name = name_of(messages, hit, "case");
    if (!recorder_claim(recorder, name)) {
        if (recorder->open_case->len == 0) {
            recorder_open_case(recorder, name, CASE_IF_FAILING);
        }
        recorder_add_error(recorder, message->text, message->line->number);
        recorder_close_case(recorder);
    }
    return true;
}

void subcases_record(struct messages *messages, const struct message *message,
                     const struct finding *finding)
{
    struct recorder *recorder = &messages->recorder;
    struct hit hit;
    if (recorder->open_case->len > 0 ||
        !messages_line_has(messages, message, GROUP_CASE_MENTION, &hit)) {
        recorder_add(recorder, finding);
        return;
    }
    messages_note_rule(messages, hit.rule->id);
    recorder_open_case(recorder, name_of(messages, &hit, "case"), CASE_IF_FAILING);
    recorder_add(recorder, finding);
    recorder_close_case(recorder);
}
