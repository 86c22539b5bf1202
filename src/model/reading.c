#include "model/reading.h"

#include "base/array.h"

#include <inttypes.h>
#include <stdio.h>

#define USER_RULE (UINT32_C(1) << 31)

/* SHA-256, since the id is stored and must not change with the hash that tables use. */
uint32_t reading_user_rule(struct span template)
{
    const size_t digits = 8;
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, template.data, (gssize) template.length);
    hash[digits] = '\0';
    return (uint32_t)g_ascii_strtoull(hash, NULL, 16) | USER_RULE;
}

static int by_id(const void *a, const void *b)
{
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

char *reading_describe(const uint32_t *user_rules, size_t count)
{
    ARRAY(uint32_t) ids = {0};
    for (size_t index = 0; index < count; index++) {
        (void)ARRAY_PUSH(ids, user_rules[index]);
    }
    ARRAY_SORT(ids, by_id);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d", RULES_REVISION);
    ARRAY_EACH(const uint32_t, id, ids) {
        if (id == ids.items || id[-1] != *id) {
            g_string_append_printf(text, " %08" PRIx32, *id);
        }
    }
    ARRAY_RELEASE(ids);
    return g_string_free(text, FALSE);
}

bool reading_knows(const struct atom *rules, uint32_t rule)
{
    if (!(rule & USER_RULE)) {
        return rule <= span_to_integer(atom_span(rules));
    }
    char id[sizeof " 01234567"];
    (void)snprintf(id, sizeof id, " %08" PRIx32, rule);
    return span_contains(atom_span(rules), id);
}
