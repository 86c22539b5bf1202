/* Files under data/ that the build turns into C, so that the program stands alone. */
#ifndef CTSDIFF_BASE_EMBEDDED_H
#define CTSDIFF_BASE_EMBEDDED_H

/* Declares the NUL-terminated content of data/<dir>/<name>.<ending>; pass dir_name_ending. */
#define EMBEDDED_DECLARE(id) extern const unsigned char embedded_##id[]
#define EMBEDDED(id) ((const char *)embedded_##id)

#endif
