// libFuzzer's entry points. SPINNERET_FUZZ names the reader, and the seeds go into the folder that is the first
// argument.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>

#include "fuzz/readers.hpp"

namespace {

using spinneret::fuzz::Reader;

const Reader* chosen = nullptr;

/// Changes to single bytes seldom turn one valid number in a text into another that matters.
bool replace_a_number(std::string& text, std::minstd_rand& random) {
    constexpr std::array extremes{"0",     "1",    "2",    "3",     "-1",   "7",          "255",       "65536",
                                  "99999", "1e-4", "1e-9", "1e-40", "1e9",  "3e38",       "-3e38",     "1e300",
                                  "0.5",   "30",   "1000", "nan",   "-inf", "2147483647", "4294967295"};
    const std::string_view readable = std::string_view(text).substr(0, text.find('\0'));
    const std::size_t digit = readable.find_first_of("0123456789", random() % (readable.size() + 1));
    if (digit == std::string_view::npos) {
        return false;
    }
    const std::size_t from = readable.find_last_not_of("0123456789.-", digit) + 1;
    text.replace(from, readable.find_first_not_of("0123456789.e-", digit) - from, extremes[random() % extremes.size()]);
    return true;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer chose these declarations.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const char* name = std::getenv("SPINNERET_FUZZ");
    const std::span<const Reader> all = spinneret::fuzz::readers();
    const auto found = std::ranges::find(all, std::string_view(name != nullptr ? name : ""), &Reader::name);
    if (found == all.end()) {
        std::cerr << "Set SPINNERET_FUZZ to scene, gltf, tuning, blueprint, recording or packet.\n";
        std::exit(2);
    }
    chosen = &*found;
    if (const std::filesystem::path corpus = *count > 1 ? (*arguments)[1] : ""; is_directory(corpus)) {
        int number = 0;
        for (const std::string& seed : chosen->seeds()) {
            std::ofstream(corpus / ("seed-" + std::to_string(number++)), std::ios::binary) << seed;
        }
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    std::minstd_rand random(seed);
    std::string text(data, data + size);
    if (random() % 2 == 0 || !replace_a_number(text, random) || text.size() > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
