/* Which tests share a cause, and what it is called. */
#include "causes/causes.h"
#include "causes/fault.h"
#include "support/support.h"

#include <math.h>

#define WRONG(expected, actual)                                                                    \
    "ERROR: Sample 3 did not validate! Expected " expected ", got " actual "\n"
#define CALL(words, code) "ERROR: " words "! (" code " from /s/a.cpp:8)\n"
#define BUILD(log)                                                                                 \
    CALL("clBuildProgram failed", "CL_BUILD_PROGRAM_FAILURE")                                      \
    "Build log for device \"Acme G1\" is: ------------\n" log                                      \
    "\n\n----------\n" CALL("Unable to create test kernel", "CL_DEVICE_NOT_FOUND")
#define MATH(precision, name, values)                                                              \
    "  1:  exp " precision "  ...\nERROR: " name ": 99.0 ulp error at 0x1p+3: *" values "\n"
#define FLOAT_BITS(expected, actual)                                                               \
    "(check_float) Error for vector size 1 found at 0x00000010 (of 0x00040000):  *" expected       \
    " vs " actual "\n"
#define FORMAT(name) "[" name " 4]\n"
#define WRONG_FORMAT(name, values)                                                                 \
    FORMAT(name)                                                                                   \
    "ERROR: Scanline 0 did not verify for image size 1,1,0 pitch 1 (extra 0 bytes)\nFailed at "    \
    "column: 0   *" values "\nFAILED: " FORMAT(name)
#define WRONG_QUALIFIER(expected, actual)                                                          \
    "Type Qualifier: Expected: " expected "\t Actual: " actual                                     \
    "\nArgument in Kernel Source Reported as:\nglobal int* a\n"
#define MATH_PASSES(precision) "  1:  exp " precision "  ...passed\t 0.50 @ 0x1p+0\n"

static void release_causes(void *causes)
{
    causes_free(causes);
}

/* One failing test for each of the texts, up to a NULL. */
static const struct causes *causes_of(const char *const *texts)
{
    g_autoptr(GString) log = g_string_new(HEADER);
    size_t count = 0;
    for (; texts[count]; count++) {
        g_string_append_printf(log, "t%zu...\n%st%zu FAILED\n", count, texts[count], count);
    }
    g_string_append_printf(log, "FAILED %zu of %zu tests.\n", count, count);
    return keep(causes_of_run(parse_text(log->str)), release_causes);
}

/* Each cause with evidence as "title: tests", in order; "" if every test is alone. */
static const char *summary_of(const struct causes *causes)
{
    const char *summary = "";
    ARRAY_EACH(struct cause *const, cause, causes->listed) {
        if ((*cause)->explained) {
            summary = text_of("%s%s%s: %zu", summary, *summary ? " | " : "", (*cause)->title,
                              (*cause)->failures.count);
        } else {
            ck_assert_uint_eq((*cause)->failures.count, 1);
        }
    }
    return summary;
}

