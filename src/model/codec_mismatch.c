/*
 * Reads a mismatch member by member, from a jansson object or from a baseline's line. Making an
 * object of each of half a million lines was nearly all the time of a load, so a line is cut into
 * its members here, and jansson gets only the values that need decoding.
 */
#include "model/codec.h"
#include "model/details.h"
#include "model/mask.h"

struct json_member {
    struct span key;
    struct span text; /* of a string */
    json_t *other;    /* any other value; NULL for a string */
};

struct mismatch_draft {
    struct pool *pool;
    struct mismatch mismatch;
    const struct atom *kind;
    const struct atom *mask; /* names the member that the field is the mask of */
    uint64_t lines_on;
};

static bool get_details(json_t *members, struct pool *pool, const struct atom **details)
{
    if (json_object_size(members) == 0) {
        *details = pool_empty(pool);
        return json_is_object(members);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(members, key, value) {
        if (!json_is_string(value) || !span_is_word(span_of(key))) {
            return false;
        }
        details_append(text, key, span_of(json_string_value(value)));
    }
    *details = pool_intern(pool, span_of_string(text));
    return true;
}

const struct atom *codec_mask(struct pool *pool, const struct atom *wording)
{
    g_autoptr(GString) masked = g_string_sized_new(wording->length);
    mask_append(masked, atom_span(wording));
    return pool_intern(pool, span_of_string(masked));
}

static struct json_member member_of(struct span key, json_t *value)
{
    if (json_is_string(value)) {
        return (struct json_member){
            key, {json_string_value(value), json_string_length(value)}, NULL};
    }
    return (struct json_member){key, span_of(""), value};
}

static struct mismatch_draft draft_make(struct pool *pool, const struct atom *file)
{
    const struct atom *empty = pool_empty(pool);
    struct mismatch mismatch = {.case_name = empty,
                                .subject = empty,
                                .field = empty,
                                .expected = empty,
                                .actual = empty,
                                .details = empty,
                                .file = file,
                                .text = empty};
    return (struct mismatch_draft){pool, mismatch, empty, empty, 0};
}

static const struct atom **text_named(struct mismatch_draft *draft, struct span key)
{
    struct mismatch *mismatch = &draft->mismatch;
    const struct text_member {
        struct span key;
        const struct atom **text;
    } texts[] = {
        {span_of("kind"), &draft->kind},
        {span_of("case"), &mismatch->case_name},
        {span_of("subject"), &mismatch->subject},
        {span_of("field"), &mismatch->field},
        {span_of("expected"), &mismatch->expected},
        {span_of("actual"), &mismatch->actual},
        {span_of("text"), &mismatch->text},
        {span_of("mask"), &draft->mask},
        {span_of("file"), &mismatch->file},
    };
    TABLE_EACH(const struct text_member, each, texts) {
        if (span_same(key, each->key)) {
            return each->text;
        }
    }
    return NULL;
}

static bool add_member(struct mismatch_draft *draft, const struct json_member *member)
{
    struct mismatch *mismatch = &draft->mismatch;
    const struct atom **text = text_named(draft, member->key);
    if (text) {
        *text = pool_intern(draft->pool, member->text);
        return !member->other || json_is_null(member->other);
    }
    if (span_is(member->key, "lines_on")) {
        draft->lines_on = (uint64_t)json_integer_value(member->other);
        return json_is_integer(member->other);
    }
    if (span_is(member->key, "details")) {
        return get_details(member->other, draft->pool, &mismatch->details);
    }
    if (span_is(member->key, "anonymous")) {
        mismatch->anonymous = json_is_true(member->other);
        return json_is_boolean(member->other);
    }
    if (span_is(member->key, "rule")) {
        mismatch->rule = (uint32_t)json_integer_value(member->other);
        return json_is_integer(member->other);
    }
    return true;
}

static bool draft_finish(const struct mismatch_draft *draft, struct mismatch *mismatch)
{
    *mismatch = draft->mismatch;
    enum mismatch_kind kind = MISMATCH_ERROR;
    if (!mismatch_kind_from_name(draft->kind->text, &kind)) {
        return false;
    }
    mismatch->kind = (uint8_t)kind;
    if (draft->mask->length == 0) {
        return true;
    }
    bool from_text = atom_is(draft->mask, "text");
    mismatch->wording = from_text ? mismatch->text : mismatch->field;
    mismatch->field = codec_mask(draft->pool, mismatch->wording);
    return from_text || atom_is(draft->mask, "field");
}

bool codec_get_mismatch(const json_t *object, struct pool *pool, struct mismatch *mismatch)
{
    struct mismatch_draft draft = draft_make(pool, pool_empty(pool));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value) {
        struct json_member member = member_of(span_of(key), value);
        if (!add_member(&draft, &member)) {
            return false;
        }
    }
    return draft_finish(&draft, mismatch);
}

static inline bool take_symbol(struct span *rest, char symbol)
{
    bool found = span_at(*rest, 0) == symbol;
    if (found) {
        *rest = span_trim_start(span_drop(*rest, 1));
    }
    return found;
}

/* Takes a string that has no escapes, and so is its own value. */
static inline bool take_plain_string(struct span *rest, struct span *text)
{
    struct span inside = span_drop(*rest, 1);
    const char *end = span_at(*rest, 0) == '"' ? memchr(inside.data, '"', inside.length) : NULL;
    if (!end || memchr(inside.data, '\\', (size_t)(end - inside.data))) {
        return false;
    }
    *text = span_between(inside.data, end);
    *rest = span_trim_start(span_between(end + 1, span_end(*rest)));
    return true;
}

static json_t *take_other_value(struct span *rest)
{
    struct span digits = span_digits(*rest);
    if (digits.length > 0) {
        *rest = span_trim_start(span_drop(*rest, digits.length));
        return json_integer(span_to_integer(digits));
    }
    json_error_t end;
    json_t *value =
        json_loadb(rest->data, rest->length, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);
    *rest = span_trim_start(span_drop(*rest, (size_t)MAX(end.position, 0)));
    return value;
}

static bool take_member(struct span *rest, struct mismatch_draft *draft)
{
    struct span key;
    struct span text;
    if (!take_plain_string(rest, &key) || !take_symbol(rest, ':')) {
        return false;
    }
    if (take_plain_string(rest, &text)) {
        return add_member(draft, &(struct json_member){key, text, NULL});
    }
    g_autoptr(json_t) value = take_other_value(rest);
    struct json_member member = member_of(key, value);
    return value && add_member(draft, &member);
}

bool codec_read_mismatch(struct span line, struct pool *pool, const struct atom *file,
                         struct mismatch *mismatch, uint64_t *lines_on)
{
    struct mismatch_draft draft = draft_make(pool, file);
    bool valid = take_symbol(&line, '{') && take_member(&line, &draft);
    while (valid && take_symbol(&line, ',')) {
        valid = take_member(&line, &draft);
    }
    *lines_on = draft.lines_on;
    return valid && span_is(line, "}") && draft_finish(&draft, mismatch);
}
