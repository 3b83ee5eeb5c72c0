#include "render/ffmpeg.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <utility>

#include "render/gl_context.hpp"

namespace spinneret::app {

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log) : log_(std::move(log)) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        pointers[i] = arguments[i].data();
    }
    // Unlike a pipe, a socket can be written to without a fatal signal when its reader has gone.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw RenderError("cannot start ffmpeg: " + std::generic_category().message(errno));
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    const int error = posix_spawnp(&process_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error != 0) {
        close(ends[1]);
        throw RenderError(error == ENOENT
                              ? "a video needs ffmpeg, which is not on the PATH. On Debian: apt-get install ffmpeg"
                              : "cannot start ffmpeg: " + std::generic_category().message(error));
    }
    input_ = ends[1];
}

Ffmpeg::~Ffmpeg() {
    if (process_ > 0) {
        kill(process_, SIGKILL);
        wait();
    }
}

void Ffmpeg::feed(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(sent);
        } else if (errno != EINTR) {
            wait();
            fail();
        }
    }
}

void Ffmpeg::finish() {
    if (!wait()) {
        fail();
    }
}

bool Ffmpeg::wait() {
    if (process_ <= 0) {
        return false;
    }
    close(std::exchange(input_, -1));
    const pid_t process = std::exchange(process_, 0);
    int status = -1;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

void Ffmpeg::fail() const {
    std::string said;
    std::getline(std::ifstream(log_), said);
    throw RenderError("ffmpeg failed" + (said.empty() ? "" : ": " + said));
}

}  // namespace spinneret::app
