// What the bench's tabs have in common.
#pragma once

#include <imgui.h>

namespace spinneret::app {

inline void explain(const char* text) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text);
    ImGui::PopTextWrapPos();
}

/// For the next widget, which gets the rest of the line.
inline void label(const char* text, ImU32 color) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color), "%s", text);
    ImGui::SameLine(ImGui::GetFontSize() * 7);
    ImGui::SetNextItemWidth(-1);
}

}  // namespace spinneret::app