static const struct example {
    const char *summary;
    const char *tests[5];
} examples[] = {
    {"", {WRONG("2068042551", "1316869687"), WRONG("1860927402", "1453081007"), ""}},
    {"", {WRONG("1", "0"), WRONG("1", "0"), WRONG("1", "0"), WRONG("2", "3")}},
    {"", {"ERROR: test failed\n", "ERROR: test failed\n"}},
    {"", {CALL("Test Failed", "CL_DEVICE_NOT_FOUND"), CALL("Test Failed", "CL_DEVICE_NOT_FOUND")}},
    {"", {WRONG("0x7ffd1234aa00", "0x7ffd1234ba04"), WRONG("0x7ffd5678aa00", "0x7ffd5678ba04")}},
    {"bits 0x1004 flipped: 4",
     {WRONG("-1553463503", "-1553459403"), WRONG("0x1p-1", "0x1.002008p-1"),
      WRONG("(ac,a,7f,8c)", "(10a8,a,7f,8c)"), WRONG("-19", "-19.0078")}},
    {"bits 0x1004 flipped: 1 | bit 0x10 flipped: 1", {WRONG("0", "4100"), WRONG("0xac", "0xbc")}},
    {"upper 32 bits are zero: 2",
     {WRONG("5337568140780719513", "3282914713"),
      WRONG("0x4f848b6500fded65", "0x0000000000fded65")}},
    {"never written: the CTS's fill pattern is still there: 4",
     {MATH("fp32", "exp", "0x1.4p+2 vs. -nan (0xffffdead)"),
      MATH("fp32", "exp", "0x1.8p+2 vs. -nan"), WRONG("1", "-8531"),
      MATH("fp16", "exp", "0x1p+0 vs. -0x1.37p-4")}},
    {"", {MATH("fp32", "exp", "0x1.4p+2 vs. -nan (0xffc00000)")}},
    {"subnormals flushed to zero: 2",
     {MATH("fp32", "exp", "0x1.8p-130 vs. 0x0p+0"),
      MATH("fp64", "exp", "-0x1.1p-1030 vs. -0x0p+0")}},
    {"rounded to 10 bits of fraction: 2",
     {WRONG("0x1.234f8p+3", "0x1.234p+3"), WRONG("0x1.567a12p-2", "0x1.568p-2")}},
    {"one step nearer to zero, as if rounded toward it: 3",
     {WRONG("0x1.234f86p+3", "0x1.234f84p+3"), WRONG("-0x1.567a12p-2", "-0x1.567a1p-2"),
      WRONG("0x1.9p+0", "0x1.8ffffep+0")}},
    {"rounded to 10 bits of fraction: 2",
     {WRONG("0x1.234f8p+3", "0x1.234p+3"), FLOAT_BITS("0x41dbea8e", "0x41dc0000")}},
    {"", {WRONG("0x1.f76fcp-200", "0x1.d86dcp+7"), WRONG("0x1.0361p+300", "-0x1.a62p+9")}},
    {"low 8 bits are zero: 2",
     {WRONG("0x7ae75da5", "0x7ae75d00"), WRONG("-0x1.7eb7304c08b18p+3", "-0x1.7eb6p+3"),
      WRONG("1", "0")}},
    {"too large by 1: 3",
     {WRONG("-1499087719", "-1499087718"), WRONG("0x0e42d43c", "0x0e42d43d"), WRONG("4", "5")}},
    {"too large by 7: 3",
     {WRONG("1053772551", "1053772558"), WRONG("6443320392660320170", "6443320392660320177"),
      WRONG("0x0e42d43c", "0x0e42d443")}},
    {"all bits set (-1) instead of the result: 4",
     {WRONG("1850564660", "-1"), WRONG("0x761296a7", "0xffffffff"), WRONG("77123", "-1"),
      MATH("fp32", "exp", "0x1.8p+2 vs. -nan")}},
    {"lanes in reverse order: 2 | lanes 0 and 2 swapped: 2",
     {WRONG("{911, 72, 503, 44}", "{44, 503, 72, 911}"),
      WRONG("{811, 62, 403, 34}", "{34, 403, 62, 811}"),
      WRONG("{911, 72, 503, 44}", "{503, 72, 911, 44}"),
      WRONG("{811, 62, 403, 34}", "{403, 62, 811, 34}")}},
    {"only 16-bit UNORM images: 2",
     {FORMAT("CL_R CL_UNORM_INT8") WRONG_FORMAT("CL_R CL_UNORM_INT16", "0x7ae75d05 vs. 0x44d23d6a"),
      FORMAT("CL_RG CL_FLOAT") WRONG_FORMAT("CL_RG CL_UNORM_INT16", "0xdac705cf vs. 0x4992ca22")}},
    {"CL_INVALID_OPERATION when mapping SVM memory: 2",
     {CALL("clEnqueueSVMMap failed", "CL_INVALID_OPERATION"),
      CALL("Unable to map SVM buffer", "CL_INVALID_OPERATION")}},
    {"CL_INVALID_ARG_VALUE when setting a kernel argument: 2",
     {CALL("clSetKernelArg failed", "CL_INVALID_ARG_VALUE"),
      "FAILED -- could not set kernel args (-50)\n"}},
    {"no registers for llvm.fshl.i32 in function 'test_fn': 2",
     {BUILD("error: no registers for llvm.fshl.i32 in function 'test_fn'"),
      BUILD("error: no registers for llvm.fshl.v4i64 in function 'k'")}},
    {"implicit declaration of function 'ctz': 1 | implicit declaration of function 'clz': 1",
     {BUILD("error: implicit declaration of function 'ctz'"),
      BUILD("error: implicit declaration of function 'clz'")}},
    {"bits 0x1004 flipped: 3",
     {WRONG("0", "4100"), WRONG("16", "4116"), WRONG("-1.41475e+08", "-1.4154e+08")}},
    {"", {WRONG("0x7fffffff", "0x80000000")}},
    {"sign flipped: 2", {WRONG("123456", "-123456"), WRONG("-0x1.234f8p+3", "0x1.234f8p+3")}},
    {"multiplied by 3: 2", {WRONG("123457", "370371"), WRONG("1.234500", "3.703500")}},
    {"neighbouring lanes swapped: 2",
     {WRONG("{911, 72, 503, 44}", "{72, 911, 44, 503}"), WRONG("{1.25, 7.5}", "{7.5, 1.25}")}},
    {"only fp64: 2",
     {MATH_PASSES("fp32") MATH("fp64", "exp", "0x1.23456789abcdp+2 vs. 0x1.2345678a1b377p+2"),
      MATH_PASSES("fp32") MATH("fp64", "exp", "0x1.fedcba987654p+2 vs. 0x1.fedcb91234567p+2")}},
    {"CL_MAP_FAILURE when mapping a buffer: 3 | CL_INVALID_VALUE when mapping a buffer: 1",
     {CALL("clEnqueueMapBuffer failed", "CL_MAP_FAILURE"),
      "ERROR: clEnqueueMapBuffer failed: -12\n",
      CALL("map read data", "CL_MAP_FAILURE") CALL("helper failed", "CL_MAP_FAILURE")
          CALL("Unable to unmap", "CL_INVALID_MEM_OBJECT"),
      CALL("clEnqueueMapBuffer failed", "CL_INVALID_VALUE")}},
    {"CL_OUT_OF_RESOURCES when running a kernel: 2 | CL_OUT_OF_RESOURCES when reading a buffer: 1",
     {CALL("Unable to execute test kernel", "CL_OUT_OF_RESOURCES"),
      CALL("clEnqueueNDRangeKernel failed", "CL_OUT_OF_RESOURCES"),
      CALL("Unable to read results from kernel", "CL_OUT_OF_RESOURCES")}},
    {"an unknown code when finishing a queue: 2",
     {CALL("clFinish failed", "(unknown)"), CALL("clFinish() went wrong", "(unknown)"),
      CALL("Unable to finish the check", "(unknown)")}},
    {"variable 'tmp' cannot have an initializer: 2",
     {BUILD("error: variable 'tmp' cannot have an initializer"),
      BUILD("error: variable 'tile' cannot have an initializer")}},
    {"CL_DEVICE_NOT_FOUND when listing devices: 1",
     {CALL("clGetDeviceIDs failed", "CL_DEVICE_NOT_FOUND")}},
    {"no conversion from 'float4' (vector of 4 'float' values) in 'convert_int4': 2 | undeclared "
     "identifier 'vload3': 1",
     {BUILD("/t/a.cl:1:2: error: no conversion from 'float4' (vector of 4 'float' values) in "
            "'convert_int4'"),
      BUILD("/t/b.cl:3:4: warning: unused\n/t/b.cl:7:9: error: no conversion from 'double' in "
            "'convert_uchar'\n/t/b.cl:8:1: error: expected ';'"),
      BUILD("/t/c.cl:5:6: error: use of undeclared identifier 'vload3'; did you mean 'vload2'?")}},
    {"CL_MAP_FAILURE when mapping a buffer: 1",
     {CALL("Unable to map", "CL_MAP_FAILURE") WRONG("2068042551", "1316869687")}},
    /* A test has a cause for each fault. */
    {"bits 0x1004 flipped: 1 | never written: the CTS's fill pattern is still there: 1 | "
     "CL_MAP_FAILURE when mapping a buffer: 1",
     {WRONG("21214427", "21210335") WRONG("0x0e42d43c", "0x0e42c438")
          WRONG("0x0e42d439", "0x0e42c43d") WRONG("7", "-8531") WRONG("9", "-8531")
              CALL("Unable to map buffer", "CL_MAP_FAILURE")}},
    {"Type Qualifier: CONST dropped: 2 | Type Qualifier: VOLATILE dropped: 1",
     {WRONG_QUALIFIER("CONST VOLATILE RESTRICT", "RESTRICT"),
      WRONG_QUALIFIER("CONST RESTRICT", "RESTRICT")}},
    /* Equal values get one cause, whatever stands beside them. */
    {"bit 0x400 flipped: 3",
     {WRONG("0", "1024"), WRONG("0", "1024") WRONG("77", "1101"),
      WRONG("0x0e42d03c", "0x0e42d43c")}},
    /* Stale results beside unwritten ones are no arithmetic. */
    {"never written: the CTS's fill pattern is still there: 2",
     {WRONG("7", "0xdeadbeef"), WRONG("9", "0xdeadbeef"), WRONG("123457", "370371"),
      WRONG("0x1.234f86p+3", "0x1.234f86p+2")}},
    {"never written: the CTS's fill pattern is still there: 2",
     {WRONG_FORMAT("CL_RGBA CL_UNORM_INT8", "0x7ae75d05 vs. 0xffffffff"),
      WRONG_FORMAT("CL_RG CL_FLOAT", "0x7ae75d057ae75d05 vs. 0xffffffffffffffff"),
      WRONG_FORMAT("CL_R CL_UNORM_INT8", "0x7a vs. 0xff")}},
    {"", {MATH("fp64", "exp", "0x1.8p-200 vs. 0x0p+0")}},
    {"", {MATH("fp32", "floor", "0x0p+0 vs. -0x1p+0")}},
    {"",
     {"ERROR: output buffer value has changed.\n" CALL("1D null sized kernel enqueue failed.",
                                                       "CL_INVALID_OPERATION")}},
    /* A trait needs a case that passed. */
    {"",
     {MATH("fp16", "exp", "0x1.234p+2 vs. 0x1.a9cp+1"),
      MATH("fp16", "exp", "0x1.fecp+2 vs. 0x1.31cp+3")}},
    {"CL_OUT_OF_HOST_MEMORY when mapping a buffer: 1 | CL_OUT_OF_HOST_MEMORY when creating a "
     "kernel: 1 | "
     "Unable to check the map of 16 results (CL_OUT_OF_HOST_MEMORY): 1",
     {CALL("Unable to map buffer", "CL_OUT_OF_HOST_MEMORY"),
      CALL("Unable to create mapping test kernel", "CL_OUT_OF_HOST_MEMORY"),
      CALL("Unable to check the map of 16 results", "CL_OUT_OF_HOST_MEMORY")}},
    {"Arg Type: unsigned reported as signed: 2",
     {WRONG_TYPE("uint*", "int*", "global uint* a"),
      WRONG_TYPE("uchar4", "char4", "private uchar4 b")}},
};

