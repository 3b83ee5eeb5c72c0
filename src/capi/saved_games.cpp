// Saved games, with the host's names in an array.
#include <map>

#include "capi/handles.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

class ListedNames final : public PartNames {
public:
    ListedNames(const SpnPartName* names, uint32_t count) {
        for (const SpnPartName& entry : array_of(names, count, "names")) {
            const std::string_view text = text_of(entry.name, "a name");
            if (!parts_.emplace(text, PartId{entry.part}).second || !names_.emplace(entry.part, text).second) {
                fail(SPN_DUPLICATE, "the name '" + std::string(text) + "' or its part is listed twice");
            }
        }
    }

    [[nodiscard]] std::string name(PartId part) const override {
        return names_.contains(part.value) ? std::string(names_.at(part.value)) : "";
    }
    [[nodiscard]] PartId find(std::string_view name) const override {
        return parts_.contains(name) ? parts_.at(name) : PartId{};
    }

private:
    std::map<std::string_view, PartId> parts_;
    std::map<SpnPart, std::string_view> names_;
};

}  // namespace

SpnStatus spn_mechanics_save_game(const SpnMechanics* mechanics, const SpnPartName* names, uint32_t name_count,
                                  void* bytes, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const Use handle(mechanics, "mechanics");
        std::vector<std::byte> saved;
        if (const std::string cause = handle->source->view().save_game(ListedNames(names, name_count), saved);
            !cause.empty()) {
            fail(SPN_INVALID, cause);
        }
        std::ranges::copy(saved, room_for(saved.size(), static_cast<std::byte*>(bytes), capacity, count).begin());
    });
}

SpnStatus spn_mechanics_load_game(SpnMechanics* mechanics, const SpnPartName* names, uint32_t name_count,
                                  const void* bytes, uint32_t count) {
    return guarded(__func__, [&] {
        const Use handle(mechanics, "mechanics");
        if (const std::string cause =
                handle->source->edit().load_game(ListedNames(names, name_count), bytes_of(bytes, count));
            !cause.empty()) {
            fail(SPN_BAD_FILE, cause);
        }
    });
}
