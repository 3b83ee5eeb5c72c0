// Appends compact JSON to a string, and puts in the commas.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "spinneret/math.hpp"

namespace spinneret::app {

class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    /// `bracket` is '{' or '['.
    void open(char bracket);
    void close(char bracket) { out_ += bracket; }
    JsonWriter& key(std::string_view name);

    /// Bytes that are not UTF-8 become the replacement character.
    void text(std::string_view value);
    void flag(bool value) { literal(value ? "true" : "false"); }
    void null() { literal("null"); }
    void integer(std::uint64_t value);
    /// With all the digits that it takes to read the same float back. What is not finite is written as NaN.
    void number(float value);
    void point(Vec3 value);
    void rotation(Quat value);

private:
    void separate();
    void literal(std::string_view value);

    std::string& out_;
};

}  // namespace spinneret::app
