#include "model/device.h"

char *device_without_versions(struct span name)
{
    GString *bare = g_string_new(NULL);
    struct span word;
    while (span_next_token(&name, &word)) {
        size_t dot = span_find(word, ".");
        if (dot == SPAN_NOT_FOUND || span_digits(span_drop(word, dot + 1)).length == 0) {
            span_append(g_string_append_c(bare, ' '), word);
        }
    }
    return g_string_free(bare, FALSE);
}

GHashTable *devices_of_run(const struct run *run)
{
    GHashTable *devices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct atom *last = NULL;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (test->origin->device != last && test->origin->device->length > 0) {
                last = test->origin->device;
                g_hash_table_add(devices, device_without_versions(atom_span(last)));
            }
        }
    }
    return devices;
}

bool devices_lack(GHashTable *devices, const struct atom *device)
{
    g_autofree char *bare = device_without_versions(atom_span(device));
    return device->length > 0 && g_hash_table_size(devices) > 0 &&
           !g_hash_table_contains(devices, bare);
}
