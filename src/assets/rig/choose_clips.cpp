#include <algorithm>

#include "assets/rig/names.hpp"
#include "assets/rig/playback.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

/// For each motion, the words to look for, best first. Walking is at a run.
constexpr std::array<std::string_view, motion_count> clip_words{
    "idle idling stand standing breathing",
    "run running jog jogging sprint walk walking",
    "jumpidle jumploop jump jumping fall falling air",
    "cast aim aiming shootingstanding shoot shooting spellcast spellcasting point",
    "takedown throw attack punch spellcast",
    "victim struggle struggling hit hurt stagger",
};

constexpr std::array<std::string_view, motion_count> creature_words{"survey rest",
                                                                    "move moving trot gallop slither fly"};

constexpr std::string_view unfit_words =
    "back backward backwards strafe left right sit sitting lie crouch crouching crawl swim death die land to "
    "anticipation";

/// The clip with the best word and the fewest others: "Idle" before "Sword_Idle".
int clip_named(const Model& model, std::string_view keywords) {
    for (const std::string& keyword : words_of(keywords)) {
        int best = -1;
        std::ptrdiff_t fewest = 0;
        for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
            const std::string& name = model.clips[clip].name;
            // Exporters put the armature's name before a bar, and a lone letter only tells takes apart.
            const auto count = std::ranges::count_if(words_of(name.substr(name.rfind('|') + 1)),
                                                     [](const std::string& word) { return word.size() > 1; });
            if (mentions(name, keyword) && !mentions(name, unfit_words) && (best < 0 || count < fewest)) {
                best = static_cast<int>(clip);
                fewest = count;
            }
        }
        if (best >= 0) {
            return best;
        }
    }
    return -1;
}

/// The game moves the character, so a clip must stay on the spot. A sway or a lunge is left in.
void measure_root_motion(Rig& rig, Motion motion) {
    std::vector<Transform> locals(rig.model->nodes.size());
    std::vector<glm::mat4> worlds(locals.size());
    const auto pelvis_at = [&](float time) {
        sample_motion(rig, motion, time, Extent::limbs, locals);
        place_nodes(rig, Extent::limbs, locals, worlds);
        return level(limb_pose(rig, 0, worlds).position - rig.limbs[0].rest.position);
    };
    const Vec3 start = pelvis_at(0);
    const Vec3 travel = pelvis_at(duration_of(rig, motion)) - start;
    Playback& playback = rig.playback[static_cast<std::size_t>(motion)];
    playback.start = length(start) > 0.1f * rig.height ? start : Vec3{};
    playback.travel = length(travel) > 0.05f * rig.height ? travel : Vec3{};
}

}  // namespace

int find_clip(const Model& model, Motion motion, bool humanoid) {
    const auto index = static_cast<std::size_t>(motion);
    const int clip = clip_named(model, clip_words[index]);
    return clip >= 0 || humanoid ? clip : clip_named(model, creature_words[index]);
}

void choose_clips(Rig& rig) {
    const Model& model = *rig.model;
    for (std::size_t index = 0; index < motion_count; ++index) {
        const auto motion = static_cast<Motion>(index);
        const int own = find_clip(model, motion, rig.humanoid);
        const int clip = rig.clips[index] = own >= 0 || motion == Motion::idle ? own : rig.clips[0];
        if (own < 0 && motion <= Motion::walk) {
            rig.warnings.push_back(model.file.string() + ": no clip has a name like \"" +
                                   (motion == Motion::idle ? "idle" : "run\" or \"walk") + "\", so it " +
                                   (clip < 0 ? "keeps its rest pose" : "plays its idle clip") + " instead");
        }
        if (clip < 0) {
            continue;
        }
        Playback& playback = rig.playback[index];
        const std::vector<Channel>& channels = model.clips[clip].channels;
        playback.first_key = model.clips[clip].duration;
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            playback.first_key = std::min(playback.first_key, channels[channel].times.front());
            if (std::ranges::find(rig.limb_ancestry, channels[channel].node) != rig.limb_ancestry.end()) {
                playback.limb_channels.push_back(channel);
            }
        }
        playback.loops = false;  // Or else its end would be its start.
        measure_root_motion(rig, motion);
        playback.loops = motion <= Motion::walk || own < 0;
    }
}

}  // namespace spinneret::rigging
