/*
 * What a failing call was doing, from its name or from the CTS's sentence for it. Such a sentence
 * is a verb and its object: "Unable to map buffer", "Creating test array failed". Other words do
 * not count, so a failure to "create mapping test kernel" is one to create a kernel.
 */
#include "causes/statements.h"

enum {
    MOST_WORDS = 24
};

#define QUERY "get query obtain"
#define READ "read reading"
#define CREATE "create creating allocate"
#define RELEASE "release releasing"
#define RUN "execute run enqueue queue launch"
#define BUFFER "buffer buffers array stream"

/* The titles are parts of keys. A sentence takes the first row that has its verb and object. */
static const struct operation {
    const char *title;
    const char *calls; /* as the CTS spells them, without cl and KHR */
    const char *verbs;
    const char *objects; /* NULL if any will do */
} operations[] = {
    {"unmapping memory", "EnqueueUnmapMemObject EnqueueSVMUnmap", "unmap", NULL},
    {"mapping SVM memory", "EnqueueSVMMap", "map", "svm"},
    {"mapping an image", "EnqueueMapImage", "map", "image"},
    {"mapping a buffer", "EnqueueMapBuffer", "map", BUFFER " data results"},
    {"releasing a kernel", "ReleaseKernel", RELEASE, "kernel"},
    {"releasing a program", "ReleaseProgram", RELEASE, "program"},
    {"releasing memory", "ReleaseMemObject", RELEASE, "buffer image memory mem"},
    {"releasing an event", "ReleaseEvent", RELEASE, "event"},
    {"waiting for a semaphore", "EnqueueWaitSemaphores", "wait", "semaphore"},
    {"signalling a semaphore", "EnqueueSignalSemaphores", "signal", "semaphore"},
    {"creating a semaphore", "CreateSemaphoreWithProperties", CREATE, "semaphore"},
    {"finalizing a command buffer", "FinalizeCommandBuffer", "finalize", NULL},
    {"enqueueing a barrier", "EnqueueBarrier EnqueueBarrierWithWaitList", RUN, "barrier"},
    {"enqueueing a marker", "EnqueueMarker EnqueueMarkerWithWaitList", RUN, "marker"},
    {"waiting for events", "WaitForEvents EnqueueWaitForEvents WaitForEvent", "wait",
     "event events"},
    {"finishing a queue", "Finish", "finish", "queue finish"},
    {"flushing a queue", "Flush", "flush", "queue flush"},
    {"setting a callback",
     "SetEventCallback SetMemObjectDestructorCallback SetContextDestructorCallback", "set",
     "callback"},
    {"setting a kernel argument", "SetKernelArg SetKernelArgs SetKernelArgSVMPointer", "set",
     "arg args argument arguments"},
    {"querying profiling times", "GetEventProfilingInfo", QUERY, "profiling"},
    {"querying an event", "GetEventInfo", QUERY, "event"},
    {"querying a program", "GetProgramInfo GetProgramBuildInfo", QUERY, "program"},
    {"querying a kernel",
     "GetKernelInfo GetKernelArgInfo GetKernelWorkGroupInfo GetKernelSubGroupInfo", "", NULL},
    {"querying a context", "GetContextInfo", "", NULL},
    {"querying a queue", "GetCommandQueueInfo", "", NULL},
    {"querying a sampler", "GetSamplerInfo", QUERY, "sampler"},
    {"querying a platform", "GetPlatformInfo GetPlatformIDs", "", NULL},
    {"listing devices", "GetDeviceIDs", "", NULL},
    {"querying a device", "GetDeviceInfo", "", NULL},
    {"querying an image", "GetImageInfo GetSupportedImageFormats", "", NULL},
    {"querying memory", "GetMemObjectInfo", "", NULL},
    {"creating sub-devices", "CreateSubDevices", "", NULL},
    {"creating a sub-buffer", "CreateSubBuffer", CREATE, "sub subbuffer"},
    {"creating a sampler", "CreateSampler CreateSamplerWithProperties", CREATE, "sampler"},
    {"creating a pipe", "CreatePipe", CREATE, "pipe"},
    {"creating a kernel", "CreateKernel CreateKernelsInProgram", CREATE, "kernel kernels"},
    {"creating an image", "CreateImage CreateImage2D CreateImage3D CreateImageWithProperties",
     CREATE, "image"},
    {"creating a buffer", "CreateBuffer CreateBufferWithProperties", CREATE, BUFFER},
    {"creating a queue", "CreateCommandQueue CreateCommandQueueWithProperties", CREATE, "queue"},
    {"creating a context", "CreateContext CreateContextFromType", CREATE, "context"},
    {"creating an event", "CreateUserEvent", CREATE, "event"},
    {"creating a program",
     "CreateProgramWithSource CreateProgramWithBinary CreateProgramWithIL "
     "CreateProgramWithBuiltInKernels",
     CREATE, "program"},
    {"linking a program", "LinkProgram", "link", NULL},
    {"linking a program", "", CREATE, "library executable"},
    {"compiling a program", "CompileProgram", "compile", NULL},
    {"building a program", "BuildProgram BuildProgramExecutable", "build rebuild", NULL},
    {"migrating memory", "EnqueueMigrateMemObjects EnqueueSVMMigrateMem", "migrate", NULL},
    {"filling an image", "EnqueueFillImage", "fill", "image"},
    {"filling a buffer", "EnqueueFillBuffer EnqueueSVMMemFill", "fill", BUFFER},
    {"reading an image", "EnqueueReadImage ReadImage ReadImage2D", READ, "image"},
    {"writing an image", "EnqueueWriteImage WriteImage", "write writing", "image"},
    {"copying an image",
     "EnqueueCopyImage EnqueueCopyImageToBuffer EnqueueCopyBufferToImage CopyImage "
     "CopyArrayToImage",
     "copy", "image"},
    {"reading a buffer", "EnqueueReadBuffer EnqueueReadBufferRect ReadArray", READ,
     BUFFER " results data values"},
    {"reading a buffer", "", "get", "result"},
    {"writing a buffer", "EnqueueWriteBuffer EnqueueWriteBufferRect WriteArray WriteBuffer",
     "write writing", BUFFER},
    {"copying a buffer", "EnqueueCopyBuffer EnqueueCopyBufferRect CopyArray", "copy", BUFFER},
    {"running a kernel",
     "EnqueueNDRangeKernel EnqueueTask EnqueueNativeKernel EnqueueNDRange NDRangeKernel", RUN,
     "kernel task"},
};

