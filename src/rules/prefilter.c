#include "rules/prefilter.h"

/* Most messages hold one of these, so any other word of a template makes a better key. */
static const char *const common_words[] = {"expected", "error", "err", "failed", "return",
                                           "returned", "size",  "got", "the",    "for",
                                           "and",      "not",   "did"};

enum {
    TELLING_LENGTH = 12, /* a longer key is hardly any rarer */
};

/* The distance to the step that is taken after this one. An option may also be passed over. */
static size_t advance(const struct template_step *step)
{
    return step->kind == TEMPLATE_OPTION_END ? step->skip : 1;
}

static bool may_match_nothing(const struct template_step *step)
{
    return step->kind != TEMPLATE_TEXT && step->kind != TEMPLATE_CONVERSION;
}

/* The characters that can stand first, or last, in what the step matches; NULL if any can. */
static const char *edge_characters(const struct template_step *step, bool first, char room[2])
{
    if (step->kind == TEMPLATE_TEXT) {
        room[0] = (char)(first ? step->text.data[0] : span_last(step->text));
        room[1] = '\0';
        return room;
    }
    if (step->kind == TEMPLATE_SPACE || step->conversion == '_') {
        return " \t";
    }
    switch (step->conversion) {
    case '\0':
        return step->kind == TEMPLATE_DONE && first ? NULL : "";
    case 'd':
        return "-0123456789";
    case 'n':
        return first ? "+-0123456789abcdefin(" : NULL;
    case 'v':
        return first ? "+-0123456789abcdefin(g\"'{[" : NULL;
    case 't':
        return first ? "cdfhilsu" : NULL;
    default:
        return NULL;
    }
}

static void add_openings(struct openings *openings, const struct template_step *step)
{
    char room[2];
    const char *firsts = edge_characters(step, true, room);
    uint32_t seconds =
        step->text.length > 1 ? UINT32_C(1) << (step->text.data[1] & 31) : UINT32_MAX;
    if (!firsts) {
        memset(openings, UINT8_MAX, sizeof *openings);
        return;
    }
    for (const char *c = firsts; *c; c++) {
        openings->seconds[(unsigned char)g_ascii_tolower(*c)] |= seconds;
        openings->seconds[(unsigned char)g_ascii_toupper(*c)] |= seconds;
    }
}

void prefilter_openings(const struct template *template, struct openings *openings)
{
    bool *may_be_first = g_new0(bool, template->steps.count + 1);
    may_be_first[0] = true;
    for (size_t index = 0; index < template->steps.count; index++) {
        const struct template_step *step = &template->steps.items[index];
        if (may_be_first[index]) {
            add_openings(openings, step);
            may_be_first[index + advance(step)] |= may_match_nothing(step);
            may_be_first[index + step->skip] = true;
        }
    }
    g_free(may_be_first);
}

void prefilter_last_bytes(const struct template *template, bool bytes[256])
{
    size_t count = template->steps.count;
    if (count < 2 || template->steps.items[count - 2].kind != TEMPLATE_LINE_END) {
        memset(bytes, true, 256);
        return;
    }
    /* Whether the steps from this one on can all match nothing. */
    bool *may_be_over = g_new0(bool, count);
    may_be_over[count - 1] = true;
    for (size_t index = count - 1; index-- > 0;) {
        const struct template_step *step = &template->steps.items[index];
        bool may_be_last = may_be_over[index + advance(step)];
        char room[2];
        const char *lasts = may_be_last ? edge_characters(step, false, room) : "";
        may_be_over[index] =
            (may_be_last && may_match_nothing(step)) || may_be_over[index + step->skip];
        if (!lasts || (index == 0 && may_be_over[0])) {
            memset(bytes, true, 256);
            break;
        }
        for (const char *c = lasts; *c; c++) {
            bytes[(unsigned char)g_ascii_tolower(*c)] = true;
            bytes[(unsigned char)g_ascii_toupper(*c)] = true;
        }
    }
    g_free(may_be_over);
}

