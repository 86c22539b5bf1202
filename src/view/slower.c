/* One line about the tests of a diff that take much longer than they did. */
#include "view/build.h"
#include "view/words.h"

void view_add_slower(struct view *view)
{
    view->slower = slower_find(view->report.diff);
    if (view->slower.count == 0) {
        return;
    }
    g_autoptr(GString) text = g_string_new("Slower, which fails no gate: ");
    size_t named = view->report.all ? view->slower.count : 1;
    for (size_t index = 0; index < named; index++) {
        const struct slower_test *slower = &view->slower.items[index];
        test_append_name(g_string_append(text, index > 0 ? ", " : ""), slower->test);
        words_duration(g_string_append(text, " ("), slower->old_seconds);
        words_duration(g_string_append(text, " -> "), slower->new_seconds);
        g_string_append_c(text, ')');
    }
    if (named < view->slower.count) {
        g_string_append_printf(text, " and %zu more", view->slower.count - named);
    }
    view->slower_line = view_format(view, "%s", text->str);
}