START_TEST(tests_share_a_cause_only_on_evidence)
{
    ck_assert_str_eq(summary_of(causes_of(examples[_i].tests)), examples[_i].summary);
}
END_TEST

START_TEST(crashes_share_a_signal_or_an_assertion_in_one_function)
{
    const char *aborts[][2] = {
        {"if", "test_a: /a/q.cpp:88: void Q::flush(): Assertion `n > 0' failed.\n"},
        {"loop", "test_b: /b/q.cpp:91: void Q::flush(): Assertion `n > 0' failed.\n"},
        {"hostptr", "test_a: /a/q.cpp:12: int Q::bind(int): Assertion `n > 0' failed.\n"},
        {"barrier", ""},
        {"sizeof", "Segmentation fault (core dumped)\n"},
        {"fp2int", "run.sh: line 3: 41 Segmentation fault  ./test_basic\n"},
        {"constant", ""}};
    const char *log = "";
    for (size_t index = 0; index < G_N_ELEMENTS(aborts); index++) {
        log = text_of("%s%s", log, log_of(aborts[index][0], aborts[index][1], NULL));
    }
    ck_assert_str_eq(summary_of(keep(causes_of_run(parse_text(log)), release_causes)),
                     "abort: Assertion 'n > 0' failed: 2 | signal 11 (SIGSEGV): 2 | abort: "
                     "Assertion 'n > 0' failed: 1");
}
END_TEST

