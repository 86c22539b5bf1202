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
            execution->selection = pool_intern_text(context->run->pool, "*");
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

/* How many of an execution's test names each suite has. */
struct vote {
    const struct catalogue *catalogue;
    size_t *counts; /* by suite */
    size_t most;
    bool decisive; /* the leaders have at least half of the names */
};

static struct vote count_votes(const struct catalogue *catalogue, const struct execution *execution)
{
    struct vote vote = {catalogue, g_new0(size_t, catalogue->suites.count), 0, false};
    size_t names = 0;
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        names += !test_is_suite(test);
        for (const struct test_owner *owner = catalogue_owners(catalogue, atom_span(test->name));
             owner; owner = owner->next) {
            vote.counts[owner->suite]++;
            vote.most = MAX(vote.most, vote.counts[owner->suite]);
        }
    }
    vote.decisive = vote.most > 0 && vote.most * 2 >= names;
    return vote;
}

static bool is_leader(const struct vote *vote, const struct suite_info *suite)
{
    return vote->most > 0 && vote->counts[suite - vote->catalogue->suites.items] == vote->most;
}

static const struct suite_info *sole_leader(const struct vote *vote)
{
    const struct suite_info *leader = NULL;
    ARRAY_EACH(const struct suite_info, suite, vote->catalogue->suites) {
        if (vote->decisive && is_leader(vote, suite)) {
            if (leader) {
                return NULL;
            }
            leader = suite;
        }
    }
    return leader;
}

static bool leaders_run_in_variants(const struct vote *vote)
{
    ARRAY_EACH(const struct suite_info, suite, vote->catalogue->suites) {
        if (is_leader(vote, suite) && !suite->runs_in_variants) {
            return false;
        }
    }
    return vote->most > 0;
}

/* Names that no suite has rule nothing out: forks add tests, and the CTS renames them. */
static bool fits(const struct vote *vote, const struct suite_info *suite)
{
    return suite && (!vote->decisive || is_leader(vote, suite));
}

static const struct suite_info *suite_of_file(struct parse_context *context)
{
    if (!context->knows_suite_of_file) {
        context->suite_of_file =
            catalogue_suite_within(context->catalogue, atom_span(context->stem));
        context->knows_suite_of_file = true;
    }
    return context->suite_of_file;
}

static const struct suite_info *infer(struct parse_context *context, const struct vote *vote,
                                      const char *likely_name, enum key_source *source)
{
    const struct suite_info *likely =
        likely_name ? catalogue_suite(context->catalogue, span_of(likely_name)) : NULL;
    *source = FROM_MESSAGES;
    if (likely && likely->current.count == 0) {
        return likely;
    }
    const struct suite_info *leader = sole_leader(vote);
    if (leader) {
        *source = FROM_TESTS;
        return leader;
    }
    if (fits(vote, suite_of_file(context))) {
        *source = FROM_FILE_NAME;
        return suite_of_file(context);
    }
    return fits(vote, likely) ? likely : NULL;
}

static void name_suite(struct parse_context *context, struct execution *execution,
                       const char *likely)
{
    struct vote vote = count_votes(context->catalogue, execution);
    bool named = execution->suite->length > 0;
    /* A renamed executable yields to its tests' names, but to nothing less. */
    enum key_source source = FROM_TESTS;
    const struct suite_info *suite =
        named ? sole_leader(&vote) : infer(context, &vote, likely, &source);
    if (suite) {
        execution->sources.suite = source;
        execution->suite = pool_intern_text(context->run->pool, suite->name);
    } else if (!named) {
        const char *option = context->options->suite;
        bool has_option = option && strcmp(option, SUITE_TOOLCHAIN) != 0;
        suite_from_executable(context, execution, span_of(has_option ? option : SUITE_UNKNOWN));
        execution->sources.suite = has_option ? FROM_OPTION : FROM_ITS_SOURCE;
        execution->unsure_suite = true;
        execution->runs_in_variants = leaders_run_in_variants(&vote);
    }
    g_free(vote.counts);
}

void suite_submit(struct parse_context *context, struct execution *execution, const char *likely)
{
    const struct suite_info *suite =
        catalogue_suite(context->catalogue, atom_span(execution->suite));
    if (!suite) {
        name_suite(context, execution, likely);
        suite = catalogue_suite(context->catalogue, atom_span(execution->suite));
    }
    if (suite && suite->runs_in_variants) {
        execution->runs_in_variants = true;
    }
    if (execution->given_args->length > 0) {
        suite_settle_args(context, execution);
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
