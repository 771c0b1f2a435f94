/* Checks and memory for code that runs under both cmocka and libFuzzer. */
#ifndef TESTS_REQUIRE_H
#define TESTS_REQUIRE_H

#include <stdbool.h>
#include <stddef.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : requirement_failed(#condition, __FILE__, __LINE__))

_Noreturn void requirement_failed(const char *condition, const char *file, int line);

/* Sets the words that a failure is reported with, such as the seed. */
void describe_trial(const char *format, ...);

/* These never return NULL. The first gives zeros. */
void *new_array(size_t count, size_t size);
void *copy_of_array(const void *array, size_t count, size_t size);

/* Bit for bit, so that -0 differs from 0. Either may be NULL if `bytes` is 0. */
bool same_bytes(const void *some, const void *others, size_t bytes);

#endif
