// Small skinned humanoids and creatures, with the skeletons that common tools make.
#pragma once

#include <string>

#include "assets/model.hpp"

namespace spinneret::test {

/// Builds a model of square tubes, one for each bone, in metres, facing +Z. Its first node is "armature".
class Puppet {
public:
    Puppet();

    /// Skins a tube from `from` to `to`, unless `width` is 0. `depth` is along Z, and by default the same.
    void bone(const std::string& name, const std::string& parent, Vec3 from, Vec3 to = {}, float width = 0,
              float depth = 0);
    /// A tube that is not skinned but hangs from a bone.
    void attach(const std::string& name, const std::string& parent, Vec3 from, Vec3 to, float width);
    /// A clip of one second in which one bone goes from rest to a turn and a shift.
    void clip(const std::string& name, const std::string& bone, Quat turn = {}, Vec3 shift = {});

    [[nodiscard]] int node(const std::string& name) const;
    /// With the armature put at `placing`.
    [[nodiscard]] std::shared_ptr<Model> model(const Transform& placing = {}) const;

private:
    int add_node(const std::string& name, const std::string& parent, Vec3 at);

    Model model_;
};

/// One tree, with collarbones, three spine bones, fingers and toes. The arms hang `droop` degrees below a T.
Puppet mixamo_puppet(float droop = 0);

/// Limbs in two segments each, hung from control bones and not from the deforming spine.
Puppet rigify_puppet();

/// Twist bones beside the limbs' bones, and feet that hang from the root as targets.
Puppet game_engine_puppet();

/// A level body of six bones, a head, and pairs of legs of that many bones. The names do not tell the front.
Puppet legged_puppet(int pairs, int leg_bones = 2);

}  // namespace spinneret::test