#define ABORTED "Aborted (core dumped)\n"
#define BACKTRACE " #0 0x7f01 a()\n #1 0x7f02 b()\n #2 0x7f03 c()\n #3 0x7f04 d()\n"

static const char *const last_words[][2] = {
    {"F0101 12:00:01 q.cc:88] Check failed: fence\n" BACKTRACE ABORTED,
     "last words: Check failed: fence"},
    {"bolt: GPU page fault in ring 3\n" ABORTED, "abort: bolt: GPU page fault in ring 3"},
    {"[  812.345678] amdgpu 0000:03:00.0: amdgpu: [gfxhub] page fault (src_id:0 ring:24 vmid:3 "
     "pasid:32770)\nSegmentation fault\n",
     "GPU page fault"},
    {"munmap_chunk(): invalid pointer\n" BACKTRACE, "last words: invalid pointer"},
    {"Abort was called at 268 line in file:\n/src/neo/drm_neo.cpp\n" ABORTED,
     "abort: Abort was called at 268 line in file: drm_neo.cpp"},
    {"NIR validation failed after nir_lower_io\n",
     "last words: NIR validation failed after nir_lower_io"},
    {"==12==ERROR: AddressSanitizer: heap-use-after-free\n",
     "abort: AddressSanitizer: heap-use-after-free"},
    {"*** PreventSleep() is not implemented on this platform.\n" ABORTED, "signal 6 (SIGABRT)"},
    {"Testing float4\n" ABORTED, "signal 6 (SIGABRT)"},
    {"bolt: fatal signal\nSegmentation fault\n", "signal 11 (SIGSEGV)"},
};

