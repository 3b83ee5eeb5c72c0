// A web's sheet and its threads.
#include "capi/handles.hpp"

using namespace spinneret;
using namespace spinneret::capi;

struct SpnSheet : Handle<Kind::sheet> {
    Sheet mesh;
    float size = WebTuning{}.size;  ///< Of the blanket that it was last fitted to.
    std::optional<WebThreads> threads;
    std::pair<uint32_t, float> spun_for;  ///< Their seed and size.
    std::vector<DrawnMesh> under;         ///< Work space.
};

namespace {

DrawnMesh drawn_mesh(const SpnDrawnMesh& given) {
    static_assert(sizeof(Vec3) == sizeof(SpnVec3));
    constexpr uint32_t most_joints = 1U << 16U, most_positions = 1U << 28U;
    if (given.joint_count > most_joints || given.position_count > most_positions || given.index_count % 3 != 0) {
        refuse("a mesh", "has more than 65536 joints or 2^28 positions, or indices that do not come in threes");
    }
    const uint32_t influences = given.joint_count > 0 ? 4 * given.position_count : 0;
    DrawnMesh mesh{
        .positions = array_of(reinterpret_cast<const Vec3*>(given.positions), given.position_count, "positions"),
        .indices = array_of(given.indices, given.index_count, "indices"),
        .caught = given.caught != 0,
        .joints = array_of(given.joints, influences, "joints"),
        .weights = array_of(given.weights, influences, "weights"),
        .palette = array_of(given.palette, 16 * given.joint_count, "palette")};
    if (std::ranges::any_of(given.transform, [](float number) { return number != 0; })) {
        std::ranges::copy(given.transform, mesh.transform.begin());
    }
    return mesh;
}

}  // namespace

void capi::fit_sheet(SpnSheet* sheet, const Blanket& blanket, const Queries& queries, const Filter& filter,
                     const WebTuning& tuning) {
    const Use own(sheet, "sheet");
    own->mesh.update(blanket, queries, filter, tuning);
    own->size = tuning.size;
}

void capi::fit_sheet(SpnSheet* sheet, const Blanket& blanket, std::span<const SpnDrawnMesh> meshes,
                     const WebTuning& tuning) {
    SpnSheet& own = open(sheet, "sheet");
    own.under.resize(meshes.size());
    std::ranges::transform(meshes, own.under.begin(), drawn_mesh);
    own.mesh.update(blanket, own.under, tuning);
    own.size = tuning.size;
}

SpnStatus spn_sheet_create(SpnSheet** sheet) {
    return create(__func__, sheet, [](SpnSheet&) {});
}

SpnStatus spn_sheet_destroy(SpnSheet* sheet) { return destroy(__func__, sheet); }

SpnStatus spn_sheet_vertices(const SpnSheet* sheet, SpnSheetVertex* vertices, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const Sheet& mesh = open(sheet, "sheet").mesh;
        const std::span<SpnSheetVertex> room = room_for(mesh.vertices().size(), vertices, capacity, count);
        for (std::size_t i = 0; i < room.size(); ++i) {
            const Vec2 uv = mesh.texture_coordinates()[i];
            room[i] = {to_c(mesh.vertices()[i]), to_c(mesh.normals()[i]), {uv.x, uv.y}};
        }
    });
}

SpnStatus spn_sheet_joints(const SpnSheet* sheet, SpnPose* joints, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const std::span<const Pose> own = open(sheet, "sheet").mesh.joints();
        std::ranges::transform(own, room_for(own.size(), joints, capacity, count).begin(),
                               [](const Pose& joint) { return to_c(joint); });
    });
}

SpnStatus spn_sheet_threads(SpnSheet* sheet, uint32_t seed, float age, float wear, SpnThreadPoint* points,
                            uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        SpnSheet& own = open(sheet, "sheet");
        if (!own.threads || own.spun_for != std::pair(seed, own.size)) {
            own.threads.emplace(seed, own.size);
            own.spun_for = {seed, own.size};
        }
        own.threads->update(own.mesh.vertices(), amount(age, "age"), amount(wear, "wear"));
        const std::span<const ThreadPoint> laid = own.threads->points();
        std::ranges::transform(laid, room_for(laid.size(), points, capacity, count).begin(), [](const ThreadPoint& p) {
            return SpnThreadPoint{to_c(p.position), {p.uv.x, p.uv.y}, p.width, p.line};
        });
    });
}

SpnStatus spn_sheet_film(const SpnSheet* sheet, float* opacities, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const SpnSheet& own = open(sheet, "sheet");
        const std::span<const float> film = own.threads ? own.threads->film() : std::span<const float>{};
        std::ranges::copy(film, room_for(film.size(), opacities, capacity, count).begin());
    });
}
