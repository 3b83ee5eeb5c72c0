#include "assets/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <vector>

#include "assets/input_error.hpp"
#include "assets/text.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

std::string similar_file(const fs::path& file) {
    constexpr std::size_t most_to_compare = 2000;
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator at(file.has_parent_path() ? file.parent_path() : ".", error);
         !error && at != fs::directory_iterator() && names.size() < most_to_compare; at.increment(error)) {
        names.push_back(at->path().filename().string());
    }
    std::ranges::sort(names);
    return did_you_mean(file.filename().string(), Words(names.begin(), names.end()));
}

void append_utf8(std::string& text, char32_t code) {
    const unsigned extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const unsigned lead = extra == 0 ? 0 : 0xFF80U >> extra;
    text += static_cast<char>(lead | code >> 6 * extra);
    for (unsigned i = extra; i > 0; --i) {
        text += static_cast<char>(0x80U | (code >> 6 * (i - 1) & 0x3FU));
    }
}

std::string from_utf16(std::string_view bytes, bool big_endian, const fs::path& file) {
    const auto unit = [&](std::size_t at) -> char32_t {
        if (at + 1 >= bytes.size()) {
            throw InputError(file, "", "the UTF-16 text ends in the middle of a character");
        }
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >> 10U == 0x36 && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
        }
        append_utf8(text, code);
    }
    return text;
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t max_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        throw InputError(file, "", "there is no such file" + similar_file(file));
    }
    if (!error && !fs::is_regular_file(status)) {
        throw InputError(file, "", fs::is_directory(status) ? "is a folder, not a file" : "is not an ordinary file");
    }
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        throw InputError(file, "", "cannot be read: " + error.message());
    }
    if (size > max_bytes) {
        throw InputError(
            file, "",
            "is too large: " + std::to_string(size) + " bytes, and the limit is " + std::to_string(max_bytes));
    }
    std::string bytes(size, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError(file, "", "cannot be read: " + (stream.eof() ? "it is being changed" : last_error()));
    }
    return bytes;
}

std::string decode_text(std::string bytes, const fs::path& file) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        bytes = from_utf16(bytes, bytes[0] == '\xFE', file);
    } else if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        bytes = from_utf16(bytes, bytes[0] == '\0', file);
    }
    std::size_t from = 0;
    while (bytes.compare(from, 3, "\xEF\xBB\xBF") == 0) {
        from += 3;
    }
    std::size_t kept = 0;
    for (; from < bytes.size(); ++from) {
        if (bytes[from] == '\0') {
            const auto line = 1 + std::count(bytes.data(), bytes.data() + kept, '\n');
            throw InputError(file, "line " + std::to_string(line), "a zero byte: this is not UTF-8 or UTF-16 text");
        }
        if (bytes[from] != '\r' || bytes[from + 1] != '\n') {
            bytes[kept++] = bytes[from] == '\r' ? '\n' : bytes[from];
        }
    }
    bytes.resize(kept);
    return bytes;
}

fs::path path_from(const fs::path& file, std::string written) {
    std::ranges::replace(written, '\\', '/');
    return file.parent_path() / written;
}

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

bool is_gltf(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".glb" || extension == ".gltf";
}

}  // namespace spinneret