START_TEST(an_abort_is_known_by_its_last_words)
{
    const struct run *run = parse_text(log_of("if", last_words[_i][0], NULL));
    ck_assert_str_eq(summary_of(keep(causes_of_run(run), release_causes)),
                     text_of("%s: 1", last_words[_i][1]));
}
END_TEST

/* Users' expectations hold these. */
START_TEST(an_id_depends_on_its_evidence_alone)
{
    const char *alone[] = {WRONG("0", "4100"), NULL};
    const char *among_others[] = {CALL("Unable to map", "CL_MAP_FAILURE"), WRONG("16", "4116"),
                                  WRONG("21214427", "21210335"), NULL};
    ck_assert_str_eq(causes_of(alone)->listed.items[0]->id, "6fe31457");
    ck_assert_str_eq(causes_of(among_others)->listed.items[0]->id, "6fe31457");
    ck_assert_str_eq(causes_of(among_others)->listed.items[1]->id, "9973763a");
}
END_TEST

/* The faults that are stated in words. Those of numbers have their samples in kinds.c. */
static const char *const stated_faults[] = {
    CALL("Unable to map buffer", "CL_MAP_FAILURE"),
    CALL("clGetDeviceInfo failed", "CL_INVALID_VALUE"),
    CALL("clRetainEvent failed", "CL_INVALID_EVENT"),
    CALL("Unable to prepare 3 things", "CL_OUT_OF_RESOURCES"),
    "ERROR: clGetDeviceIDs! (Got CL_DEVICE_NOT_FOUND, expected CL_INVALID_DEVICE_TYPE from "
    "a.cpp:1)\n",
    BUILD("a.cl:1:2: error: use of undeclared identifier 'vload3'"),
    BUILD("a.cl:1:2: error: no conversion from 'float4'"),
    BUILD(""),
    WRONG_TYPE("uint*", "int*", "global uint* a"),
    WRONG_QUALIFIER("CONST RESTRICT", "RESTRICT"),
    "test_a: /a/q.cpp:88: void Q::flush(): Assertion `n > 0' failed.\n",
    MATH_PASSES("fp32") MATH("fp64", "exp", "0x1.23456789abcdp+2 vs. 0x1.2345678a1b377p+2"),
    "ERROR: test failed\n",
};

