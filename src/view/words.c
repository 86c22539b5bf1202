#include "view/words.h"

#include <math.h>

void words_add(GString *out, const char *separator, const char *text)
{
    g_string_append(out, out->len > 0 && *text ? separator : "");
    g_string_append(out, text);
}

void words_shell(GString *out, const char *word)
{
    bool plain = *word != '\0';
    for (const char *c = word; *c; c++) {
        plain = plain && (is_word_char(*c) || strchr("-./@", *c));
    }
    g_autofree char *quoted = plain ? NULL : g_shell_quote(word);
    g_string_append(out, plain ? word : quoted);
}

static void words_count(GString *out, size_t count, const char *one, const char *many)
{
    g_string_append_printf(out, "%zu %s", count, count == 1 ? one : many);
}

void words_duration(GString *out, double seconds)
{
    const double sixty = 60;
    const char *const units[] = {"s", "min", "h"};
    size_t unit = 0;
    double large = floor(seconds);
    double small = 0;
    while (large >= sixty && unit + 1 < G_N_ELEMENTS(units)) {
        small = fmod(large, sixty);
        large = floor(large / sixty);
        unit++;
    }
    g_string_append_printf(out, "%.0f %s", large, units[unit]);
    if (unit > 0 && small > 0) {
        g_string_append_printf(out, " %.0f %s", small, units[unit - 1]);
    }
}

void words_totals(GString *out, const struct run_totals *totals, size_t patterns)
{
    static const enum status order[] = {STATUS_PASS, STATUS_FAIL, STATUS_CRASH, STATUS_SKIP};
    words_count(out, totals->tests, "test", "tests");
    const char *separator = ":";
    TABLE_EACH(const enum status, status, order) {
        if (totals->by_status[*status] > 0) {
            g_string_append_printf(out, "%s %zu %s", separator, totals->by_status[*status],
                                   status_name(*status));
            separator = ",";
        }
    }
    if (totals->mismatches > 0) {
        words_count(g_string_append(out, "; "), totals->mismatches, "mismatch", "mismatches");
    }
    if (patterns > 0) {
        words_count(g_string_append(out, " in "), patterns, "pattern", "patterns");
    }
}

void short_list_add(struct short_list *list, const char *name)
{
    if (list->ended) {
        return;
    }
    size_t length = strlen(name) + strlen(", ");
    if (list->named > 0 && list->named + 1 < list->total && length > list->room) {
        g_string_append_printf(list->out, " and %zu more", list->total - list->named);
        list->ended = true;
        return;
    }
    g_string_append_printf(list->out, "%s%s", list->named > 0 ? ", " : "", name);
    list->room -= MIN(list->room, length);
    list->named++;
}
