// Plays the sounds of events and of contraptions. With no audio device it stays silent.
#pragma once

#include <SDL_audio.h>

#include <map>
#include <span>
#include <vector>

#include "game/view.hpp"

namespace spinneret::app {

class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    /// As that seat hears the view's events. `volume` is 0 to 1.
    void play(const View& view, std::size_t seat, float volume);

private:
    struct Voice {
        std::span<const float> rest;
        float gain = 0;
    };

    static void mix(void* speaker, Uint8* bytes, int size);
    void start(std::span<const float> sound, float gain);

    bool started_ = false;
    SDL_AudioDeviceID device_ = 0;
    std::map<EventType, std::vector<float>> sounds_;
    std::vector<float> hum_, creak_;
    std::vector<Voice> voices_;  ///< Shared with the device's thread, under its lock.
};

}  // namespace spinneret::app
