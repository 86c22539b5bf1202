/* A log's process machines, one for each process whose lines are interleaved in it. */
#ifndef CTSDIFF_PARSE_CHANNELS_H
#define CTSDIFF_PARSE_CHANNELS_H

#include "parse/process.h"

struct channels {
    struct parse_context *context;
    ARRAY(struct process *) processes; /* by channel; NULL where unused */
};

static inline bool channels_has(const struct channels *channels, uint32_t channel)
{
    return channel < channels->processes.count && channels->processes.items[channel];
}

static inline struct process *channels_get(struct channels *channels, uint32_t channel)
{
    if (!channels_has(channels, channel)) {
        while (channels->processes.count <= channel) {
            (void)ARRAY_PUSH(channels->processes, NULL);
        }
        channels->processes.items[channel] = process_new(channels->context);
    }
    return channels->processes.items[channel];
}

#endif
