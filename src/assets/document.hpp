// A parsed JSON or TOML file, and checked access to it: whatever is wrong is reported with its place.
#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include "assets/text.hpp"

namespace spinneret {

struct Value {
    enum class Kind : std::uint8_t { null, flag, number, text, list, object };
    Kind kind = Kind::null;
    std::uint32_t line = 0;
    double number = 0;  ///< Also 0 or 1 for a flag.
    std::string key;    ///< Within an object.
    std::string text;
    std::vector<Value> items;  ///< Of a list or an object.
    std::size_t order = 0;     ///< Counts up through the document, so that the way down to a value is quick to find.
};

struct Document {
    std::filesystem::path file;
    Value root;
    bool has_lines = true;  ///< False where all is on one line, so that naming it would not help.
};

/// Strict, as tools write it. `text` is UTF-8. Throws `InputError`, as do the next two.
Document parse_json(std::string_view text, const std::filesystem::path& file);
/// As people write it: with comments, trailing commas and single backslashes in paths, but no repeated keys.
Document parse_handwritten_json(std::string_view text, const std::filesystem::path& file);
Document parse_toml(std::string_view text, const std::filesystem::path& file);

/// A place in a document, which must outlive it. The readers throw `InputError` for a missing or wrong value.
class Field {
public:
    explicit Field(const Document& document) : document_(&document), value_(&document.root) {}

    /// The same, but what is read from it may be as designers type it: "45" for a number, 1 for a flag, any case.
    [[nodiscard]] Field lenient() const;
    /// The same object, but members that it lacks come from `base`, which must outlive the result.
    [[nodiscard]] Field over(const Field& base) const;

    /// Whether it is there, and not null.
    explicit operator bool() const { return !is(Value::Kind::null); }
    [[nodiscard]] bool is(Value::Kind kind) const { return (missing_ ? Value::Kind::null : value_->kind) == kind; }
    [[nodiscard]] std::string_view key() const { return missing_ ? missing_key_ : value_->key; }
    [[nodiscard]] const std::filesystem::path& file() const { return document_->file; }

    /// A member of an object; it and the object may be missing. `key` must outlive the result.
    Field operator[](std::string_view key) const;
    /// Of a list; none if it is missing.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Field at(std::size_t index) const;
    [[nodiscard]] std::vector<Field> items() const;
    /// Of an object; none if it is missing.
    [[nodiscard]] std::vector<Field> members() const;
    void allow_only(const Words& keys) const;

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::string text_or(std::string_view fallback) const;
    [[nodiscard]] bool flag_or(bool fallback) const;
    [[nodiscard]] double exact() const;
    /// Always finite.
    [[nodiscard]] float number() const;
    [[nodiscard]] float number_or(float fallback) const { return *this ? number() : fallback; }
    [[nodiscard]] float within(float least, float most) const;
    /// From 0 to `most`.
    [[nodiscard]] std::size_t whole(std::size_t most = UINT32_MAX) const;
    [[nodiscard]] std::size_t whole_or(std::size_t fallback) const { return *this ? whole() : fallback; }
    /// An index into a list, and the item there.
    [[nodiscard]] std::size_t index_into(const Field& list) const;
    [[nodiscard]] Field item_of(const Field& list) const { return list.at(index_into(list)); }
    /// The index of its text among `words`, which are each a `what`.
    [[nodiscard]] std::size_t choice(const Words& words, std::string_view what) const;
    [[nodiscard]] std::vector<float> numbers(std::size_t count) const;
    template <class T, std::size_t Count = sizeof(T) / sizeof(float)>
    [[nodiscard]] T numbers_or(T fallback) const;

    /// `cause` with the file, the line and what this lies in.
    [[nodiscard]] std::string message(const std::string& cause) const;
    [[noreturn]] void fail(const std::string& cause) const;
    /// Fails with: "key" must be `wanted`, not what it is.
    [[noreturn]] void must_be(const std::string& wanted) const;

private:
    [[nodiscard]] Field child(const Value& value) const;
    [[nodiscard]] std::string place() const;

    const Document* document_;
    const Value* value_;  ///< If it is missing, the nearest object above it that is there.
    std::string_view missing_key_;
    const Field* base_ = nullptr;
    bool missing_ = false;
    bool lenient_ = false;
};

template <class T, std::size_t Count>
T Field::numbers_or(T fallback) const {
    if (*this) {
        std::memcpy(static_cast<void*>(&fallback), numbers(Count).data(), sizeof fallback);
    }
    return fallback;
}

/// Refuses a `version` that is not 1. A missing one is 1.
void check_version(const Field& version);

}  // namespace spinneret
