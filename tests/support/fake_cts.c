#include "support/fake_cts.h"

#include <sys/stat.h>

void write_program(const char *name, const char *text)
{
    ck_assert_int_eq(chmod(write_file(name, text), S_IRWXU), 0);
}

static void add_stand_in(const char *suite, const char *script, const char *behaviours)
{
    const char *name = text_of("cts/%s/test_%s", suite, suite);
    write_program(name, read_file(script));
    write_file(text_of("%s.tests", name), replaced(text_of("%s,", behaviours), ",", "\n"));
}

void add_suite(const char *suite, const char *tests)
{
    add_stand_in(suite, "tests/support/fake-suite.sh", tests);
}

void set_list(const char *rows)
{
    write_file("cts/list.csv", text_of("%s\n", rows));
}

void add_basic(const char *tests)
{
    add_suite("basic", tests);
    set_list(BASIC);
}

void add_conversions(const char *faults)
{
    add_stand_in("conversions", "tests/support/fake-conversions.sh", faults);
    set_list("Conversions,conversions/test_conversions -w");
}

void add_two_suites(void)
{
    add_suite("basic", "if pass,loop pass,barrier pass");
    add_suite("cl_copy_images", "1D pass,2D pass");
    set_list(BASIC "\nSmall,cl_copy_images/test_cl_copy_images small_images\n"
                   "Images,cl_copy_images/test_cl_copy_images");
}

const char *noted(const char *suite, const char *ending)
{
    return shell(text_of("cat cts/%s/test_%s.%s", suite, suite, ending)).out;
}

struct result expect(int status, const char *command)
{
    struct result result = shell(command);
    ck_assert_msg(result.status == status, "%s: status %d, %.1000s%.1000s", command, result.status,
                  result.err, result.out);
    return result;
}

const struct run *results(const char *source)
{
    return parse_path(scratch_path(source));
}

const char *attempts_of(const struct test *test)
{
    const char *text = status_name(test_attempt(test, 0));
    for (size_t index = 1; index < test_attempt_count(test); index++) {
        text = text_of("%s %s", text, status_name(test_attempt(test, index)));
    }
    return text;
}

const char *row_states(const char *arguments)
{
    return shell(text_of(
                     "ctsdiff check %s --format csv | tr -d '\\r' | sed 1d | cut -d , -f 2 | xargs",
                     arguments))
        .out;
}

struct result when_it_hangs(const char *options, const char *pattern, int nth, const char *then)
{
    return shell(text_of(
        RUN "%s & until [ \"$(cat cts/*/*.pids | wc -l)\" -ge %d ] && "
            "[ \"$(cat out/*.log | grep -c '%s')\" -ge %d ]; do sleep 0.02; done 2>/dev/null; "
            "%s; wait $!",
        options, nth, pattern, nth, then));
}

struct result interrupt(const char *options, const char *signal, int nth)
{
    return when_it_hangs(options, "^loop\\.\\.\\.", nth, text_of("kill -s %s $!", signal));
}

void assert_nothing_outlives(void)
{
    expect(0,
           "test -s cts/basic/test_basic.pids && for pid in $(cat cts/basic/test_basic.pids); do "
           "while ps -o stat= -p $pid | grep -qv Z; do sleep 0.02; done; done");
}
