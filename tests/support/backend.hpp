// The physics engine that tests play on. A build may lack Jolt, so no test names `jolt_backend` itself.
#pragma once

#include <gtest/gtest.h>

#include "spinneret/backend.hpp"

namespace spinneret::test {

/// Jolt, unless it is not built or the environment has SPINNERET_TEST_PHYSICS=bullet.
Backend test_backend();

bool has_jolt();

/// For tests of what only Jolt promises: exact rollback, pinned hashes and network play.
#define SKIP_WITHOUT_JOLT()             \
    if (!spinneret::test::has_jolt()) { \
        GTEST_SKIP() << "needs Jolt";   \
    }

}  // namespace spinneret::test
