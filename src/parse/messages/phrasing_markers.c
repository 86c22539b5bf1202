/*
 * Most messages name their values with a word: "expected 1, got 0", "is 8, but must be 2". The line
 * is cut into words and values; a marker owns the first value within a few words after it.
 */
#include "base/array.h"
#include "base/literal.h"
#include "parse/messages/phrasing.h"

enum role {
    ROLE_NONE,
    ROLE_EXPECTED,
    ROLE_ACTUAL,
    ROLE_ACTUAL_IF_NEAR, /* a common word, which counts only right beside the expected value */
};

static const struct marker {
    const char *word;
    const char *next; /* one of these must follow; NULL if anything may */
    enum role role;
} markers[] = {
    {"expected expecting expect exp", NULL, ROLE_EXPECTED}, /* expected a width of 18, got 26 */
    {"wanted want", NULL, ROLE_EXPECTED},                   /* Got 115, wanted 1 */
    {"should must", "be have return report equal contain match",
     ROLE_EXPECTED},                       /* should be 14, was 19 */
    {"instead", "of", ROLE_EXPECTED},      /* 17 instead of 500000 */
    {"not", "match equal", ROLE_EXPECTED}, /* is 30 and does not match the query value 76 */
    {"reference ref", "value : = [", ROLE_EXPECTED}, /* reference value: 47, test value: 63 */
    {"got actual actually obtained received observed", NULL, ROLE_ACTUAL},
    {"get was is found returned returns read saw has test result reported wrote used", NULL,
     ROLE_ACTUAL_IF_NEAR},
};

/* A value after one of these says where, not what. */
#define PLACE_WORDS                                                                                \
    "at index sample element position location item offset line thread id group i try bin pixel "  \
    "device queue kernel argument word byte # component vector"

enum {
    MOST_TOKENS = 160,
    MOST_FILLERS = 7, /* words between a marker and its value */
    NEAR = 5,         /* tokens between a value and a marker that it goes with */
    NOWHERE = MOST_TOKENS,
};

struct token {
    struct span text;
    bool is_value;
    enum role role;
};

struct sentence {
    struct token tokens[MOST_TOKENS + 1];
    size_t count;
};

static enum role role_of(struct span word, struct span next)
{
    TABLE_EACH(const struct marker, marker, markers) {
        if (span_is_one_of(word, marker->word) &&
            (!marker->next || span_is_one_of(next, marker->next))) {
            return marker->role;
        }
    }
    return ROLE_NONE;
}

static void tokenise(struct span text, struct sentence *sentence)
{
    sentence->count = 0;
    bool after_word = false;
    for (; text.length > 0 && sentence->count < MOST_TOKENS; text = span_trim_start(text)) {
        /* Glued to a word, a quote is an apostrophe and a bracket holds a subscript. */
        bool glued = after_word && !g_ascii_isalnum(text.data[0]);
        size_t value =
            glued && text.data[0] != '(' && text.data[0] != '{' ? 0 : literal_value(text);
        size_t length = value ? value : MAX(span_word(text).length, 1);
        sentence->tokens[sentence->count++] =
            (struct token){span_take(text, length), value > 0, ROLE_NONE};
        after_word = !is_blank(span_at(text, length)) && is_word_char(text.data[length - 1]);
        text = span_drop(text, length);
    }
    sentence->tokens[sentence->count] = (struct token){span_of(""), false, ROLE_NONE};
    for (struct token *token = sentence->tokens; token < sentence->tokens + sentence->count;
         token++) {
        if (!token->is_value && g_ascii_isalpha(token->text.data[0])) {
            token->role = role_of(token->text, token[1].text);
        }
    }
}

static bool is_place(const struct sentence *sentence, size_t value)
{
    size_t word = value;
    while (word > 0 && span_is_one_of(sentence->tokens[word - 1].text, ": = [")) {
        word--;
    }
    return word > 0 && (span_is_one_of(sentence->tokens[word - 1].text, PLACE_WORDS) ||
                        span_is(sentence->tokens[value - 1].text, "["));
}

/* The value that a marker owns. A clause's end or another marker comes between it and any later. */
static size_t value_after(const struct sentence *sentence, size_t marker)
{
    for (size_t index = marker + 1; index < sentence->count && index <= marker + MOST_FILLERS;
         index++) {
        const struct token *token = &sentence->tokens[index];
        if (token->is_value) {
            if (!is_place(sentence, index) || span_is(token[-1].text, "device")) {
                return index;
            }
        } else if (token->role == ROLE_EXPECTED ||
                   (token->role == ROLE_ACTUAL && sentence->tokens[marker].role != ROLE_ACTUAL) ||
                   span_is_one_of(token->text, ", ; ! . ( ) but and from")) {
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

static size_t actual_before(const struct sentence *sentence, size_t marker, enum role role)
{
    for (size_t index = marker; index-- > 0;) {
        size_t value =
            sentence->tokens[index].role == role ? value_after(sentence, index) : NOWHERE;
        if (value < marker) {
            return value;
        }
    }
    return NOWHERE;
}

/* "num items 10, expected 105", "-1553459403 found, expected -1553463503" */
static size_t value_just_before(const struct sentence *sentence, size_t marker)
{
    for (size_t index = marker; index-- > 0 && index + NEAR >= marker;) {
        if (sentence->tokens[index].is_value) {
            bool is_name = !is_digit(span_last(sentence->tokens[index].text)) &&
                           span_is_one_of(sentence->tokens[marker].text, "should must") &&
                           index + 1 == marker; /* the subject, as in "CL_X should be 1" */
            bool is_label = span_is(sentence->tokens[index + 1].text, ":");
            return is_name || is_label || is_place(sentence, index) ? NOWHERE : index;
        }
    }
    return NOWHERE;
}

static size_t find_actual(const struct sentence *sentence, size_t marker, size_t expected)
{
    size_t actual = actual_after(sentence, expected, ROLE_ACTUAL);
    actual = actual != NOWHERE ? actual : actual_before(sentence, marker, ROLE_ACTUAL);
    actual = actual != NOWHERE ? actual : actual_after(sentence, expected, ROLE_ACTUAL_IF_NEAR);
    actual = actual != NOWHERE ? actual : value_just_before(sentence, marker);
    return actual != NOWHERE ? actual : actual_before(sentence, marker, ROLE_ACTUAL_IF_NEAR);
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

bool phrasing_find_by_markers(struct span text, struct value_pair *pair)
{
    struct sentence sentence;
    tokenise(text, &sentence);
    /* "expected" is often prose earlier in the line, so the last usable one counts. */
    for (size_t marker = sentence.count; marker-- > 0;) {
        size_t expected = sentence.tokens[marker].role == ROLE_EXPECTED
                              ? value_after(&sentence, marker)
                              : NOWHERE;
        size_t actual = expected != NOWHERE ? find_actual(&sentence, marker, expected) : NOWHERE;
        if (actual != NOWHERE) {
            pair->expected = sentence.tokens[like_actual(&sentence, expected, actual)].text;
            pair->actual = sentence.tokens[actual].text;
            return true;
        }
    }
    return false;
}
