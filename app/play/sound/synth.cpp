#include "play/sound/synth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace spinneret::app {
namespace {

enum class Wave { pure, reedy, noise };

struct Tone {
    Wave wave = Wave::pure;
    float from = 0, to = 0;  ///< Hz; for noise, the pitch above which it is muffled.
    float seconds = 0;
    float gain = 0;
    float start = 0;  ///< s.
};

std::vector<Tone> arpeggio(std::initializer_list<float> notes, float gap) {
    std::vector<Tone> tones;
    for (const float note : notes) {
        tones.push_back({Wave::pure, note, note, gap * 4, 0.25f, gap * static_cast<float>(tones.size())});
    }
    return tones;
}

std::vector<Tone> tones_of(EventType type) {
    using enum EventType;
    switch (type) {
        case weave_hovered: return {{Wave::pure, 1300, 1300, 0.03f, 0.05f}};
        case weave_grabbed: return {{Wave::pure, 300, 620, 0.16f, 0.35f}, {Wave::pure, 450, 930, 0.16f, 0.12f}};
        case weave_released: return {{Wave::pure, 520, 260, 0.14f, 0.28f}};
        case weave_snap_started: return {{Wave::reedy, 400, 800, 0.2f, 0.08f}};
        case weave_combined: return {{Wave::noise, 3000, 600, 0.06f, 0.5f}, {Wave::pure, 880, 880, 0.3f, 0.3f}};
        case weave_uncombined: return {{Wave::noise, 900, 4000, 0.08f, 0.3f}, {Wave::pure, 660, 440, 0.18f, 0.25f}};
        case weave_reset:
        case player_respawned: return {{Wave::pure, 200, 900, 0.3f, 0.2f}};
        case possess_started: return arpeggio({392, 587, 784}, 0.05f);
        case possess_ended: return arpeggio({784, 587, 392}, 0.05f);
        case ability_picked_up: return arpeggio({659, 988}, 0.07f);
        case claw_cast: return {{Wave::reedy, 180, 700, 0.22f, 0.18f}, {Wave::noise, 1500, 5000, 0.2f, 0.15f}};
        case claw_caught:
        case claw_latched: return {{Wave::noise, 6000, 1500, 0.05f, 0.45f}, {Wave::reedy, 1100, 950, 0.12f, 0.15f}};
        case claw_missed:
        case line_missed:
        case web_missed: return {{Wave::noise, 2000, 300, 0.2f, 0.25f}};
        case carry_picked_up: return {{Wave::pure, 500, 750, 0.08f, 0.25f}};
        case carry_dropped: return {{Wave::pure, 400, 250, 0.08f, 0.25f}};
        case web_attached: return {{Wave::noise, 7000, 500, 0.22f, 0.5f}, {Wave::pure, 170, 70, 0.15f, 0.35f, 0.04f}};
        case web_released: return {{Wave::noise, 700, 5000, 0.15f, 0.2f}};
        case takedown_started: return {{Wave::noise, 300, 3000, 0.35f, 0.3f}};
        case weave_thrown: return {{Wave::noise, 600, 3500, 0.18f, 0.3f}};
        case enemy_knocked_down:
        case takedown_sync: return {{Wave::pure, 140, 50, 0.22f, 0.55f}, {Wave::noise, 2500, 300, 0.1f, 0.35f}};
        case player_jumped:
        case claw_mantled: return {{Wave::pure, 220, 380, 0.1f, 0.15f}};
        case plate_pressed: return {{Wave::reedy, 150, 150, 0.08f, 0.2f}, {Wave::pure, 600, 600, 0.2f, 0.2f, 0.07f}};
        case plate_released: return {{Wave::pure, 400, 400, 0.08f, 0.2f}, {Wave::reedy, 120, 120, 0.1f, 0.2f, 0.07f}};
        case checkpoint_reached:
        case race_scored: return arpeggio({523, 659, 784}, 0.07f);
        case goal_reached:
        case race_won: return arpeggio({523, 659, 784, 1047, 1319}, 0.11f);
        case wire_on: return arpeggio({392, 523}, 0.06f);
        case wire_off: return arpeggio({523, 392}, 0.06f);
        case enemy_suspicious: return {{Wave::reedy, 220, 330, 0.2f, 0.15f}};
        case enemy_alerted: return {{Wave::reedy, 660, 660, 0.09f, 0.2f}, {Wave::reedy, 880, 880, 0.22f, 0.2f, 0.1f}};
        case player_caught: return {{Wave::reedy, 330, 110, 0.45f, 0.25f}};
        case link_broken: return {{Wave::noise, 8000, 400, 0.3f, 0.55f}, {Wave::reedy, 220, 60, 0.25f, 0.25f}};
        case weave_frozen: return arpeggio({1568, 2093}, 0.04f);
        case power_on: return {{Wave::reedy, 50, 110, 0.3f, 0.2f}};
        case power_off: return {{Wave::reedy, 110, 40, 0.4f, 0.2f}};
        case line_attached: return {{Wave::noise, 1200, 6000, 0.1f, 0.3f}, {Wave::pure, 330, 300, 0.25f, 0.25f, 0.06f}};
        case line_fastened: return {{Wave::noise, 4000, 900, 0.06f, 0.35f}, {Wave::pure, 196, 196, 0.4f, 0.3f}};
        case line_released: return {{Wave::noise, 3000, 700, 0.12f, 0.2f}};
        case line_refused:
        case power_refused:
        case weave_refused:
        case weave_snap_cancelled:
        case possess_refused:
        case ability_refused:
        case carry_refused:
        case web_refused:
        case takedown_refused:
            return {{Wave::reedy, 160, 150, 0.07f, 0.2f}, {Wave::reedy, 130, 120, 0.1f, 0.2f, 0.09f}};
        default: return {};
    }
}

void add(const Tone& tone, std::vector<float>& samples) {
    constexpr float full_turn = 2 * std::numbers::pi_v<float>;
    constexpr float attack = 0.004f * sample_rate;  // Any sharper start is heard as a click.
    const auto first = static_cast<std::size_t>(tone.start * sample_rate);
    const auto count = static_cast<std::size_t>(tone.seconds * sample_rate);
    samples.resize(std::max(samples.size(), first + count));
    std::minstd_rand random;
    std::uniform_real_distribution<float> hiss(-1, 1);
    float phase = 0, value = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const float progress = static_cast<float>(index) / static_cast<float>(count);
        const float step = full_turn * std::lerp(tone.from, tone.to, progress) / sample_rate;
        phase += step;
        switch (tone.wave) {
            case Wave::pure: value = std::sin(phase); break;
            case Wave::reedy: value = std::sin(phase) + std::sin(3 * phase) / 3 + std::sin(5 * phase) / 5; break;
            case Wave::noise: value = std::lerp(value, hiss(random), std::min(step, 1.0f)); break;
        }
        const float envelope = std::min(static_cast<float>(index) / attack, 1.0f) * (1 - progress) * (1 - progress);
        samples[first + index] += value * envelope * tone.gain;
    }
}

}  // namespace

