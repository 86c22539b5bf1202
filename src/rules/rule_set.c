#include "rules/rule_set.h"

#include "model/reading.h"

#include <inttypes.h>

/* Reads one file. */
struct loader {
    struct rule_set *set;
    enum rule_origin origin;
    struct span group;
    struct rule *rule; /* the last one, which directives speak of */
    GString *meaning;  /* its group and template, and the directives that change what it reads */
    uint64_t line;
};

static bool has_name(const struct rule_group *group, struct span name)
{
    size_t at = 0;
    while (at < name.length &&
           group->name[at] == (name.data[at] == '_' ? '-' : fold_case(name.data[at]))) {
        at++;
    }
    return at == name.length && group->name[at] == '\0';
}

static struct rule_group *find_group(const struct rule_set *set, struct span name)
{
    ARRAY_EACH(struct rule_group, group, set->groups) {
        if (has_name(group, name)) {
            return group;
        }
    }
    return NULL;
}

const struct rule_group *rule_set_group(const struct rule_set *set, const char *name)
{
    return find_group(set, span_of(name));
}

static void note_meaning(struct loader *loader, struct span text)
{
    if (loader->origin == RULES_OF_USER) {
        g_string_append_c(loader->meaning, '\n');
        span_append_squeezed(loader->meaning, text);
        loader->rule->id = reading_user_rule(span_of_string(loader->meaning));
    }
}

/* A "#" between blanks starts a comment; one that touches other text is part of the message. */
static bool strip_comment(struct span *text, GError **error)
{
    for (size_t at = 1; at < text->length; at++) {
        if (text->data[at] != '#' || !is_blank(text->data[at - 1]) ||
            !(at + 1 == text->length || is_blank(text->data[at + 1]))) {
            continue;
        }
        if (span_contains(span_drop(*text, at), "%{")) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "'#' starts a comment, yet a capture follows; write %%# for the character");
        }
        *text = span_trim(span_take(*text, at));
    }
    return true;
}

static struct rule *compile(struct span template, GError **error)
{
    return strip_comment(&template, error) ? rule_new(template, error) : NULL;
}

static bool read_template(struct loader *loader, struct span text, GError **error)
{
    struct rule *rule = compile(text, error);
    if (!rule) {
        return false;
    }
    rule->line = loader->line;
    rule->id = RULES_FIRST_REVISION;
    struct rule_group *group = find_group(loader->set, loader->group);
    if (!group) {
        char *name = g_ascii_strdown(loader->group.data, (gssize)loader->group.length);
        group = ARRAY_PUSH(loader->set->groups, ((struct rule_group){.name = name}));
    }
    loader->rule = *ARRAY_PUSH(group->rules, rule);
    for (size_t byte = 0; byte < G_N_ELEMENTS(group->openings.seconds); byte++) {
        group->openings.seconds[byte] |= rule->openings.seconds[byte];
    }
    g_string_assign(loader->meaning, group->name);
    note_meaning(loader, span_of(rule->template));
    return true;
}

static bool read_group(struct loader *loader, struct span name, GError **error)
{
    loader->group = name;
    loader->rule = NULL;
    return loader->origin == RULES_BUILT_IN ||
           span_is_one_of(name,
                          RULES_USER_MESSAGE " " RULES_USER_NOISE " " RULES_USER_KERNEL_FAULT) ||
           FAIL(error, ERROR_BAD_INPUT,
                "the group must be " RULES_USER_MESSAGE ", " RULES_USER_NOISE
                " or " RULES_USER_KERNEL_FAULT);
}

static bool check_last_sample(const struct loader *loader, GError **error)
{
    const struct rule *rule = loader->rule;
    return loader->origin == RULES_BUILT_IN ||
           rule_check_sample(rule, ARRAY_LAST(rule->samples), error);
}

static bool read_sample(struct loader *loader, struct span text, GError **error)
{
    struct rule_sample sample = {span_dup(text), NULL, loader->line};
    (void)ARRAY_PUSH(loader->rule->samples, sample);
    return check_last_sample(loader, error);
}

static bool read_gives(struct loader *loader, struct span text, GError **error)
{
    struct rule *rule = loader->rule;
    if (rule->samples.count == 0 || ARRAY_LAST(rule->samples)->gives) {
        return FAIL(error, ERROR_BAD_INPUT, "#:gives must follow a #:sample");
    }
    ARRAY_LAST(rule->samples)->gives = span_dup(text);
    return check_last_sample(loader, error);
}

static bool read_since(struct loader *loader, struct span text, GError **error)
{
    int64_t revision = span_to_integer(text);
    if (loader->origin != RULES_BUILT_IN || revision < 1 || revision > RULES_REVISION) {
        return FAIL(error, ERROR_BAD_INPUT, "#:since takes a revision of the built-in rules");
    }
    loader->rule->id = (uint32_t)revision;
    return true;
}

static bool read_set(struct loader *loader, struct span text, GError **error)
{
    struct span name;
    (void)span_next_token(&text, &name);
    return rule_add_setting(loader->rule, name, span_trim(text), error);
}

