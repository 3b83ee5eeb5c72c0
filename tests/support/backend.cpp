#include "support/backend.hpp"

#include <cstdlib>
#include <string_view>

namespace spinneret::test {

#if defined(SPINNERET_JOLT) && defined(SPINNERET_BULLET)
bool has_jolt() {
    const char* wanted = std::getenv("SPINNERET_TEST_PHYSICS");
    return wanted == nullptr || std::string_view(wanted) != "bullet";
}
Backend test_backend() { return has_jolt() ? jolt_backend() : bullet_backend(); }
#elif defined(SPINNERET_JOLT)
Backend test_backend() { return jolt_backend(); }
bool has_jolt() { return true; }
#else
Backend test_backend() { return bullet_backend(); }
bool has_jolt() { return false; }
#endif

}  // namespace spinneret::test
