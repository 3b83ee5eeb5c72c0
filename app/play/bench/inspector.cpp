#include "play/bench/inspector.hpp"

#include <SDL_mouse.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "assets/input_error.hpp"
#include "base/geometry.hpp"
#include "play/bench/widgets.hpp"
#include "play/ui/canvas.hpp"

namespace spinneret::app {
namespace {

constexpr Input left_click{Input::Kind::mouse, SDL_BUTTON_LEFT}, right_click{Input::Kind::mouse, SDL_BUTTON_RIGHT};
constexpr float drag_step = 0.05f, turn_step = 15;

struct Pick {
    std::size_t entity = 0;
    Vec3 point;
};

/// What is not solid counts by its bounds, and comes before terrain alone.
std::optional<Pick> pick(const Game& game, const Ray& ray) {
    const Hit hit = game.queries().cast_ray(ray, Filter{});
    std::optional<std::size_t> found = game.entity_of(hit.part);
    float nearest = hit ? hit.distance : ray.length;
    const bool is_thing = found && game.definition(*found).role != Role::terrain;
    for (std::size_t entity = 0; !is_thing && entity < game.entity_count(); ++entity) {
        const Entity& definition = game.definition(entity);
        if (is_zone(definition.role) || definition.role == Role::pickup) {
            const Pose into = inverse(game.entity(entity).pose);
            const float away = entry_distance({into * ray.origin, into.rotation * ray.direction, ray.length},
                                              definition.geometry->bounds)
                                   .value_or(0);
            found = away > 0 && away <= nearest ? entity : found;
            nearest = found == entity ? away : nearest;
        }
    }
    return found ? std::optional(Pick{*found, along(ray, nearest)}) : std::nullopt;
}

void draw_saving(Level& level, Notices& notices) {
    ImGui::BeginDisabled(!level.has_edits());
    if (ImGui::Button(level.has_edits() ? "Save the scene *###save" : "Save the scene###save", {-1, 0})) {
        try {
            notices.say("Saved " + level.save_scene().string());
        } catch (const InputError& error) {
            notices.complain(error.what());
        }
    }
    ImGui::EndDisabled();
}

}  // namespace

void Inspector::press(const Signal& signal, const Game& game, const Ray& ray) {
    const std::optional<Pick> found = pick(game, ray);
    if (found && found->entity == chosen_ && found->entity < game.scene().entities.size()) {
        drag_ = {signal.input, found->point,
                 signal.input == left_click ? up : normalized(level(ray.direction), unit_axes[0])};
    } else {
        clicked_ = found ? std::optional(found->entity) : std::nullopt;
    }
}

void Inspector::place(const Pose& pose) {
    change_ = [entity = chosen_.value_or(0), pose](SceneEdit& edit, const Scene& scene) {
        edit.move(scene, entity, pose);
    };
}

bool Inspector::take(const Signal& signal, const Level& level, const Stage& stage) {
    const Ray ray = stage.pointer_ray(signal.at);
    if (signal.kind == Signal::Kind::down && (signal.input == left_click || signal.input == right_click)) {
        press(signal, level.session().game(), ray);
        return true;
    }
    if (drag_ && signal.kind == Signal::Kind::pointer) {
        const float away = dot(drag_->from - ray.origin, drag_->normal) / dot(ray.direction, drag_->normal);
        const Vec3 move = (along(ray, away) - drag_->from) / drag_step;
        const Vec3 steps =
            drag_->button == left_click ? Vec3{std::round(move.x), 0, std::round(move.z)} : up * std::round(move.y);
        drag_->move = away > 0 && away < ray.length ? steps * drag_step : drag_->move;
    } else if (drag_ && signal.kind == Signal::Kind::up && signal.input == drag_->button) {
        if (drag_->move != Vec3{} && chosen_ && *chosen_ < level.scene().entities.size()) {
            place(Pose{drag_->move} * level.scene().entities[*chosen_].pose);
        }
        drag_.reset();
    }
    return false;
}

void Inspector::draw_placing(const Entity& entity) {
    label("position", ink::text);
    ImGui::DragFloat3("##position", &position_.x, 0.02f, 0, 0, "%.2f");
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        place({position_, entity.pose.rotation});
    }
    label("rotation", ink::text);
    for (const auto& [name, degrees] : {std::pair("Turn left", turn_step), {"Turn right", -turn_step}}) {
        if (ImGui::Button(name)) {
            place({entity.pose.position, rotation_about(up, degrees) * entity.pose.rotation});
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void Inspector::draw_section(KeySection& section) {
    for (KeyRow& row : section.rows) {
        ImGui::PushID(row.key.c_str());
        label(row.key.c_str(), row.is_set ? ink::gold : ink::text);
        if (bool on = row.value == "true"; row.is_flag) {
            change_ = ImGui::Checkbox("##flag", &on) ? section.change(row.key, on ? "true" : "false") : change_;
        } else {
            ImGui::InputText("##value", &row.value, ImGuiInputTextFlags_AutoSelectAll);
            change_ = ImGui::IsItemDeactivatedAfterEdit() ? section.change(row.key, row.value) : change_;
        }
        ImGui::PopID();
    }
    if (section.remove && ImGui::Button("Remove this link")) {
        change_ = section.remove;
    }
}

void Inspector::draw(Level& level, Notices& notices) {
    draw_saving(level, notices);
    ImGui::PushID(static_cast<int>(chosen_.value_or(0)));
    draw_sheet(level, notices);
    ImGui::PopID();
    if (clicked_ != chosen_) {
        chosen_ = clicked_;
        refresh();
    }
}

void Inspector::draw_sheet(Level& level, Notices& notices) {
    const Scene& scene = level.scene();
    if (!chosen_ || *chosen_ >= scene.entities.size()) {
        explain(
            chosen_
                ? "That was added in play, and is not in the scene."
                : "Click anything to see its keys. Drag it again to move it, or with the right button up and down.");
        return;
    }
    const Entity& entity = scene.entities[*chosen_];
    if (sheet_.empty()) {
        try {
            sheet_ = key_sheet(level.scene_edit(), scene, *chosen_);
            position_ = entity.pose.position;
        } catch (const InputError& error) {
            notices.complain(error.what());
            clicked_.reset();
            return;
        }
    }
    ImGui::BeginChild("keys");
    for (KeySection& section : sheet_) {
        ImGui::PushID(static_cast<int>(&section - sheet_.data()));
        ImGui::Separator();
        ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(ink::accent), "%s", section.title.c_str());
        &section == sheet_.data() ? draw_placing(entity) : void();
        draw_section(section);
        ImGui::PopID();
    }
    ImGui::Separator();
    label("new link to", ink::text);
    if (ImGui::InputTextWithHint("##partner", "a name", &partner_, ImGuiInputTextFlags_EnterReturnsTrue)) {
        change_ = [first = std::exchange(partner_, {}), second = entity.name](SceneEdit& edit, const Scene& /*scene*/) {
            edit.add_link(first, second);
        };
    }
    explain("Gold keys are set by the scene file. Empty one to take it out. Each change starts the level again.");
    ImGui::EndChild();
}

}  // namespace spinneret::app
