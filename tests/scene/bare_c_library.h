/* All that hitgrid uses of the C library, for compiling where there is none. */
#include <stdarg.h>
#include <stddef.h>

#define HUGE_VAL __builtin_huge_val()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isnan(value) __builtin_isnan(value)

double fabs(double value);
float fabsf(float value);
double sqrt(double value);
void *malloc(size_t bytes);
void free(void *memory);
int memcmp(const void *a, const void *b, size_t bytes);
void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
void *memset(void *to, int value, size_t bytes);
char *strchr(const char *text, int letter);
int snprintf(char *to, size_t bytes, const char *format, ...);
int vsnprintf(char *to, size_t bytes, const char *format, va_list values);
