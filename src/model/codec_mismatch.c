/* A mismatch from its members. There are millions, so a caller need not make an object of each. */
#include "model/codec.h"
#include "model/details.h"
#include "model/mask.h"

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

struct member codec_member(struct span key, json_t *value)
{
    if (json_is_string(value)) {
        return (struct member){key, {json_string_value(value), json_string_length(value)}, NULL};
    }
    return (struct member){key, span_of(""), value};
}

struct mismatch_draft codec_begin_mismatch(struct pool *pool)
{
    const struct atom *empty = pool_empty(pool);
    struct mismatch mismatch = {.case_name = empty,
                                .subject = empty,
                                .field = empty,
                                .expected = empty,
                                .actual = empty,
                                .details = empty,
                                .file = empty,
                                .text = empty};
    return (struct mismatch_draft){pool, mismatch, empty, empty};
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
    };
    TABLE_EACH(const struct text_member, each, texts) {
        if (span_same(key, each->key)) {
            return each->text;
        }
    }
    return NULL;
}

bool codec_add_member(struct mismatch_draft *draft, const struct member *member)
{
    struct mismatch *mismatch = &draft->mismatch;
    const struct atom **text = text_named(draft, member->key);
    if (text) {
        *text = pool_intern(draft->pool, member->text);
        return !member->other || json_is_null(member->other);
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

bool codec_end_mismatch(struct mismatch_draft *draft)
{
    struct mismatch *mismatch = &draft->mismatch;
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
    struct mismatch_draft draft = codec_begin_mismatch(pool);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value) {
        struct member member = codec_member(span_of(key), value);
        if (!codec_add_member(&draft, &member)) {
            return false;
        }
    }
    bool valid = codec_end_mismatch(&draft);
    *mismatch = draft.mismatch;
    return valid;
}
