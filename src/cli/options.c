#include "cli/options.h"

enum {
    LONGEST_TIMEOUT = 1000 * 1000 * 1000,
    MOST_TIMES = 1000,
};

struct option_row {
    const char *name;
    size_t member; /* its offset in struct invocation */
    const char *value;
    const char *help;
    enum option_group group;
    GOptionArg kind;
};

#define MEMBER(name) offsetof(struct invocation, name)

/* File-name options take any bytes; GOption's string options refuse what the locale cannot show. */
/* clang-format off */
#define TEXT(group, name, member, value, help) \
    {name, MEMBER(member), value, help, OPTIONS_##group, G_OPTION_ARG_FILENAME}
#define TEXTS(group, name, member, value, help) \
    {name, MEMBER(member), value, help, OPTIONS_##group, G_OPTION_ARG_FILENAME_ARRAY}
#define FLAG(group, name, member, help) \
    {name, MEMBER(member), NULL, help, OPTIONS_##group, G_OPTION_ARG_NONE}
/* clang-format on */

/* In the order of --help. An option has a row for each meaning that it has. */
static const struct option_row rows[] = {
    FLAG(PARSE, "unread", unread, "List the lines of failing tests that no rule read"),
    FLAG(DIFF, "explain", explain, "Say on stderr how the two runs' results were paired"),

    FLAG(ACCEPT, "improved", improved,
         "Take what --strict fails on, and nothing that breaks a rule of the gate"),
    FLAG(ACCEPT, "partial", partial,
         "With --improved: SOURCE ran a subset, so remove nothing that it lacks"),
    TEXT(ACCEPT, "expectations", expectations, "FILE",
         "With --improved: the known flakes (default DRIVER/expectations.csv)"),
    FLAG(ACCEPT, "any-device", any_device,
         "Also take results from a device that the baseline lacks"),
    FLAG(ACCEPT, "force", force, "Also remove the tests that a wildcard matches and SOURCE lacks"),

    TEXT(RUN, "logs", logs, "DIR", "The folder for the logs and the journal; required"),
    TEXT(RUN, "cts", cts, "DIR", "What the commands are relative to (default the list's folder)"),
    TEXT(RUN, "timeout", timeout, "SECONDS", "Most time for one test (default none)"),
    TEXT(RUN, "retries", retries, "N", "Run a failing test up to N more times (default 0)"),
    TEXT(RUN, "jobs", jobs, "N", "Run N rows side by side (default 1)"),
    TEXT(RUN, "shard", shard, "I/N", "Run the I-th of N parts of the tests, from 1"),
    TEXT(RUN, "launcher", launcher, "COMMAND", "Put this in front of each executable"),
    TEXTS(RUN, "env", env, "NAME=VALUE", "Set this for the suites, also on a board; repeatable"),
    TEXT(RUN, "kernel-log", kernel_log, "COMMAND",
         "Take GPU faults from this, such as 'dmesg --follow-new'"),
    FLAG(RUN, "fail-fast", fail_fast, "Run short rows first, and stop when the gate fails"),
    TEXT(RUN, "timings", timings, "SOURCE", "Plan by this run's times (default --against)"),
    TEXT(RUN, "against", against, "SOURCE", "End with the diff from this run, and its exit status"),

    TEXT(REPRODUCE, "times", times, "N", "Try each command N times (default 3)"),
    TEXT(REPRODUCE, "logs", logs, "DIR",
         "Keep the tries in a new folder in there (default a temporary one)"),

    TEXT(BISECT, "against", against, "SOURCE", "The run from which RUN has regressed; required"),
    TEXT(BISECT, "good", good, "REV", "A commit without those regressions; required"),
    TEXT(BISECT, "bad", bad, "REV", "A commit with them (default HEAD)"),
    TEXT(BISECT, "build", build, "COMMAND", "The shell command that builds the driver; required"),
    FLAG(BISECT, "partial", partial, "RUN left tests or cases out on purpose"),
    TEXT(BISECT, "times", times, "N", "Try each command N times at --bad (default 2)"),
    TEXT(BISECT, "logs", logs, "DIR",
         "Keep the logs in a new folder in there (default .git/ctsdiff-bisect)"),

    TEXT(TRIES, "cts", cts, "DIR", "The CTS's folder (default the run's)"),
    TEXT(TRIES, "launcher", launcher, "COMMAND",
         "Put this in front of each executable (default the run's; '' for none)"),
    TEXTS(TRIES, "env", env, "NAME=VALUE",
          "Set this for the suites, besides the run's; repeatable"),
    TEXT(TRIES, "kernel-log", kernel_log, "COMMAND",
         "Prints the kernel's messages (default the run's; '' for none)"),
    TEXT(TRIES, "timeout", timeout, "SECONDS", "Most time for one test (default the run's)"),
    FLAG(TRIES, "any-device", any_device, "Take results from a device that the run did not use"),

    TEXT(REPORT, "format", format, "F", NULL),
    TEXTS(REPORT, "output", outputs, "FILE",
          "Write there, in the format that the ending names; repeatable; - is stdout"),
    FLAG(REPORT, "all", all, "Leave nothing out of a text or Markdown report"),
    TEXT(TABLE, "table", table, "T",
         "What CSV holds: mismatches (default), tests, patterns, causes or precision"),

    FLAG(GATE, "partial", partial, "NEW ran a subset on purpose: ignore absent tests and cases"),
    TEXT(GATE, "fail-on", fail_on, "LIST",
         "Changes that fail the gate, or none (default regressed,worse,new-failure,lost)"),
    FLAG(GATE, "allow-flakes", allow_flakes, "Let a test through that both passed and failed"),
    FLAG(GATE, "strict", strict,
         "Also fail on improvements and stale known issues, until they are taken in"),
    FLAG(GATE, "any-device", any_device, "Let another device stand in for OLD's"),

    TEXTS(ONLY, "only", only, "GLOB", "Only the tests whose suite/test matches; repeatable"),
    TEXTS(CAUSE, "cause", causes, "ID", "Only the tests that fail by this cause; repeatable"),
    TEXT(ISSUES, "expectations", expectations, "FILE",
         "Known failures and flakes (default DRIVER/expectations.csv in the store)"),

    FLAG(SAVE, "force", force, "Replace a baseline that exists"),
    TEXT(SAVE, "date", date, "DATE", "The revision's date, which orders baselines (default now)"),
    TEXT(SAVE, "driver-version", driver_version, "TEXT",
         "Record the driver's version, if the logs do not give it"),
    TEXT(SAVE, "cts-version", cts_version, "TEXT", "Record the CTS version, which no log gives"),

    TEXT(STORE, "baselines", store, "DIR",
         "The store (default $CTSDIFF_BASELINES, else ./baselines)"),
    TEXT(LOGS, "suite", suite, "NAME",
         "The suite of logs that do not reveal it; toolchain for build logs"),
    TEXT(LOGS, "driver", driver, "NAME", "Use this driver's known issues and rules from the store"),
    TEXTS(LOGS, "rules", rules, "FILE",
          "Your own message rules; repeatable (default DRIVER/rules.txt in the store)"),

    TEXT(LIMITS, "max-bytes", max_bytes, "SIZE",
         "Most bytes per source after decompression (default 16G)"),
    TEXT(LIMITS, "max-line", max_line, "SIZE", "Most bytes per line (default 16M)"),
    TEXT(LIMITS, "max-json", max_json, "SIZE", "Most bytes per JSON document (default 256M)"),
    TEXT(LIMITS, "max-nesting", max_nesting, "N", "Most archives inside one another (default 4)"),
    TEXT(LIMITS, "max-records", max_records, "N",
         "Most tests, cases and mismatches per run (default 4000000)"),
};

void options_add(GOptionContext *context, struct invocation *invocation, const char *format_help)
{
    TABLE_EACH(const struct option_row, row, rows) {
        const GOptionEntry entries[] = {
            {.long_name = row->name,
             .short_name = row->member == MEMBER(outputs) ? 'o' : '\0',
             .arg = row->kind,
             .arg_data = (char *)invocation + row->member,
             .description = row->member == MEMBER(format) ? format_help : row->help,
             .arg_description = row->value},
            {0}};
        if (row->group & (invocation->command->option_groups | OPTIONS_STORE)) {
            g_option_context_add_main_entries(context, entries, NULL);
        }
    }
}

void options_release(struct invocation *invocation)
{
    TABLE_EACH(const struct option_row, row, rows) {
        void *member = (char *)invocation + row->member;
        if (row->kind == G_OPTION_ARG_FILENAME) {
            g_clear_pointer((char **)member, g_free);
        } else if (row->kind == G_OPTION_ARG_FILENAME_ARRAY) {
            g_clear_pointer((char ***)member, g_strfreev);
        }
    }
}

bool options_read_size(const char *text, const char *option, uint64_t *size, GError **error)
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
    *size = value << shift;
    return true;
}

bool options_read_count(const char *text, const char *option, unsigned least, unsigned most,
                        unsigned *count, GError **error)
{
    guint64 value = *count;
    if (text && !g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL)) {
        return FAIL(error, ERROR_USAGE, "%s takes a number from %u to %u, not '%s'", option, least,
                    most, text);
    }
    *count = (unsigned)value;
    return true;
}

bool options_read_setup(struct invocation *invocation, struct suite_setup *setup, GError **error)
{
    if (invocation->cts) {
        g_autofree char *relative = invocation->cts;
        invocation->cts = g_canonicalize_filename(relative, NULL);
    }
    *setup = (struct suite_setup){.cts = invocation->cts,
                                  .launcher = invocation->launcher,
                                  .kernel_log = invocation->kernel_log,
                                  .env = invocation->env};
    for (char **variable = setup->env; variable && *variable; variable++) {
        if (!strchr(*variable, '=')) {
            return FAIL(error, ERROR_USAGE, "--env takes NAME=VALUE, not '%s'", *variable);
        }
    }
    if (!invocation->timeout) {
        return true;
    }
    char *end = NULL;
    setup->timeout = g_ascii_strtod(invocation->timeout, &end);
    return (!*end && setup->timeout > 0 && setup->timeout <= LONGEST_TIMEOUT) ||
           FAIL(error, ERROR_USAGE, "--timeout takes a number of seconds such as 600, not '%s'",
                invocation->timeout);
}

bool options_read_trials(struct invocation *invocation, struct trial_options *options,
                         GError **error)
{
    const char *run = invocation->operands[0];
    options->load = &invocation->load;
    options->any_device = invocation->any_device;
    if (invocation->logs && path_is_within(invocation->logs, run)) {
        return FAIL(error, ERROR_USAGE, "--logs is inside %s, where tries would count as results",
                    run);
    }
    return options_read_count(invocation->times, "--times", 1, MOST_TIMES, &options->times,
                              error) &&
           options_read_setup(invocation, &options->given, error) &&
           reports_check_writable(invocation, error) &&
           (g_file_test(run, G_FILE_TEST_IS_DIR) ||
            FAIL(error, ERROR_USAGE, "%s: '%s' takes a folder that 'ctsdiff run' wrote", run,
                 invocation->command->name));
}

struct diff_options options_for_diff(const struct invocation *invocation)
{
    return (struct diff_options){.partial = invocation->partial,
                                 .allow_flakes = invocation->allow_flakes,
                                 .strict = invocation->strict,
                                 .any_device = invocation->any_device,
                                 .fail_on = invocation->gating_changes,
                                 .only = (const char *const *)invocation->only,
                                 .causes = (const char *const *)invocation->causes};
}
