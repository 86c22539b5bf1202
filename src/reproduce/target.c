#include "reproduce/target.h"

#include "model/key.h"
#include "reproduce/narrowing.h"
#include "runner/launcher.h"
#include "view/words.h"

static bool is_one_of(void *ids, const char *id)
{
    for (const char *const *each = ids; *each; each++) {
        if (g_ascii_strcasecmp(*each, id) == 0) {
            return true;
        }
    }
    return false;
}

bool symptom_is_asked_for(const struct failure *failure, const struct symptom *symptom,
                          const char *const *ids)
{
    return !ids || symptom_is_among(failure, symptom, is_one_of, (void *)ids);
}

/* A crash prints no record, but leaves its case without a good verdict. */
static const char *case_with_fault(const struct test *test, const struct symptom *symptom)
{
    if (symptom->example && symptom->example->case_name->length > 0) {
        return symptom->example->case_name->text;
    }
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (test_case->status == test->status) {
            return test_case->name->text;
        }
    }
    return NULL;
}

struct target target_make(const struct test *test, const struct symptom *symptom)
{
    GString *name = g_string_new(NULL);
    test_append_name(name, test);
    return (struct target){.name = g_string_free(name, FALSE),
                           .test = test,
                           .symptom = symptom,
                           .case_name = symptom ? case_with_fault(test, symptom) : NULL};
}

void target_release(struct target *target)
{
    g_free(target->name);
    origin_release(&target->origin);
}

static void add_all(GStrvBuilder *builder, const GPtrArray *words)
{
    for (guint index = 0; words && index < words->len; index++) {
        g_strv_builder_add(builder, words->pdata[index]);
    }
}

char **target_words(const struct target *target, struct variation variation)
{
    const struct origin *origin = &target->origin;
    const struct test *test = target->test;
    bool has_needs = variation.needs && variation.needs->len > 0;
    /* A suite's own result needs some test to be named; with none, all of them would run. */
    if (origin->takes_names ? test_is_suite(test) && !has_needs : has_needs) {
        return NULL;
    }
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    for (guint index = 0; index < origin->options->len; index++) {
        g_ptr_array_add(options, g_strdup(origin->options->pdata[index]));
    }
    if ((variation.one_case &&
         !(target->case_name && narrow_to_case(options, test, target->case_name))) ||
        (variation.one_thread && !narrow_to_one_thread(options, test))) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, origin->executable);
    add_all(builder, variation.needs);
    if (origin->takes_names && !test_is_suite(test)) {
        g_strv_builder_add(builder, test->name->text);
    }
    add_all(builder, options);
    return g_strv_builder_end(builder);
}

const char *target_remote_launcher(const struct target *target)
{
    const char *command = target->origin.setup.launcher;
    struct launcher launcher;
    bool is_remote = launcher_init(&launcher, command, NULL, NULL) && launcher.remote;
    launcher_release(&launcher);
    return is_remote ? command : NULL;
}

char *target_command(const struct target *target, struct variation variation)
{
    const struct suite_setup *setup = &target->origin.setup;
    GString *out = g_string_new(NULL);
    for (char **variable = setup->env; variable && *variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        words_shell(out, parts[0]);
        words_shell(g_string_append_c(out, '='), parts[1]);
        g_string_append_c(out, ' ');
    }
    g_auto(GStrv) launcher = NULL;
    if (setup->launcher && !target_remote_launcher(target)) {
        (void)g_shell_parse_argv(setup->launcher, NULL, &launcher, NULL);
    }
    if (launcher && strchr(*launcher, '/')) { /* the command is for another folder than this one */
        g_autofree char *relative = *launcher;
        *launcher = g_canonicalize_filename(relative, NULL);
    }
    for (char **word = launcher; word && *word; word++) {
        words_shell(out, *word);
        g_string_append_c(out, ' ');
    }
    g_auto(GStrv) words = target_words(target, variation);
    g_autofree char *program = g_strconcat("./", span_basename(span_of(words[0])).data, NULL);
    words_shell(out, program);
    for (char **word = words + 1; *word; word++) {
        words_shell(g_string_append_c(out, ' '), *word);
    }
    return g_string_free(out, FALSE);
}

char *target_folder(const struct target *target)
{
    g_autofree char *path =
        g_canonicalize_filename(target->origin.executable, target->origin.setup.cts);
    return g_path_get_dirname(path);
}

void target_say_command(struct writeup *out, const char *before, const struct target *target,
                        struct variation variation)
{
    g_autofree char *folder = target_folder(target);
    g_autofree char *command = target_command(target, variation);
    const char *launcher = target_remote_launcher(target);
    writeup_quote(out, before, folder);
    if (launcher) {
        writeup_quote(out, ", behind ", launcher);
    }
    writeup_say(out, ":");
    writeup_block(out, command);
}
