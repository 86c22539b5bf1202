#include "runner/launcher.h"

#include "base/array.h"
#include "base/span.h"

#define SSH_OPTIONS_WITH_VALUE "BbcDEeFIiJLlmOoPpQRSWw"
#define ADB_SHELL_OPTIONS_WITH_VALUE "e"
#define CLEAR_THE_ENVIRONMENT "sudo doas docker podman"

static bool is_program(const char *word, const char *names)
{
    return span_is_one_of(span_basename(span_of(word)), names);
}

/* Returns the first word from `word` on that is no option or option's value. */
static char **skip_options(char **word, const char *with_value)
{
    while (*word && **word == '-' && strcmp(*word, "--") != 0) {
        const char *takes_value = strpbrk(*word, with_value);
        word += takes_value && !takes_value[1] && word[1] ? 2 : 1;
    }
    return word;
}

/* The word "ssh", or the "shell" of adb; NULL if the words start nothing elsewhere. */
static char **find_remote_shell(char **words)
{
    bool after_adb = false;
    for (char **word = words; *word; word++) {
        if (is_program(*word, "ssh") || (after_adb && strcmp(*word, "shell") == 0)) {
            return word;
        }
        after_adb = after_adb || is_program(*word, "adb");
    }
    return NULL;
}

static void add_words(GStrvBuilder *builder, char **first, char **end)
{
    for (char **word = first; word < end; word++) {
        g_strv_builder_add(builder, *word);
    }
}

/*
 * A terminal on the board keeps a crash's last lines, and ends the suite when the link ends. ssh
 * takes the first value that it gets for an option, so the user's own come before ours.
 */
static bool split_at_host(struct launcher *launcher, char **shell, GError **error)
{
    bool is_ssh = is_program(*shell, "ssh");
    char **host =
        skip_options(shell + 1, is_ssh ? SSH_OPTIONS_WITH_VALUE : ADB_SHELL_OPTIONS_WITH_VALUE);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, launcher->words, host);
    g_strv_builder_add(words, "-tt");
    char **rest = host + (g_strcmp0(*host, "--") == 0);
    if (is_ssh) {
        if (!*rest) {
            return FAIL(error, ERROR_USAGE, "--launcher: ssh needs a host, as in 'ssh board'");
        }
        g_strv_builder_add_many(words, "-o", "ConnectTimeout=30", "-o", "ServerAliveInterval=30",
                                NULL);
        rest = skip_options(rest + 1, SSH_OPTIONS_WITH_VALUE);
        rest += g_strcmp0(*rest, "--") == 0;
    }
    add_words(words, host, rest);
    if (find_remote_shell(rest)) {
        return FAIL(error, ERROR_USAGE,
                    "--launcher: it goes through two shells; use 'ssh -J HOST BOARD' or 'adb -H "
                    "HOST shell'");
    }
    launcher->remote = true;
    launcher->remote_words = *rest ? g_strjoinv(" ", rest) : NULL;
    g_strfreev(launcher->words);
    launcher->words = g_strv_builder_end(words);
    return true;
}

static bool read_command(struct launcher *launcher, const char *command, bool has_env,
                         GError **error)
{
    if (!g_shell_parse_argv(command, NULL, &launcher->words, NULL)) {
        return FAIL(error, ERROR_USAGE, "--launcher: a quote in '%s' is not closed", command);
    }
    /* Found here, since each suite starts in another folder. */
    g_autofree char *program = g_find_program_in_path(launcher->words[0]);
    if (!program) {
        return FAIL(error, ERROR_USAGE, "--launcher: there is no program '%s'", launcher->words[0]);
    }
    g_free(launcher->words[0]);
    launcher->words[0] = g_canonicalize_filename(program, NULL);
    char **shell = find_remote_shell(launcher->words);
    if (shell && !split_at_host(launcher, shell, error)) {
        return false;
    }
    g_auto(GStrv) on_board =
        g_strsplit(launcher->remote_words ? launcher->remote_words : "", " ", -1);
    for (char **word = launcher->remote ? on_board : launcher->words; has_env && *word; word++) {
        if (is_program(*word, CLEAR_THE_ENVIRONMENT)) {
            return FAIL(
                error, ERROR_USAGE,
                "--env does not get through %s; end --launcher with 'env NAME=VALUE' instead",
                *word);
        }
    }
    return true;
}

