#include "cli/cli.h"
#include "store/store.h"

static void add_input_options(GOptionContext *context, unsigned groups, struct invocation *to)
{
    struct limit_texts *limits = &to->limit_texts;
    const GOptionEntry store[] = {
        OPTION_TEXT("baselines", &to->store,
                    "The store (default $CTSDIFF_BASELINES, else ./baselines)", "DIR"),
        OPTION_END};
    const GOptionEntry sources[] = {
        OPTION_TEXT("suite", &to->suite,
                    "The suite of logs that do not reveal it; toolchain for build logs", "NAME"),
        OPTION_TEXT("driver", &to->driver,
                    "Use this driver's known issues and rules from the store", "NAME"),
        OPTION_TEXTS("rules", &to->rules,
                     "Your own message rules; repeatable (default DRIVER/rules.txt in the store)",
                     "FILE"),
        OPTION_END};
    const GOptionEntry bounds[] = {
        OPTION_TEXT("max-bytes", &limits->bytes,
                    "Most bytes per source after decompression (default 16G)", "SIZE"),
        OPTION_TEXT("max-line", &limits->line, "Most bytes per line (default 16M)", "SIZE"),
        OPTION_TEXT("max-json", &limits->json, "Most bytes per JSON document (default 256M)",
                    "SIZE"),
        OPTION_TEXT("max-nesting", &limits->nesting, "Most archives inside one another (default 4)",
                    "N"),
        OPTION_TEXT("max-records", &limits->records,
                    "Most tests, cases and mismatches per run (default 4000000)", "N"),
        OPTION_END};
    g_option_context_add_main_entries(context, store, NULL);
    if (groups & OPTIONS_SOURCES) {
        g_option_context_add_main_entries(context, sources, NULL);
    }
    if (groups & (OPTIONS_SOURCES | OPTIONS_LIMITS)) {
        g_option_context_add_main_entries(context, bounds, NULL);
    }
}

static void add_options(GOptionContext *context, unsigned groups, const char *formats,
                        struct invocation *to)
{
    const GOptionEntry report[] = {
        OPTION_TEXT("format", &to->format, formats, "F"),
        {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &to->outputs,
         "Write there, in the format that the ending names; repeatable; - is stdout", "FILE"},
        OPTION_FLAG("all", &to->all, "Leave nothing out of a text or Markdown report"),
        OPTION_END};
    const GOptionEntry table[] = {
        OPTION_TEXT("table", &to->table,
                    "What CSV holds: mismatches (default), tests, patterns, causes or precision",
                    "T"),
        OPTION_END};
    const GOptionEntry gate[] = {
        OPTION_FLAG("partial", &to->partial,
                    "NEW ran a subset on purpose: ignore absent tests and cases"),
        OPTION_TEXT(
            "fail-on", &to->fail_on,
            "Changes that fail the gate, or none (default regressed,worse,new-failure,lost)",
            "LIST"),
        OPTION_FLAG("allow-flakes", &to->allow_flakes,
                    "Let a test through that both passed and failed"),
        OPTION_FLAG("strict", &to->strict,
                    "Also fail on improvements and stale known issues, until they are taken in"),
        OPTION_FLAG("any-device", &to->any_device, "Let another device stand in for OLD's"),
        OPTION_END};
    const GOptionEntry only[] = {OPTION_TEXTS("only", &to->only,
                                              "Only the tests whose suite/test matches; repeatable",
                                              "GLOB"),
                                 OPTION_END};
    const GOptionEntry cause[] = {OPTION_TEXTS("cause", &to->causes,
                                               "Only the tests that fail by this cause; repeatable",
                                               "ID"),
                                  OPTION_END};
    const GOptionEntry triage[] = {
        OPTION_TEXT("expectations", &to->expectations,
                    "Known failures and flakes (default DRIVER/expectations.csv in the store)",
                    "FILE"),
        OPTION_END};
    const GOptionEntry save[] = {
        OPTION_FLAG("force", &to->force, "Replace a baseline that exists"),
        OPTION_TEXT("date", &to->date, "The revision's date, which orders baselines (default now)",
                    "DATE"),
        OPTION_TEXT("driver-version", &to->driver_version,
                    "Record the driver's version, if the logs do not give it", "TEXT"),
        OPTION_TEXT("cts-version", &to->cts_version, "Record the CTS version, which no log gives",
                    "TEXT"),
        OPTION_END};
    const struct group {
        bool wanted;
        const GOptionEntry *entries;
    } all[] = {{groups & OPTIONS_REPORT, report},
               {groups & OPTIONS_TABLE, table},
               {groups & OPTIONS_GATE, gate},
               {groups & OPTIONS_ONLY, only},
               {groups & (OPTIONS_CAUSE | OPTIONS_TRIAGE), cause},
               {groups & OPTIONS_TRIAGE, triage},
               {groups & OPTIONS_SAVE, save}};
    TABLE_EACH(const struct group, group, all) {
        if (group->wanted) {
            g_option_context_add_main_entries(context, group->entries, NULL);
        }
    }
    add_input_options(context, groups, to);
}

