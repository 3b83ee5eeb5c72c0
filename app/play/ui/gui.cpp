#include "play/ui/gui.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace spinneret::app {
namespace {

// Where Debian, Fedora and Arch keep them.
constexpr std::array font_folders{"/usr/share/fonts/truetype/dejavu", "/usr/share/fonts/dejavu-sans-fonts",
                                  "/usr/share/fonts/TTF"};
// Latin, Greek, Cyrillic, punctuation and arrows.
constexpr std::array<ImWchar, 11> glyphs{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2026, 0x2190, 0x2193, 0xFFFD, 0xFFFD, 0};

ImFont* load_font(const char* file, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const char* folder : font_folders) {
        const std::filesystem::path path = std::filesystem::path(folder) / file;
        if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
            return atlas.AddFontFromFileTTF(path.c_str(), pixels, nullptr, glyphs.data());
        }
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels;
    return atlas.AddFontDefault(&built_in);
}

ImGuiStyle bench_style(float scale) {
    ImGuiStyle style;
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, ink::card);
    paint({ImGuiCol_Text}, ink::text);
    paint({ImGuiCol_TextDisabled}, ink::dim);
    paint({ImGuiCol_FrameBg, ImGuiCol_Tab, ImGuiCol_Header, ImGuiCol_TableHeaderBg}, IM_COL32(42, 49, 68, 255));
    paint({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_TabHovered, ImGuiCol_HeaderHovered},
          IM_COL32(60, 70, 96, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive,
           ImGuiCol_TabActive},
          IM_COL32(38, 122, 128, 255));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_PlotLines}, ink::accent);
    // Narrow and faint, since it lies under the digits.
    style.GrabMinSize = 5;
    paint({ImGuiCol_SliderGrab}, IM_COL32(96, 226, 214, 110));
    style.ScaleAllSizes(scale);
    return style;
}

}  // namespace

Gui::Gui(const GlContext& context) : context_(context) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(context.window(), context.handle());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::take(const SDL_Event& event) {
    waiting_.push_back(event);
    // The game always hears of what is let go, or a key could stay down for it.
    switch (event.type) {
        case SDL_KEYDOWN: return ImGui::GetIO().WantTextInput;
        case SDL_MOUSEMOTION:
            pointer_x_ = static_cast<float>(event.motion.x);
            return pointer_x_ >= panel_left_ || (is_clicked_ && ImGui::IsAnyItemActive());
        case SDL_MOUSEBUTTONDOWN: return static_cast<float>(event.button.x) >= panel_left_;
        case SDL_MOUSEWHEEL: return pointer_x_ >= panel_left_;
        default: return false;
    }
}

// ImGui looks at its input once a frame, so on a slow machine it would miss a click or a key that came and went
// within one. It is given one change a frame instead, and sees the pointer arrive before it is clicked.
void Gui::feed() {
    ImGuiIO& io = ImGui::GetIO();
    bool moved = false;
    for (bool changed = false; !changed && !waiting_.empty(); waiting_.pop_front()) {
        const SDL_Event& event = waiting_.front();
        if (event.type == SDL_MOUSEMOTION) {
            pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            moved = true;
        } else if (event.type == SDL_MOUSEBUTTONDOWN && moved) {
            break;
        } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
            changed = event.button.button == SDL_BUTTON_LEFT;
            is_clicked_ = changed ? event.type == SDL_MOUSEBUTTONDOWN : is_clicked_;
        } else if (ImGui_ImplSDL2_ProcessEvent(&event) && (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)) {
            io.KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            changed = io.WantTextInput;
        }
    }
    io.MousePos = pointer_;
    io.MouseDown[0] = is_clicked_;
}

Canvas Gui::begin() {
    Size window;
    SDL_GetWindowSize(context_.window(), &window.width, &window.height);
    const float fit = std::min(static_cast<float>(window.width) / 1120, static_cast<float>(window.height) / 720);
    // In steps, so that dragging the window's edge does not make new fonts for every frame.
    const float scale = std::clamp(std::floor(fit * 8) / 8, 0.5f, 4.0f);
    const float density =
        std::max(static_cast<float>(context_.drawable_size().height) / std::max(window.height, 1), 1.0f);
    ImGui_ImplOpenGL3_NewFrame();
    if (scale != scale_ || std::abs(density - density_) > 0.1f) {
        load_fonts(scale, density);
    }
    ImGui_ImplSDL2_NewFrame();
    feed();
    ImGui::NewFrame();
    return {*ImGui::GetBackgroundDrawList(), fonts_, scale};
}

void Gui::finish(float panel_width) {
    panel_left_ = panel_width > 0 ? ImGui::GetIO().DisplaySize.x - panel_width * scale_ : FLT_MAX;
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::load_fonts(float scale, float density) {
    scale_ = scale;
    density_ = density;
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    for (std::size_t index = 0; index < fonts_.size(); ++index) {
        const Face& face = faces.at(index);
        fonts_.at(index) =
            load_font(face.bold ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf", std::round(face.size * scale * density));
    }
    io.FontGlobalScale = 1 / density;
    ImGui::GetStyle() = bench_style(scale);
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

}  // namespace spinneret::app
