#include "game/output_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include "assets/input_error.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

/// Renaming would replace even a file that is read-only.
bool can_write(const fs::path& file) {
    std::FILE* stream = std::fopen(file.string().c_str(), "ab");
    return stream != nullptr && std::fclose(stream) == 0;
}

}  // namespace

OutputFile::OutputFile(const fs::path& file, Unfinished unfinished)
    : name_(file), target_(file), written_(file), unfinished_(unfinished) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::is_regular_file(old)) {
        const fs::path followed = fs::canonical(file, error);
        target_ = error ? file : followed;
        if (!can_write(target_)) {
            fail(errno);
        }
    }
    if (fs::is_regular_file(old) || (!fs::exists(old) && unfinished == Unfinished::discard)) {
        written_ = fs::path(target_) += ".part";
    }
    stream_ = std::fopen(written_.string().c_str(), "wb");
    if (stream_ == nullptr) {
        fail(errno);
    }
    if (fs::is_regular_file(old)) {
        fs::permissions(written_, old.permissions(), error);
    }
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) {
        std::fclose(stream_);
        abandon();
    }
}

void OutputFile::write(std::string_view text) {
    if (stream_ == nullptr) {
        fail(EBADF);
    }
    if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) {
        fail(errno);
    }
}

void OutputFile::flush() {
    if (stream_ != nullptr && std::fflush(stream_) != 0) {
        fail(errno);
    }
}

void OutputFile::finish() {
    if (stream_ == nullptr) {
        return;
    }
    std::error_code error;
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) {
        error.assign(errno, std::generic_category());
    } else if (written_ != target_) {
        fs::rename(written_, target_, error);
    }
    if (error) {
        abandon();
        fail(error.value());
    }
}

void OutputFile::fail(int code) {
    if (stream_ != nullptr) {
        std::fclose(std::exchange(stream_, nullptr));
        abandon();
    }
    throw InputError(name_, "", "cannot be written: " + std::generic_category().message(code));
}

void OutputFile::abandon() {
    if (written_ != target_ && unfinished_ == Unfinished::discard) {
        std::error_code ignored;
        fs::remove(written_, ignored);
    }
}

}  // namespace spinneret
