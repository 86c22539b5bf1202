#include "store/names.h"

#include "base/span.h"

enum {
    LONGEST_NAME = 160,
    HASH_DIGITS = 12,
};

/* Percent-encodes all but what is safe on Linux, macOS and Windows alike. */
static GString *encode(const char *name)
{
    struct span text = span_of(name);
    bool reserved = span_is_one_of(span_take(text, span_find(text, ".")),
                                   "con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3");
    GString *encoded = g_string_new(NULL);
    for (size_t index = 0; index < text.length; index++) {
        char c = text.data[index];
        bool at_edge = index == 0 || index + 1 == text.length;
        bool safe = g_ascii_isalnum(c) || strchr("_+~-", c) || (c == '.' && !at_edge);
        if (safe && !(reserved && index == 0)) {
            g_string_append_c(encoded, c);
        } else {
            g_string_append_printf(encoded, "%%%02X", (unsigned char)c);
        }
    }
    return encoded;
}

/* A name that is too long, or whose twin in another letter case came first, ends in its hash. */
char *names_path(const char *folder, const char *name, const char *ending)
{
    g_autoptr(GString) encoded = encode(name);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    g_autofree char *plain = g_strconcat(encoded->str, ending, NULL);
    g_autofree char *hashed =
        g_strdup_printf("%.*s=%.*s%s", LONGEST_NAME, encoded->str, HASH_DIGITS, hash, ending);
    bool needs_hash = encoded->len > LONGEST_NAME;
    bool has_plain = false;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry = entries ? g_dir_read_name(entries) : NULL; entry;
         entry = g_dir_read_name(entries)) {
        has_plain = has_plain || strcmp(entry, plain) == 0;
        needs_hash =
            needs_hash || strcmp(entry, hashed) == 0 || g_ascii_strcasecmp(entry, plain) == 0;
    }
    return g_build_filename(folder, needs_hash && !has_plain ? hashed : plain, NULL);
}
