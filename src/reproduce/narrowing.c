#include "reproduce/narrowing.h"

#include "base/embedded.h"
#include "model/args.h"

EMBEDDED_DECLARE(catalogue_narrowing_tsv);

enum {
    COLUMN_SUITE,
    COLUMN_PURPOSE,
    COLUMN_CASE,
    COLUMN_ARGUMENTS,
    COLUMN_INSTEAD_OF,
    COLUMN_COUNT,
};

static bool has_word(GPtrArray *words, const char *word)
{
    return g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL);
}

static void drop_replaced(GPtrArray *options, const char *pattern)
{
    for (guint index = options->len; *pattern && index-- > 0;) {
        const char *word = options->pdata[index];
        bool is_value =
            index > 0 && args_takes_value(span_of(options->pdata[index - 1]), span_of(word));
        if (!is_value && g_regex_match_simple(pattern, word, 0, 0)) {
            g_ptr_array_remove_index(options, index);
        }
    }
}

static void apply_row(char **cells, const char *case_name, GPtrArray *options, GPtrArray *added)
{
    g_autoptr(GRegex) pattern = g_regex_new(cells[COLUMN_CASE], 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, case_name, 0, &match)) {
        return;
    }
    drop_replaced(options, cells[COLUMN_INSTEAD_OF]);
    g_autofree char *text = g_match_info_expand_references(match, cells[COLUMN_ARGUMENTS], NULL);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (!has_word(options, *word) && !has_word(added, *word)) {
            g_ptr_array_add(added, g_strdup(*word));
        }
    }
}

static void apply_rows(const struct test *test, const char *purpose, const char *case_name,
                       GPtrArray *options, GPtrArray *added)
{
    g_auto(GStrv) lines = g_strsplit(EMBEDDED(catalogue_narrowing_tsv), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        if (g_strv_length(cells) == COLUMN_COUNT &&
            atom_is(test->execution->suite, cells[COLUMN_SUITE]) &&
            strcmp(cells[COLUMN_PURPOSE], purpose) == 0) {
            apply_row(cells, case_name, options, added);
        }
    }
}

static bool put_first(GPtrArray *options, const GPtrArray *added)
{
    for (guint index = 0; index < added->len; index++) {
        g_ptr_array_insert(options, (gint)index, g_strdup(added->pdata[index]));
    }
    return added->len > 0;
}

bool narrow_to_case(GPtrArray *options, const struct test *test, const char *case_name)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
    apply_rows(test, "choose", case_name, options, added);
    bool is_chosen = added->len > 0;
    for (size_t index = 0; !is_chosen && index < test->cases.count; index++) {
        const struct test_case *other = &test->cases.items[index];
        if (other->status != STATUS_SKIP && !atom_is(other->name, case_name)) {
            apply_rows(test, "leave-out", other->name->text, options, added);
        }
    }
    return put_first(options, added);
}

bool narrow_to_one_thread(GPtrArray *options, const struct test *test)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
    apply_rows(test, "no-pool", "", options, added);
    return put_first(options, added);
}
