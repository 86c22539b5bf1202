#include "model/key.h"

static void append_suite(GString *out, const struct atom *suite, const char *variant)
{
    span_append(out, atom_span(suite));
    if (variant) {
        g_string_append_printf(out, "[%s]", variant);
    }
}

void execution_append_name(GString *out, const struct execution *execution)
{
    append_suite(out, execution->suite, execution->has_variants ? execution->title->text : NULL);
}

void test_append_name(GString *out, const struct test *test)
{
    execution_append_name(out, test->execution);
    g_string_append_c(out, '/');
    span_append(out, atom_span(test->name));
}

char *path_without_numbers(struct span path)
{
    GString *bare = g_string_new(NULL);
    for (size_t index = 0; index < path.length; index++) {
        if (!strchr("0123456789.-_", path.data[index])) {
            g_string_append_c(bare, path.data[index]);
        }
    }
    return g_string_free(bare, FALSE);
}

static void add_spelling(GPtrArray *spellings, const struct test *test, const char *variant)
{
    GString *name = g_string_new(NULL);
    append_suite(name, test->execution->suite, variant);
    g_string_append_printf(name, "/%s", test->name->text);
    if (g_ptr_array_find_with_equal_func(spellings, g_string_ascii_down(name)->str, g_str_equal,
                                         NULL)) {
        g_string_free(name, TRUE);
    } else {
        g_ptr_array_add(spellings, g_string_free(name, FALSE));
    }
}

static void add_on_devices(GPtrArray *spellings, const struct test *test, const char *variant)
{
    const char *devices[] = {"", test->origin->device->text, test->origin->device_type->text};
    TABLE_EACH(const char *, device, devices) {
        g_autofree char *both = g_strstrip(g_strjoin(" ", *device, variant, NULL));
        if (*both != '\0') {
            add_spelling(spellings, test, both);
        }
    }
}

GPtrArray *test_key_spellings(const struct test *test)
{
    const struct execution *execution = test->execution;
    GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
    add_spelling(spellings, test, NULL);
    if (execution->has_variants) {
        add_spelling(spellings, test, execution->title->text);
        add_spelling(spellings, test, execution->label->text);
    }
    add_on_devices(spellings, test, "");
    if (execution->args->length > 0) {
        add_on_devices(spellings, test, execution->args->text);
        add_on_devices(spellings, test, execution->sorted_args->text);
    }
    if (test->origin->path->length > 0) {
        add_on_devices(spellings, test, test->origin->path->text);
        add_on_devices(spellings, test, span_basename(atom_span(test->origin->path)).data);
    }
    return spellings;
}
