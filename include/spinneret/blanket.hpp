// A web that fits itself to whatever it lands on. It needs a frame and ray queries, and nothing else.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "spinneret/physics.hpp"
#include "spinneret/tuning.hpp"

namespace spinneret {

/// Works out where a blanket goes.
struct BlanketFrameJob {
    Vec3 attach;                   ///< The point of the target that the middle of the blanket lies on.
    Vec3 backing_normal{0, 1, 0};  ///< Unit, out of the surface that the target is stuck to.
    Vec3 shooter;                  ///< Where the shot came from.
    Vec3 spine;                    ///< The target's long direction; zero if it has none.
    float lean = 10;               ///< Degrees toward the shooter.

    /// +Y faces away from the backing surface, +Z runs along the spine, and +X along the rows.
    [[nodiscard]] Pose run() const;
};

/// How a joint found its place.
enum class Landing : std::uint32_t { direct, wrapped, hanging };

struct BlanketJoint {
    Pose pose;  ///< The output, in the world: +Y off the surface, +X along the row.
    Vec2 rest;  ///< Where it lies when flat: the frame's x and z.
    Landing landing = Landing::hanging;
    PartId part;      ///< What it follows; null for the frame.
    Pose place;       ///< Where it belongs, relative to `part`.
    Vec3 ray_origin;  ///< Where the ray that found the place began, relative to `place`.
    Vec3 lag;         ///< How far it still is from its place, in the world.
    Vec3 scanned;     ///< Where the place was when it was found, in the frame.
};

/// Plain state: copy it to save it.
struct Blanket {
    static constexpr std::uint32_t max_side = 10;

    Pose frame;                ///< Until it is locked, set this before each update to follow a target.
    PartId carrier;            ///< The part with most joints on it. A locked blanket's frame follows it.
    Pose carried_frame;        ///< The frame at the last projection, relative to `carrier`.
    std::uint32_t side = 0;    ///< Joints in a row.
    std::uint32_t locked = 0;  ///< 1 once it has stopped rescanning.
    float age = 0;             ///< s.
    float still_time = 0;      ///< How long nothing under it has moved, s.
    /// Once nothing moves, the parts under it and a digest of their poses, by which a tick is skipped; else 0.
    std::array<PartId, 16> resting_on{};
    std::uint32_t resting_digest = 0;
    std::array<BlanketJoint, std::size_t{max_side} * max_side> storage{};

    /// Row by row.
    [[nodiscard]] std::span<BlanketJoint> joints() { return {storage.data(), std::size_t{side} * side}; }
    [[nodiscard]] std::span<const BlanketJoint> joints() const { return {storage.data(), std::size_t{side} * side}; }
};

/// A blanket bunched at the frame's origin. `rest` gives a web model's own joint positions, row by row; unless it has
/// `tuning.lattice` squared of them, the joints form a grid `tuning.size` across.
Blanket make_blanket(const Pose& frame, const WebTuning& tuning, std::span<const Vec2> rest = {});

/// A ray that a projection tried, for debug views.
struct BlanketRay {
    Vec3 from, to;
    bool turned = false;
    bool landed = false;
};

/// Finds each joint's place. Joints stay where they are until they are eased. Appends to `rays` if it is given.
void project_blanket(Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning,
                     std::vector<BlanketRay>* rays = nullptr);

/// Carries joints along with their parts, and closer to their places. False if a joint's part has gone, or has moved
/// so far from the rest that the blanket should be projected again.
bool ease_blanket(Blanket& blanket, const Queries& queries, const WebTuning& tuning, float seconds);

/// One whole tick: projects while settling, eases, and locks when it is time.
void update_blanket(Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning,
                    float seconds);

/// Triangles as a game draws them. Matrices are 4 by 4, column by column, as in glTF, GLM and three.js.
struct DrawnMesh {
    std::span<const Vec3> positions;
    std::span<const std::uint32_t> indices;  ///< Three to a triangle, wound either way. Those near the web are enough.
    std::array<float, 16> transform{1, 0, 0, 0, 0, 1, 0, 0,
                                    0, 0, 1, 0, 0, 0, 0, 1};  ///< Into the world, after skinning.
    /// The web has caught it, as opposed to scenery. The sheet then clears even its thinnest parts, such as a blade.
    bool caught = false;
    // Of a skinned mesh:
    std::span<const std::uint16_t> joints;  ///< Four for each position.
    std::span<const float> weights;         ///< The same.
    std::span<const float> palette;         ///< For each joint, its matrix times its inverse bind matrix.
};

/// A fine mesh pulled taut over whatever lies between a blanket's joints. It is derived: never save it.
class Sheet {
public:
    /// Call it for each frame that is drawn. A locked blanket is fitted again only when its joints have shifted
    /// against each other. Allocates only when `tuning.sheet_side` grows.
    void update(const Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning);
    /// The same on what is drawn, with no queries. It is fitted again whenever the joints, or a sample of the vertices,
    /// have moved by 5 mm, and once more when they stop. Scenery and skins are taken to keep their positions. Indices
    /// that are out of range are passed over. It allocates only when it needs more room than before.
    void update(const Blanket& blanket, std::span<const DrawnMesh> meshes, const WebTuning& tuning);

