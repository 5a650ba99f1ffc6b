// runtime-error: recurses far too deeply.
#include <stdio.h>

static int descend(int depth) {
    volatile char frame[1024] = {1};
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

int main(void) {
    printf("%d\n", descend(100000));
}