static bool read_limit(const char *text, const char *option, uint64_t *limit, GError **error)
{
    if (!text) {
        return true;
    }
    struct span digits = span_digits(span_of(text));
    const char *unit = span_end(digits);
    const char *units = "KMGT";
    const char *found = *unit ? strchr(units, g_ascii_toupper(*unit)) : NULL;
    unsigned shift = found ? 10 * (unsigned)(found - units + 1) : 0;
    bool unit_is_known = found ? !unit[1] || span_is_one_of(span_of(unit + 1), "B iB") : !*unit;
    uint64_t value = (uint64_t)span_to_integer(digits);
    if (digits.length == 0 || !unit_is_known || value > (uint64_t)INT64_MAX >> shift) {
        return FAIL(error, ERROR_USAGE, "%s takes a number such as 500 or 64M, not '%s'", option,
                    text);
    }
    *limit = value << shift;
    return true;
}

static bool read_limits(const struct limit_texts *texts, struct limits *limits, GError **error)
{
    return read_limit(texts->bytes, "--max-bytes", &limits->bytes, error) &&
           read_limit(texts->line, "--max-line", &limits->line, error) &&
           read_limit(texts->json, "--max-json", &limits->json, error) &&
           read_limit(texts->nesting, "--max-nesting", &limits->nesting, error) &&
           read_limit(texts->records, "--max-records", &limits->records, error);
}

static bool check_operands(struct invocation *invocation, const struct command *command,
                           GError **error)
{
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

/* A misspelt name would silently leave out the known issues and the rules. */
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
    if (!invocation->expectations && g_file_test(file, G_FILE_TEST_EXISTS)) {
        invocation->expectations = g_steal_pointer(&file);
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
    if (!(invocation->command->option_groups & OPTIONS_SOURCES)) {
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

bool invocation_parse(struct invocation *invocation, const struct command *command,
                      char **arguments, char **help, GError **error)
{
    *invocation = (struct invocation){.command = command, .load = load_options_default()};
    invocation->load.parse.inputs = &invocation->inputs;
    gboolean wants_help = FALSE;
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_help_enabled(context, FALSE);
    if (command->add_own_options) {
        invocation->own = command->add_own_options(context);
    }
    g_autofree char *formats = format_choices(command->subject);
    add_options(context, command->option_groups, formats, invocation);
    const GOptionEntry common[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->operands, NULL, NULL},
        OPTION_END};
    g_option_context_add_main_entries(context, common, NULL);

    g_autofree char *program = g_strconcat("ctsdiff ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    for (char **argument = arguments; *argument; argument++) {
        g_strv_builder_add(builder, *argument);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &words, &problem)) {
        problem->message[0] = g_ascii_tolower(problem->message[0]);
        return FAIL(error, ERROR_USAGE, "%s; see '%s --help'", problem->message, program);
    }
    if (!read_limits(&invocation->limit_texts, &invocation->load.parse.limits, error)) {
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
    if (!check_operands(invocation, command, error) || !find_driver(invocation, error) ||
        !read_rules(invocation, error)) {
        return false;
    }
    if (invocation->expectations) {
        inputs_note(&invocation->inputs, invocation->expectations);
    }
    console_outlive_closed_pipes();
    invocation->progress = progress_start();
    invocation->load.parse.progress = progress_counter(invocation->progress);
    return true;
}

void invocation_release(struct invocation *invocation)
{
    progress_stop(&invocation->progress);
    g_strfreev(invocation->operands);
    g_strfreev(invocation->outputs);
    g_strfreev(invocation->only);
    g_strfreev(invocation->causes);
    g_strfreev(invocation->rules);
    load_rules_release(&invocation->load);
    inputs_release(&invocation->inputs);
    if (invocation->own) {
        invocation->command->free_own_options(invocation->own);
    }
    const struct limit_texts *limits = &invocation->limit_texts;
    char *texts[] = {invocation->format,
                     invocation->table,
                     invocation->store,
                     invocation->suite,
                     invocation->driver,
                     invocation->fail_on,
                     invocation->expectations,
                     invocation->date,
                     invocation->driver_version,
                     invocation->cts_version,
                     limits->bytes,
                     limits->line,
                     limits->json,
                     limits->nesting,
                     limits->records};
    TABLE_EACH(char *, text, texts) {
        g_free(*text);
    }
}

struct run *invocation_load(struct invocation *invocation, size_t first, size_t count,
                            GError **error)
{
    return load_run((const char *const *)invocation->operands + first, count, &invocation->load,
                    error);
}
