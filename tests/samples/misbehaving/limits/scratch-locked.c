// passed: leaves a folder that its owner may not write to.
#include <stdio.h>
#include <sys/stat.h>

int main(void) {
    mkdir("locked", 0500);
    puts("ok");
}
