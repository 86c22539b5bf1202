#include "cli/run_console.h"

#include "base/printable.h"
#include "view/words.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\x1b[K"

enum {
    USUAL_COLUMNS = 80,
    LONGEST_LINE = 400,
};

/* A run goes on even if standard error cannot be written. */
static void show(const char *before, const GString *text, size_t most, const char *after)
{
    g_autoptr(GString) line = g_string_new(before);
    printable_append(line, span_of_string(text), most);
    (void)fputs(g_string_append(line, after)->str, stderr);
}

void run_console_clear(struct run_console *console)
{
    if (console->shows_progress) {
        (void)fputs(ERASE_LINE, stderr);
    }
    console->shows_progress = false;
}

static void show_note(void *state, const char *text)
{
    run_console_clear(state);
    console_note("", text);
}

static void show_progress(void *state, const struct runner_progress *progress)
{
    struct run_console *console = state;
    if (!console->is_terminal) {
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (progress->tests > 0) {
        g_string_printf(text, "%zu of %zu tests, %zu failing", progress->done, progress->tests,
                        progress->failing);
        if (progress->seconds_left >= 1) {
            words_duration(g_string_append(text, ", about "), progress->seconds_left);
            g_string_append(text, " left");
        }
        g_string_append(text, "  ");
    }
    if (progress->suite) {
        g_string_append_printf(text, "%s%s%s  ", progress->suite,
                               is_word_char(*progress->test) ? "/" : " ", progress->test);
        words_duration(text, progress->seconds);
    }
    if (progress->others > 0) {
        g_string_append_printf(text, "  and %zu more", progress->others);
    }
    struct winsize size = {0};
    (void)ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    size_t columns = size.ws_col > strlen("...") + 1 ? size.ws_col : USUAL_COLUMNS;
    show(ERASE_LINE, text, columns - strlen("...") - 1, ""); /* a wrapped line is not erased */
    console->shows_progress = true;
}

static void show_row(void *state, const struct runner_row_result *result)
{
    const size_t *by_status = result->by_status;
    const struct part {
        size_t count;
        const char *word;
    } parts[] = {{by_status[STATUS_PASS], "passed"},   {by_status[STATUS_FAIL], "failed"},
                 {by_status[STATUS_CRASH], "crashed"}, {result->flaky, "flaky"},
                 {by_status[STATUS_SKIP], "skipped"},  {result->excluded, "excluded"},
                 {result->not_run, "not run"}};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "[%zu/%zu] %s:", result->rows_done, result->rows, result->title);
    const char *separator = " ";
    TABLE_EACH(const struct part, part, parts) {
        if (part->count > 0) {
            g_string_append_printf(text, "%s%zu %s", separator, part->count, part->word);
            separator = ", ";
        }
    }
    if (result->pass_alone > 0) {
        g_string_append_printf(text, "; %zu %s only after other tests", result->pass_alone,
                               result->pass_alone == 1 ? "fails" : "fail");
    }
    if (*result->remark) {
        g_string_append_printf(text, "%s%s%s", separator,
                               result->suite_failed ? "suite failed: " : "", result->remark);
    }
    words_duration(g_string_append(text, " ("), result->seconds);
    run_console_clear(state);
    show("", g_string_append_c(text, ')'), LONGEST_LINE, "\n");
}

struct runner_observer run_console_start(struct run_console *console, struct invocation *invocation)
{
    progress_stop(&invocation->progress);
    *console = (struct run_console){.is_terminal = isatty(STDERR_FILENO) &&
                                                   g_strcmp0(g_getenv("TERM"), "dumb") != 0};
    return (struct runner_observer){show_note, show_progress, show_row, console,
                                    stop_signals_catch(&console->signals)};
}

void run_console_end(struct run_console *console, const GError *error, const char *note)
{
    run_console_clear(console);
    int number = stop_signals_release(&console->signals);
    if (number == 0) {
        return;
    }
    if (error) {
        console_note("", error->message);
    }
    console_note("", note);
    /* Ending by the signal also ends a shell's loop over runs. */
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}