/* Users' known issues hold these ids. A title may change; an id may not. */
START_TEST(every_kind_is_found_in_its_sample_and_keeps_its_id)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (const struct fault_kind *kind = fault_kinds; kind < fault_kinds + fault_kind_count;
         kind++) {
        const struct causes *causes = causes_of((const char *[]){kind->sample, kind->sample, NULL});
        const struct cause *cause = causes->listed.items[0];
        ck_assert_msg(causes->listed.count == 1 && cause->fault && cause->fault->kind == kind,
                      "the sample of '%s' gives '%s'", kind->key, summary_of(causes));
        g_string_append_printf(ids, "%s\t%s\n", cause->id, cause->title);
    }
    TABLE_EACH(const char *const, sample, stated_faults) {
        const struct cause *cause = causes_of((const char *[]){*sample, NULL})->listed.items[0];
        g_string_append_printf(ids, "%s\t%s\n", cause->id, cause->title);
    }
    ck_assert_str_eq(ids->str, read_file("tests/cause-ids.tsv"));
}
END_TEST

START_TEST(each_mismatch_has_the_cause_that_explains_it)
{
    const char *tests[] = {
        WRONG("21214427", "21210335") CALL("Unable to map buffer", "CL_MAP_FAILURE")
            CALL("Test Failed", "CL_MAP_FAILURE") WRONG("2068042551", "1316869687"),
        NULL};
    const struct failure *failure = causes_of(tests)->failures.items;
    const char *titles = "";
    ARRAY_EACH(const struct mismatch, record, failure->test->mismatches) {
        const struct cause *cause = failure_cause_of(failure, record);
        titles = text_of("%s%s\n", titles, cause->explained ? cause->id : "unexplained");
    }
    ck_assert_str_eq(titles, "6fe31457\n9973763a\n9973763a\nunexplained\n");
    ck_assert_uint_eq(failure->symptoms.count, 3);
}
END_TEST

START_TEST(a_test_shows_a_fault_that_only_another_run_chose)
{
    const char *many[] = {WRONG("0x7ae759a5", "0x7ae7dda5"), WRONG("0x12348123", "0x12348523"),
                          WRONG("0x43210523", "0x43218523"), NULL};
    const char *few[] = {many[1], WRONG("2068042551", "1316869687"), NULL};
    const struct cause *stuck = causes_of(many)->listed.items[0];
    const struct causes *alone = causes_of(few);
    ck_assert_str_eq(stuck->title, "bits 0x8400 stuck at 1");
    ck_assert_str_eq(alone->failures.items[0].cause->title, "bit 0x400 flipped");
    ck_assert(failure_shows_cause(&alone->failures.items[0], stuck));
    ck_assert(!failure_shows_cause(&alone->failures.items[1], stuck));
    ck_assert(failure_shows(stuck->failures.items[1], alone->failures.items[0].cause->id));
}
END_TEST