std::vector<float> synthesize(EventType type) {
    std::vector<float> samples;
    for (const Tone& tone : tones_of(type)) {
        add(tone, samples);
    }
    return samples;
}

std::vector<float> synthesize_hum() {
    constexpr float full_turn = 2 * std::numbers::pi_v<float>;
    // It fits a whole number of times into a quarter of a second, so that overlapping pieces are in step.
    constexpr float pitch = 108;
    std::vector<float> samples(sample_rate / 2);
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const float time = static_cast<float>(index) / sample_rate, phase = full_turn * pitch * time;
        const float swell = (1 - std::cos(full_turn * 2 * time)) / 2;
        samples[index] = 0.1f * swell * (std::sin(phase) + std::sin(2 * phase) / 2 + std::sin(5 * phase) / 5);
    }
    return samples;
}

/// Wood sticks and slips: a run of clicks that come faster and higher.
std::vector<float> synthesize_creak() {
    std::vector<float> samples;
    float start = 0;
    for (int click = 0; click < 18; ++click) {
        const float pitch = 320 + 14.0f * static_cast<float>(click);
        add({Wave::reedy, pitch, 0.8f * pitch, 0.02f, 0.3f, start}, samples);
        start += 0.03f - 0.001f * static_cast<float>(click);
    }
    return samples;
}

}  // namespace spinneret::app
