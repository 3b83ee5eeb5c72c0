// TOML text into a `Document`.
#include <toml++/toml.h>

#include "assets/document.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/limits.hpp"

namespace spinneret {
namespace {

using Kind = Value::Kind;

/// The parser recurses once for each part of a dotted key, without a limit of its own.
void refuse_deep_keys(std::string_view text, const std::filesystem::path& file) {
    std::size_t line = 1;
    std::size_t depth = 0;
    bool in_comment = false;
    bool has_quotes = false;  // After which a "#" may be part of a key.
    for (const char letter : text) {
        if (letter == '\n') {
            ++line;
            depth = 0;
            in_comment = has_quotes = false;
        }
        has_quotes = has_quotes || letter == '"' || letter == '\'';
        in_comment = in_comment || (letter == '#' && !has_quotes);
        if (letter == '.' && !in_comment && ++depth > file_limits::nesting) {
            throw InputError(file, "line " + std::to_string(line),
                             "keys are nested too deeply; the limit is " + std::to_string(file_limits::nesting));
        }
    }
}

/// Lines and columns count from 1.
std::size_t byte_at(std::string_view text, toml::source_position place) {
    std::size_t byte = 0;
    for (toml::source_position at{1, 1}; byte < text.size() && (at < place || characters_in(text.substr(byte, 1)) == 0);
         ++byte) {
        at = text[byte] == '\n'
                 ? toml::source_position{at.line + 1, 1}
                 : toml::source_position{
                       at.line, at.column + static_cast<toml::source_index>(characters_in(text.substr(byte, 1)))};
    }
    return byte;
}

Value value_of(const toml::node& node, std::string_view key, std::size_t& count) {
    Value value{Kind::text, node.source().begin.line, 0, std::string(key), {}, {}, count++};
    if (const toml::table* table = node.as_table()) {
        value.kind = Kind::object;
        for (const auto& member : *table) {
            value.items.push_back(value_of(member.second, member.first.str(), count));
        }
    } else if (const toml::array* array = node.as_array()) {
        value.kind = Kind::list;
        for (const toml::node& item : *array) {
            value.items.push_back(value_of(item, "", count));
        }
    } else if (const auto* flag = node.as_boolean()) {
        value.kind = Kind::flag;
        value.number = flag->get() ? 1 : 0;
    } else if (const auto* integer = node.as_integer()) {
        value.kind = Kind::number;
        value.number = static_cast<double>(integer->get());
    } else if (const auto* number = node.as_floating_point()) {
        value.kind = Kind::number;
        value.number = number->get();
    } else {
        value.text = node.is_string() ? node.as_string()->get() : "a date or a time";
    }
    return value;
}

}  // namespace

Document parse_toml(std::string_view text, const std::filesystem::path& file) {
    std::string decoded = decode_text(std::string(text), file);
    // The no-break spaces of text copied from a web page.
    for (std::size_t at = 0; (at = decoded.find("\xC2\xA0", at)) != std::string::npos;) {
        decoded.replace(at, 2, " ");
    }
    std::size_t count = 0;
    refuse_deep_keys(decoded, file);
    try {
        return {file, value_of(toml::parse(std::string_view(decoded)), "", count)};
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        const std::string_view word = word_at(decoded, byte_at(decoded, place));
        throw InputError(file, "line " + std::to_string(place.line) + ", column " + std::to_string(place.column),
                         "this is not valid TOML" + (word.empty() || word == "\n" ? "" : " at " + in_quotes(word)) +
                             ": " + std::string(error.description()));
    }
}

}  // namespace spinneret
