#include "base/printable.h"
#include "cli/cli.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    MOST_WARNINGS = 10,
    LONGEST_NOTE = 2000,
};

bool console_print(const char *text, GError **error)
{
    struct output output = output_make(stdout, "standard output");
    g_string_append(output.text, text);
    return output_finish(&output, error) || error_forgive(error, ERROR_CLOSED);
}

static void do_nothing(int number)
{
    (void)number;
}

/* A handler, unlike SIG_IGN, is not passed on to the suites that `run` starts. */
void console_outlive_closed_pipes(void)
{
    (void)sigaction(SIGPIPE, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART},
                    NULL);
}

void console_tell(const char *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    printable_append(line, span_of(text), LONGEST_NOTE);
    /* If stderr cannot be written, there is nowhere left to say so. */
    (void)fprintf(stderr, "%s\n", line->str);
}

void console_note(const char *prefix, const char *text)
{
    g_autofree char *line = g_strconcat("ctsdiff: ", prefix, text, NULL);
    console_tell(line);
}

void console_warn(const GPtrArray *warnings, bool all)
{
    size_t count = warnings->len;
    size_t shown = all || count <= MOST_WARNINGS + 1 ? count : MOST_WARNINGS;
    for (size_t index = 0; index < shown; index++) {
        console_note("warning: ", warnings->pdata[index]);
    }
    if (shown < count) {
        g_autofree char *rest =
            g_strdup_printf("%zu more warnings; --all or a JSON report shows them", count - shown);
        console_note("", rest);
    }
}

void console_warn_of_run(const struct run *run, bool all)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        g_ptr_array_add(texts, (gpointer)(*warning)->text);
    }
    console_warn(texts, all);
}

bool console_has_colour(FILE *file)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(fileno(file)) && !(no_colour && *no_colour) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

size_t console_width(FILE *file)
{
    guint64 columns = 0;
    const char *wanted = g_getenv("COLUMNS");
    if (wanted && g_ascii_string_to_unsigned(wanted, 10, 1, G_MAXUINT16, &columns, NULL)) {
        return (size_t)columns;
    }
    struct winsize size;
    return ioctl(fileno(file), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}
