#include "runner/warden/warden.h"

int main(void) {
    warden_serve();
}
