#include "play/sound/speaker.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "play/sound/machines.hpp"
#include "play/sound/synth.hpp"

namespace spinneret::app {
namespace {

constexpr std::size_t most_voices = 12;

float loudness(const Event& event, const View& view, std::size_t seat) {
    if (event.type == EventType::weave_hovered && !event.part) {
        return 0;
    }
    if (event.player.value == seat + 1 || event.type == EventType::race_won) {
        return 1;
    }
    const bool is_private = event.type == EventType::weave_hovered || name(event.type).ends_with(".refused");
    return is_private ? 0 : carries(view, event.pose.position);
}

void ignore_complaint(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/,
                      const char* /*format*/, ...) {}

// Where there is no sound card, ALSA fills the terminal with complaints that are of no use to a player.
bool start_audio_quietly() {
    using Handler = void (*)(const char*, int, const char*, int, const char*, ...);
    static void* const alsa = SDL_LoadObject("libasound.so.2");
    if (void* set_handler = alsa != nullptr ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : nullptr) {
        reinterpret_cast<int (*)(Handler)>(set_handler)(ignore_complaint);
    }
    return SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
}

}  // namespace

Speaker::Speaker() : started_(start_audio_quietly()), hum_(synthesize_hum()), creak_(synthesize_creak()) {
    SDL_AudioSpec wanted{};
    wanted.freq = sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 1024;
    wanted.callback = mix;
    wanted.userdata = this;
    device_ = started_ ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
    if (device_ != 0) {
        SDL_PauseAudioDevice(device_, 0);
    }
}

Speaker::~Speaker() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(device_);
    }
    if (started_) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

void Speaker::play(const View& view, std::size_t seat, float volume) {
    for (const Event& event : view.events) {
        const float gain = volume * loudness(event, view, seat);
        if (device_ == 0 || gain <= 0) {
            continue;
        }
        if (!sounds_.contains(event.type)) {
            sounds_[event.type] = synthesize(event.type);
        }
        start(sounds_[event.type], gain);
    }
    if (constexpr std::uint32_t beat = ticks_per_second / 4; view.tick % beat == 0) {
        const MachineSounds machines = machine_sounds(view);
        start(hum_, volume * machines.hum);
        start(creak_, view.tick % (3 * beat) == 0 ? volume * machines.creak : 0);
    }
}

void Speaker::start(std::span<const float> sound, float gain) {
    if (device_ == 0 || gain <= 0) {
        return;
    }
    SDL_LockAudioDevice(device_);
    if (voices_.size() < most_voices) {
        voices_.push_back({sound, gain});
    }
    SDL_UnlockAudioDevice(device_);
}

void Speaker::mix(void* speaker, Uint8* bytes, int size) {
    std::vector<Voice>& voices = static_cast<Speaker*>(speaker)->voices_;
    const std::span out(reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float));
    std::ranges::fill(out, 0.0f);
    for (Voice& voice : voices) {
        const std::size_t count = std::min(out.size(), voice.rest.size());
        for (std::size_t index = 0; index < count; ++index) {
            out[index] += voice.rest[index] * voice.gain;
        }
        voice.rest = voice.rest.subspan(count);
    }
    std::erase_if(voices, [](const Voice& voice) { return voice.rest.empty(); });
    for (float& sample : out) {
        sample = std::tanh(sample);  // Many sounds at once are squeezed, not clipped.
    }
}

}  // namespace spinneret::app
