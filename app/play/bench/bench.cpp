#include "play/bench/bench.hpp"

#include <imgui_stdlib.h>

#include "play/bench/widgets.hpp"

namespace spinneret::app {
namespace {

void draw_views(DrawOptions& draw) {
    const auto option = [](const char* label, bool& value, const char* meaning) {
        ImGui::Checkbox(label, &value);
        ImGui::Indent(ImGui::GetFrameHeightWithSpacing());
        explain(meaning);
        ImGui::Unindent(ImGui::GetFrameHeightWithSpacing());
        ImGui::Spacing();
    };
    option("Colliders", draw.debug.colliders, "The shapes that really collide.");
    option("Snap points", draw.debug.snap_points, "Where weaveables join, and which way each point faces.");
    option("Links", draw.debug.links, "What is combined with what.");
    option("Loads", draw.debug.loads, "The load on each line, and on each link that has a strength.");
    option("Web rays", draw.debug.web_rays, "A blanket's rays, the rays that were turned, and its joints.");
    ImGui::Separator();
    option("Skinned webs", draw.skinned_webs, "A web model on the blanket's joints, in place of the sheet.");
    option("Aiming aids", draw.aids, "The arrow, the outline, the ghost and the markers.");
}

template <class Draw>
void tab(const char* label, const Draw& draw) {
    if (ImGui::BeginTabItem(label)) {
        draw();
        ImGui::EndTabItem();
    }
}

}  // namespace

void Bench::observe(const Game& game, const View& view) {
    log_.observe(game, view);
    costs_.observe(game);
}

void Bench::draw(const BenchFrame& frame, float scale) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float gap = 8 * scale;
    ImGui::SetNextWindowPos({screen.x - width * scale, gap});
    ImGui::SetNextWindowSize({width * scale - gap, screen.y - 2 * gap});
    ImGui::Begin("Bench", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    if (frame.level != nullptr) {
        draw_time(frame, frame.level->session());
    } else {
        explain("A match is shared, so it cannot be paused, rewound or tuned.");
    }
    shows_inspector_ = false;
    if (ImGui::BeginTabBar("tabs")) {
        if (frame.level != nullptr) {
            tab("Tuning", [&] { tuning_.draw(*frame.level, frame.notices); });
            tab("Edit", [&] {
                shows_inspector_ = true;
                inspector.draw(*frame.level, frame.notices);
            });
        }
        tab("Views", [&] { draw_views(frame.draw); });
        tab("Events", [&] { log_.draw(frame.session.game().tick()); });
        tab("Costs", [&] { costs_.draw(); });
        if (frame.level != nullptr) {
            tab("Level", [&] { draw_level(frame, *frame.level); });
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
}

void Bench::draw_time(const BenchFrame& frame, LocalSession& session) {
    const Timeline& timeline = session.timeline();
    const std::uint32_t now = session.game().tick(), first = timeline.first(), last = timeline.last();
    const auto seek = [&](std::uint32_t tick) {
        paused = true;
        session.seek(tick);
        frame.jumped();
    };
    const ImVec2 size{ImGui::GetFontSize() * 4.5f, 0};
    if (ImGui::Button(paused ? "Play###pause" : "Pause###pause", size)) {
        paused = !paused;
    }
    ImGui::PushButtonRepeat(true);
    ImGui::SameLine();
    if (ImGui::Button("< Back", size) && now > first) {
        seek(now - 1);
    }
    ImGui::SameLine();
    if (ImGui::Button("Step >", size)) {
        paused = true;
        if (now < last && !session.has_news() && !frame.stage.has_waiting_press()) {
            seek(now + 1);
        } else {
            frame.stage.step();
        }
    }
    ImGui::PopButtonRepeat();
    ImGui::SameLine();
    if (now < last) {
        ImGui::TextDisabled("%.2f s ago", static_cast<float>(last - now) * tick_seconds);
    } else {
        ImGui::TextDisabled("F1 closes the bench");
    }
    ImGui::SetNextItemWidth(-1);
    if (std::uint32_t tick = now; ImGui::SliderScalar("##timeline", ImGuiDataType_U32, &tick, &first, &last, "tick %u",
                                                      ImGuiSliderFlags_AlwaysClamp)) {
        seek(tick);
    }
    ImGui::Spacing();
}

void Bench::draw_level(const BenchFrame& frame, Level& level) {
    ImGui::BeginChild("level");
    const Session& session = level.session();
    const bool holding = frame.stage.latest().players.at(session.seat()).hold.has_value();
    ImGui::TextUnformatted("Blueprint");
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
    ImGui::InputTextWithHint("##name", "name", &blueprint_name_);
    ImGui::SameLine();
    ImGui::BeginDisabled(!holding);
    if (ImGui::Button("Save what is held", {-1, 0})) {
        frame.palette.save_held(session, blueprint_name_);
    }
    ImGui::EndDisabled();
    explain("A level with a palette offers every saved blueprint.");
    ImGui::Separator();
    ImGui::TextUnformatted("Props");
    explain("Drop a .glb or .gltf file on the window to add it as a prop.");
    ImGui::Separator();
    ImGui::TextUnformatted("These files are reloaded when they change");
    for (const std::filesystem::path& file : level.scene().inputs) {
        explain(file.c_str());
    }
    if (!level.scene().warnings.empty()) {
        ImGui::Separator();
        ImGui::TextUnformatted("Warnings");
    }
    for (const std::string& warning : level.scene().warnings) {
        explain(warning.c_str());
    }
    ImGui::EndChild();
}

}  // namespace spinneret::app
