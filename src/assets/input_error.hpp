// The one way in which a reader refuses a file.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace spinneret {

/// Reads "file: place: cause". The program prints it and exits with status 2.
class InputError : public std::runtime_error {
public:
    /// `place` is a line, a node or an entity, and may be empty.
    InputError(const std::filesystem::path& file, const std::string& place, const std::string& cause)
        : std::runtime_error(file.string() + ": " + (place.empty() ? "" : place + ": ") + cause) {}
};

}  // namespace spinneret
