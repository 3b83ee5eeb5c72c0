#include "play/bench/event_log.hpp"

namespace spinneret::app {
namespace {

constexpr std::size_t most_entries = 500;

std::string details_of(const Game& game, const Event& event) {
    std::string text;
    const auto add = [&](const std::string& words) { text += (text.empty() ? "" : ", ") + words; };
    if (event.player) {
        add(game.name(game.players()[event.player.value - 1]));
    }
    for (const PartId part : {event.part, event.other != event.part ? event.other : PartId{}}) {
        if (const auto entity = game.entity_of(part)) {
            add(game.name(*entity));
        }
    }
    return event.reason == Reason::none ? text : text + " (" + std::string(name(event.reason)) + ")";
}

}  // namespace

void EventLog::observe(const Game& game, const View& view) {
    while (!entries_.empty() && entries_.front().tick >= view.tick && view.tick != last_tick_) {
        entries_.pop_front();
    }
    last_tick_ = view.tick;
    for (const Event& event : view.events) {
        entries_.push_front({view.tick, std::string(name(event.type)), details_of(game, event)});
        if (entries_.size() > most_entries) {
            entries_.pop_back();
        }
    }
}

void EventLog::draw(std::uint32_t tick) {
    if (ImGui::Button("Clear")) {
        clear();
    }
    ImGui::SameLine();
    filter_.Draw("Filter", -ImGui::GetFontSize() * 3);
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("\"claw,web\" shows only those; \"-hovered\" hides that.");
    }
    if (!ImGui::BeginTable("events", 3,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit)) {
        return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Tick");
    ImGui::TableSetupColumn("Event");
    ImGui::TableSetupColumn("Who, what and why", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableHeadersRow();
    for (const Entry& entry : entries_) {
        if (filter_.PassFilter((entry.type + " " + entry.details).c_str())) {
            ImGui::BeginDisabled(entry.tick > tick);
            ImGui::TableNextColumn();
            ImGui::Text("%u", entry.tick);
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(entry.type.c_str());
            ImGui::TableNextColumn();
            ImGui::TextWrapped("%s", entry.details.c_str());
            ImGui::EndDisabled();
        }
    }
    ImGui::EndTable();
}

}  // namespace spinneret::app