    /// Vertices in a row; the spans below hold its square, row by row.
    [[nodiscard]] std::uint32_t side() const { return side_; }
    [[nodiscard]] std::span<const Vec3> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const Vec3> normals() const { return normals_; }
    /// 0 to 1, with x along the row.
    [[nodiscard]] std::span<const Vec2> texture_coordinates() const { return coordinates_; }
    /// The blanket's joints as they lie on the sheet, for a game's own web model.
    [[nodiscard]] std::span<const Pose> joints() const { return joints_; }

private:
    /// False if the blanket has no lattice.
    bool resize(const Blanket& blanket, const WebTuning& tuning);
    void place_joints(const Blanket& blanket);
    bool follow(const Blanket& blanket);
    void fit(const Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning);
    void fit(const Blanket& blanket, std::span<const DrawnMesh> meshes, const WebTuning& tuning);

    std::uint32_t side_ = 0;
    std::vector<Vec3> vertices_, normals_;
    std::vector<Vec2> coordinates_;
    std::vector<Pose> joints_;
    // The last fit on meshes: a digest of what was there, and where all of that stood.
    std::uint64_t digest_ = 0;
    std::vector<Vec3> landmarks_;
    std::uint64_t last_sight_ = 0;  ///< A digest of where it stood at the last update, if that was elsewhere.
    // The last fit of a locked blanket, in the blanket's frame.
    std::vector<Vec3> fitted_joints_, fitted_vertices_, fitted_normals_;
    Pose shown_frame_;
    float fitted_lift_ = 0;
    // Work space.
    std::vector<Ray> rays_;
    std::vector<Hit> hits_;
    std::vector<float> numbers_, scan_numbers_;
    std::vector<Vec3> points_;
    std::vector<std::uint32_t> bins_;
};

struct ThreadPoint {
    Vec3 position;
    Vec2 uv;                 ///< On the sheet.
    float width = 0;         ///< m.
    std::uint32_t line = 0;  ///< Points that follow each other and have the same number form one line.
};

/// What a web looks like: spokes out to its rim, a spiral, loose wisps and a film, all lying on its sheet.
class WebThreads {
public:
    /// No two seeds give the same web. `size` is that of the flat blanket, m.
    explicit WebThreads(std::uint32_t seed, float size = WebTuning{}.size);

    /// `sheet` is a square grid, row by row. The threads unfurl as `age` (s) grows, thin where they are stretched, and
    /// snap one by one as `wear` goes from 0 to 1. It keeps no history, and allocates only for a larger grid.
    void update(std::span<const Vec3> sheet, float age, float wear);

    [[nodiscard]] std::span<const ThreadPoint> points() const { return points_; }
    /// An opacity for each vertex of the sheet.
    [[nodiscard]] std::span<const float> film() const { return film_; }

private:
    class Spinner;
    struct Thread {
        std::uint32_t first = 0, count = 0;  ///< In `layout_`.
        float width = 0, length = 0;         ///< At rest, m.
        float strength = 0;                  ///< The wear at which it snaps.
    };
    void lay(const Thread& thread, std::span<const Vec3> sheet, std::size_t side, float reach, float wear);

    std::uint32_t seed_;
    std::vector<Thread> threads_;
    std::vector<Vec2> layout_;
    std::vector<ThreadPoint> points_;
    std::vector<float> film_;
};

}  // namespace spinneret
