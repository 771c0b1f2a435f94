/* Tells levels and saved worlds from other files, in a build without their reader too. */
#ifndef CLI_LEVEL_KIND_H
#define CLI_LEVEL_KIND_H

#include <stdbool.h>
#include <stdint.h>

/* 0 for any other file. */
uint64_t level_size_of_saved_world(const char *path);

/* Whether it ends as a level's name does, or its file begins as a saved world does. */
bool level_is_named_by(const char *path);

bool level_report_no_reader(const char *path);

#endif
