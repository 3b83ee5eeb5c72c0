#include "support/backend.hpp"

namespace spinneret::test {

#ifdef SPINNERET_JOLT
Backend test_backend() { return jolt_backend(); }
bool has_jolt() { return true; }
#else
Backend test_backend() { return bullet_backend(); }
bool has_jolt() { return false; }
#endif

}  // namespace spinneret::test
