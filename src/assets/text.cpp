#include "assets/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "assets/json_output.hpp"

namespace spinneret {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t slips_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string json_string(std::string_view text) { return json_line(text); }

std::string in_quotes(std::string_view text) {
    std::size_t end = 200;
    if (text.size() <= end) {
        return json_string(text);
    }
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) {
        --end;
    }
    return json_string(std::string(text.substr(0, end)) + "...");
}

std::string number_text(float value) {
    std::array<char, 64> text{};
    const bool plain = value == 0 || (std::abs(value) >= 1e-5f && std::abs(value) < 1e10f);
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

std::string as_key(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    std::string key = lower_case(std::string(text.substr(0, text.find_last_not_of(" \t") + 1)));
    std::ranges::replace_if(
        key, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return key;
}

std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80; }));
}

std::string_view word_at(std::string_view text, std::size_t byte) {
    constexpr std::string_view breaks = " \t\r\n,:=[]{}";
    byte = std::min(byte, text.size());
    const std::size_t start = text.substr(0, byte).find_last_of(breaks) + 1;
    const std::size_t end = std::min(text.find_first_of(breaks, byte), text.size());
    return text.substr(start, std::max<std::size_t>(end - start, 1));
}

std::string_view nearest_word(std::string_view word, const Words& known) {
    constexpr std::size_t longest = 100;
    const std::string typed = as_key(word.substr(0, longest));
    std::size_t fewest = std::clamp<std::size_t>(typed.size() / 3, 1, 3) + 1;
    std::string_view best;
    for (const std::string_view candidate : known) {
        const std::size_t slips = slips_between(typed, as_key(candidate.substr(0, longest)));
        if (slips < fewest) {
            fewest = slips;
            best = candidate;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view word, const Words& known) {
    const std::string_view nearest = nearest_word(word, known);
    return nearest.empty() ? "" : "; did you mean " + in_quotes(nearest) + "?";
}

std::string suggestion(std::string_view word, const Words& known) {
    std::string text = did_you_mean(word, known);
    if (text.empty() && known.size() <= 40) {
        for (const std::string_view candidate : known) {
            text += (text.empty() ? "; the choices are " : ", ") + in_quotes(candidate);
        }
    }
    return text;
}

}  // namespace spinneret
