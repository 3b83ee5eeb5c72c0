// The physics interfaces on a table of callbacks. Nothing that a callback answers is taken on trust.
#include <array>
#include <initializer_list>
#include <utility>

#include "capi/handles.hpp"
#include "capi/joints.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

/// Rays in one callback; they are converted on the stack.
constexpr std::size_t batch = 128;

const SpnFilter* handle_of(const Filter& filter) { return reinterpret_cast<const SpnFilter*>(&filter); }

Hit hit_from(const SpnHit& hit, float reach) {
    if (hit.part == 0 || !sane(hit.distance) || !sane(hit.point) || !sane(hit.normal)) {
        return {};
    }
    return {{hit.part},
            std::max(0.0f, std::min(hit.distance, reach)),
            from_c(hit.point),
            normalized(from_c(hit.normal), {0, 1, 0})};
}

BodyState body_from(const SpnBodyState& state) {
    if (!(std::isfinite(state.mass) && state.mass >= 0 && sane(state.center) && sane(state.velocity) &&
          sane(state.spin) && sane(state.gravity))) {
        return {};
    }
    return {state.mass, from_c(state.center), from_c(state.velocity), from_c(state.spin), from_c(state.gravity)};
}

/// `ask` fills an array of parts and says how many it wrote.
template <class Ask>
std::size_t parts_from(std::span<PartId> out, Ask ask) {
    static_assert(sizeof(PartId) == sizeof(SpnPart));
    std::ranges::fill(out, PartId{});
    const std::size_t claimed = ask(reinterpret_cast<SpnPart*>(out.data()), static_cast<uint32_t>(out.size()));
    const std::span<PartId> written = out.first(std::min(claimed, out.size()));
    return std::remove(written.begin(), written.end(), PartId{}) - written.begin();
}

class HostPhysics final : public PhysicsSource, Queries, Bodies, Links, Ragdolls {
public:
    explicit HostPhysics(const SpnPhysicsDef& host) : host_(host) {}

    [[nodiscard]] const Queries& queries() const override { return *this; }
    [[nodiscard]] bool casts_spheres() const override { return host_.cast_sphere != nullptr; }

    void lend(MechanicsDef& def) override {
        if (!casts_spheres() || host_.body == nullptr) {
            refuse("physics", "lacks cast_sphere or the body callbacks, which the mechanics need");
        }
        def.queries = this;
        def.bodies = this;
        def.links = host_.join != nullptr ? this : nullptr;
        def.ragdolls = host_.knock_down != nullptr ? this : nullptr;
    }

private:
    void cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const override {
        std::array<SpnRay, batch> asked;
        std::array<SpnHit, batch> answers;
        for (std::size_t first = 0; first < rays.size(); first += batch) {
            const std::size_t count = std::min(batch, rays.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                asked[i] = to_c(rays[first + i]);
                answers[i] = {};
            }
            host_.cast_rays(host_.user, asked.data(), static_cast<uint32_t>(count), handle_of(filter), answers.data());
            for (std::size_t i = 0; i < count; ++i) {
                hits[first + i] = hit_from(answers[i], asked[i].length);
            }
        }
    }

    [[nodiscard]] Hit cast_sphere(const Ray& ray, float radius, const Filter& filter) const override {
        if (!casts_spheres()) {
            return cast_ray(ray, filter);
        }
        const SpnRay asked = to_c(ray);
        SpnHit hit{};
        host_.cast_sphere(host_.user, &asked, radius, handle_of(filter), &hit);
        return hit_from(hit, ray.length);
    }

    [[nodiscard]] std::optional<Pose> pose(PartId part) const override {
        SpnPose answer{};
        const bool exists = part && host_.pose(host_.user, part.value, &answer) != 0 && sane(answer);
        return exists ? std::optional(from_c(answer)) : std::nullopt;
    }

    [[nodiscard]] BodyState body(PartId part) const override {
        SpnBodyState state{};
        host_.body(host_.user, part.value, &state);
        return body_from(state);
    }