char **environment_set(char **environment, const char *setting)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    return g_strv_length(parts) == 2 ? g_environ_setenv(environment, parts[0], parts[1], TRUE)
                                     : environment;
}

bool launcher_init(struct launcher *launcher, const char *command, char **env, GError **error)
{
    static const char *const forwarded[] = {CTS_VARIABLES};
    *launcher = (struct launcher){0};
    if (command && span_trim(span_of(command)).length > 0 &&
        !read_command(launcher, command, env && *env, error)) {
        return false;
    }
    launcher->environment = launcher->remote ? g_new0(char *, 1) : g_get_environ();
    TABLE_EACH(const char *const, name, forwarded) {
        const char *value = g_getenv(*name);
        if (value) {
            launcher->environment = g_environ_setenv(launcher->environment, *name, value, TRUE);
        }
    }
    for (char **setting = env; setting && *setting; setting++) {
        struct span name = span_word(span_of(*setting));
        if (name.length == 0 || is_digit(**setting) || *span_end(name) != '=') {
            return FAIL(error, ERROR_USAGE, "--env takes NAME=VALUE, not '%s'", *setting);
        }
        launcher->environment = environment_set(launcher->environment, *setting);
    }
    return true;
}

void launcher_release(struct launcher *launcher)
{
    g_strfreev(launcher->words);
    g_free(launcher->remote_words);
    g_strfreev(launcher->environment);
}

const char *launcher_getenv(const struct launcher *launcher, const char *name)
{
    return g_environ_getenv(launcher->environment, name);
}

static void append_quoted(GString *script, const char *before, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append(script, before);
    g_string_append(script, quoted);
}

/* The outer shell is silenced, so that its "Segmentation fault" is not taken for the suite's. */
static char **remote_words(const struct launcher *launcher, const char *command)
{
    g_autofree char *script =
        g_strdup_printf("exec 2>/dev/null; stty -opost; printf '\\036" MARK_BEGIN "%%s\\n' $$; "
                        "(exec </dev/null 2>&1; %s); printf '\\036" MARK_END "%%s\\n' $?",
                        command);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)launcher->words);
    g_strv_builder_add(words, script);
    return g_strv_builder_end(words);
}

/* Every word from the list is quoted, so that the board's shell does not interpret it. */
static char *remote_command(const struct launcher *launcher, const char *executable,
                            const GPtrArray *args)
{
    g_autofree char *folder = g_path_get_dirname(executable);
    GString *command = g_string_new(NULL);
    append_quoted(command, "cd ", folder);
    for (char **setting = launcher->environment; *setting; setting++) {
        append_quoted(command, " && export ", *setting);
    }
    /* Words such as ". ./setup &&" need the shell. Otherwise the suite replaces it, by exec. */
    const char *words = launcher->remote_words ? launcher->remote_words : "";
    g_string_append_printf(command, " && %s%s", strpbrk(words, ";&|") ? "" : "exec env ", words);
    g_autofree char *program = g_path_get_basename(executable);
    append_quoted(command, " ./", program);
    for (guint index = 0; index < args->len; index++) {
        append_quoted(command, " ", args->pdata[index]);
    }
    return g_string_free(command, FALSE);
}

char **launcher_words(const struct launcher *launcher, const char *executable,
                      const GPtrArray *args)
{
    if (launcher->remote) {
        g_autofree char *command = remote_command(launcher, executable, args);
        return remote_words(launcher, command);
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (launcher->words) {
        g_strv_builder_addv(words, (const char **)launcher->words);
    }
    g_strv_builder_add(words, executable);
    for (guint index = 0; index < args->len; index++) {
        g_strv_builder_add(words, args->pdata[index]);
    }
    return g_strv_builder_end(words);
}

char **launcher_script_words(const struct launcher *launcher, const char *script)
{
    const char *here[] = {"/bin/sh", "-c", script, NULL};
    return launcher->remote ? remote_words(launcher, script) : g_strdupv((char **)here);
}
