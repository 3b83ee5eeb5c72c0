// Flat drawing for the HUD and the menus, in units of which the window is about 720 tall.
#pragma once

#include <imgui.h>

#include <array>
#include <string_view>

#include "play/ui/prompts.hpp"

namespace spinneret::app {

namespace ink {
inline constexpr ImU32 text = IM_COL32(238, 240, 246, 255);
inline constexpr ImU32 dim = IM_COL32(164, 172, 192, 255);
inline constexpr ImU32 dark = IM_COL32(18, 22, 34, 255);
inline constexpr ImU32 accent = IM_COL32(96, 226, 214, 255);
inline constexpr ImU32 gold = IM_COL32(255, 208, 96, 255);
inline constexpr ImU32 panel = IM_COL32(18, 22, 34, 200);
inline constexpr ImU32 card = IM_COL32(20, 25, 38, 244);
inline constexpr ImU32 trouble = IM_COL32(132, 34, 44, 240);
}  // namespace ink

enum class Font { small, key, body, strong, title };

struct Face {
    float size = 0;
    bool bold = false;
};
/// By `Font`. ImGui's windows use the first.
inline constexpr std::array<Face, 5> faces{{{15}, {13, true}, {19}, {19, true}, {36, true}}};
using Fonts = std::array<ImFont*, faces.size()>;

struct Rect {
    Vec2 at, size;
    [[nodiscard]] Vec2 center() const { return {at.x + size.x / 2, at.y + size.y / 2}; }
    [[nodiscard]] bool contains(Vec2 point) const {
        return point.x >= at.x && point.y >= at.y && point.x < at.x + size.x && point.y < at.y + size.y;
    }
};

struct Pen {
    Font font = Font::body;
    ImU32 color = ink::text;
    float wrap = 1e6f;  ///< The width at which a line is broken.
};

/// Parts of a size, which say which point of a thing goes to a given place.
inline constexpr Vec2 top_left{0, 0}, top_center{0.5f, 0}, mid_left{0, 0.5f}, centered{0.5f, 0.5f}, mid_right{1, 0.5f},
    bottom_center{0.5f, 1};

class Canvas {
public:
    Canvas(ImDrawList& list, const Fonts& fonts, float scale) : list_(list), fonts_(fonts), scale_(scale) {}

    [[nodiscard]] Vec2 size() const;
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] Vec2 measure(const Phrase& phrase, const Pen& pen) const { return lay_out(phrase, pen, nullptr); }

    void fill(const Rect& rect, ImU32 color, float rounding = 8) const;
    void outline(const Rect& rect, ImU32 color, float rounding = 8) const;
    void picture(const Rect& rect, unsigned texture) const;
    /// These return the size that they took.
    Vec2 write(const Phrase& phrase, Vec2 at, Vec2 anchor, const Pen& pen) const;
    Vec2 write(std::string_view text, Vec2 at, Vec2 anchor, const Pen& pen) const;
    /// The phrase on a panel of its own.
    Vec2 badge(const Phrase& phrase, Vec2 at, Vec2 anchor, const Pen& pen, ImU32 color = ink::panel) const;

private:
    Vec2 lay_out(const Phrase& phrase, const Pen& pen, const Vec2* draw_at) const;
    [[nodiscard]] float width(std::string_view text, Font which) const;
    void put(std::string_view text, Vec2 at, Font which, ImU32 color) const;
    [[nodiscard]] ImFont* font(Font which) const { return fonts_.at(static_cast<std::size_t>(which)); }
    [[nodiscard]] ImVec2 on_screen(Vec2 at) const;

    ImDrawList& list_;
    const Fonts& fonts_;
    float scale_;
};

}  // namespace spinneret::app