START_TEST(a_baseline_has_the_causes_of_its_logs)
{
    const char *command = "ctsdiff parse %s --format csv --table causes | cut -d, -f1,2";
    ck_assert_int_eq(shell("ctsdiff baseline save acme@1 $ROOT/tests/golden/family-*/logs").status,
                     0);
    struct result from_logs = shell(replaced(command, "%s", "$ROOT/tests/golden/family-*/logs"));
    assert_contains(from_logs.out, "bits 0x1004 flipped");
    ck_assert_str_eq(shell(replaced(command, "%s", "acme@1")).out, from_logs.out);
}
END_TEST

static const char *const injected_titles[] = {
    "bits 0x20100 flipped",
    "bits 0x8400 stuck at 1",
    "bits 0x30c30 stuck at 0",
    "low 12 bits are zero",
    "cut to the low 16 bits",
    "bytes in reverse order",
    "upper and lower half swapped",
    "too large by 1000",
    "all bits flipped",
    "zero instead of the result",
    "always 0xcdcdcdcd, whatever was expected",
};

static uint32_t inject(size_t fault, uint32_t bits)
{
    const uint32_t results[G_N_ELEMENTS(injected_titles)] = {bits ^ 0x20100,
                                                             bits | 0x8400,
                                                             bits & ~0x30c30U,
                                                             bits & ~0xfffU,
                                                             bits & 0xffff,
                                                             GUINT32_SWAP_LE_BE(bits),
                                                             bits << 16 | bits >> 16,
                                                             bits + 1000,
                                                             ~bits,
                                                             0,
                                                             0xcdcdcdcd};
    return results[fault];
}

static const char *printed(size_t style, uint32_t bits)
{
    switch (style % 5) {
    case 0:
        return text_of("%d", (int)sign_extend(bits, 32));
    case 1:
        return text_of("%u", bits);
    case 2:
        return text_of("0x%08x", bits);
    case 3:
        return text_of("{0x1f, 0x%x}", bits);
    default:
        return text_of("%a", float_decode(bits, 32));
    }
}

START_TEST(an_injected_fault_is_found_in_every_print_style_among_strays)
{
    enum {
        HIT = 20,
        STRAYS = 10
    };
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    const char *tests[HIT + STRAYS + 1] = {NULL};
    for (size_t index = 0; index < HIT + STRAYS;) {
        uint32_t expected = g_rand_int(random);
        uint32_t actual = index < HIT ? inject((size_t)_i, expected) : g_rand_int(random);
        if (expected != actual && isfinite(float_decode(expected, 32)) &&
            isfinite(float_decode(actual, 32))) {
            tests[index] =
                text_of(WRONG("%s", "%s"), printed(index, expected), printed(index, actual));
            index++;
        }
    }
    const struct causes *causes = causes_of(tests);
    ck_assert_str_eq(summary_of(causes), text_of("%s: %d", injected_titles[_i], HIT));
    for (size_t index = 0; index < HIT; index++) {
        ck_assert_ptr_eq(causes->failures.items[index].cause, causes->listed.items[0]);
    }
}
END_TEST

static size_t count_explained(const char *const *tests)
{
    size_t count = 0;
    const struct causes *causes = causes_of(tests);
    ARRAY_EACH(const struct failure, failure, causes->failures) {
        count += failure->cause->explained;
    }
    return count;
}

/* Some mask or offset fits several of any small numbers, within a test and among tests. */
static const struct noise {
    size_t tests;
    size_t values;
    size_t most_explained;
} noises[] = {{200, 1, 20}, {40, 8, 8}};

