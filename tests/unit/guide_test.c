/* Types the commands of docs/guide.md into one shell, and looks for the output that it shows. */
#include "support/support.h"

#define END_OF_COMMAND "@@ status "

struct guide {
    GString *script;
    GPtrArray *shown; /* for each command, the lines below it */
};

static struct guide read_guide(void)
{
    struct guide guide = {
        g_string_new("exec 2>&1; unset MAKEFLAGS MAKELEVEL; HOME=$PWD; cd \"$ROOT\"\n"),
        g_ptr_array_new()};
    /* The build under test need not be the one in build/. */
    const char *text =
        replaced(read_file("docs/guide.md"), "$PWD/build:", "$PWD/" BUILD_FOLDER ":");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool in_console = false;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "```")) {
            in_console = strcmp(*line, "```console") == 0;
        } else if (in_console && g_str_has_prefix(*line, "$ ")) {
            g_string_append_printf(
                guide.script, "%s\nstatus=$?; echo \"" END_OF_COMMAND "$status\"; (exit $status)\n",
                *line + 2);
            g_ptr_array_add(guide.shown, (gpointer) "");
        } else if (in_console) {
            gpointer *shown = &guide.shown->pdata[guide.shown->len - 1];
            *shown = (gpointer)text_of("%s%s\n", (const char *)*shown, *line);
        }
    }
    return guide;
}

static void assert_shown(const char *output, const char *shown)
{
    g_auto(GStrv) pieces = g_regex_split_simple("\\s*\\.\\.\\.\\s*|\n", shown, 0, 0);
    const char *rest = output;
    for (char **piece = pieces; *piece; piece++) {
        rest = strstr(rest, *piece);
        ck_assert_msg(rest != NULL, "'%s' is not in its place in:\n%.2000s", *piece, output);
    }
}

START_TEST(the_guide_works_as_it_is_written)
{
    struct guide guide = read_guide();
    ck_assert_uint_gt(guide.shown->len, 10);
    g_auto(GStrv) outputs = g_strsplit(shell(guide.script->str).out, END_OF_COMMAND, -1);
    ck_assert_uint_eq(g_strv_length(outputs), guide.shown->len + 1);
    for (guint index = 0; index < guide.shown->len; index++) {
        const char *shown = guide.shown->pdata[index];
        const char *status = outputs[index + 1];
        /* Only a command whose output is shown may end with the status of a red run. */
        ck_assert_msg(
            g_str_has_prefix(status, "0\n") || (g_str_has_prefix(status, "1\n") && *shown),
            "command %u ended with %.3s after:\n%.2000s", index + 1, status, outputs[index]);
        assert_shown(strchr(outputs[index], '\n') ? strchr(outputs[index], '\n') : "", shown);
    }
    g_string_free(guide.script, TRUE);
    g_ptr_array_unref(guide.shown);
}
END_TEST

void guide_tests(TCase *tests)
{
    tcase_add_test(tests, the_guide_works_as_it_is_written);
}
