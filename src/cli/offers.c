#include "cli/offers.h"

#include "view/words.h"

/* Appends `option` and its quoted value, unless that is NULL. */
static void append_option(GString *command, const char *option, const char *value)
{
    if (value) {
        words_shell(g_string_append(command, option), value);
    }
}

static void append_options(GString *command, const char *option, char **values)
{
    for (; values && *values; values++) {
        append_option(command, option, *values);
    }
}

/* The options that say which results are read, and how. */
static void append_scope(GString *command, const struct invocation *invocation)
{
    g_string_append(command, invocation->partial ? " --partial" : "");
    g_string_append(command, invocation->any_device ? " --any-device" : "");
    append_options(command, " --only ", invocation->only);
    append_option(command, " --baselines ", invocation->store);
    append_option(command, " --expectations ", invocation->known_issues);
    append_option(command, " --suite ", invocation->suite);
    append_options(command, " --rules ", invocation->rules);
}

char *offer_accept(const struct invocation *invocation, const struct diff *diff)
{
    bool improved = false;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        improved = improved || comparison_is_improvement(comparison);
    }
    const struct run *old_run = diff->old_run;
    if (!improved || diff->doubt || old_run->sources.count != 1 ||
        load_source_kind(old_run->sources.items->name->text) != SOURCE_KEY) {
        return NULL;
    }
    GString *command = g_string_new("ctsdiff baseline accept");
    append_option(command, " ", old_run->name->text);
    ARRAY_EACH(const struct run_source, source, diff->new_run->sources) {
        append_option(command, " ", source->name->text);
    }
    g_string_append(command, " --improved");
    append_scope(command, invocation);
    return g_string_free(command, FALSE);
}

static bool has_regressed(const struct diff *diff)
{
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->gates && (CHANGES_THAT_GATE & CHANGE_BIT(comparison->change))) {
            return true;
        }
    }
    return false;
}

static const struct cause *first_new_cause(const struct diff *diff)
{
    ARRAY_EACH(struct cause *const, cause, diff->triage->causes->listed) {
        if ((*cause)->untriaged > 0) {
            return *cause;
        }
    }
    return NULL;
}

char *offer_next_step(const struct invocation *invocation, const struct diff *diff)
{
    if (invocation->command != &command_run || diff->doubt || !has_regressed(diff)) {
        return NULL;
    }
    const char *logs = diff->new_run->name->text;
    const struct cause *cause = first_new_cause(diff);
    GString *line = g_string_new(NULL);
    if (cause) {
        append_option(line, "ctsdiff reproduce ", logs);
        g_string_append_printf(line, " --cause %s, or ", cause->id);
    }
    append_option(line, "ctsdiff bisect ", logs);
    append_option(line, " --against ", diff->old_run->name->text);
    append_option(line, " --baselines ", invocation->store);
    g_string_append(line, " --good REV --build COMMAND");
    return g_string_free(line, FALSE);
}

char *offer_report(const struct invocation *invocation)
{
    GString *command = g_string_new(invocation->against ? "ctsdiff diff" : "ctsdiff parse");
    append_option(command, " ", invocation->against);
    append_option(command, " ", invocation->logs);
    g_string_append(command, invocation->allow_flakes ? " --allow-flakes" : "");
    g_string_append(command, invocation->strict ? " --strict" : "");
    append_option(command, " --fail-on ", invocation->fail_on);
    append_scope(command, invocation);
    return g_string_free(command, FALSE);
}
