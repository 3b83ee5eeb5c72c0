#include "play/ui/notices.hpp"

#include <cstdio>

namespace spinneret::app {

void Notices::say(std::string text) { add({std::move(text), false, 4}); }

void Notices::complain(std::string text) {
    std::fprintf(stderr, "%s\n", text.c_str());
    add({std::move(text), true, longest});
}

void Notices::age(double seconds) {
    for (Notice& notice : notices_) {
        notice.seconds_left -= seconds;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

void Notices::add(Notice notice) {
    constexpr std::size_t most = 4;
    std::erase_if(notices_, [&](const Notice& old) { return old.text == notice.text; });
    notices_.push_back(std::move(notice));
    if (notices_.size() > most) {
        notices_.pop_front();
    }
}

}  // namespace spinneret::app
