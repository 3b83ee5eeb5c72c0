#include "registry/tunings.hpp"

#include "base/tuning_rules.hpp"

namespace spinneret {

void Tunings::set_shared(const Tuning& tuning) {
    shared_ = clamped(tuning);
    merge();
}

const Tuning& Tunings::of(PartId actor) const {
    const Merged* found = std::ranges::lower_bound(merged_, actor, {}, &Merged::actor);
    return found != merged_.end() && found->actor == actor ? found->tuning : shared_;
}

Status Tunings::set(PartId actor, const Tunable& tunable, std::optional<double> value) {
    const Tunable* known = find_tunable(tunable.group, tunable.name);
    if (known == nullptr) {
        return Status::unknown;
    }
    if (Tuning trial; !actor || !is_per_actor(*known) || (value && !known->set(trial, *value))) {
        return Status::invalid;
    }
    const Value wanted{actor, static_cast<std::uint32_t>(known - tunables().data()),
                       static_cast<float>(value.value_or(0))};
    const auto key = [](const Value& item) { return std::pair(item.actor.value, item.tunable); };
    Value* place = std::ranges::lower_bound(values_, key(wanted), {}, key);
    if (place != values_.end() && key(*place) == key(wanted)) {
        values_.erase(place);
    } else if (value && merged_.full() && &of(actor) == &shared_) {
        return Status::full;
    }
    if (value) {
        values_.insert(place, wanted);
    }
    merge();
    return Status::ok;
}

void Tunings::forget(PartId actor) {
    if (&of(actor) != &shared_) {
        values_.erase_if([&](const Value& value) { return value.actor == actor; });
        merge();
    }
}

bool Tunings::merge() {
    merged_.clear();
    Merged* last = nullptr;
    for (const Value& value : values_) {
        if (last == nullptr || value.actor > last->actor) {
            last = merged_.push({value.actor, shared_});
        }
        if (last == nullptr || last->actor != value.actor || value.tunable >= tunables().size() ||
            !tunables()[value.tunable].set(last->tuning, value.value)) {
            return false;
        }
    }
    return true;
}

}  // namespace spinneret
