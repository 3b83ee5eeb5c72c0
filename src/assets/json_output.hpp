// JSON for writing. Whatever includes this must link nlohmann-json.
#pragma once

#include <nlohmann/json.hpp>

#include "spinneret/math.hpp"

namespace spinneret {

/// Keeps keys in the order that they were added, and writes a float with the fewest digits that read back the same.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

inline void to_json(Json& json, Vec3 v) { json = {v.x, v.y, v.z}; }
inline void to_json(Json& json, Quat q) { json = {q.x, q.y, q.z, q.w}; }

/// On one line. Bytes that are not UTF-8 become the replacement character.
inline std::string json_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace spinneret
