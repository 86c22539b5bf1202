/*
 * Most messages name their values with a word: "expected 1, got 0", "is 8, but must be 2". The line
 * is cut into words and values; a label owns the first value within a few words after it.
 */
#include "parse/messages/phrasing.h"

#include "base/literal.h"

enum role {
    ROLE_NONE,
    ROLE_EXPECTED,
    ROLE_ACTUAL,
    ROLE_ACTUAL_IF_NEAR, /* a common word, which counts only right beside the expected value */
};

enum {
    MOST_TOKENS = 160,
    MOST_FILLERS = 7, /* words between a label and its value */
    NEAR = 5,         /* tokens between a value and a label that it goes with */
    NOWHERE = MOST_TOKENS,
};

struct token {
    struct span text;
    bool is_value;
    enum role role;
    uint32_t rule; /* that gave it its role */
};

struct sentence {
    const struct message_rules *rules;
    struct span text;
    struct token tokens[MOST_TOKENS + 1];
    size_t count;
};

static size_t offset_of(const struct sentence *sentence, const struct token *token)
{
    return (size_t)(token->text.data - sentence->text.data);
}

static inline bool is_symbol_among(const struct token *token, const char *symbols)
{
    return token->text.length == 1 && token->text.data[0] != '\0' &&
           strchr(symbols, token->text.data[0]);
}

/* Gives the role to each word of the group that has none yet. */
static void find_labels(struct sentence *sentence, enum group group, enum role role)
{
    const struct rule_group *rules = sentence->rules->groups[group];
    const struct token *end = sentence->tokens + sentence->count;
    struct hit hit;
    for (struct token *token = sentence->tokens; token < end; token++) {
        size_t offset = offset_of(sentence, token);
        if (openings_allow(&rules->openings, sentence->text, offset) && !token->is_value &&
            token->role == ROLE_NONE && rule_group_match_at(rules, sentence->text, offset, &hit)) {
            token->role = role;
            token->rule = hit.rule->id;
        }
    }
}

static void tokenise(struct sentence *sentence, size_t from)
{
    struct span text = span_drop(sentence->text, from);
    sentence->count = 0;
    bool after_word = false;
    for (; text.length > 0 && sentence->count < MOST_TOKENS; text = span_trim_start(text)) {
        /* Glued to a word, a quote is an apostrophe and a bracket holds a subscript. */
        bool glued = after_word && !g_ascii_isalnum(text.data[0]);
        bool is_prose =
            glued ? text.data[0] != '(' && text.data[0] != '{' : literal_ruled_out(text);
        size_t value = is_prose ? 0 : literal_value(text);
        size_t length = value ? value : MAX(span_word(text).length, 1);
        sentence->tokens[sentence->count++] =
            (struct token){span_take(text, length), value > 0, ROLE_NONE, 0};
        after_word = !is_blank(span_at(text, length)) && is_word_char(text.data[length - 1]);
        text = span_drop(text, length);
    }
    sentence->tokens[sentence->count] = (struct token){span_of(""), false, ROLE_NONE, 0};
    find_labels(sentence, GROUP_EXPECTED_WORD, ROLE_EXPECTED);
    find_labels(sentence, GROUP_ACTUAL_WORD, ROLE_ACTUAL);
}

static bool is_place(const struct sentence *sentence, size_t value)
{
    size_t word = value;
    while (word > 0 && is_symbol_among(&sentence->tokens[word - 1], ":=[")) {
        word--;
    }
    struct hit hit;
    return word > 0 &&
           (span_is(sentence->tokens[value - 1].text, "[") ||
            rule_group_match_at(sentence->rules->groups[GROUP_PLACE_WORD], sentence->text,
                                offset_of(sentence, &sentence->tokens[word - 1]), &hit));
}

static bool ends_clause(const struct token *token)
{
    return is_symbol_among(token, ",;!.()") ||
           (token->text.length > 1 && span_is_one_of(token->text, "but and from"));
}

/* The value that a label owns. A clause's end or another label comes between it and any later. */
static size_t value_after(const struct sentence *sentence, size_t label)
{
    for (size_t index = label + 1; index < sentence->count && index <= label + MOST_FILLERS;
         index++) {
        const struct token *token = &sentence->tokens[index];
        if (token->is_value) {
            if (!is_place(sentence, index) || span_is(token[-1].text, "device")) {
                return index;
            }
        } else if (token->role == ROLE_EXPECTED ||
                   (token->role == ROLE_ACTUAL && sentence->tokens[label].role != ROLE_ACTUAL) ||
                   ends_clause(token)) {
            break;
        }
    }
    return NOWHERE;
}

static size_t actual_after(const struct sentence *sentence, size_t expected, enum role role)
{
    for (size_t index = expected + 1; index < sentence->count; index++) {
        const struct token *token = &sentence->tokens[index];
        if (role == ROLE_ACTUAL_IF_NEAR && (index > expected + NEAR || span_is(token->text, "(") ||
                                            (token->is_value && !span_starts(token->text, "(")))) {
            break;
        }
        size_t value = token->role == role ? value_after(sentence, index) : NOWHERE;
        if (value != NOWHERE) {
            return value;
        }
    }
    return NOWHERE;
}

