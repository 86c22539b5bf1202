#include "model/mask.h"

#include "base/array.h"
#include "base/literal.h"
#include "base/template.h"

enum {
    LONGEST_PATH = 512
};

static bool is_path_char(char c)
{
    return is_word_char(c) || (c != '\0' && strchr("/\\.:-+~@%$<>", c)) || (unsigned char)c > 127;
}

/* "a.cpp:12", or "dir/any.ending" */
static bool names_a_file(struct span path)
{
    struct span name;
    struct span position;
    bool has_folder = span_basename(path).length < path.length;
    (void)span_split(span_basename(path), ":", &name, &position);
    size_t dot = span_find_last(name, ".");
    return dot != SPAN_NOT_FOUND && dot > 0 &&
           (has_folder ? g_ascii_isalpha(span_at(name, dot + 1))
                       : span_is_one_of(span_drop(name, dot + 1),
                                        "c cc cpp cxx h hpp cl cu o so spv bc ll ii"));
}

static size_t uuid_length(struct span text)
{
    static const char shape[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    for (size_t index = 0; shape[index]; index++) {
        if (shape[index] == 'x' ? !g_ascii_isxdigit(span_at(text, index))
                                : span_at(text, index) != '-') {
            return 0;
        }
    }
    return strlen(shape);
}

static size_t path_length(struct span text)
{
    text = span_take(text, LONGEST_PATH);
    size_t length = 0;
    bool has_dot = false;
    while (is_path_char(span_at(text, length))) {
        has_dot = has_dot || text.data[length] == '.';
        length++;
    }
    while (length > 0 && strchr(".:", text.data[length - 1])) {
        length--;
    }
    struct span path = span_take(text, length);
    if (has_dot && names_a_file(path)) {
        return length;
    }
    bool rooted = span_starts(path, "/") || span_starts(path, "./") || span_starts(path, "../") ||
                  span_starts(span_drop(path, 1), ":\\") || span_starts(span_drop(path, 1), ":/");
    if (!rooted || length < 2) {
        return 0;
    }
    /* A source location whose folders have blanks in their names. */
    struct match match;
    return template_match(text, "%*s.<cpp|hpp|c|h>:%*d", &match) ? MAX(match.whole.length, length)
                                                                 : length;
}

/* How many numbers a list has may vary as much as their values, so a list is one "#". */
static void append_number(GString *out, size_t start)
{
    struct span written = span_drop(span_of_string(out), start);
    if (span_strip_suffix(&written, "#, ") || span_strip_suffix(&written, "#,") ||
        span_strip_suffix(&written, "# ")) {
        g_string_truncate(out, start + written.length);
    }
    g_string_append_c(out, '#');
}

static size_t append_token(GString *out, size_t start, struct span text)
{
    struct span word = span_word(text);
    bool after_word = out->len > start && is_word_char(out->str[out->len - 1]); /* "read/write" */
    size_t length = after_word ? 0 : path_length(text);
    if (length > 0) {
        g_string_append(out, "<path>");
        return length;
    }
    bool dimension = word.length >= 2 && word.data[0] <= '3' && word.data[1] == 'D' &&
                     !is_digit(span_at(word, 2));
    length = dimension ? 0 : MAX(literal_number(text), uuid_length(text));
    if (length > 0) {
        append_number(out, start);
        return length;
    }
    length = strchr("({[", text.data[0]) ? literal_value(text) : 0;
    if (length > 0 && !span_contains(span_take(text, length), "_") && !span_starts(text, "(unk")) {
        g_string_append_printf(out, "%c#%c", text.data[0], text.data[length - 1]);
        return length;
    }
    if (span_starts(word, "argument") && is_digit(span_last(word))) {
        g_string_append(out, "argument#");
    } else {
        span_append(out, word);
    }
    return word.length;
}

/* Compilers choose their quotes by locale. */
static size_t append_symbol(GString *out, struct span text)
{
    if (span_starts(text, "\u2018") || span_starts(text, "\u2019")) {
        g_string_append_c(out, '\'');
        return strlen("\u2018");
    }
    if (span_starts(text, "....")) { /* progress dots, of which three will do */
        return 1;
    }
    if (is_blank(text.data[0])) {
        g_string_append_c(out, ' ');
        return text.length - span_trim_start(text).length;
    }
    g_string_append_c(out, text.data[0] == '`' ? '\'' : text.data[0]);
    return 1;
}

void mask_append(GString *out, struct span message)
{
    static const char *const labels[] = {"ERROR:", "Error:", "FAILED:", "FAILURE:", "FAIL:"};
    size_t label = span_find(message, "ERROR: "); /* what stands before it was glued on */
    message = span_trim(span_drop(message, label == SPAN_NOT_FOUND ? 0 : label));
    while (span_starts(message, ".") && !span_starts(message, "./")) { /* progress dots */
        message = span_trim_start(span_drop(message, 1));
    }
    TABLE_EACH(const char *const, each, labels) {
        (void)span_strip_prefix(&message, *each);
    }
    message = span_trim(message);
    size_t start = out->len;
    while (message.length > 0) {
        size_t length = append_token(out, start, message);
        message = span_drop(message, length > 0 ? length : append_symbol(out, message));
    }
    while (out->len > start && strchr("!.: ", out->str[out->len - 1])) {
        g_string_truncate(out, out->len - 1);
    }
}