/* For each step, whether it can start inside a word, as the "ms" of "%dms" does. */
static bool *find_glued_steps(const struct template *template)
{
    bool *glued = g_new0(bool, template->steps.count + 1);
    for (size_t index = 0; index < template->steps.count; index++) {
        const struct template_step *step = &template->steps.items[index];
        bool ends_in_word = false;
        if (step->kind == TEMPLATE_TEXT) {
            ends_in_word = is_word_char(span_last(step->text));
        } else if (step->kind == TEMPLATE_CONVERSION) {
            ends_in_word = !strchr("_w", step->conversion);
        } else if (step->kind == TEMPLATE_OPTION || step->kind == TEMPLATE_OPTION_END) {
            ends_in_word = glued[index];
            glued[index + step->skip] |= ends_in_word;
        }
        glued[index + advance(step)] |= ends_in_word;
    }
    return glued;
}

/* The keys that one fixed text gives, or one choice: the rarest text of each option. */
struct keys {
    ARRAY(struct span) texts;
    size_t rarity; /* of the commonest */
    bool opening;  /* each stands at the template's very start */
};

static struct span key_of(const struct template_step *step, bool glued)
{
    struct span text = step->kind == TEMPLATE_TEXT ? step->text : span_of("");
    text = span_drop(text, glued ? span_word(text).length : 0);
    return span_take(text, span_find(text, "\t"));
}

/* A common word ranks between the words of two letters and those of three. */
static size_t rarity_of(struct span key)
{
    struct span word = span_word(key);
    TABLE_EACH(const char *const, common, common_words) {
        if (fold_case(span_at(word, 0)) == **common && span_is_caseless(word, *common)) {
            return 2 * strlen("at") + 1;
        }
    }
    return 2 * MIN(key.length, TELLING_LENGTH);
}

/* Moves `*index` past one step, or past a whole choice. */
static struct keys take_keys(const struct template *template, const bool *glued, size_t *index)
{
    const struct template_step *steps = template->steps.items;
    struct keys keys = {.rarity = SIZE_MAX, .opening = *index == 0};
    for (bool more = true; more; (*index)++) {
        bool is_option = steps[*index].kind == TEMPLATE_OPTION;
        more = is_option && steps[*index].skip > 0;
        *index += is_option;
        const char *start = steps[*index].text.data;
        struct span rarest = key_of(&steps[*index], glued[*index]);
        for (; is_option && steps[*index].kind != TEMPLATE_OPTION_END; (*index)++) {
            struct span key = key_of(&steps[*index], glued[*index]);
            rarest = rarity_of(key) > rarity_of(rarest) ? key : rarest;
        }
        (void)ARRAY_PUSH(keys.texts, rarest);
        keys.rarity = MIN(keys.rarity, rarity_of(rarest));
        keys.opening = keys.opening && rarest.data == start;
    }
    return keys;
}

char **prefilter_keys(const struct template *template, size_t shortest, bool *opening)
{
    bool *glued = find_glued_steps(template);
    struct keys best = {.rarity = 2 * shortest};
    for (size_t index = 0; index < template->steps.count;) {
        struct keys keys = take_keys(template, glued, &index);
        /* Messages start alike, so between equals the later word tells more. */
        if (keys.rarity >= best.rarity) {
            ARRAY_RELEASE(best.texts);
            best = keys;
        } else {
            ARRAY_RELEASE(keys.texts);
        }
    }
    g_free(glued);
    char **texts = g_new0(char *, best.texts.count + 1);
    for (size_t index = 0; index < best.texts.count; index++) {
        struct span text = best.texts.items[index];
        texts[index] = g_ascii_strdown(text.data, (gssize)text.length);
    }
    ARRAY_RELEASE(best.texts);
    *opening = best.opening;
    return texts;
}
