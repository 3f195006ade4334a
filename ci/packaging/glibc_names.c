/* Debian's static libraries call these functions of glibc. They let the musl build link with them. */
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

/* NOLINTBEGIN: the names and the parameters are glibc's */
int vasprintf(char **to, const char *format, va_list values);

void *__memcpy_chk(void *to, const void *from, size_t size, size_t room) {
    return memcpy(to, from, size);
}

void *__memmove_chk(void *to, const void *from, size_t size, size_t room) {
    return memmove(to, from, size);
}

void *__memset_chk(void *to, int byte, size_t size, size_t room) {
    return memset(to, byte, size);
}

char *__strcat_chk(char *to, const char *from, size_t room) {
    return strcat(to, from);
}

int __vasprintf_chk(char **to, int flag, const char *format, va_list values) {
    return vasprintf(to, format, values);
}

int __vsnprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, va_list values) {
    return vsnprintf(to, size, format, values);
}

int __vfprintf_chk(FILE *stream, int flag, const char *format, va_list values) {
    return vfprintf(stream, format, values);
}

int __snprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int count = vsnprintf(to, size, format, values);
    va_end(values);
    return count;
}

int __fprintf_chk(FILE *stream, int flag, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int count = vfprintf(stream, format, values);
    va_end(values);
    return count;
}

int fcntl64(int descriptor, int command, void *argument) {
    return fcntl(descriptor, command, argument);
}

void arc4random_buf(void *to, size_t size) {
    if (getrandom(to, size, 0) < 0)
        abort();
}
/* NOLINTEND */
