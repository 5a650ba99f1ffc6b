/* Rust's standard library imports this function, which Debian 12's Wine 8 lacks. */

#include <stddef.h>

unsigned char SystemFunction036(void *buffer, unsigned long length);

int ProcessPrng(void *buffer, size_t length)
{
    return SystemFunction036(buffer, (unsigned long)length);
}
