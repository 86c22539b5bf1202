#include "cli/options.h"
#include "store/store.h"

static bool read_limits(struct invocation *invocation, GError **error)
{
    struct limits *limits = &invocation->load.parse.limits;
    return options_read_size(invocation->max_bytes, "--max-bytes", &limits->bytes, error) &&
           options_read_size(invocation->max_line, "--max-line", &limits->line, error) &&
           options_read_size(invocation->max_json, "--max-json", &limits->json, error) &&
           options_read_size(invocation->max_nesting, "--max-nesting", &limits->nesting, error) &&
           options_read_size(invocation->max_records, "--max-records", &limits->records, error);
}

static bool check_operands(struct invocation *invocation, GError **error)
{
    const struct command *command = invocation->command;
    size_t count = invocation->operand_count =
        invocation->operands ? g_strv_length(invocation->operands) : 0;
    size_t from_stdin = 0;
    for (size_t index = 0; index < count; index++) {
        from_stdin += strcmp(invocation->operands[index], "-") == 0;
    }
    if (from_stdin > 1) {
        return FAIL(error, ERROR_USAGE, "standard input can be read only once");
    }
    return (count >= command->least_operands && count <= command->most_operands) ||
           FAIL(error, ERROR_USAGE, "usage: ctsdiff %s %s; see 'ctsdiff %s --help'", command->name,
                command->operands, command->name);
}

/* A misspelt --driver is refused, or its known issues and rules would silently be left out. */
static bool find_driver(struct invocation *invocation, GError **error)
{
    if (!invocation->driver) {
        return true;
    }
    g_autofree char *file = store_expectations_path(invocation->load.store, invocation->driver);
    g_autofree char *folder = g_path_get_dirname(file);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return FAIL(error, ERROR_USAGE,
                    "--driver '%s': no such driver in '%s'; see 'ctsdiff baseline list'",
                    invocation->driver, invocation->load.store);
    }
    if (!invocation->known_issues && g_file_test(file, G_FILE_TEST_EXISTS)) {
        invocation->known_issues = g_steal_pointer(&file);
    }
    return true;
}

/* Rules are read before any work is done, and only once, as their file may be a pipe. */
static bool read_rules(struct invocation *invocation, GError **error)
{
    struct load_options *load = &invocation->load;
    char **operands = invocation->operands;
    if (invocation->rules && g_strv_contains((const char *const *)invocation->rules, "-")) {
        return FAIL(error, ERROR_USAGE, "--rules takes a file, not standard input");
    }
    if (invocation->rules) {
        return load_rules(load, (const char *const *)invocation->rules, error);
    }
    if (invocation->driver) {
        return load_rules_of_driver(load, invocation->driver, error);
    }
    if (!(invocation->command->option_groups & OPTIONS_LOGS)) {
        return true;
    }
    if (g_str_has_prefix(invocation->command->operands, "DRIVER@")) {
        return load_rules_of_key(load, operands[0], error);
    }
    const char *baseline = NULL;
    bool has_logs = false;
    for (size_t index = 0; index < invocation->operand_count; index++) {
        if (load_source_kind(operands[index]) == SOURCE_LOGS) {
            has_logs = true;
        } else if (!baseline) {
            baseline = operands[index];
        }
    }
    return !has_logs || !baseline || load_rules_beside(load, baseline, error);
}

static bool read_report_options(struct invocation *invocation, GError **error)
{
    const struct command *command = invocation->command;
    bool ends_in_diff = command == &command_run && invocation->against;
    if (!(command->option_groups & OPTIONS_REPORT)) {
        return true;
    }
    bool other_format = invocation->format && g_ascii_strcasecmp(invocation->format, "text") != 0;
    if (invocation->unread && (other_format || invocation->outputs || invocation->table)) {
        return FAIL(error, ERROR_USAGE,
                    "--unread prints text to standard output; leave out --format, -o and --table");
    }
    return reports_check(invocation, ends_in_diff ? SUBJECT_DIFF : command->subject, error) &&
           (!invocation->table ||
            report_table_parse(invocation->table, &invocation->report_table, error)) &&
           (!invocation->fail_on ||
            change_set_parse(invocation->fail_on, &invocation->gating_changes, error));
}

bool invocation_parse(struct invocation *invocation, const struct command *command,
                      char **arguments, char **help, GError **error)
{
    *invocation = (struct invocation){.command = command,
                                      .report_table = TABLE_MISMATCHES,
                                      .gating_changes = CHANGES_THAT_GATE,
                                      .load = load_options_default()};
    invocation->load.parse.inputs = &invocation->inputs;
    invocation->load.parse.progress = &invocation->progress.bytes;
    gboolean wants_help = FALSE;
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_help_enabled(context, FALSE);
    g_autofree char *formats = format_choices(command->subject);
    options_add(context, invocation, formats);
    const GOptionEntry common[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->operands, NULL, NULL},
        {0}};
    g_option_context_add_main_entries(context, common, NULL);

    g_autofree char *program = g_strconcat("ctsdiff ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &words, &problem)) {
        problem->message[0] = g_ascii_tolower(problem->message[0]);
        return FAIL(error, ERROR_USAGE, "%s; see '%s --help'", problem->message, program);
    }
    if (!read_limits(invocation, error)) {
        return false;
    }
    if (wants_help) {
        g_autofree char *summary =
            g_strdup_printf("%c%s.", g_ascii_toupper(*command->summary), command->summary + 1);
        g_option_context_set_summary(context, summary);
        g_option_context_set_description(context, command->examples);
        *help = g_option_context_get_help(context, TRUE, NULL);
        return true;
    }
    invocation->load.parse.suite = invocation->suite;
    invocation->load.store = invocation->store ? invocation->store : invocation->load.store;
    invocation->known_issues = g_strdup(invocation->expectations);
    if (!check_operands(invocation, error) || !find_driver(invocation, error) ||
        !read_rules(invocation, error)) {
        return false;
    }
    if (invocation->known_issues) {
        inputs_note(&invocation->inputs, invocation->known_issues);
    }
    console_outlive_closed_pipes();
    progress_start(&invocation->progress);
    return read_report_options(invocation, error);
}

void invocation_release(struct invocation *invocation)
{
    progress_stop(&invocation->progress);
    options_release(invocation);
    g_strfreev(invocation->operands);
    g_free(invocation->known_issues);
    load_rules_release(&invocation->load);
    inputs_release(&invocation->inputs);
}

struct run *invocation_load(struct invocation *invocation, size_t first, size_t count,
                            GError **error)
{
    return load_run((const char *const *)invocation->operands + first, count, &invocation->load,
                    error);
}

struct run *invocation_load_against(struct invocation *invocation, GError **error)
{
    const char *source = invocation->against;
    if (!load_rules_beside(&invocation->load, source, error)) {
        return NULL;
    }
    g_autoptr(owned_run) run = load_run(&source, 1, &invocation->load, error);
    return run && run_check_device(run, error) ? g_steal_pointer(&run) : NULL;
}

bool invocation_load_issues(struct invocation *invocation, const struct run *old_run,
                            const struct run *new_run, struct expectations *issues, GError **error)
{
    bool loaded = load_expectations(invocation->known_issues, old_run, new_run,
                                    invocation->load.store, issues, error);
    if (issues->file) {
        inputs_note(&invocation->inputs, issues->file);
    }
    return loaded;
}
