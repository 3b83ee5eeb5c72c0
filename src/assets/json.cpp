// JSON text into a `Document`.
#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <span>
#include <streambuf>

#include "assets/document.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/limits.hpp"

namespace spinneret {
namespace {

using Kind = Value::Kind;
constexpr std::size_t nowhere = std::string_view::npos;

/// Lets the builder ask how far the parser has read.
class LineCounter final : public std::streambuf {
public:
    explicit LineCounter(std::string_view text) : counted_(text.data()) {
        char* start = const_cast<char*>(text.data());  // A stream buffer that is only read from.
        setg(start, start, start + text.size());
    }

    /// Leaves out the last character, which the parser takes to see where a number ends.
    std::uint32_t line() {
        for (; counted_ + 1 < gptr(); ++counted_) {
            line_ += *counted_ == '\n' ? 1 : 0;
        }
        return line_;
    }

private:
    const char* counted_;
    std::uint32_t line_ = 1;
};

/// JSON in which every character is in the line and the column that it was typed in, but for those `inserted`.
struct Source {
    std::string_view text;
    std::span<const std::size_t> inserted;  ///< Offsets.

    [[nodiscard]] std::string place_of(std::size_t byte) const {
        const std::string_view before = text.substr(0, byte);
        const std::size_t line_start = before.rfind('\n') + 1;
        const auto extra =
            std::ranges::count_if(inserted, [&](std::size_t at) { return at >= line_start && at < byte; });
        return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
               std::to_string(characters_in(before.substr(line_start)) + 1 - extra);
    }
};

class Builder final : public nlohmann::json::json_sax_t {
public:
    Builder(Document& document, const Source& source, LineCounter& lines)
        : document_(document), source_(source), lines_(lines) {}

