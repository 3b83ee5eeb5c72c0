#include "commands/trace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/json_writer.hpp"

namespace spinneret::app {
namespace {

class TraceLine {
public:
    TraceLine(const Game& game, const View& view, std::string& line) : game_(game), view_(view), json_(line) {}

    void write() {
        json_.open('{');
        json_.key("tick").integer(view_.tick);
        json_.key("hash").text(fmt::format("{:016x}", game_.hash()));
        json_.key("entities").open('{');
        for (std::size_t index = 0; index < view_.entities.size(); ++index) {
            if (view_.entities[index].exists && game_.definition(index).role != Role::terrain) {
                entity(index);
            }
        }
        json_.close('}');
        list("events", view_.events, [&](const Event& item) { event(item); });
        list("webs", view_.webs, [&](const WebView& item) { web(item); });
        list("strands", view_.strands, [&](const std::vector<Pose>& item) { strand(item); });
        json_.key("camera").open('{');
        json_.key("position").point(view_.camera.position);
        json_.key("target").point(view_.camera.target);
        json_.close('}');
        json_.close('}');
    }

private:
    template <class Item, class Write>
    void list(std::string_view key, const std::vector<Item>& items, Write write_item) {
        json_.key(key).open('[');
        for (const Item& item : items) {
            write_item(item);
        }
        json_.close(']');
    }

    void name_or_null(std::string_view key, PartId part) {
        if (const std::optional<std::size_t> index = game_.entity_of(part)) {
            json_.key(key).text(game_.name(*index));
        } else {
            json_.key(key).null();
        }
    }

    void name_if_any(std::string_view key, PartId part) {
        if (game_.entity_of(part)) {
            name_or_null(key, part);
        }
    }

    void entity(std::size_t index) {
        const Entity& definition = game_.definition(index);
        const EntityView& state = view_.entities[index];
        json_.key(game_.name(index)).open('{');
        json_.key("position").point(state.pose.position);
        json_.key("rotation").rotation(state.pose.rotation);
        switch (definition.role) {
            case Role::weaveable: json_.key("cluster").integer(state.cluster.value); break;
            case Role::player: player(index); break;
            case Role::enemy: limbs(*definition.rig, state.limbs); break;
            case Role::base: json_.key("filled").integer(state.filled); break;
            default: break;
        }
        json_.close('}');
    }

    void player(std::size_t index) {
        const auto found = std::ranges::find(view_.players, index, &PlayerView::entity);
        if (found == view_.players.end()) {
            return;
        }
        name_or_null("holding", found->hold ? found->hold->part : PartId{});
        name_or_null("carrying", found->carrying);
        if (found->ability == claw_ability) {
            json_.key("ability").text("claw");
        } else {
            json_.key("ability").null();
        }
        json_.key("locked").flag(found->locked);
        name_or_null("controlling", found->controlling);
    }

    void limbs(const Rig& rig, const std::vector<Pose>& poses) {
        json_.key("limbs").open('[');
        for (std::size_t limb = 0; limb < std::min(poses.size(), rig.limbs.size()); ++limb) {
            const Vec3 end{0, rig.limbs[limb].half_length, 0};
            json_.open('{');
            json_.key("a").point(poses[limb] * -end);
            json_.key("b").point(poses[limb] * end);
            json_.key("radius").number(rig.limbs[limb].radius);
            json_.close('}');
        }
        json_.close(']');
    }

    void event(const Event& item) {
        json_.open('{');
        json_.key("type").text(name(item.type));
        if (item.player && item.player.value <= game_.players().size()) {
            json_.key("player").text(game_.name(game_.players()[item.player.value - 1]));
        }
        name_if_any("entity", item.part);
        name_if_any("other", item.other);
        if (item.reason != Reason::none) {
            json_.key("reason").text(name(item.reason));
        }
        json_.close('}');
    }

    void web(const WebView& item) {
        json_.open('{');
        list("joints", item.joints, [&](const BlanketJoint& joint) { json_.point(joint.pose.position); });
        json_.key("locked").flag(item.locked);
        if (item.sheet_side > 0) {
            json_.key("sheet").open('{');
            json_.key("side").integer(item.sheet_side);
            list("vertices", item.vertices, [&](Vec3 vertex) { json_.point(vertex); });
            json_.close('}');
        }
        json_.close('}');
    }

    void strand(const std::vector<Pose>& joints) {
        json_.open('{');
        list("joints", joints, [&](const Pose& joint) { json_.point(joint.position); });
        json_.close('}');
    }

    const Game& game_;
    const View& view_;
    JsonWriter json_;
};

}  // namespace

void format_trace_line(const Game& game, const View& view, std::string& line) {
    line.clear();
    TraceLine(game, view, line).write();
    line += '\n';
}

}  // namespace spinneret::app
