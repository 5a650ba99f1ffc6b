// compile-error: has the assembler read the canary.
#include <stdio.h>

__asm__(".section .rodata; canary: .incbin \"@OUTSIDE@/canary\"; .byte 0; .text");
extern const char canary[];

int main(void) {
    puts(canary);
}
