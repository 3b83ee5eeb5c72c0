// Changes values in handwritten JSON, and leaves its comments, order and layout as they are.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace spinneret {

/// The text must be one that `parse_handwritten_json` takes, as `decode_text` gives it. So must the values.
class JsonText {
public:
    /// From the top: the keys of objects, and the indices of lists.
    using Step = std::variant<std::string, std::size_t>;
    using Path = std::vector<Step>;

    explicit JsonText(std::string text) : text_(std::move(text)) {}

    [[nodiscard]] const std::string& text() const { return text_; }
    /// As it is written; empty if it is not there.
    [[nodiscard]] std::string get(const Path& path) const;
    /// How many items or members it has.
    [[nodiscard]] std::size_t size(const Path& path) const;
    /// Makes what is missing on the way. An index past the end of a list adds an item to it.
    void set(const Path& path, std::string value);
    void erase(const Path& path);

private:
    /// Offsets into the text. A member starts at its key.
    struct Span {
        std::size_t start = 0, value = 0, end = 0;
    };

    [[nodiscard]] std::size_t skip_blanks(std::size_t at) const;
    [[nodiscard]] std::size_t end_of_value(std::size_t at) const;
    [[nodiscard]] std::vector<Span> children(const Span& parent) const;
    /// The top, and each step of the path for as far as it exists.
    [[nodiscard]] std::vector<Span> follow(const Path& path) const;
    void append(const Span& parent, const std::string& entry);

    std::string text_;
};

}  // namespace spinneret
