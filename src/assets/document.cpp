#include "assets/document.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "assets/input_error.hpp"

namespace spinneret {
namespace {

using Kind = Value::Kind;

/// From the root down to the target.
std::vector<const Value*> path_to(const Value& root, const Value& target) {
    std::vector<const Value*> path{&root};
    while (path.back() != &target) {
        path.push_back(&*std::prev(std::ranges::upper_bound(path.back()->items, target.order, {}, &Value::order)));
    }
    return path;
}

/// `entity "crate"` for an item with a name, and otherwise `entities[3]`.
std::string item_label(const Value& list, const Value& item) {
    const auto parts = std::ranges::find(item.items, "parts", &Value::key);
    if (list.key == "links" && parts != item.items.end() && parts->items.size() == 2 && !parts->items[0].text.empty()) {
        return "link of " + in_quotes(parts->items[0].text) + " and " + in_quotes(parts->items[1].text);
    }
    const auto name = std::ranges::find(item.items, "name", &Value::key);
    if (name == item.items.end() || name->text.empty() || !list.key.ends_with('s')) {
        return list.key + "[" + std::to_string(&item - list.items.data()) + "]";
    }
    const std::string one = list.key == "entities" ? "entity"
                            : list.key == "meshes" ? "mesh"
                                                   : list.key.substr(0, list.key.size() - 1);
    return one + " " + in_quotes(name->text);
}

std::string shown(const Value& value, bool outermost = true) {
    switch (value.kind) {
        case Kind::null: return "null";
        case Kind::flag: return value.number != 0 ? "true" : "false";
        case Kind::text: return in_quotes(value.text);
        case Kind::object: return "an object";
        case Kind::number: {
            std::array<char, 32> text{};
            const auto written = std::to_chars(text.begin(), text.end(), value.number, std::chars_format::general, 10);
            return {text.data(), written.ptr};
        }
        default: break;
    }
    if (!outermost || value.items.size() > 4) {
        return "a list of " + std::to_string(value.items.size());
    }
    std::string text = "[";
    for (const Value& item : value.items) {
        text += (text.size() > 1 ? ", " : "") + shown(item, false);
    }
    return text + "]";
}

/// The numbers in "45", "1, 0, 2.5" or "(1 0 2.5)"; none if there is anything else.
std::vector<double> typed_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t,;+()[]", at)) != std::string_view::npos;) {
        const auto read = std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
        if (read.ec != std::errc{} || !(std::abs(numbers.back()) <= std::numeric_limits<float>::max())) {
            return {};
        }
        at = static_cast<std::size_t>(read.ptr - text.data());
    }
    return numbers;
}

}  // namespace

Field Field::lenient() const {
    Field field = *this;
    field.lenient_ = true;
    return field;
}

Field Field::over(const Field& base) const {
    Field field = *this;
    field.base_ = &base;
    return field;
}

Field Field::child(const Value& value) const {
    Field field = *this;
    field.value_ = &value;
    field.base_ = nullptr;
    return field;
}

Field Field::operator[](std::string_view key) const {
    if (*this) {
        if (!is(Kind::object)) {
            must_be("an object");
        }
        for (const Value& member : value_->items) {
            if (member.key == key || (lenient_ && as_key(member.key) == key)) {
                return child(member);
            }
        }
    }
    if (base_ != nullptr) {
        return (*base_)[key];
    }
    Field field = *this;
    field.missing_key_ = missing_ ? missing_key_ : key;
    field.missing_ = true;
    return field;
}

std::size_t Field::size() const {
    if (*this && !is(Kind::list)) {
        must_be("a list");
    }
    return *this ? value_->items.size() : 0;
}

Field Field::at(std::size_t index) const {
    if (index >= size()) {
        must_be("a list of at least " + std::to_string(index + 1));
    }
    return child(value_->items[index]);
}

std::vector<Field> Field::items() const {
    std::vector<Field> fields;
    fields.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) {
        fields.push_back(child(value_->items[i]));
    }
    return fields;
}

std::vector<Field> Field::members() const {
    std::vector<Field> fields;
    if (*this) {
        if (!is(Kind::object)) {
            must_be("an object");
        }
        for (const Value& member : value_->items) {
            fields.push_back(child(member));
        }
    }
    return fields;
}

void Field::allow_only(const Words& keys) const {
    if (!missing_ && !is(Kind::object)) {
        must_be("an object");
    }
    for (const Field& member : members()) {
        if (std::ranges::find(keys, member.key()) == keys.end()) {
            member.fail("unknown key " + in_quotes(member.key()) + suggestion(member.key(), keys));
        }
    }
}

