/* One rule: a template with named captures, compiled, and what its file says about it. */
#ifndef CTSDIFF_RULES_RULE_H
#define CTSDIFF_RULES_RULE_H

#include "base/array.h"
#include "base/error.h"
#include "base/template.h"

enum capture_role {
    CAPTURE_DETAIL,
    CAPTURE_VALUE,    /* expected or actual */
    CAPTURE_IDENTITY, /* case, subject or field, or part of what the rule sets */
};

/* "#:set case width %{n}" */
struct rule_setting {
    char *name;
    char *format;
    bool is_detail;
};

struct rule_sample {
    char *text;
    char *gives; /* "name=text; name=text", or NULL */
    uint64_t line;
};

struct rule {
    char *template; /* as written */
    uint64_t line;
    uint32_t id;                   /* see model/reading.h */
    ARRAY(struct rule *) withs;    /* if there are any, the line must match one of them too */
    ARRAY(struct rule *) unlesses; /* and none of these */
    ARRAY(struct rule_setting) settings;
    ARRAY(struct rule_sample) samples;

    struct template parsed;
    size_t capture_count;
    char *names[TEMPLATE_MAX_CAPTURES];
    enum capture_role roles[TEMPLATE_MAX_CAPTURES];
    bool starts[256]; /* the bytes that a match can start with */
    bool ends[256];   /* the bytes that a matching line can end with */
    struct openings openings;
    char **keys;    /* see prefilter_keys() */
    bool key_opens; /* a match starts with its key */
};

/* A rule that matched. The spans point into the line. */
struct hit {
    const struct rule *rule;
    struct match match;
};

/* On failure the message is only the reason. */
struct rule *rule_new(struct span template, GError **error);
void rule_free(struct rule *rule);

/* `format` is a text in which "%{capture}" stands for that capture. */
bool rule_add_setting(struct rule *rule, struct span name, struct span format, GError **error);

/* Whether the sample matches, and gives what it is said to give. */
bool rule_check_sample(const struct rule *rule, const struct rule_sample *sample, GError **error);

/* Matches anywhere in a trimmed line, or at its start if the template says so. */
bool rule_match(const struct rule *rule, struct span line, struct hit *hit);

/* The same where no match can start before `from`. */
bool rule_match_from(const struct rule *rule, struct span line, size_t from, struct hit *hit);

/* Matches at one offset of the line. */
bool rule_match_at(const struct rule *rule, struct span line, size_t offset, struct hit *hit);

/* Whether the rule captures or sets `name`. */
bool rule_gives(const struct rule *rule, const char *name);

/* The format that the rule sets `name` to, or NULL. */
const char *rule_setting(const struct rule *rule, const char *name);

/* The text of a capture, trimmed; empty if the rule has no such capture. */
LITERAL_INLINE struct span hit_capture(const struct hit *hit, const char *name)
{
    const struct rule *rule = hit->rule;
    for (size_t index = 0; index < rule->capture_count; index++) {
        if (span_same(span_of(name),
                      (struct span){rule->names[index], rule->parsed.names[index].length})) {
            return span_trim(hit->match.captures[index]);
        }
    }
    return span_of("");
}

/* What the rule sets `name` to, written into `room`; without such a setting, the capture. */
struct span hit_value(const struct hit *hit, const char *name, GString *room);

#endif
