// Reading whole files. All of these throw `InputError`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace spinneret {

/// The bytes of an ordinary file. One that is larger than `max_bytes` is refused unread.
std::string read_file(const std::filesystem::path& file, std::size_t max_bytes);

/// UTF-8 without a byte-order mark, and with "\n" ending each line, from UTF-8 or UTF-16 however saved.
std::string decode_text(std::string bytes, const std::filesystem::path& file);

/// A path as written in `file`: absolute or relative to that file, with either kind of slash.
std::filesystem::path path_from(const std::filesystem::path& file, std::string written);

/// In lower case, with the dot.
std::string extension_of(const std::filesystem::path& file);
/// By its extension.
bool is_gltf(const std::filesystem::path& file);

}  // namespace spinneret