const std::string& Field::text() const {
    if (!is(Kind::text)) {
        must_be("text in quotes");
    }
    return value_->text;
}

std::string Field::text_or(std::string_view fallback) const {
    if (lenient_ && is(Kind::number)) {
        return shown(*value_);
    }
    return *this ? text() : std::string(fallback);
}

bool Field::flag_or(bool fallback) const {
    if (!*this || is(Kind::flag)) {
        return *this ? value_->number != 0 : fallback;
    }
    if (lenient_ && (is(Kind::text) || is(Kind::number))) {
        static const Words no_and_yes{"false", "true", "0", "1", "0.0", "1.0", "no", "yes", "off", "on"};
        const auto found = std::ranges::find(no_and_yes, as_key(text_or("")));
        if (found != no_and_yes.end()) {
            return (found - no_and_yes.begin()) % 2 == 1;
        }
    }
    must_be("true or false");
}

double Field::exact() const {
    if (lenient_ && is(Kind::text)) {
        if (const std::vector<double> typed = typed_numbers(value_->text); typed.size() == 1) {
            return typed[0];
        }
    }
    if (!is(Kind::number) || std::isnan(value_->number)) {
        must_be("a number");
    }
    return value_->number;
}

float Field::number() const {
    // The shortest text for the largest float lies just above it.
    constexpr double largest = std::numeric_limits<float>::max();
    const double value = exact();
    if (std::abs(value) > largest * 1.0000001) {
        must_be("a smaller number");
    }
    return static_cast<float>(std::clamp(value, -largest, largest));
}

float Field::within(float least, float most) const {
    const float value = number();
    if (value < least || value > most) {
        must_be("from " + number_text(least) + " to " + number_text(most));
    }
    return value;
}

std::size_t Field::whole(std::size_t most) const {
    const double value = exact();
    if (value < 0 || value > static_cast<double>(most) || value != std::floor(value)) {
        must_be("a whole number from 0 to " + std::to_string(most));
    }
    return static_cast<std::size_t>(value);
}

std::size_t Field::index_into(const Field& list) const {
    const double value = exact();
    if (value < 0 || value >= static_cast<double>(list.size()) || value != std::floor(value)) {
        must_be("the index of one of the " + std::to_string(list.size()) + " " + std::string(list.key()));
    }
    return static_cast<std::size_t>(value);
}

std::size_t Field::choice(const Words& words, std::string_view what) const {
    const auto found = std::ranges::find(words, lenient_ ? as_key(text()) : text());
    if (found == words.end()) {
        fail("unknown " + std::string(what) + " " + in_quotes(text()) + suggestion(text(), words));
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::vector<float> Field::numbers(std::size_t count) const {
    std::vector<float> result;
    if (lenient_ && is(Kind::text)) {
        const std::vector<double> typed = typed_numbers(value_->text);
        result.assign(typed.begin(), typed.end());
    } else if (is(Kind::list) && size() == count) {
        for (const Field& item : items()) {
            result.push_back(item.number());
        }
    }
    if (result.size() != count) {
        must_be("a list of " + std::to_string(count) + " numbers");
    }
    return result;
}

std::string Field::place() const {
    const std::vector<const Value*> path = path_to(document_->root, *value_);
    std::string text = document_->has_lines ? "line " + std::to_string(value_->line) : "";
    for (std::size_t i = 1; i < path.size(); ++i) {
        const bool is_item = path[i - 1]->kind == Kind::list;
        const bool is_named_in_the_cause = i + 1 == path.size() && !missing_ && !is_item;
        if (path[i]->kind == Kind::object && !is_named_in_the_cause) {
            text += (text.empty() ? "" : ", ") + (is_item ? item_label(*path[i - 1], *path[i]) : path[i]->key);
        }
    }
    return text;
}

std::string Field::message(const std::string& cause) const { return InputError(file(), place(), cause).what(); }

void Field::fail(const std::string& cause) const { throw InputError(file(), place(), cause); }

void Field::must_be(const std::string& wanted) const {
    if (missing_) {
        fail(in_quotes(missing_key_) + " is missing");
    }
    std::vector<const Value*> path = path_to(document_->root, *value_);
    std::ranges::reverse(path);
    const auto keyed = std::ranges::find_if(path, [](const Value* value) { return !value->key.empty(); });
    const std::string subject = keyed == path.end()     ? "the file"
                                : keyed == path.begin() ? in_quotes(key())
                                                        : "an item of " + in_quotes((*keyed)->key);
    fail(subject + " must be " + wanted + ", not " + shown(*value_));
}

void check_version(const Field& version) {
    if (version && version.exact() != 1) {
        version.must_be("1, the only one that this version of Spinneret reads");
    }
}

}  // namespace spinneret
