#include "assets/output_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "assets/input_error.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

// The standard library cannot force a file to the disk, keep it from child processes or open a wide path.
#ifdef _WIN32
std::FILE* open_stream(const fs::path& file, bool append) { return _wfopen(file.c_str(), append ? L"abN" : L"wbN"); }
int force_to_disk(std::FILE* stream) { return _commit(_fileno(stream)); }
#else
std::FILE* open_stream(const fs::path& file, bool append) { return std::fopen(file.c_str(), append ? "abe" : "wbe"); }
int force_to_disk(std::FILE* stream) { return fsync(fileno(stream)); }
#endif

/// No other writer has this name.
fs::path draft_beside(const fs::path& file) {
    std::random_device random;
    return file.parent_path() / (".spinneret-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
}

/// One that is there holds what a crash has left.
fs::path unused_part_of(const fs::path& file) {
    std::error_code ignored;
    fs::path part = fs::path(file) += ".part";
    for (int number = 2; fs::exists(part, ignored); ++number) {
        part = fs::path(file) += "." + std::to_string(number) + ".part";
    }
    return part;
}

}  // namespace

OutputFile::OutputFile(const fs::path& file, Unfinished unfinished)
    : name_(file), target_(file), written_(file), unfinished_(unfinished) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    if (fs::is_regular_file(old)) {
        const fs::path followed = fs::canonical(file, error);
        target_ = error ? file : followed;
        // Renaming would replace even a file that is read-only.
        if (std::FILE* probe = open_stream(target_, true); probe == nullptr || std::fclose(probe) != 0) {
            fail(errno);
        }
    }
    if (fs::is_regular_file(old) || (!fs::exists(old) && unfinished == Unfinished::discard)) {
        written_ = unfinished == Unfinished::keep ? unused_part_of(target_) : draft_beside(target_);
    }
    is_new_ = written_ != target_ || !fs::exists(fs::symlink_status(file, error));
    stream_ = open_stream(written_, false);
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
    // On the disk before it takes the old one's place, so that a power cut leaves one of the two.
    if (std::fflush(stream_) != 0 || (written_ != target_ && force_to_disk(stream_) != 0)) {
        fail(errno);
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

void OutputFile::discard() {
    if (stream_ != nullptr) {
        std::fclose(std::exchange(stream_, nullptr));
        std::error_code ignored;
        is_new_ ? void(fs::remove(written_, ignored)) : void();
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

void write_file_atomically(const fs::path& file, std::string_view content) {
    OutputFile output(file);
    output.write(content);
    output.finish();
}

}  // namespace spinneret