    [[nodiscard]] Box bounds(PartId part) const override {
        SpnBox box{};
        host_.bounds(host_.user, part.value, &box);
        return sane(box.min) && sane(box.max) ? Box{from_c(box.min), from_c(box.max)} : Box{};
    }

    std::size_t parts_in(const Box& box, const Filter& filter, std::span<PartId> out) const override {
        const SpnBox asked{to_c(box.min), to_c(box.max)};
        return parts_from(out, [&](SpnPart* parts, uint32_t capacity) {
            return host_.parts_in(host_.user, &asked, handle_of(filter), parts, capacity);
        });
    }

    [[nodiscard]] Hit sweep(PartId part, const Pose& from, Vec3 move, const Filter& filter) const override {
        const SpnPose start = to_c(from);
        const SpnVec3 way = to_c(move);
        SpnHit hit{};
        host_.sweep(host_.user, part.value, &start, &way, handle_of(filter), &hit);
        return hit_from(hit, length(move));
    }

    [[nodiscard]] float overlap(PartId part, const Pose& at, const Filter& filter) const override {
        const SpnPose asked = to_c(at);
        const float depth = host_.overlap(host_.user, part.value, &asked, handle_of(filter));
        return sane(depth) ? std::max(depth, 0.0f) : 0;
    }

    std::size_t supports(PartId part, std::span<PartId> out) const override {
        return parts_from(out, [&](SpnPart* parts, uint32_t capacity) {
            return host_.supports(host_.user, part.value, parts, capacity);
        });
    }

    void set_velocity(PartId part, Vec3 velocity, Vec3 spin) override {
        const SpnVec3 linear = to_c(velocity);
        const SpnVec3 angular = to_c(spin);
        host_.set_velocity(host_.user, part.value, &linear, &angular);
    }

    void set_pose(PartId part, const Pose& pose) override {
        const SpnPose wanted = to_c(pose);
        host_.set_pose(host_.user, part.value, &wanted);
    }

    std::size_t attached(PartId part, std::span<PartId> out) const override {
        return parts_from(out, [&](SpnPart* parts, uint32_t capacity) {
            return host_.attached != nullptr ? host_.attached(host_.user, part.value, parts, capacity) : 0;
        });
    }

    [[nodiscard]] bool can_join(PartId part) const override {
        return host_.can_join == nullptr || host_.can_join(host_.user, part.value) != 0;
    }

    PartId catch_up() override { return {host_.catch_up != nullptr ? host_.catch_up(host_.user) : 0}; }

    bool join(std::span<const Member> members, const Pose& frame, bool anchored) override {
        members_.clear();
        for (const Member& member : members) {
            members_.push_back({member.part.value, to_c(member.local)});
        }
        const SpnPose place = to_c(frame);
        return host_.join(host_.user, members_.data(), static_cast<uint32_t>(members_.size()), &place, anchored) != 0;
    }

    void split(PartId part) override { host_.split(host_.user, part.value); }

    void tie(std::size_t slot, const Tie& tie) override {
        const SpnTie rope{tie.a.part.value, tie.b.part.value, to_c(tie.a.local), to_c(tie.b.local), tie.length};
        host_.tie(host_.user, static_cast<uint32_t>(slot), &rope);
    }

    void untie(std::size_t slot) override { host_.untie(host_.user, static_cast<uint32_t>(slot)); }
    void knock_down(PartId enemy) override { host_.knock_down(host_.user, enemy.value); }

    bool stand_up(PartId enemy, Vec3 feet) override {
        const SpnVec3 place = to_c(feet);
        return host_.stand_up != nullptr && host_.stand_up(host_.user, enemy.value, &place) != 0;
    }

    [[nodiscard]] bool has_joints() const override { return host_.set_joint != nullptr; }
    void clear_joint(std::size_t slot) override { host_.clear_joint(host_.user, static_cast<uint32_t>(slot)); }

    void set_joint(std::size_t slot, const PartJoint& joint) override {
        const SpnPartJoint given{joint.a.value,    joint.b.value,        to_c(joint.on_a),
                                 to_c(joint.on_b), to_c(joint.settings), joint.stiff};
        host_.set_joint(host_.user, static_cast<uint32_t>(slot), &given);
    }

