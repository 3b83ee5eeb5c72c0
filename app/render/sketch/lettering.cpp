// A small alphabet of pen strokes, so that letters in the world need no font file.
#include "render/sketch/strokes.hpp"

namespace spinneret::app {
namespace {

// Each pair of digits is a point, from 00 at the bottom left to 68 at the top right. A space lifts the pen.
// clang-format off
constexpr std::array<std::string_view, 26> capitals{
    "003860 1353",                      "00084857564505 455463615000",      "67582817060211205061",
    "000838576563513000",                "68080060 0444",                    "680800 0444",
    "675828170602112040516264 6434",    "0008 6068 0464",                   "3038 1858 1050",
    "58524130201102",                   "0008 6803 2460",                   "080060",
    "0008336860",                       "00086068",                         "20405162665748281706021120",
    "000848576665544303",                 "20405162665748281706021120 4260",  "00084857665404 3460",
    "675818070615536261501001",         "3038 0868",                        "0802112040516268",
    "083068",                           "0810355068",                       "0068 0860",
    "083468 3430",                      "08680060"};
constexpr std::array<std::string_view, 10> digits{
    "204051574828171120",              "163830 1050",                      "17284857551050",
    "17284857564535 455451402011",      "40481262",                         "581815455451402011",
    "5748281711204051534414",           "185820",                           "2515172848575545251411204051544525",
    "1120405157482817152454"};
// clang-format on
constexpr std::string_view unknown = "17284857563432 3030";

std::string_view glyph(char letter) {
    if (letter >= 'a' && letter <= 'z') {
        return capitals[letter - 'a'];
    }
    if (letter >= 'A' && letter <= 'Z') {
        return capitals[letter - 'A'];
    }
    if (letter >= '0' && letter <= '9') {
        return digits[letter - '0'];
    }
    switch (letter) {
        case ' ': return "";
        case '!': return "3833 3030";
        case '+': return "3137 0464";
        case '%': return "0068 1717 5151";
        default: return unknown;
    }
}

}  // namespace

void Strokes::text(Vec3 at, float height, std::string_view letters, const Pen& pen) {
    const float unit = height / 8;
    constexpr float advance = 9;
    Vec3 origin =
        at - right_ * ((advance * (static_cast<float>(letters.size()) - 1) / 2 + 3) * unit) - upward_ * (4 * unit);
    for (const char letter : letters) {
        std::string_view rest = glyph(letter);
        while (!rest.empty()) {
            const std::string_view stroke = rest.substr(0, rest.find(' '));
            rest.remove_prefix(std::min(stroke.size() + 1, rest.size()));
            knots_.clear();
            for (std::size_t i = 0; i + 1 < stroke.size(); i += 2) {
                const auto x = static_cast<float>(stroke[i] - '0'), y = static_cast<float>(stroke[i + 1] - '0');
                knots_.push_back({origin + (right_ * x + upward_ * y) * unit});
            }
            path(knots_, pen);
        }
        origin += right_ * (advance * unit);
    }
}

}  // namespace spinneret::app
