// Short messages from the program to whoever is at the window.
#pragma once

#include <deque>
#include <string>

namespace spinneret::app {

struct Notice {
    std::string text;
    bool trouble = false;
    double seconds_left = 0;
};

class Notices {
public:
    static constexpr double longest = 10;  ///< s.

    void say(std::string text);
    /// It stays longer, and goes to standard error too.
    void complain(std::string text);
    void age(double seconds);
    [[nodiscard]] const std::deque<Notice>& all() const { return notices_; }

private:
    void add(Notice notice);

    std::deque<Notice> notices_;
};

}  // namespace spinneret::app
