#include <array>
#include <cstdio>

#include "capi/call.hpp"

std::string spinneret::capi::number_text(double number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%g", number);
    return text.data();
}
