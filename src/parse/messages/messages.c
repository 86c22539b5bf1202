#include "parse/messages/messages.h"

#define ALL_STRINGS(messages)                                                                      \
    {                                                                                              \
        &(messages)->draft.subject, &(messages)->draft.field, &(messages)->draft.wording,          \
            &(messages)->draft.expected, &(messages)->draft.actual, &(messages)->draft.text,       \
            &(messages)->scratch, &(messages)->room.case_name, &(messages)->room.subject,          \
            &(messages)->room.other, &(messages)->test.section, &(messages)->test.function         \
    }

void messages_init(struct messages *messages, struct parse_context *context)
{
    *messages = (struct messages){.rules = context->message_rules, .test_name = span_of("")};
    GString **strings[] = ALL_STRINGS(messages);
    TABLE_EACH(GString **, string, strings) {
        **string = g_string_new(NULL);
    }
    candidates_init(&messages->candidates, messages->rules->built_in.scanner);
    candidates_init(&messages->user_candidates, messages->rules->of_user.scanner);
    recorder_init(&messages->recorder, context);
}

static void release_own(struct messages *messages)
{
    GString **strings[] = ALL_STRINGS(messages);
    TABLE_EACH(GString **, string, strings) {
        g_string_free(**string, TRUE);
    }
    candidates_release(&messages->candidates);
    candidates_release(&messages->user_candidates);
    recorder_release(&messages->recorder);
}

void messages_release(struct messages *messages)
{
    if (messages->built_in_only) {
        release_own(messages->built_in_only);
        g_free(messages->built_in_only);
    }
    release_own(messages);
}

bool messages_ignore(struct messages *messages G_GNUC_UNUSED,
                     const struct message *message G_GNUC_UNUSED,
                     const struct hit *hit G_GNUC_UNUSED)
{
    return true;
}

/* If older rules made a record of this line, they may have read the next record into it. */
bool messages_read_noise(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                         const struct hit *hit)
{
    messages->recorder.noise_rule = MAX(messages->recorder.noise_rule, hit->rule->id);
    return true;
}

bool messages_read_suite_sign(struct messages *messages,
                              const struct message *message G_GNUC_UNUSED, const struct hit *hit)
{
    messages_note_origin(messages, hit);
    return true;
}

/* In each group the first rule that matches decides whether the group takes the line. */
static bool offer(struct messages *messages, const struct message *message,
                  const struct rule_list *list, struct candidates *candidates, size_t end)
{
    candidates_take(candidates, message->text);
    struct hit hit;
    size_t index = candidates_next(candidates, 0, end);
    while (index < end) {
        if (!candidates_try(candidates, index, &hit)) {
            index = candidates_next(candidates, index + 1, end);
            continue;
        }
        messages->recorder.rule = MAX(hit.rule->id, messages->least_rule);
        if (list->offers.items[index].read(messages, message, &hit)) {
            return true;
        }
        index = candidates_next(candidates, list->offers.items[index].group_end, end);
    }
    return false;
}

static bool offer_to_built_in(struct messages *messages, const struct message *message,
                              enum group end)
{
    return offer(messages, message, &messages->rules->built_in, &messages->candidates,
                 messages->rules->firsts[end]);
}

static void imply_no_test(void *owner G_GNUC_UNUSED, struct span name G_GNUC_UNUSED)
{
}

/* The id of the built-in rule that makes a compared record of the line alone; else 0. */
static uint32_t built_in_rule_of(struct messages *messages, const struct message *message)
{
    if (!messages->built_in_only) {
        messages->built_in_only = g_new(struct messages, 1);
        messages_init(messages->built_in_only, messages->recorder.context);
        messages->built_in_only->imply_test = imply_no_test;
        messages->built_in_only->skips_user_rules = true;
    }
    struct messages *trial = messages->built_in_only;
    trial->test_name = messages->test_name;
    (void)offer_to_built_in(trial, message, FIRST_SCANNED_GROUP);
    messages_end_test(trial);
    uint32_t rule = 0;
    ARRAY_EACH(const struct mismatch, record, trial->recorder.pending.mismatches) {
        rule = record->anonymous || (record->tentative && messages->passed) ? rule : record->rule;
    }
    recorder_discard(&trial->recorder);
    return rule;
}

/*
 * A baseline that was saved without a user's rule excuses that rule's records as newly read. A line
 * that the built-in rules read too is not newly read, so its record gets their id.
 */
static bool offer_to_user(struct messages *messages, const struct message *message)
{
    const struct rule_list *list = &messages->rules->of_user;
    struct test *pending = &messages->recorder.pending;
    size_t known = pending->mismatches.count;
    if (list->rules.count == 0 || messages->skips_user_rules ||
        (messages->long_message && messages->long_message->quotes) ||
        !offer(messages, message, list, &messages->user_candidates, list->rules.count)) {
        return false;
    }
    uint32_t built_in = pending->mismatches.count > known ? built_in_rule_of(messages, message) : 0;
    if (built_in != 0) {
        ARRAY_LAST(pending->mismatches)->rule = MAX(built_in, messages->least_rule);
    }
    return true;
}

static bool offer_to_long_message(struct messages *messages, const struct message *message)
{
    /* The kernel writes whenever it likes, and these messages would take any line for their own. */
    if (messages->long_message && (messages->long_message->quotes || messages->test.in_build_log) &&
        offer_to_built_in(messages, message, GROUP_KERNEL_FAULT + 1)) {
        return true;
    }
    messages->recorder.rule = messages->draft.rule;
    return messages->long_message && messages->long_message->read(messages, message);
}