    bool null() override { return add(Kind::null); }
    bool boolean(bool value) override { return add(Kind::flag, value ? 1 : 0); }
    bool number_integer(number_integer_t value) override { return add(Kind::number, static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(Kind::number, static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(Kind::number, value); }
    bool string(string_t& text) override { return add(Kind::text, 0, std::move(text)); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return add(Kind::object); }
    bool start_array(std::size_t /*size*/) override { return add(Kind::list); }
    bool end_object() override { return end_array(); }
    bool end_array() override {
        open_.pop_back();
        return true;
    }
    bool key(string_t& text) override {
        key_ = text;
        return true;
    }

    bool parse_error(std::size_t read, const std::string& /*token*/, const nlohmann::json::exception& error) override {
        std::string cause = error.what();
        const std::size_t start = cause.find(" - ");
        cause = cause.substr(start == nowhere ? cause.find("] ") + 2 : start + 3);
        cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
        if (cause == "invalid literal") {
            cause = "expected a number, true, false, a bracket, or text in straight double quotes";
        }
        if (cause.find("UTF-8") != nowhere) {
            fail("the text is not UTF-8; save the file as UTF-8");
        }
        // A bracket or a comma that is out of place is itself at fault, and not the word before it.
        const bool is_mark = cause.starts_with("unexpected '") && read <= source_.text.size();
        const std::string_view word = is_mark ? source_.text.substr(read - 1, 1) : word_at(source_.text, read - 1);
        const bool has_ended = word.empty() || cause.starts_with("unexpected end");
        throw InputError(document_.file,
                         source_.place_of(has_ended ? source_.text.size() : word.data() - source_.text.data()),
                         "this is not valid JSON" + (has_ended ? "" : " at " + in_quotes(word)) + ": " + cause);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(document_.file, "line " + std::to_string(lines_.line()), cause);
    }

    bool add(Kind kind, double number = 0, std::string text = {}) {
        if (++count_ > file_limits::json_values) {
            fail("there are too many values; the limit is " + std::to_string(file_limits::json_values));
        }
        Value& value = open_.empty() ? document_.root : open_.back()->items.emplace_back();
        value = {kind, lines_.line(), number, std::exchange(key_, {}), std::move(text), {}, count_};
        if (kind == Kind::list || kind == Kind::object) {
            if (open_.size() == file_limits::nesting) {
                fail("lists and objects are nested too deeply; the limit is " + std::to_string(file_limits::nesting));
            }
            open_.push_back(&value);
        }
        return true;
    }

    Document& document_;
    const Source& source_;
    LineCounter& lines_;
    std::vector<Value*> open_;
    std::string key_;
    std::size_t count_ = 0;
};

/// In a string that names a file, "\t" in "props\table.glb" is no tab.
void append_string(std::string& out, std::string_view quoted, std::vector<std::size_t>& inserted) {
    const std::string ending = lower_case(std::string(quoted.substr(std::min(quoted.rfind('.'), quoted.size()))));
    if (ending != ".glb\"" && ending != ".gltf\"" && ending != ".json\"") {
        out += quoted;
        return;
    }
    const auto is_hex = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
    for (std::size_t at = 0; at < quoted.size(); ++at) {
        out += quoted[at];
        if (quoted[at] == '\\') {
            const char next = quoted[at + 1];
            const bool is_escape = next == '\\' || next == '/' || next == '"' ||
                                   (next == 'u' && std::ranges::all_of(quoted.substr(at + 2, 4), is_hex));
            if (!is_escape) {
                inserted.push_back(out.size());
            }
            out += is_escape ? quoted[++at] : '\\';
        }
    }
}

std::size_t end_of_string(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1 : 0;
    }
    return std::min(at + 1, text.size());
}

void append_blanked(std::string& out, std::string_view comment) {
    for (const char& byte : comment) {
        out.append(characters_in({&byte, 1}), byte == '\n' ? '\n' : ' ');
    }
}

std::string strict_json(std::string_view text, std::vector<std::size_t>& inserted) {
    std::string out;
    std::size_t comma = nowhere;  // One that follows a value, and is followed by nothing yet.
    char last = '[';
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        const std::string_view rest = text.substr(at);
        end = at + 1;
        if (rest.starts_with("//")) {
            end = std::min(text.find('\n', at), text.size());
        } else if (rest.starts_with("/*")) {
            end = text.find("*/", at + 2);
            if (end == nowhere) {
                return out + "/*";
            }
            end += 2;
            append_blanked(out, text.substr(at, end - at));
        } else if (rest.starts_with("\xC2\xA0")) {  // The no-break space of text copied from a web page.
            end = at + 2;
            out += ' ';
        } else if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n') {
            out += rest[0];
        } else {
            if (comma != nowhere && (rest[0] == ']' || rest[0] == '}')) {
                out[comma] = ' ';
            }
            comma = rest[0] == ',' && last != '[' && last != '{' ? out.size() : nowhere;
            last = rest[0];
            if (last == '"') {
                end = end_of_string(text, at);
                append_string(out, text.substr(at, end - at), inserted);
            } else {
                out += last;
            }
        }
    }
    return out;
}

void refuse_repeated_keys(const Field& field) {
    std::vector<Field> inside = field.is(Kind::object) ? field.members()
                                : field.is(Kind::list) ? field.items()
                                                       : std::vector<Field>{};
    std::ranges::for_each(inside, refuse_repeated_keys);
    if (field.is(Kind::object)) {
        std::ranges::stable_sort(inside, {}, &Field::key);
        if (const auto twin = std::ranges::adjacent_find(inside, {}, &Field::key); twin != inside.end()) {
            twin[1].fail("the key " + in_quotes(twin->key()) + " is given twice");
        }
    }
}

Document parse(const Source& source, const std::filesystem::path& file) {
    const std::string_view text = source.text;
    if (text.find_first_not_of(" \t\r\n") == nowhere) {
        throw InputError(file, "", "the file is empty");
    }
    Document document{file, {}, text.find('\n') < text.find_last_not_of(" \t\r\n")};
    LineCounter lines(text);
    Builder builder(document, source, lines);
    std::istream stream(&lines);
    nlohmann::json::sax_parse(stream, &builder);
    return document;
}

}  // namespace

Document parse_json(std::string_view text, const std::filesystem::path& file) { return parse({text}, file); }

Document parse_handwritten_json(std::string_view text, const std::filesystem::path& file) {
    std::vector<std::size_t> inserted;
    const std::string strict = strict_json(decode_text(std::string(text), file), inserted);
    Document document = parse({strict, inserted}, file);
    refuse_repeated_keys(Field(document));
    return document;
}

}  // namespace spinneret
