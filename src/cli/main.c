#include "cli/cli.h"
#include "ctsdiff.h"

#include <locale.h>
#include <signal.h>

static const struct command *const commands[] = {
    &command_parse,           &command_diff,          &command_baseline_save,
    &command_baseline_accept, &command_baseline_list, &command_baseline_remove,
    &command_history,         &command_matrix,        &command_run,
    &command_check,           &command_reproduce,     &command_bisect,
};

static char *overview(void)
{
    GString *text =
        g_string_new("ctsdiff tells what changed between two runs of the OpenCL CTS.\n\nUsage:\n");
    TABLE_EACH(const struct command *const, command, commands) {
        g_autofree char *call = g_strdup_printf("%s %s", (*command)->name, (*command)->operands);
        g_string_append_printf(text, "  ctsdiff %-41s %s\n", call, (*command)->summary);
    }
    g_string_append(
        text, "\nA SOURCE is a log, a folder, an archive, another tool's results, - for standard\n"
              "input, or a stored DRIVER@REVISION. DRIVER@latest is the newest one.\n"
              "\nExamples:\n"
              "  ctsdiff diff old-logs/ new-logs/\n"
              "  ctsdiff baseline save pocl@6.0 logs/\n"
              "  ctsdiff diff pocl@latest new-logs/ -o report.html\n"
              "\nExit status: 0 no regression, 1 regression, 2 trouble.\n"
              "'ctsdiff COMMAND --help' lists a command's options; --version gives the version.\n");
    return g_string_free(text, FALSE);
}

/* Moves `*arguments` past the command's name, which may be two words. */
static const struct command *find_command(char ***arguments)
{
    char **words = *arguments;
    g_autofree char *two = words[1] ? g_strdup_printf("%s %s", words[0], words[1]) : NULL;
    TABLE_EACH(const struct command *const, command, commands) {
        bool is_two = g_strcmp0((*command)->name, two) == 0;
        if (is_two || strcmp((*command)->name, words[0]) == 0) {
            *arguments += is_two ? 2 : 1;
            return *command;
        }
    }
    return NULL;
}

static enum exit_status print(char *text, GError **error)
{
    bool printed = console_print(text, error);
    g_free(text);
    return printed ? EXIT_CLEAN : EXIT_TROUBLE;
}

static enum exit_status run_command(const struct command *command, char **arguments, GError **error)
{
    struct invocation invocation;
    char *help = NULL;
    enum exit_status status = EXIT_TROUBLE;
    if (invocation_parse(&invocation, command, arguments, &help, error)) {
        status = help ? print(help, error) : command->run(&invocation, error);
    }
    invocation_release(&invocation);
    return status;
}

static bool asks_for_help(const char *word)
{
    return word && span_is_one_of(span_of(word), "--help -h help");
}

static enum exit_status dispatch(char **arguments, GError **error)
{
    if (!*arguments) {
        error_set(error, ERROR_USAGE, "no command given; see 'ctsdiff --help'");
        return EXIT_TROUBLE;
    }
    if (strcmp(*arguments, "--version") == 0) {
        return print(g_strdup("ctsdiff " CTSDIFF_VERSION "\n"), error);
    }
    bool help = asks_for_help(*arguments);
    arguments += help;
    const struct command *command = *arguments ? find_command(&arguments) : NULL;
    if (command) {
        return run_command(command, help ? (char *[]){(char[]){"--help"}, NULL} : arguments, error);
    }
    bool is_baseline = g_strcmp0(*arguments, "baseline") == 0;
    if (help || (is_baseline && asks_for_help(arguments[1]))) {
        return print(overview(), error);
    }
    if (is_baseline) {
        error_set(error, ERROR_USAGE,
                  "'baseline' needs save, accept, list or remove after it; see 'ctsdiff --help'");
    } else {
        error_set(error, ERROR_USAGE, "unknown command '%s'; see 'ctsdiff --help'", *arguments);
    }
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    /* For the names in archives. All else is UTF-8 and the same in every locale. */
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    /* Past a file size limit, a write should fail like any other and be cleaned up after. */
    (void)signal(SIGXFSZ, SIG_IGN);
    g_autoptr(GError) error = NULL;
    enum exit_status status = dispatch(argv + (argc > 0), &error);
    if (error) {
        console_note("", error->message);
    }
    return (int)status;
}