static void read_message(struct messages *messages, const struct message *message)
{
    if (offer_to_user(messages, message) || offer_to_long_message(messages, message) ||
        message->text.length == 0) {
        return;
    }
    bool taken = offer_to_built_in(messages, message, FIRST_SCANNED_GROUP);
    if (!messages->passed) {
        recorder_note_tail(&messages->recorder, message->line);
    }
    if (!messages->passed && !taken) {
        recorder_note_unread(&messages->recorder, message->text, message->line->number);
    }
}

void messages_read(struct messages *messages, const struct line *line)
{
    recorder_note_line(&messages->recorder, line->number);
    if (!messages->passed) {
        excerpt_note_line(&messages->recorder.excerpt, line);
    }
    read_message(messages, &(struct message){line, span_take(line->text, LONGEST_TEXT)});
}

void messages_read_rest(struct messages *messages, const struct message *message, struct span rest)
{
    struct line line = {rest, rest, message->line->number};
    read_message(messages, &(struct message){&line, rest});
}

bool messages_concern_pass(const struct messages *messages, struct span lines)
{
    /* Its cases are headed by a bare "float" or "double", which is too common to scan for. */
    return span_is(messages->test_name, MATH_EDGE_CASES) ||
           scanner_finds_match(messages->rules->for_passes.scanner, lines, LONGEST_TEXT);
}

bool messages_match(struct messages *messages, enum group group, struct span text, struct hit *hit)
{
    struct hit unused;
    hit = hit ? hit : &unused;
    if (!rule_group_match(messages->rules->groups[group], text, hit)) {
        return false;
    }
    messages_note_rule(messages, hit->rule->id);
    return true;
}

void messages_note_rule(struct messages *messages, uint32_t rule)
{
    messages->recorder.rule = MAX(messages->recorder.rule, rule);
    messages->draft.rule = MAX(messages->draft.rule, rule);
}

bool messages_line_has(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                       enum group group, struct hit *hit)
{
    struct hit unused;
    size_t end = messages->rules->firsts[group + 1];
    for (size_t index = candidates_next(&messages->candidates, messages->rules->firsts[group], end);
         index < end; index = candidates_next(&messages->candidates, index + 1, end)) {
        if (candidates_try(&messages->candidates, index, hit ? hit : &unused)) {
            return true;
        }
    }
    return false;
}

void messages_note_line_details(struct messages *messages, enum group group)
{
    const char *last_name = NULL;
    size_t end = messages->rules->firsts[group + 1];
    for (size_t index = candidates_next(&messages->candidates, messages->rules->firsts[group], end);
         index < end; index = candidates_next(&messages->candidates, index + 1, end)) {
        const char *name = messages->rules->built_in.rules.items[index]->names[0];
        struct hit hit;
        if (g_strcmp0(name, last_name) != 0 && candidates_try(&messages->candidates, index, &hit)) {
            messages_note_details(messages, &hit);
            last_name = name;
        }
    }
}

void messages_note_origin(struct messages *messages, const struct hit *hit)
{
    const char *test = rule_setting(hit->rule, "test");
    const char *suite = rule_setting(hit->rule, "suite");
    if (test) {
        messages->imply_test(messages->owner, span_of(test));
    }
    if (suite) {
        messages->likely_suite = suite;
    }
}

void messages_note_details(struct messages *messages, const struct hit *hit)
{
    const struct rule *rule = hit->rule;
    for (size_t index = 0; index < rule->capture_count; index++) {
        if (rule->roles[index] == CAPTURE_DETAIL) {
            recorder_detail(&messages->recorder, rule->names[index], hit->match.captures[index]);
        }
    }
    ARRAY_EACH(const struct rule_setting, setting, rule->settings) {
        if (setting->is_detail) {
            recorder_detail(&messages->recorder, setting->name,
                            hit_value(hit, setting->name, messages->room.other));
        }
    }
}

void messages_begin_long(struct messages *messages, const struct long_message *long_message,
                         const struct message *first)
{
    messages_end_long(messages);
    struct draft *draft = &messages->draft;
    string_clear(draft->subject);
    string_clear(draft->field);
    string_clear(draft->wording);
    string_clear(draft->expected);
    string_clear(draft->actual);
    string_set(draft->text, first->text);
    draft->line = first->line->number;
    draft->rule = messages->recorder.rule;
    draft->step = 0;
    messages->long_message = long_message;
}

void messages_end_long(struct messages *messages)
{
    const struct long_message *long_message = messages->long_message;
    messages->long_message = NULL;
    if (long_message && long_message->end) {
        long_message->end(messages);
    }
}

void messages_record_draft(struct messages *messages, enum mismatch_kind kind, bool survives_pass)
{
    const struct draft *draft = &messages->draft;
    uint32_t rule_of_line = messages->recorder.rule;
    messages->recorder.rule = draft->rule;
    recorder_add(&messages->recorder, &(struct finding){.kind = kind,
                                                        .subject = span_of_string(draft->subject),
                                                        .field = span_of_string(draft->field),
                                                        .wording = span_of_string(draft->wording),
                                                        .expected = span_of_string(draft->expected),
                                                        .actual = span_of_string(draft->actual),
                                                        .text = span_of_string(draft->text),
                                                        .line = draft->line,
                                                        .survives_pass = survives_pass});
    messages->recorder.rule = rule_of_line;
}

void messages_end_test(struct messages *messages)
{
    messages->build_log_left_open = messages->build_log_left_open || messages->test.in_build_log;
    messages_end_long(messages);
    string_clear(messages->test.section);
    string_clear(messages->test.function);
    messages->test.in_conversion = messages->test.numbered = messages->test.one_failed = false;
    messages->test.read_write = messages->test.in_build_log = false;
    messages->test.last_pair_line = 0;
    messages->test.section_rule = 0;
}
