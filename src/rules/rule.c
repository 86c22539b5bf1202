#include "rules/rule.h"

#include "rules/key_finder.h"
#include "rules/prefilter.h"

static enum capture_role role_of(struct span name)
{
    if (span_is_one_of(name, "expected actual")) {
        return CAPTURE_VALUE;
    }
    return span_is_one_of(name, "case subject field") ? CAPTURE_IDENTITY : CAPTURE_DETAIL;
}

static bool check_steps(const struct template *template, GError **error)
{
    bool is_definite = false;
    for (const struct template_step *step = template->steps.items; step->kind != TEMPLATE_DONE;
         step++) {
        bool is_open = step->kind == TEMPLATE_ANY_TEXT || step->conversion == 'r';
        if (step->kind == TEMPLATE_LINE_END && step[1].kind != TEMPLATE_DONE) {
            return FAIL(error, ERROR_BAD_INPUT, "nothing can follow %%$");
        }
        if (is_open && (step[1].kind == TEMPLATE_ANY_TEXT || step[1].conversion == 'r')) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "nothing says where one capture ends and the next begins");
        }
        is_definite = is_definite || !(is_open || step->kind == TEMPLATE_SPACE ||
                                       step->kind == TEMPLATE_LINE_END || step->conversion == '_');
    }
    return is_definite ||
           FAIL(error, ERROR_BAD_INPUT, "it has no fixed text, so it would match any line");
}

static void free_template(struct rule *rule)
{
    for (size_t index = 0; index < rule->capture_count; index++) {
        g_free(rule->names[index]);
    }
    g_free(rule->template);
    ARRAY_RELEASE(rule->parsed.steps);
    g_strfreev(rule->keys);
    g_free(rule);
}

struct rule *rule_new(struct span template, GError **error)
{
    struct rule *rule = g_new0(struct rule, 1);
    struct template *parsed = &rule->parsed;
    rule->template = span_dup(template);
    if (!template_parse(parsed, span_of(rule->template), CAPTURES_NAMED, error) ||
        !check_steps(parsed, error)) {
        free_template(rule);
        return NULL;
    }
    rule->keys = prefilter_keys(parsed, SHORTEST_KEY, &rule->key_opens);
    prefilter_openings(parsed, &rule->openings);
    prefilter_last_bytes(parsed, rule->ends);
    for (size_t byte = 0; byte <= UCHAR_MAX; byte++) {
        rule->starts[byte] = rule->openings.seconds[byte] != 0;
    }
    rule->capture_count = parsed->capture_count;
    for (size_t index = 0; index < rule->capture_count; index++) {
        struct span name = parsed->names[index];
        rule->roles[index] = role_of(name);
        rule->names[index] = g_ascii_strdown(name.data, (gssize)name.length);
    }
    return rule;
}

void rule_free(struct rule *rule)
{
    ARRAY_EACH(struct rule *, condition, rule->withs) {
        free_template(*condition);
    }
    ARRAY_EACH(struct rule *, condition, rule->unlesses) {
        free_template(*condition);
    }
    ARRAY_EACH(struct rule_setting, setting, rule->settings) {
        g_free(setting->name);
        g_free(setting->format);
    }
    ARRAY_EACH(struct rule_sample, sample, rule->samples) {
        g_free(sample->text);
        g_free(sample->gives);
    }
    ARRAY_RELEASE(rule->withs);
    ARRAY_RELEASE(rule->unlesses);
    ARRAY_RELEASE(rule->settings);
    ARRAY_RELEASE(rule->samples);
    free_template(rule);
}

static size_t find_capture(const struct rule *rule, struct span name)
{
    for (size_t index = 0; index < rule->capture_count; index++) {
        if (span_is_caseless(name, rule->names[index])) {
            return index;
        }
    }
    return SPAN_NOT_FOUND;
}

const char *rule_setting(const struct rule *rule, const char *name)
{
    ARRAY_EACH(const struct rule_setting, setting, rule->settings) {
        if (strcmp(setting->name, name) == 0) {
            return setting->format;
        }
    }
    return NULL;
}

bool rule_gives(const struct rule *rule, const char *name)
{
    return rule_setting(rule, name) || find_capture(rule, span_of(name)) != SPAN_NOT_FOUND;
}

