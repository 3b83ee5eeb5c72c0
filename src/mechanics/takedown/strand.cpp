#include "base/geometry.hpp"
#include "spinneret/takedown.hpp"

namespace spinneret {

bool StrandJob::run() const {
    if (animated.size() != out.size() || animated.size() < 2) {
        return false;
    }
    const Pose first = animated.front();
    const Pose last = animated.back();
    const float weight = std::clamp(end_weight, 0.0f, 1.0f);
    const Pose following{last.position + (root.position - first.position), last.rotation};
    const Pose tip = weight == 1 ? end : lerp(following, end, weight);
    if (root == first && (weight == 0 || end == last)) {
        std::ranges::transform(animated, out.begin(), [](const Pose& joint) { return joint; });
        return true;
    }

    // The curve is swung as a whole toward its new end, which keeps its shape. What is still missing, in length and
    // in twist, is shared out along it.
    const Vec3 chord = last.position - first.position;
    const Vec3 new_chord = tip.position - root.position;
    const Quat swing = rotation_between(normalized(chord, up), normalized(new_chord, normalized(chord, up)));
    const Vec3 shortfall = new_chord - swing * chord;
    const Quat root_twist = root.rotation * inverse(swing * first.rotation);
    const Quat tip_twist = tip.rotation * inverse(swing * last.rotation);

    float total = 0;
    for (std::size_t i = 1; i < animated.size(); ++i) {
        total += distance(animated[i].position, animated[i - 1].position);
    }
    float travelled = 0;
    Vec3 previous = first.position;
    for (std::size_t i = 0; i < animated.size(); ++i) {
        const Pose joint = animated[i];
        travelled += distance(joint.position, previous);
        previous = joint.position;
        const float share = total > 1e-6f ? travelled / total : i / (animated.size() - 1.0f);
        out[i] = {root.position + swing * (joint.position - first.position) + shortfall * share,
                  normalized(lerp(root_twist, tip_twist, share) * swing * joint.rotation)};
    }
    out.front() = root;
    out.back() = tip;
    return true;
}

}  // namespace spinneret
