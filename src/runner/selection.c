#include "runner/selection.h"

#include "base/name_list.h"
#include "model/args.h"

GHashTable *selection_catalogued_tests(const struct catalogue *catalogue, const char *suite)
{
    GHashTable *tests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct suite_info *info = catalogue_suite(catalogue, span_of(suite));
    for (size_t index = 0; info && index < info->current.count; index++) {
        g_hash_table_add(tests, span_dup(info->current.items[index].test));
    }
    return tests;
}

/* The harness takes options out first, and reads these two after the device type. */
static bool may_follow_device_type(struct span word)
{
    return span_starts(word, "-") || span_is(word, "randomize") ||
           span_digits(word).length == word.length;
}

struct selection selection_of(char **words, GHashTable *tests)
{
    struct selection selection = {.names = g_ptr_array_new(), .options = g_ptr_array_new()};
    for (char **word = words + 1; *word; word++) {
        if (word[1] && args_takes_value(span_of(word[0]), span_of(word[1]))) {
            g_ptr_array_add(selection.options, *word++);
            g_ptr_array_add(selection.options, *word);
        } else if (strcmp(*word, "all") == 0) {
            selection.has_all = selection.ends_in_all = true;
        } else {
            bool is_name = g_str_has_suffix(*word, "*") || g_hash_table_contains(tests, *word);
            g_ptr_array_add(is_name ? selection.names : selection.options, *word);
            selection.ends_in_all = selection.ends_in_all && may_follow_device_type(span_of(*word));
        }
    }
    selection.args = name_list_join(selection.options);
    return selection;
}

void selection_release(struct selection *selection)
{
    g_ptr_array_unref(selection->names);
    g_ptr_array_unref(selection->options);
    g_free(selection->args);
}

bool selection_name_matches(const char *name, const char *test)
{
    if (g_str_has_suffix(name, "*")) {
        return strncmp(name, test, strlen(name) - 1) == 0;
    }
    return strcmp(name, test) == 0;
}

bool selection_includes(const struct selection *selection, const char *test)
{
    for (guint index = 0; index < selection->names->len; index++) {
        if (selection_name_matches(selection->names->pdata[index], test)) {
            return true;
        }
    }
    return selection->names->len == 0;
}

void selection_add_range(GPtrArray *args, struct case_range cases)
{
    if (cases.first > 0 || cases.count > 0) {
        g_ptr_array_add(args, g_strdup_printf("%u", cases.first));
    }
    if (cases.count > 0) {
        g_ptr_array_add(args, g_strdup_printf("%u", cases.count));
    }
}