bool rule_add_setting(struct rule *rule, struct span name, struct span format, GError **error)
{
    g_autofree char *folded = g_ascii_strdown(name.data, (gssize)name.length);
    if (!span_is_word(name) || format.length == 0) {
        return FAIL(error, ERROR_BAD_INPUT, "#:set takes a name and a text");
    }
    if (rule_gives(rule, folded)) {
        return FAIL(error, ERROR_BAD_INPUT, "the rule gives '%s' already", folded);
    }
    struct span rest = format;
    struct span part;
    while (span_split(rest, "%{", &part, &rest)) {
        bool closed = span_split(rest, "}", &part, &rest);
        size_t index = find_capture(rule, part);
        if (!closed || index == SPAN_NOT_FOUND) {
            return FAIL(error, ERROR_BAD_INPUT, "the template has no capture %%{%.*s}",
                        SPAN_ARGS(part));
        }
        if (rule->roles[index] == CAPTURE_DETAIL) {
            rule->roles[index] = role_of(name) == CAPTURE_VALUE ? CAPTURE_VALUE : CAPTURE_IDENTITY;
        }
    }
    bool is_detail = role_of(name) == CAPTURE_DETAIL && !span_is_one_of(name, "test suite");
    struct rule_setting setting = {g_steal_pointer(&folded), span_dup(format), is_detail};
    (void)ARRAY_PUSH(rule->settings, setting);
    return true;
}

static bool match_start(const struct rule *rule, struct span text, struct match *match)
{
    return openings_allow(&rule->openings, text, 0) &&
           template_match_parsed(&rule->parsed, text, match);
}

static bool match_template(const struct rule *rule, struct span line, size_t from,
                           struct match *match)
{
    if (!rule->ends[(unsigned char)span_last(line)]) {
        return false;
    }
    if (rule->parsed.anchored) {
        return from == 0 && match_start(rule, line, match);
    }
    return template_search_parsed(&rule->parsed, span_drop(line, from), &rule->openings, match);
}

static bool any_matches(struct rule *const *rules, size_t count, struct span line)
{
    for (size_t index = 0; index < count; index++) {
        if (match_template(rules[index], line, 0, NULL)) {
            return true;
        }
    }
    return false;
}

static bool meets_conditions(const struct rule *rule, struct span line)
{
    return (rule->withs.count == 0 || any_matches(rule->withs.items, rule->withs.count, line)) &&
           !any_matches(rule->unlesses.items, rule->unlesses.count, line);
}

bool rule_match_from(const struct rule *rule, struct span line, size_t from, struct hit *hit)
{
    hit->rule = rule;
    return match_template(rule, line, from, &hit->match) && meets_conditions(rule, line);
}

bool rule_match(const struct rule *rule, struct span line, struct hit *hit)
{
    return rule_match_from(rule, line, 0, hit);
}

bool rule_match_at(const struct rule *rule, struct span line, size_t offset, struct hit *hit)
{
    hit->rule = rule;
    return match_start(rule, span_drop(line, offset), &hit->match) && meets_conditions(rule, line);
}

struct span hit_value(const struct hit *hit, const char *name, GString *room)
{
    const char *format = rule_setting(hit->rule, name);
    if (!format) {
        return hit_capture(hit, name);
    }
    string_clear(room);
    struct span rest = span_of(format);
    struct span part;
    while (span_split(rest, "%{", &part, &rest)) {
        span_append(room, part);
        (void)span_split(rest, "}", &part, &rest);
        span_append_squeezed(room, hit->match.captures[find_capture(hit->rule, part)]);
    }
    span_append(room, part);
    return span_of_string(room);
}

bool rule_check_sample(const struct rule *rule, const struct rule_sample *sample, GError **error)
{
    struct hit hit;
    if (!rule_match(rule, span_of(sample->text), &hit)) {
        return FAIL(error, ERROR_BAD_INPUT, "the sample does not match the rule above it");
    }
    g_autoptr(GString) room = g_string_new(NULL);
    struct span rest = span_of(sample->gives ? sample->gives : "");
    while (rest.length > 0) {
        struct span name;
        struct span wanted;
        (void)span_split(rest, "; ", &wanted, &rest);
        (void)span_split(wanted, "=", &name, &wanted);
        name = span_trim(name);
        g_autofree char *key = g_ascii_strdown(name.data, (gssize)name.length);
        struct span found = hit_value(&hit, key, room);
        if (!rule_gives(rule, key) || !span_same(found, span_trim(wanted))) {
            return FAIL(error, ERROR_BAD_INPUT, "the sample gives %s=%.*s, not %.*s", key,
                        SPAN_ARGS(found), SPAN_ARGS(wanted));
        }
    }
    return true;
}
