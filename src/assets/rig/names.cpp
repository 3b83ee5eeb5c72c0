#include "assets/rig/names.hpp"

#include <algorithm>

namespace spinneret::rigging {

std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    bool in_word = false;
    bool after_small = false;
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool small = letter >= 'a' && letter <= 'z';
        if (capital || small) {
            if (!in_word || (capital && after_small)) {
                words.emplace_back();
            }
            words.back() += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        in_word = capital || small;
        after_small = small;
    }
    return words;
}

bool mentions(std::string_view name, std::string_view keywords) {
    const std::vector<std::string> wanted = words_of(keywords);
    const auto is_wanted = [&](const std::string& word) { return std::ranges::find(wanted, word) != wanted.end(); };
    std::string before;
    for (const std::string& word : words_of(name)) {
        if (is_wanted(word) || is_wanted(before + word)) {
            return true;
        }
        before = word;
    }
    return false;
}

bool names_an_accessory(std::string_view name) {
    return mentions(name, "cape cloak tail ponytail wing wings skirt scarf weapon sword shield axe bow gun staff prop");
}

}  // namespace spinneret::rigging