static const char *operation_of_call(struct span call)
{
    call = span_drop(call, strlen("cl"));
    (void)span_strip_suffix(&call, "KHR");
    TABLE_EACH(const struct operation, operation, operations) {
        if (span_is_one_of(call, operation->calls)) {
            return operation->title;
        }
    }
    return NULL;
}

struct clause {
    struct span items[MOST_WORDS];
    size_t count;
};

/* The words of the first clause that say what was done, without those that say that it failed. */
static void split_clause(struct span rest, struct clause *words)
{
    static const char *const fillers = "error unable could not cannot can t couldn failed failure "
                                       "to for on a an the object objects";
    static const char *const ends = "from with in of after before using when while that and";
    words->count = 0;
    while (rest.length > 0 && words->count < MOST_WORDS) {
        struct span word = span_word(rest);
        rest = span_drop(rest, MAX(word.length, 1));
        if (words->count > 1 && (span_is_one_of(word, ends) || span_is_one_of(word, "to for on"))) {
            return;
        }
        /* "input array A", "argument 1" */
        if (word.length > 1 && !is_digit(*word.data) && !span_is_one_of(word, fillers)) {
            words->items[words->count++] = word;
        }
    }
}

static const char *operation_of_pair(struct span verb, struct span object)
{
    TABLE_EACH(const struct operation, operation, operations) {
        if (span_is_one_of(verb, operation->verbs) &&
            (!operation->objects || span_is_one_of(object, operation->objects))) {
            return operation->title;
        }
    }
    return NULL;
}

static const char *operation_of_words(const struct clause *words)
{
    struct span verb = words->items[0];
    struct span last = words->items[words->count - 1];
    struct span before_last = words->items[words->count - MIN(words->count, 2)];
    if (span_is_one_of(last, "map unmap") && span_is(verb, "enqueue")) { /* "enqueue buffer map" */
        return operation_of_pair(last, before_last);
    }
    if (span_is(before_last, "kernel") && span_is_one_of(last, "execution enqueue")) {
        return "running a kernel";
    }
    if (span_is_one_of(before_last, "arg argument")) { /* "set kernel arg dest" */
        return operation_of_pair(verb, before_last);
    }
    if (span_is_one_of(verb, QUERY)) { /* "get event status": the first word names the object */
        return operation_of_pair(verb, words->items[MIN(words->count - 1, 1)]);
    }
    if (span_is_one_of(before_last, "svm sub image command") &&
        span_is_one_of(last, BUFFER " values data")) {
        return operation_of_pair(verb, before_last);
    }
    return operation_of_pair(verb, last);
}

const char *operation_of(struct span sentence)
{
    if (call_in(sentence).length > 0) {
        return operation_of_call(call_in(sentence));
    }
    g_autofree char *lower = g_ascii_strdown(sentence.data, (gssize)sentence.length);
    struct clause words;
    split_clause(span_of(lower), &words);
    if (words.count == 0) {
        return NULL;
    }
    bool names_device =
        (span_contains(sentence, " CL_DEVICE_") && !span_contains(sentence, "CL_DEVICE_TYPE_")) ||
        strstr(lower, " from device") || strstr(lower, " device address") ||
        strstr(lower, " device info");
    if (names_device && span_is_one_of(words.items[0], QUERY)) {
        return "querying a device";
    }
    return operation_of_words(&words);
}