    bool set_bends(std::size_t slot, std::span<const Anchor> bends) override {
        static_assert(sizeof(Anchor) == sizeof(SpnAnchor));
        if (host_.set_bends != nullptr) {
            host_.set_bends(host_.user, static_cast<uint32_t>(slot), reinterpret_cast<const SpnAnchor*>(bends.data()),
                            static_cast<uint32_t>(bends.size()));
        }
        return host_.set_bends != nullptr;
    }

    [[nodiscard]] LinkLoad joint_load(std::size_t slot) const override {
        SpnVec3 force{}, moment{};
        host_.joint_load(host_.user, static_cast<uint32_t>(slot), &force, &moment);
        const LinkLoad load{from_c(force), from_c(moment)};
        return std::isfinite(length(load.force) + length(load.moment)) ? load : LinkLoad{};
    }

    [[nodiscard]] BodyState part_body(PartId part) const override {
        SpnBodyState state{};
        host_.part_body(host_.user, part.value, &state);
        return body_from(state);
    }

    std::size_t find_contacts(PartId part, float margin, std::span<PartContact> out) const override {
        static_assert(sizeof(PartContact) == sizeof(SpnContact));
        std::ranges::fill(out, PartContact{});
        const std::size_t claimed =
            host_.find_contacts(host_.user, part.value, margin, reinterpret_cast<SpnContact*>(out.data()),
                                static_cast<uint32_t>(out.size()));
        const std::span<PartContact> written = out.first(std::min(claimed, out.size()));
        const auto is_wrong = [](const PartContact& contact) {
            return !contact.part || !contact.other || !sane(to_c(contact.point)) ||
                   !(std::abs(length(contact.normal) - 1) < 0.01f);
        };
        return std::remove_if(written.begin(), written.end(), is_wrong) - written.begin();
    }

    SpnPhysicsDef host_;
    std::vector<SpnMember> members_;  ///< Work space.
};

void check_group(std::initializer_list<std::pair<const char*, bool>> callbacks) {
    const bool wanted = std::ranges::any_of(callbacks, [](const auto& callback) { return callback.second; });
    for (const auto& [name, given] : callbacks) {
        if (wanted && !given) {
            refuse(name, "is null; give all the callbacks of its group, or none");
        }
    }
}

}  // namespace

SpnBool spn_filter_accepts(const SpnFilter* filter, SpnPart part) {
    return filter == nullptr || reinterpret_cast<const Filter*>(filter)->accepts({part});
}

void spn_filter_parts(const SpnFilter* filter, SpnPart* parts, uint32_t count) {
    for (SpnPart& part : std::span(parts, parts != nullptr ? count : 0)) {
        part = part != 0 && spn_filter_accepts(filter, part) != 0 ? part : 0;
    }
}

SpnStatus spn_physics_create(const SpnPhysicsDef* def, SpnPhysics** physics) {
    return create(__func__, physics, [&](SpnPhysics& made) {
        const SpnPhysicsDef host = read_sized(def, "def");
        need(host.cast_rays, "cast_rays");
        need(host.pose, "pose");
        check_group({{"body", host.body},
                     {"bounds", host.bounds},
                     {"parts_in", host.parts_in},
                     {"sweep", host.sweep},
                     {"overlap", host.overlap},
                     {"supports", host.supports},
                     {"set_velocity", host.set_velocity},
                     {"set_pose", host.set_pose}});
        check_group({{"join", host.join}, {"split", host.split}, {"tie", host.tie}, {"untie", host.untie}});
        check_group({{"set_joint", host.set_joint},
                     {"clear_joint", host.clear_joint},
                     {"joint_load", host.joint_load},
                     {"part_body", host.part_body},
                     {"find_contacts", host.find_contacts}});
        made.source = std::make_shared<HostPhysics>(host);
    });
}

SpnStatus spn_physics_destroy(SpnPhysics* physics) { return destroy(__func__, physics); }