static size_t actual_before(const struct sentence *sentence, size_t label, enum role role)
{
    for (size_t index = label; index-- > 0;) {
        size_t value =
            sentence->tokens[index].role == role ? value_after(sentence, index) : NOWHERE;
        if (value < label) {
            return value;
        }
    }
    return NOWHERE;
}

/* "num items 10, expected 105", "-1553459403 found, expected -1553463503" */
static size_t value_just_before(const struct sentence *sentence, size_t label)
{
    for (size_t index = label; index-- > 0 && index + NEAR >= label;) {
        if (sentence->tokens[index].is_value) {
            bool is_name = !is_digit(span_last(sentence->tokens[index].text)) &&
                           span_is_one_of(sentence->tokens[label].text, "should must") &&
                           index + 1 == label; /* the subject, as in "CL_X should be 1" */
            bool is_label = span_is(sentence->tokens[index + 1].text, ":");
            return is_name || is_label || is_place(sentence, index) ? NOWHERE : index;
        }
    }
    return NOWHERE;
}

static size_t find_actual(struct sentence *sentence, size_t label, size_t expected)
{
    size_t actual = actual_after(sentence, expected, ROLE_ACTUAL);
    actual = actual != NOWHERE ? actual : actual_before(sentence, label, ROLE_ACTUAL);
    if (actual != NOWHERE) {
        return actual;
    }
    /* Few sentences need the common words, so they are looked for only now. */
    find_labels(sentence, GROUP_ACTUAL_WORD_IF_NEAR, ROLE_ACTUAL_IF_NEAR);
    actual = actual_after(sentence, expected, ROLE_ACTUAL_IF_NEAR);
    actual = actual != NOWHERE ? actual : value_just_before(sentence, label);
    return actual != NOWHERE ? actual : actual_before(sentence, label, ROLE_ACTUAL_IF_NEAR);
}

static bool is_numeric(struct span value)
{
    return literal_number(literal_unwrap(value)) > 0;
}

/* In "expected CL_UNORM_INT8 (88), got 34" the number is what can be compared. */
static size_t like_actual(const struct sentence *sentence, size_t expected, size_t actual)
{
    const struct token *tokens = sentence->tokens;
    if (is_numeric(tokens[actual].text) && span_starts(tokens[expected].text, "CL_")) {
        size_t next = value_after(sentence, expected);
        return next != NOWHERE && next != actual && is_numeric(tokens[next].text) ? next : expected;
    }
    return expected;
}

/* Any label of the sentence may have decided the pair, so the newest one's revision counts. */
static uint32_t newest_rule(const struct sentence *sentence)
{
    uint32_t rule = 0;
    for (size_t index = 0; index < sentence->count; index++) {
        rule = MAX(rule, sentence->tokens[index].rule);
    }
    return rule;
}

static bool take_pair(const struct sentence *sentence, size_t expected, size_t actual,
                      struct value_pair *pair)
{
    if (actual == NOWHERE) {
        return false;
    }
    pair->expected = sentence->tokens[like_actual(sentence, expected, actual)].text;
    pair->actual = sentence->tokens[actual].text;
    pair->rule = newest_rule(sentence);
    return true;
}

/* Moves `*label` back to the last one before it that owns an expected value, which it returns. */
static size_t previous_expected(const struct sentence *sentence, size_t *label)
{
    while (*label > 0) {
        bool names_expected = sentence->tokens[--*label].role == ROLE_EXPECTED;
        size_t expected = names_expected ? value_after(sentence, *label) : NOWHERE;
        if (expected != NOWHERE) {
            return expected;
        }
    }
    return NOWHERE;
}

/* Most lines end in "expected 1, got 2". Only an open quote before that could change its sense. */
static bool find_at_end(struct sentence *sentence, size_t from, struct value_pair *pair)
{
    if (memchr(sentence->text.data, '"', from) || memchr(sentence->text.data, '\'', from)) {
        return false;
    }
    tokenise(sentence, from);
    size_t label = sentence->count;
    size_t expected = previous_expected(sentence, &label);
    return expected != NOWHERE &&
           take_pair(sentence, expected, actual_after(sentence, expected, ROLE_ACTUAL), pair);
}

bool phrasing_find(const struct message_rules *rules, struct span text, size_t label_offset,
                   struct value_pair *pair)
{
    struct sentence sentence;
    sentence.rules = rules;
    sentence.text = text;
    if (find_at_end(&sentence, label_offset, pair)) {
        return true;
    }
    tokenise(&sentence, 0);
    /* "expected" is often prose earlier in the line, so the last usable one counts. */
    size_t label = sentence.count;
    for (size_t expected; (expected = previous_expected(&sentence, &label)) != NOWHERE;) {
        if (take_pair(&sentence, expected, find_actual(&sentence, label, expected), pair)) {
            return true;
        }
    }
    return false;
}
