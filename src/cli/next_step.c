#include "cli/next_step.h"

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

char *next_step_after(const struct invocation *invocation, const struct diff *diff)
{
    if (invocation->command != &command_run || diff->doubt || !has_regressed(diff)) {
        return NULL;
    }
    const char *logs = diff->new_run->name->text;
    const struct cause *cause = first_new_cause(diff);
    GString *line = g_string_new(NULL);
    if (cause) {
        command_append_option(line, "ctsdiff reproduce ", logs);
        g_string_append_printf(line, " --cause %s, or ", cause->id);
    }
    command_append_option(line, "ctsdiff bisect ", logs);
    command_append_option(line, " --against ", diff->old_run->name->text);
    command_append_option(line, " --baselines ", invocation->store);
    g_string_append(line, " --good REV --build COMMAND");
    return g_string_free(line, FALSE);
}
