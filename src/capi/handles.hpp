// What is behind the handles that more than one file uses.
#pragma once

#include <memory>
#include <vector>

#include "capi/convert.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret::capi {

/// Other languages pass every handle as the same kind of pointer, so each says what it is. Unlikely numbers.
enum class Kind : std::uint32_t { tuning = 0x53704E31, physics, mechanics, sheet, blanket, camera, world };

template <Kind own_kind>
struct Handle {
    static constexpr Kind expected = own_kind;
    Kind kind = own_kind;
    mutable bool busy = false;
};

/// For a call that runs no callback.
template <class T>
T& open(T* handle, const char* name) {
    if (need(handle, name).kind != T::expected) {
        refuse(name, "is not a handle of that kind");
    }
    if (handle->busy) {
        fail(SPN_BUSY, std::string(name) + " cannot be used from inside its own callback");
    }
    return *handle;
}

/// Keeps callbacks from using or destroying a handle while it is in the middle of something.
template <class T>
class Use {
public:
    Use(T* handle, const char* name) : handle_(open(handle, name)) { handle_.busy = true; }
    ~Use() { handle_.busy = false; }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    T* operator->() const { return &handle_; }

private:
    T& handle_;
};

/// `fill` completes a new handle. On failure the caller gets null.
template <class T, class Fill>
SpnStatus create(const char* function, T** out, Fill fill) noexcept {
    return guarded(function, [&] {
        need(out, "the place for the new handle") = nullptr;
        auto handle = std::make_unique<T>();
        fill(*handle);
        *out = handle.release();
    });
}

template <class T>
SpnStatus destroy(const char* function, T* handle) noexcept {
    return guarded(function, [&] { delete (handle != nullptr ? &open(handle, "the handle") : nullptr); });
}

/// A host's callbacks, or a world's engine.
class PhysicsSource {
public:
    virtual ~PhysicsSource() = default;
    [[nodiscard]] virtual const Queries& queries() const = 0;
    [[nodiscard]] virtual bool casts_spheres() const { return true; }
    /// Sets the interfaces that it has, or fails if mechanics cannot be made on it.
    virtual void lend(MechanicsDef& def) = 0;
};

/// Mechanics on a host's physics, or those of a world.
class MechanicsSource {
public:
    virtual ~MechanicsSource() = default;
    [[nodiscard]] virtual const Mechanics& view() const = 0;
    /// Fails for a world's.
    virtual Mechanics& edit() = 0;
    [[nodiscard]] virtual const Queries& queries() const = 0;

    void forget_intents() { std::ranges::fill(intents, Intent{}); }

    std::vector<Intent> intents;  ///< For the next tick, one for each seat.
    std::span<const Event> events;
};

/// `name` is as in "claw.reach".
const Tunable& tunable_named(const char* name);
/// Fails, naming the range, if the value is out of it.
void set_tunable(Tuning& tuning, const char* name, double value);
/// The defaults for null.
Tuning tuning_of(const SpnTuning* tuning);
void write_joints(const Blanket& blanket, SpnPose* joints, std::uint32_t capacity, std::uint32_t* count);
void fit_sheet(SpnSheet* sheet, const Blanket& blanket, const Queries& queries, const Filter& filter,
               const WebTuning& tuning);
void fit_sheet(SpnSheet* sheet, const Blanket& blanket, std::span<const SpnDrawnMesh> meshes, const WebTuning& tuning);

}  // namespace spinneret::capi

struct SpnTuning : spinneret::capi::Handle<spinneret::capi::Kind::tuning> {
    spinneret::Tuning values;
};

struct SpnPhysics : spinneret::capi::Handle<spinneret::capi::Kind::physics> {
    std::shared_ptr<spinneret::capi::PhysicsSource> source;
};

struct SpnMechanics : spinneret::capi::Handle<spinneret::capi::Kind::mechanics> {
    std::shared_ptr<spinneret::capi::MechanicsSource> source;
};
