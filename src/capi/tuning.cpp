// Tuning by name.
#include "capi/handles.hpp"

using namespace spinneret;
using namespace spinneret::capi;

const Tunable& capi::tunable_named(const char* name) {
    const std::string_view text = text_of(name, "name");
    const std::size_t dot = text.find('.');
    const Tunable* found = dot != text.npos ? find_tunable(text.substr(0, dot), text.substr(dot + 1)) : nullptr;
    if (found == nullptr) {
        fail(SPN_UNKNOWN, "no tunable is called '" + std::string(text) + "'; names look like 'claw.reach'");
    }
    return *found;
}

void capi::set_tunable(Tuning& tuning, const char* name, double value) {
    const Tunable& tunable = tunable_named(name);
    if (!tunable.set(tuning, value)) {
        refuse(name, (tunable.kind == Tunable::Kind::number ? "takes a number from " : "takes a whole number from ") +
                         number_text(tunable.least) + " to " + number_text(tunable.most) + ", not " +
                         number_text(value));
    }
}

Tuning capi::tuning_of(const SpnTuning* tuning) { return tuning != nullptr ? open(tuning, "tuning").values : Tuning{}; }

uint32_t spn_tunable_count() { return static_cast<uint32_t>(tunables().size()); }

SpnStatus spn_tunable(uint32_t index, SpnTunable* tunable) {
    static_assert(static_cast<int>(Tunable::Kind::flag) == SPN_TUNABLE_FLAG);
    return guarded(__func__, [&] {
        check_index(index, tunables().size());
        const Tunable& own = tunables()[index];
        write_sized(tunable, "tunable",
                    {0, static_cast<uint32_t>(own.kind), own.get(Tuning{}), own.least, own.most, own.group.data(),
                     own.name.data(), own.unit.data(), own.meaning.data()});
    });
}

SpnStatus spn_tuning_create(SpnTuning** tuning) {
    return create(__func__, tuning, [](SpnTuning&) {});
}

SpnStatus spn_tuning_destroy(SpnTuning* tuning) { return destroy(__func__, tuning); }

SpnStatus spn_tuning_set(SpnTuning* tuning, const char* name, double value) {
    return guarded(__func__, [&] { set_tunable(open(tuning, "tuning").values, name, value); });
}

SpnStatus spn_tuning_get(const SpnTuning* tuning, const char* name, double* value) {
    return guarded(__func__, [&] { need(value, "value") = tunable_named(name).get(open(tuning, "tuning").values); });
}
