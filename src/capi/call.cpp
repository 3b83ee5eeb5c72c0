#include "capi/call.hpp"

#include <array>
#include <stdexcept>

#include "spinneret/events.hpp"

namespace spinneret::capi {
namespace {

/// No struct will ever be this large, so a size past it was never set.
constexpr std::uint32_t largest_struct = 4096;

struct Failure : std::runtime_error {
    Failure(SpnStatus code, std::string_view cause) : std::runtime_error(std::string(cause)), status(code) {}
    SpnStatus status;
};

/// Not a string, so that running out of memory can be reported too.
thread_local std::array<char, 4096> last_error{};

}  // namespace

SpnStatus remember(SpnStatus status, const char* function, const char* cause) noexcept {
    std::size_t size = 0;
    for (const std::string_view piece : {function, ": ", cause}) {
        size += piece.copy(&last_error[size], last_error.size() - 1 - size);
    }
    last_error[size] = 0;
    return status;
}

void fail(SpnStatus status, std::string_view cause) { throw Failure(status, cause); }

void refuse(std::string_view name, std::string_view cause) {
    fail(SPN_INVALID, std::string(name).append(" ").append(cause));
}

SpnStatus report(const char* function) noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return remember(failure.status, function, failure.what());
    } catch (const std::bad_alloc&) {
        return remember(SPN_FAILED, function, "out of memory");
    } catch (const std::exception& error) {
        return remember(SPN_FAILED, function, error.what());
    } catch (...) {
        return remember(SPN_FAILED, function, "an unknown exception was thrown");
    }
}

void check_index(std::uint32_t index, std::size_t count) {
    if (index >= count) {
        fail(SPN_UNKNOWN, "the index is " + std::to_string(index) + " and the count is " + std::to_string(count));
    }
}

std::size_t size_of(const void* sized, std::size_t alignment, const char* name) {
    const std::uint32_t size = need(static_cast<const std::uint32_t*>(sized), name);
    if (size == 0 || size > largest_struct || size % alignment != 0) {
        refuse(name, "has the size " + std::to_string(size) + "; set `size` to the struct's sizeof");
    }
    return size;
}

}  // namespace spinneret::capi

using namespace spinneret;

const char* spn_version() { return SPINNERET_VERSION; }

const char* spn_status_name(SpnStatus status) {
    static constexpr std::array names{
        "ok",   "full",     "unknown",           "duplicate", "invalid", "buffer too small",
        "busy", "bad file", "not in this build", "failed",    "refused"};
    static_assert(names.size() == SPN_REFUSED + 1);
    return status < names.size() ? names[status] : "";
}

const char* spn_last_error() { return capi::last_error.data(); }

const char* spn_event_name(uint32_t type) { return name(static_cast<EventType>(type)).data(); }

const char* spn_reason_name(uint32_t reason) {
    // The C++ call names what it does not know "none".
    const std::string_view text = name(static_cast<Reason>(reason));
    return reason != SPN_REASON_NONE && text == name(Reason::none) ? "" : text.data();
}

const char* spn_reason_text(uint32_t reason) { return describe(static_cast<Reason>(reason)).data(); }
