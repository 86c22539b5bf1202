#include "parse/suite.h"

void suite_from_executable(const struct parse_context *context, struct execution *execution,
                           struct span executable)
{
    struct span name = span_basename(executable);
    if (span_is_caseless(span_drop(name, name.length - strlen(".exe")), ".exe")) {
        name.length -= strlen(".exe");
    }
    const struct suite_info *suite = catalogue_suite(context->catalogue, name);
    (void)span_strip_prefix(&name, "test_");
    execution->suite = pool_intern(context->run->pool, suite ? span_of(suite->name) : name);
}

static struct span unquote(struct span token)
{
    (void)span_strip_prefix(&token, "\"");
    (void)span_strip_suffix(&token, "\"");
    return token;
}

bool suite_from_command(const struct parse_context *context, struct execution *execution,
                        struct span command)
{
    /* The executable may follow a launcher, as in "env A=1 oclgrind ./test_api". */
    struct span token;
    while (span_next_token(&command, &token)) {
        struct span name = span_basename(unquote(token));
        if ((span_starts(name, "test_") && !span_contains(token, "=")) ||
            catalogue_suite(context->catalogue, name)) {
            suite_from_executable(context, execution, name);
            suite_set_args(context, execution, command);
            return true;
        }
    }
    return false;
}

bool suite_from_title(const struct parse_context *context, struct execution *execution,
                      struct span title)
{
    const struct title_info *info = catalogue_title(context->catalogue, title);
    if (info) {
        suite_from_executable(context, execution, span_of(info->suite));
        suite_set_args(context, execution, span_of(info->args));
    }
    return info != NULL;
}

void suite_set_args(const struct parse_context *context, struct execution *execution,
                    struct span args)
{
    execution_set_args(execution, context->run->pool, args);
}

void suite_set_device_type(const struct parse_context *context, struct execution *execution,
                           struct span type)
{
    (void)span_strip_prefix(&type, "CL_DEVICE_TYPE_");
    g_autofree char *upper = g_ascii_strup(type.data, (gssize)type.length);
    execution->device_type = pool_intern_text(context->run->pool, upper);
}

static bool is_test_of_suite(const struct parse_context *context, const struct execution *execution,
                             struct span word)
{
    const struct catalogue *catalogue = context->catalogue;
    for (const struct test_owner *owner = catalogue_owners(catalogue, word); owner;
         owner = owner->next) {
        if (atom_is(execution->suite, catalogue->suites.items[owner->suite].name)) {
            return true;
        }
    }
    return false;
}

static void settle_args(const struct parse_context *context, struct execution *execution)
{
    g_autoptr(GHashTable) ran = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_EACH(const struct test, test, execution->tests) {
        g_hash_table_add(ran, (gpointer)test->name->text);
    }
    g_autoptr(GString) kept = g_string_new(NULL);
    struct span rest = atom_span(execution->given_args);
    struct span token;
    while (span_next_token(&rest, &token)) {
        token = unquote(token);
        g_autofree char *word = span_dup(token);
        if (span_starts(token, "CL_DEVICE_TYPE_")) {
            suite_set_device_type(context, execution, token);
        } else if (span_is(token, "all") || span_ends(token, "*") ||
                   g_hash_table_contains(ran, word) ||
                   is_test_of_suite(context, execution, token)) {
            continue;
        }
        g_string_append_printf(kept, "%s%s", kept->len ? " " : "", word);
    }
    suite_set_args(context, execution, span_of_string(kept));
    execution->wimpy =
        execution->wimpy || span_is_one_of(span_of("--wimpy"), execution->args->text);
}

/* The suites that own most of an execution's test names. */
struct vote {
    const struct suite_info *winner; /* NULL on a tie, or if no name is known */
    bool decisive;                   /* the leaders own at least half of the names */
    bool all_run_in_variants;
};

static struct vote count_votes(const struct catalogue *catalogue, const struct execution *execution)
{
    size_t *votes = g_new0(size_t, catalogue->suites.count);
    size_t most = 0;
    size_t names = 0;
    ARRAY_EACH(const struct test, test, execution->tests) {
        names += !test_is_suite(test);
        for (const struct test_owner *owner = catalogue_owners(catalogue, atom_span(test->name));
             owner; owner = owner->next) {
            votes[owner->suite]++;
            most = MAX(most, votes[owner->suite]);
        }
    }
    struct vote vote = {.decisive = most * 2 >= names, .all_run_in_variants = most > 0};
    size_t leaders = 0;
    for (size_t index = 0; most > 0 && index < catalogue->suites.count; index++) {
        if (votes[index] == most) {
            const struct suite_info *suite = &catalogue->suites.items[index];
            vote.winner = ++leaders == 1 ? suite : NULL;
            vote.all_run_in_variants = vote.all_run_in_variants && suite->runs_in_variants;
        }
    }
    g_free(votes);
    return vote;
}

static const char *infer(struct parse_context *context, struct vote vote, const char *likely)
{
    if (vote.winner && vote.decisive) {
        return vote.winner->name;
    }
    if (context->options->suite && strcmp(context->options->suite, SUITE_TOOLCHAIN) != 0) {
        return context->options->suite;
    }
    if (!context->knows_suite_of_file) {
        context->suite_of_file =
            catalogue_suite_within(context->catalogue, atom_span(context->stem));
        context->knows_suite_of_file = true;
    }
    if (context->suite_of_file) {
        return context->suite_of_file->name;
    }
    return likely;
}

static void keep_failing(struct execution *execution)
{
    size_t kept = 0;
    ARRAY_EACH(struct test, test, execution->tests) {
        if (status_is_failing(test->status)) {
            execution->tests.items[kept++] = *test;
        } else {
            test_release(test);
        }
    }
    execution->tests.count = kept;
}

void suite_submit(struct parse_context *context, struct execution *execution, const char *likely)
{
    bool named = execution->suite->length > 0;
    if (!named || !catalogue_suite(context->catalogue, atom_span(execution->suite))) {
        struct vote vote = count_votes(context->catalogue, execution);
        /* A renamed executable yields to its tests' names, but to nothing less. */
        const char *name =
            !named || (vote.winner && vote.decisive) ? infer(context, vote, likely) : NULL;
        if (name) {
            suite_from_executable(context, execution, span_of(name));
        } else if (!named) {
            execution->suite = pool_intern_text(context->run->pool, SUITE_UNKNOWN);
            execution->split_by_stem = vote.all_run_in_variants;
        }
    }
    if (!atom_is(execution->suite, SUITE_UNKNOWN)) {
        const struct suite_info *suite =
            catalogue_suite(context->catalogue, atom_span(execution->suite));
        execution->split_by_stem = suite && suite->runs_in_variants;
    }
    if (execution->given_args->length > 0) {
        settle_args(context, execution);
    }
    if (context->options->failing_names_only) {
        keep_failing(execution);
    }
    run_add_execution(context->run, execution);
}

struct span suite_file_stem(struct span path)
{
    struct span name = span_basename(path);
    for (;;) {
        size_t dot = span_find_last(name, ".");
        if (dot == SPAN_NOT_FOUND || dot == 0 ||
            !span_is_one_of(span_drop(name, dot + 1),
                            "log txt out err stdout stderr json csv gz xz zst bz2")) {
            return name;
        }
        name.length = dot;
    }
}
