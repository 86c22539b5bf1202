#include "cli/trial_options.h"

#include "cli/option_values.h"

enum {
    MOST_TIMES = 1000
};

void trial_texts_add(GOptionContext *context, struct trial_texts *texts, const char *times_help,
                     const char *logs_help)
{
    const GOptionEntry entries[] = {
        OPTION_TEXT("times", &texts->times, times_help, "N"),
        OPTION_TEXT("logs", &texts->logs, logs_help, "DIR"),
        OPTION_TEXT("cts", &texts->cts, "The CTS's folder (default the run's)", "DIR"),
        OPTION_TEXT("launcher", &texts->launcher,
                    "Put this in front of each executable (default the run's; '' for none)",
                    "COMMAND"),
        OPTION_TEXTS("env", &texts->env, "Set this for the suites, besides the run's; repeatable",
                     "NAME=VALUE"),
        OPTION_TEXT("kernel-log", &texts->kernel_log,
                    "Prints the kernel's messages (default the run's; '' for none)", "COMMAND"),
        OPTION_TEXT("timeout", &texts->timeout, "Most time for one test (default the run's)",
                    "SECONDS"),
        OPTION_FLAG("any-device", &texts->any_device,
                    "Take results from a device that the run did not use"),
        OPTION_END};
    g_option_context_add_main_entries(context, entries, NULL);
}

void trial_texts_release(struct trial_texts *texts)
{
    char *all[] = {texts->times,    texts->logs,       texts->cts,
                   texts->launcher, texts->kernel_log, texts->timeout};
    TABLE_EACH(char *, text, all) {
        g_free(*text);
    }
    g_strfreev(texts->env);
}

static bool check_variables(char **env, GError **error)
{
    for (char **variable = env; variable && *variable; variable++) {
        if (!strchr(*variable, '=')) {
            return FAIL(error, ERROR_USAGE, "--env takes NAME=VALUE, not '%s'", *variable);
        }
    }
    return true;
}

bool trial_options_read(struct invocation *invocation, struct trial_texts *texts,
                        struct trial_options *options, GError **error)
{
    const char *run = invocation->operands[0];
    if (texts->cts) {
        g_autofree char *relative = texts->cts;
        texts->cts = g_canonicalize_filename(relative, NULL);
    }
    options->given = (struct setup){texts->cts, texts->launcher, texts->kernel_log, texts->env, 0};
    options->load = &invocation->load;
    options->any_device = texts->any_device;
    if (texts->logs && path_is_within(texts->logs, run)) {
        return FAIL(error, ERROR_USAGE, "--logs is inside %s, where tries would count as results",
                    run);
    }
    return option_read_count(texts->times, "--times", 1, MOST_TIMES, &options->times, error) &&
           option_read_timeout(texts->timeout, &options->given.timeout, error) &&
           check_variables(texts->env, error) &&
           reports_check(invocation, SUBJECT_WRITEUP, error) &&
           option_check_outputs(invocation, texts->logs, error) &&
           (g_file_test(run, G_FILE_TEST_IS_DIR) ||
            FAIL(error, ERROR_USAGE, "%s: '%s' takes a folder that 'ctsdiff run' wrote", run,
                 invocation->command->name));
}

void trial_console_start(struct trial_console *console, struct invocation *invocation,
                         struct trial_options *options)
{
    progress_stop(&invocation->progress);
    invocation->load.parse.progress = NULL;
    options->stop = stop_signals_catch(&console->signals);
    options->observer = run_console_start(&console->console);
}

void trial_console_end(struct trial_console *console, const struct trial_options *options,
                       const char *note, const GError *error)
{
    run_console_clear(&console->console);
    if (*options->stop && error) {
        console_note("", error->message);
    }
    stop_signals_release(&console->signals, note);
}
