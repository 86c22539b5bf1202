#include "parse/shape_form.h"

enum {
    LONGEST_MATCH = 4096 /* of a template; fixed text is found in a line of any length */
};

static const char *const part_names[PART_REST] = {
    [PART_TEST] = "test", [PART_VALUE] = "value", [PART_COUNT] = "count", [PART_TOTAL] = "total"};

/* The length of the conversion or choice that begins the text. */
static size_t piece_length(struct span text)
{
    if (span_starts(text, "%{")) {
        return span_find(text, "}") + 1;
    }
    return span_starts(text, "<") ? span_find(text, ">") + 1 : strlen("%d");
}

static struct span fixed_text(struct span text)
{
    return span_take(text, MIN(span_find(text, "%"), span_find(text, "<")));
}

static void take_apart(struct shape_form *form)
{
    struct span rest = span_of(form->rule->template);
    (void)span_strip_prefix(&rest, "%^");
    (void)span_strip_prefix(&rest, "%=");
    form->reaches_end = span_strip_suffix(&rest, "%$") || span_ends(rest, ":s}");
    form->head = fixed_text(rest);
    form->core = form->tail = span_of("");
    rest = span_drop(rest, form->head.length);
    form->is_plain = rest.length == 0;
    for (size_t pieces = 1; rest.length > 0; pieces++) {
        struct span piece = span_take(rest, piece_length(rest));
        bool takes_any_text =
            span_starts(piece, "%{") && (!span_contains(piece, ":") || span_ends(piece, ":s}"));
        struct span fixed = fixed_text(span_drop(rest, piece.length));
        rest = span_drop(rest, piece.length + fixed.length);
        if (rest.length == 0 && form->reaches_end) {
            form->tail = fixed;
            form->is_plain = pieces == 1 && takes_any_text;
        }
        for (struct span word; span_next_token(&fixed, &word);) {
            form->core = word.length > form->core.length ? word : form->core;
        }
    }
}

static const char *setting_of(const struct rule *rule, const char *name)
{
    const char *text = rule_setting(rule, name);
    return text ? text : "";
}

/* "2022-09-23" gives 20220923, and "" gives 0. */
static uint32_t day_number(const char *date)
{
    uint32_t number = 0;
    for (; *date; date++) {
        number = is_digit(*date) ? number * 10 + (uint32_t)(*date - '0') : number;
    }
    return number;
}

struct shape_form shape_form_of(const struct rule *rule, enum shape_kind kind)
{
    struct shape_form form = {.rule = rule,
                              .meaning = {.kind = kind,
                                          .argument = span_of(setting_of(rule, "argument")),
                                          .suite = span_of(setting_of(rule, "suite")),
                                          .since = day_number(setting_of(rule, "from")),
                                          .before = day_number(setting_of(rule, "until"))}};
    (void)status_from_name(setting_of(rule, "status"), &form.meaning.status);
    take_apart(&form);
    for (size_t part = 0; part < PART_REST; part++) {
        form.captures[part] = SIZE_MAX;
        for (size_t index = 0; index < rule->capture_count; index++) {
            if (strcmp(rule->names[index], part_names[part]) == 0) {
                form.captures[part] = index;
            }
        }
    }
    return form;
}

static bool match_plain(const struct shape_form *form, struct span between, struct shape *shape)
{
    bool captures = form->rule->capture_count > 0;
    if (form->reaches_end && !captures && between.length > 0) {
        return false;
    }
    for (size_t part = 0; part < PART_REST; part++) {
        shape->parts[part] = span_take(between, form->captures[part] == 0 ? between.length : 0);
    }
    shape->parts[PART_REST] = span_take(between, captures ? 0 : between.length);
    return true;
}

/* For short texts this beats memmem(), which builds a table first. */
static bool holds(struct span text, struct span word)
{
    while (word.length > 0 && !span_same(span_take(text, word.length), word)) {
        const char *next =
            text.length > 1 ? memchr(text.data + 1, word.data[0], text.length - 1) : NULL;
        if (!next) {
            return false;
        }
        text = span_between(next, span_end(text));
    }
    return true;
}

static bool match_template(const struct shape_form *form, struct span text, struct shape *shape)
{
    struct hit hit;
    if (text.length > LONGEST_MATCH || !holds(text, form->core) ||
        !rule_match(form->rule, text, &hit)) {
        return false;
    }
    for (size_t part = 0; part < PART_REST; part++) {
        size_t capture = form->captures[part];
        shape->parts[part] =
            capture == SIZE_MAX ? span_of("") : span_trim(hit.match.captures[capture]);
    }
    shape->parts[PART_REST] = hit.match.rest;
    return true;
}

bool shape_form_match(const struct shape_form *form, struct span text, struct shape *shape)
{
    size_t fixed = form->head.length + form->tail.length;
    if (text.length < fixed || !span_same(span_take(text, form->head.length), form->head) ||
        !span_ends_with(text, form->tail)) {
        return false;
    }
    if (form->is_plain) {
        return match_plain(form, span_take(span_drop(text, form->head.length), text.length - fixed),
                           shape);
    }
    return match_template(form, text, shape);
}