static bool read_with(struct loader *loader, struct span text, GError **error)
{
    struct rule *condition = compile(text, error);
    if (condition) {
        (void)ARRAY_PUSH(loader->rule->withs, condition);
    }
    return condition != NULL;
}

static bool read_unless(struct loader *loader, struct span text, GError **error)
{
    struct rule *condition = compile(text, error);
    if (condition) {
        (void)ARRAY_PUSH(loader->rule->unlesses, condition);
    }
    return condition != NULL;
}

static const struct directive {
    const char *name;
    bool (*read)(struct loader *loader, struct span text, GError **error);
    bool changes_meaning;
} directives[] = {
    {"sample", read_sample, false}, {"gives", read_gives, false}, {"since", read_since, false},
    {"set", read_set, true},        {"with", read_with, true},    {"unless", read_unless, true},
};

static bool read_directive(struct loader *loader, struct span text, GError **error)
{
    struct span name = span_word(text);
    struct span argument = span_trim(span_drop(text, name.length));
    if (span_is_caseless(name, "group")) {
        return read_group(loader, argument, error);
    }
    TABLE_EACH(const struct directive, directive, directives) {
        if (!span_is_caseless(name, directive->name)) {
            continue;
        }
        if (!loader->rule) {
            return FAIL(error, ERROR_BAD_INPUT, "#:%s must follow its template", directive->name);
        }
        if (directive->changes_meaning) {
            note_meaning(loader, text);
        }
        return directive->read(loader, argument, error);
    }
    return FAIL(error, ERROR_BAD_INPUT,
                "#:%.*s is unknown; use #:sample, #:gives, #:set, #:with, #:unless or #:group",
                SPAN_ARGS(name));
}

static bool read_line(struct loader *loader, struct span text, GError **error)
{
    if (memchr(text.data, '\0', text.length)) {
        return FAIL(error, ERROR_BAD_INPUT, "this is not a text file");
    }
    if (span_starts(text, "#:") && g_ascii_isalpha(span_at(text, 2))) {
        return read_directive(loader, span_drop(text, 2), error);
    }
    return text.length == 0 || span_starts(text, "#") || read_template(loader, text, error);
}

/* A line may end in LF, CRLF or CR. */
static struct span take_line(struct span *text)
{
    size_t length = 0;
    while (length < text->length && text->data[length] != '\n' && text->data[length] != '\r') {
        length++;
    }
    struct span line = span_take(*text, length);
    *text = span_drop(*text, length);
    (void)span_strip_prefix(text, "\r");
    (void)span_strip_prefix(text, "\n");
    (void)span_strip_prefix(&line, "\uFEFF"); /* each of several joined files may start with one */
    return line;
}

bool rule_set_add(struct rule_set *set, const char *name, struct span text, enum rule_origin origin,
                  GError **error)
{
    g_autoptr(GString) meaning = g_string_new(NULL);
    struct loader loader = {
        .set = set, .origin = origin, .group = span_of(RULES_USER_MESSAGE), .meaning = meaning};
    while (text.length > 0) {
        loader.line++;
        if (!read_line(&loader, span_trim(take_line(&text)), error)) {
            g_prefix_error(error, "%s:%" PRIu64 ": ", name, loader.line);
            return false;
        }
    }
    return true;
}

void rule_set_add_built_in(struct rule_set *set, const char *name, const char *text)
{
    GError *error = NULL;
    (void)rule_set_add(set, name, span_of(text), RULES_BUILT_IN, &error);
    g_assert_no_error(error);
}

void rule_set_release(struct rule_set *set)
{
    ARRAY_EACH(struct rule_group, group, set->groups) {
        ARRAY_EACH(struct rule *, rule, group->rules) {
            rule_free(*rule);
        }
        ARRAY_RELEASE(group->rules);
        g_free(group->name);
    }
    ARRAY_RELEASE(set->groups);
}

char *rule_set_describe(const struct rule_set *set)
{
    ARRAY(uint32_t) ids = {0};
    for (size_t index = 0; set && index < set->groups.count; index++) {
        ARRAY_EACH(struct rule *, rule, set->groups.items[index].rules) {
            (void)ARRAY_PUSH(ids, (*rule)->id);
        }
    }
    char *description = reading_describe(ids.items, ids.count);
    ARRAY_RELEASE(ids);
    return description;
}

bool rule_group_match(const struct rule_group *group, struct span line, struct hit *hit)
{
    ARRAY_EACH(struct rule *, rule, group->rules) {
        if ((!(*rule)->parsed.anchored || openings_allow(&(*rule)->openings, line, 0)) &&
            rule_match(*rule, line, hit)) {
            return true;
        }
    }
    return false;
}

bool rule_group_match_at(const struct rule_group *group, struct span line, size_t offset,
                         struct hit *hit)
{
    ARRAY_EACH(struct rule *, rule, group->rules) {
        if (openings_allow(&(*rule)->openings, line, offset) &&
            rule_match_at(*rule, line, offset, hit)) {
            return true;
        }
    }
    return false;
}
