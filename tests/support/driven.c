#include "support/driven.h"

#include <sys/stat.h>

/* git would otherwise start a second process for its upkeep after every commit. */
static struct result run_in(const char *folder, int status, const char *command)
{
    struct result result = shell_in(
        folder,
        text_of("export DRIVER='%s' TMPDIR='%s' GIT_CONFIG_GLOBAL=/dev/null "
                "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=maintenance.auto GIT_CONFIG_VALUE_0=false "
                "GIT_AUTHOR_NAME=acme-dev GIT_AUTHOR_EMAIL=dev@example.org "
                "GIT_COMMITTER_NAME=acme-dev GIT_COMMITTER_EMAIL=dev@example.org\n%s",
                scratch_path("driver"), scratch_path(""), command));
    ck_assert_msg(result.status == status, "%s: status %d, %.2000s%.2000s", command, result.status,
                  result.err, result.out);
    return result;
}

struct result in_scratch(int status, const char *command)
{
    return run_in(scratch_path(""), status, command);
}

struct result in_repo(int status, const char *command)
{
    return run_in(scratch_path("repo"), status, command);
}

void install_driver(const char *behaviours)
{
    const char *suite =
        write_file("cts/acme/test_acme", read_file("tests/support/fake-driven-suite.sh"));
    ck_assert_int_eq(chmod(suite, S_IRWXU), 0);
    write_file("cts/list.csv", "Acme,acme/test_acme\n");
    write_file("driver", replaced(text_of("%s,", behaviours), ",", "\n"));
}

void run_driver_into(const char *logs)
{
    in_scratch(0, text_of("ctsdiff run cts/list.csv --logs %s", logs));
}

void make_history(const char *script)
{
    install_driver("");
    run_driver_into("green");
    write_file("repo/make.sh", "echo >>../builds\n"
                               "cat lines/* >../made && ! grep broken ../made || exit 1\n"
                               "cp ../made \"$DRIVER\"\n");
    write_file("repo/lines/0", "");
    in_repo(0,
            text_of("set -e; number=100\n"
                    "commit() {\n"
                    "    subject=$1 && shift && number=$((number + 1))\n"
                    "    [ $# = 0 ] || printf '%%s\\n' \"$@\" >lines/$number\n"
                    "    git add -A && git commit -q --allow-empty -m \"$subject\"\n"
                    "}\n"
                    "pad() { for _ in $(seq $1); do git commit -q --allow-empty -m pad; done; }\n"
                    "git init -q -b main && commit first && git tag good\n"
                    "%s\n"
                    "sh make.sh && : >../builds",
                    script));
    run_driver_into("red");
    write_file("cts/acme/calls", "");
}

static void free_json(void *json)
{
    json_decref(json);
}

const json_t *json_of(struct result result)
{
    json_t *json = json_loads(result.out, 0, NULL);
    ck_assert_msg(json != NULL, "no JSON: %.2000s", result.out);
    return keep(json, free_json);
}

const char *member_of(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    ck_assert_msg(value != NULL, "there is no member '%s'", key);
    if (json_is_string(value)) {
        return json_string_value(value);
    }
    if (!json_is_array(value)) {
        return keep(json_dumps(value, JSON_ENCODE_ANY), free);
    }
    const char *text = "";
    for (size_t index = 0; index < json_array_size(value); index++) {
        text = text_of("%s%s%s", text, index > 0 ? " " : "",
                       json_string_value(json_array_get(value, index)));
    }
    return text;
}

static const char *lines_of(const json_t *array, const char *first, const char *second)
{
    const char *text = "";
    for (size_t index = 0; index < json_array_size(array); index++) {
        const json_t *item = json_array_get(array, index);
        text = text_of("%s%s: %s\n", text, member_of(item, first), member_of(item, second));
    }
    return text;
}

const char *culprits_of(const json_t *bisection)
{
    return text_of("%s%s", lines_of(json_object_get(bisection, "commits"), "subject", "tests"),
                   lines_of(json_object_get(bisection, "unresolved"), "test", "why"));
}

size_t count_processes(void)
{
    return span_count(read_bytes(scratch_path("cts/acme/calls")), '\n');
}

size_t count_builds(void)
{
    return span_count(read_bytes(scratch_path("builds")), '\n');
}