START_TEST(random_bytes_seldom_get_a_cause)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char **tests = keep(g_new0(const char *, noises[_i].tests + 1), g_free);
    for (size_t index = 0; index < noises[_i].tests * noises[_i].values; index++) {
        const char **test = &tests[index / noises[_i].values];
        int expected = g_rand_int_range(random, 0, 256);
        int actual = g_rand_int_range(random, 0, 256);
        *test = text_of("%s" WRONG("%d", "%d"), *test ? *test : "", expected, actual);
    }
    ck_assert_uint_le(count_explained(tests), noises[_i].most_explained);
}
END_TEST

START_TEST(a_run_may_have_more_faults_than_are_tried_at_once)
{
    enum {
        FAULTS = 100
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *tests[FAULTS + 1] = {NULL};
    for (unsigned index = 0; index < FAULTS; index++) {
        uint32_t mask = 1U << index % 10 | 1U << (10 + index / 10);
        uint32_t first = g_rand_int(random);
        uint32_t second = g_rand_int(random);
        tests[index] = text_of(WRONG("%u", "%u") WRONG("%u", "%u"), first, first ^ mask, second,
                               second ^ mask);
    }
    ck_assert_uint_eq(count_explained(tests), FAULTS);
}
END_TEST

START_TEST(every_half_survives_decoding_and_encoding)
{
    for (uint64_t bits = 0; bits <= UINT16_MAX; bits++) {
        double value = float_decode(bits, 16);
        if (!isnan(value) && float_encode(value, 16) != bits) {
            ck_abort_msg("0x%x does not come back", (unsigned)bits);
        }
    }
    ck_assert_double_eq(float_decode(0x3c00, 16), 1);
    ck_assert_uint_eq(float_encode(1e6, 16), 0x7c00);
}
END_TEST

static const char *const pattern_titles[][2] = {
    {MATH("fp32", "exp", "0x1.4p+2 vs. -nan (0xffffdead)"), "never written"},
    {MATH("fp32", "exp", "0x1.4p+2 vs. nan (0x7fc00000)"), "NaN instead of a number"},
    {WRONG("0x00000007", "0xdeadbeef"), "never written"},
    {WRONG("0xdeadbeef", "0x00000007"), "wrong integer"},
    {"Waiting for callback 0...\n", "output that no rule reads"},
};

START_TEST(a_pattern_names_the_fill_and_not_the_noise)
{
    const struct run *run = parse_text(log_of("exp", pattern_titles[_i][0], "FAILED"));
    ck_assert_str_eq(run->patterns.items[0].title->text, pattern_titles[_i][1]);
}
END_TEST

void causes_tests(TCase *tests)
{
    ADD_LOOP(tests, tests_share_a_cause_only_on_evidence, examples);
    tcase_add_test(tests, crashes_share_a_signal_or_an_assertion_in_one_function);
    ADD_LOOP(tests, an_abort_is_known_by_its_last_words, last_words);
    tcase_add_test(tests, an_id_depends_on_its_evidence_alone);
    tcase_add_test(tests, every_kind_is_found_in_its_sample_and_keeps_its_id);
    tcase_add_test(tests, each_mismatch_has_the_cause_that_explains_it);
    tcase_add_test(tests, a_test_shows_a_fault_that_only_another_run_chose);
    tcase_add_test(tests, a_baseline_has_the_causes_of_its_logs);
    ADD_LOOP(tests, an_injected_fault_is_found_in_every_print_style_among_strays, injected_titles);
    ADD_LOOP(tests, random_bytes_seldom_get_a_cause, noises);
    tcase_add_test(tests, a_run_may_have_more_faults_than_are_tried_at_once);
    tcase_add_test(tests, every_half_survives_decoding_and_encoding);
    ADD_LOOP(tests, a_pattern_names_the_fill_and_not_the_noise, pattern_titles);
}
