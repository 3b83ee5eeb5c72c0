#include "commands/json_writer.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <iterator>

namespace spinneret::app {
namespace {

/// Of the UTF-8 character at the front of the text; 0 if there is none.
std::size_t character_size(std::string_view text) {
    const auto byte = [&](std::size_t index) {
        return index < text.size() ? static_cast<unsigned char>(text[index]) : 0;
    };
    const int first = byte(0);
    if (first < 0x80) {
        return 1;
    }
    // These first bytes narrow the second, which rules out overlong forms, surrogates and what is past U+10FFFF.
    const int least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const int most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    if (first < 0xC2 || first > 0xF4 || byte(1) < least || byte(1) > most) {
        return 0;
    }
    const std::size_t size = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    for (std::size_t index = 2; index < size; ++index) {
        if (byte(index) < 0x80 || byte(index) > 0xBF) {
            return 0;
        }
    }
    return size;
}

}  // namespace

void JsonWriter::separate() {
    if (!out_.empty() && out_.back() != '{' && out_.back() != '[' && out_.back() != ':') {
        out_ += ',';
    }
}

void JsonWriter::literal(std::string_view value) {
    separate();
    out_ += value;
}

void JsonWriter::open(char bracket) {
    separate();
    out_ += bracket;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    text(name);
    out_ += ':';
    return *this;
}

void JsonWriter::text(std::string_view value) {
    open('"');
    while (!value.empty()) {
        const std::size_t size = character_size(value);
        const char first = value.front();
        if (size == 0) {
            out_ += "\\ufffd";
        } else if (static_cast<unsigned char>(first) < ' ') {
            fmt::format_to(std::back_inserter(out_), "\\u{:04x}", static_cast<int>(first));
        } else {
            out_ += first == '"' || first == '\\' ? "\\" : "";
            out_ += value.substr(0, size);
        }
        value.remove_prefix(size == 0 ? 1 : size);
    }
    close('"');
}

void JsonWriter::integer(std::uint64_t value) { literal(fmt::format_int(value).c_str()); }

void JsonWriter::number(float value) {
    std::array<char, 32> digits{};
    const char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), value == 0 ? 0.0f : value);
    literal(std::isfinite(value) ? std::string_view(digits.data(), end) : "NaN");
}

void JsonWriter::point(Vec3 value) {
    open('[');
    for (const float coordinate : {value.x, value.y, value.z}) {
        number(coordinate);
    }
    close(']');
}

void JsonWriter::rotation(Quat value) {
    open('[');
    for (const float coordinate : {value.x, value.y, value.z, value.w}) {
        number(coordinate);
    }
    close(']');
}

}  // namespace spinneret::app
