// Links all of the mechanics, and nothing else.
#include "spinneret/mechanics.hpp"

int main() {
    const bool refuses_no_physics = spinneret::Mechanics::create({}) == nullptr;
    return refuses_no_physics && spinneret::unit_circle(90).y == 1 ? 0 : 1;
}
