// The readers that are fuzzed. Each must refuse its bytes with an `InputError`, or give something that plays.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spinneret::fuzz {

struct Reader {
    std::string_view name;
    /// Whether the bytes were accepted. Any other exception, like a crash, is a fault.
    bool (*accepts)(std::string_view bytes);
    /// Good inputs to start from, made of the project's own files. Call it from the checkout.
    std::vector<std::string> (*seeds)();
};

std::span<const Reader> readers();

}  // namespace spinneret::fuzz
