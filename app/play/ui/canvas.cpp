#include "play/ui/canvas.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace spinneret::app {
namespace {

constexpr float key_height = 20, key_padding = 6, key_gap = 3;
constexpr float line_spacing = 1.3f;
constexpr Vec2 badge_padding{14, 7};

float size_of(Font font) { return faces.at(static_cast<std::size_t>(font)).size; }

// A line may break after a space, or after a slash of a long path.
std::vector<Run> words_of(const Phrase& phrase) {
    std::vector<Run> words;
    for (const Run& run : phrase) {
        for (std::string_view rest = run.text; !rest.empty();) {
            const std::size_t length =
                run.key ? rest.size() : std::min(rest.find_first_of(" /\n"), rest.size() - 1) + 1;
            words.push_back({std::string(rest.substr(0, length)), run.key});
            rest.remove_prefix(length);
        }
    }
    return words;
}

Vec2 corner(Vec2 at, Vec2 anchor, Vec2 size) { return {at.x - size.x * anchor.x, at.y - size.y * anchor.y}; }

}  // namespace

Vec2 Canvas::size() const { return {ImGui::GetIO().DisplaySize.x / scale_, ImGui::GetIO().DisplaySize.y / scale_}; }

ImVec2 Canvas::on_screen(Vec2 at) const { return {std::round(at.x * scale_), std::round(at.y * scale_)}; }

void Canvas::fill(const Rect& rect, ImU32 color, float rounding) const {
    list_.AddRectFilled(on_screen(rect.at), on_screen({rect.at.x + rect.size.x, rect.at.y + rect.size.y}), color,
                        rounding * scale_);
}

void Canvas::picture(const Rect& rect, unsigned texture) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui takes a texture's name as a pointer.
    list_.AddImageRounded(reinterpret_cast<ImTextureID>(std::uintptr_t{texture}), on_screen(rect.at),
                          on_screen({rect.at.x + rect.size.x, rect.at.y + rect.size.y}), {0, 0}, {1, 1}, IM_COL32_WHITE,
                          8 * scale_);
}

void Canvas::outline(const Rect& rect, ImU32 color, float rounding) const {
    list_.AddRect(on_screen(rect.at), on_screen({rect.at.x + rect.size.x, rect.at.y + rect.size.y}), color,
                  rounding * scale_, 0, 1.5f * scale_);
}

float Canvas::width(std::string_view text, Font which) const {
    const float size = font(which)->FontSize * ImGui::GetIO().FontGlobalScale;
    return font(which)->CalcTextSizeA(size, FLT_MAX, 0, text.data(), text.data() + text.size()).x / scale_;
}

void Canvas::put(std::string_view text, Vec2 at, Font which, ImU32 color) const {
    const float size = font(which)->FontSize * ImGui::GetIO().FontGlobalScale;
    list_.AddText(font(which), size, on_screen({at.x, at.y - size_of(which) / 2}), color, text.data(),
                  text.data() + text.size());
}

Vec2 Canvas::lay_out(const Phrase& phrase, const Pen& pen, const Vec2* draw_at) const {
    const float line = size_of(pen.font) * line_spacing;
    Vec2 next;
    float widest = 0;
    for (const Run& word : words_of(phrase)) {
        const float key_width = std::max(width(word.text, Font::key) + 2 * key_padding, key_height);
        const float advance = word.key ? key_width + key_gap : width(word.text, pen.font);
        const bool punctuation = !word.key && word.text.find_first_of(",.;:!?)") == 0;
        if (next.x > 0 && next.x + advance > pen.wrap && !punctuation) {
            next = {0, next.y + line};
        }
        if (draw_at != nullptr) {
            const Vec2 middle{draw_at->x + next.x, draw_at->y + next.y + line / 2};
            if (word.key) {
                fill({{middle.x, middle.y - key_height / 2}, {key_width, key_height}}, pen.color, 4);
                put(word.text, {middle.x + (key_width - width(word.text, Font::key)) / 2, middle.y}, Font::key,
                    ink::dark);
            } else {
                put(word.text, middle, pen.font, pen.color);
            }
        }
        widest = std::max(widest, next.x + advance);
        next = word.text.ends_with('\n') ? Vec2{0, next.y + line} : Vec2{next.x + advance, next.y};
    }
    return {widest, next.y + line};
}

Vec2 Canvas::write(const Phrase& phrase, Vec2 at, Vec2 anchor, const Pen& pen) const {
    const Vec2 start = corner(at, anchor, measure(phrase, pen));
    return lay_out(phrase, pen, &start);
}

Vec2 Canvas::write(std::string_view text, Vec2 at, Vec2 anchor, const Pen& pen) const {
    return write(Phrase{{std::string(text)}}, at, anchor, pen);
}

Vec2 Canvas::badge(const Phrase& phrase, Vec2 at, Vec2 anchor, const Pen& pen, ImU32 color) const {
    const Vec2 inside = measure(phrase, pen);
    const Vec2 size{inside.x + 2 * badge_padding.x, inside.y + 2 * badge_padding.y};
    const Rect rect{corner(at, anchor, size), size};
    fill(rect, color);
    write(phrase, rect.center(), centered, pen);
    return size;
}

}  // namespace spinneret::app
