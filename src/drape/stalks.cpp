#include "drape/stalks.hpp"

namespace spinneret {
namespace {

/// How far above its foot a vertex looks for a surface at most, m.
constexpr float look_above = 1.0f;
constexpr int tightening_passes = 12;

Four columns_from(std::size_t first) { return Four(0, 1, 2, 3) + static_cast<float>(first); }

/// Positive for those of four columns that are not on the rim.
Four inwardness(std::size_t first, std::size_t side) {
    return lesser(columns_from(first), static_cast<float>(side - 1) - columns_from(first));
}

Four3 units(const Four3& vectors) {
    const Four size = square_root(dots(vectors, vectors));
    return if_less(1e-9f, size, vectors * (1 / size), Four3::each(up));
}

/// From a joint at `place`. A long direct ray came from the point over the frame, and does not turn with a limb that
/// rolls: stalks that cross each other would fold the sheet.
Vec3 ray_origin_of(const BlanketJoint& joint, Quat into_frame, Vec3 place) {
    const Vec3 aside = level(joint.scanned);
    const float rise_squared = dot(joint.ray_origin, joint.ray_origin) - dot(aside, aside);
    return joint.landing == Landing::direct && rise_squared > look_above * look_above
               ? up * (joint.scanned.y + std::sqrt(rise_squared)) - place
               : into_frame * (joint.pose.rotation * joint.ray_origin);
}

/// Where one of `count` evenly spaced things lies among `side` joints: after which, and how far on to the next.
std::pair<std::size_t, float> place_among(std::size_t index, std::size_t count, std::size_t side) {
    const float at = static_cast<float>(index * (side - 1)) / static_cast<float>(count - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(at), side - 2);
    return {before, at - static_cast<float>(before)};
}

}  // namespace

Stalks::Stalks(std::vector<float>& room, std::size_t stalks_in_a_row)
    : side(stalks_in_a_row), stride((side + 3) / 4 * 4), count(side * stride) {
    // The feet are not first or last, because they are read one past each end.
    const std::array fields{&above, &foot.x, &foot.y,     &foot.z,  &way.x,   &way.y,  &way.z,
                            &floor, &caught, work.data(), &work[1], &work[2], &work[3]};
    room.resize(fields.size() * count);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        *fields[i] = &room[i * count];
    }
}

void Stalks::spread(const Blanket& blanket) const {
    const std::size_t joints = blanket.side;
    const Pose into_frame = inverse(blanket.frame);
    std::array<std::array<Vec3, 2>, max_joints> ends;
    std::ranges::transform(blanket.joints(), ends.begin(), [&](const BlanketJoint& joint) {
        const Vec3 place = into_frame * joint.pose.position;
        return std::array{place, capped(ray_origin_of(joint, into_frame.rotation, place), look_above)};
    });
    for (std::size_t first = 0; first < stride; first += 4) {
        // Feet and rises, where these four columns cross each row of joints.
        std::array<std::array<Four3, 2>, Blanket::max_side> crossings;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const auto [before, share] = place_among(std::min(first + lane, side - 1), side, joints);
            for (std::size_t i = 0; i < 2 * joints; ++i) {
                const std::size_t joint = i / 2 * joints + before;
                const Vec3 blend = lerp(ends[joint][i % 2], ends[joint + 1][i % 2], share);
                Four3& crossing = crossings[i / 2][i % 2];
                crossing.x.lanes[lane] = blend.x;
                crossing.y.lanes[lane] = blend.y;
                crossing.z.lanes[lane] = blend.z;
            }
        }
        for (std::size_t row = 0, i = first; row < side; ++row, i += stride) {
            const auto [before, share] = place_among(row, side, joints);
            const std::array<Four3, 2>&from = crossings[before], &to = crossings[before + 1];
            const Four3 rise = from[1] + (to[1] - from[1]) * share;
            const Four size = square_root(dots(rise, rise));
            foot.put(i, from[0] + (to[0] - from[0]) * share);
            way.put(i, if_less(1e-4f, size, rise * (1 / size), Four3::each(up)));
            size.put(above + i);
        }
    }
}

void Stalks::straighten(float apex, float share) const {
    for (std::size_t i = 0; i < count; i += 4) {
        const Four3 rise = way.at(i);
        const Four aim = dots(rise, units(Four3::each(up * apex) - foot.at(i)));
        const Four kept = 1 - lesser(greater(aim * 10 - 9, 0), 1) * share;
        way.put(i, units({rise.x * kept, rise.y, rise.z * kept}));
    }
}

void Stalks::raise_to_neighbours() const {
    float* const along_row = work[0];
    for (std::size_t i = 0; i < count; i += 4) {
        greater(greater(Four::at(floor + i - 1), Four::at(floor + i + 1)), Four::at(floor + i)).put(along_row + i);
    }
    for (std::size_t first = 0; first < stride; first += 4) {
        const Four inward = inwardness(first, side);
        for (std::size_t i = stride + first; i < count - stride; i += stride) {
            const Four beside = greater(Four::at(along_row + i - stride), Four::at(along_row + i + stride));
            if_less(0, inward, greater(beside, Four::at(along_row + i)), Four::at(floor + i)).put(floor + i);
        }
    }
}

void Stalks::tighten(bool may_sink) const {
    // `bend` is how far the neighbours' feet lie above a vertex's own.
    float *const height = work[0], *const next = work[1], *const bend = work[2];
    for (std::size_t i = 0, column = 0; i < count; i += 4, column = column + 4 < stride ? column + 4 : 0) {
        const Four least = Four::at(floor + i), start = if_less(no_surface, least, least, 0);
        const bool is_inner_row = i >= stride && i < count - stride;
        const Four inward = is_inner_row && !may_sink ? inwardness(column, side) : 0;
        const Four raised = if_less(0, inward, greater(start, 0), start);
        raised.put(height + i);
        raised.put(next + i);
        Four(0).put(bend + i);
        if (is_inner_row && may_sink) {
            const Four3 around = foot.at(i - stride) + foot.at(i + stride) + foot.at(i - 1) + foot.at(i + 1);
            dots(around * 0.25f - foot.at(i), way.at(i)).put(bend + i);
        }
    }
    for (int pass = 0; pass < tightening_passes; ++pass) {
        const float *const from = work[pass % 2], *const least = floor;
        float* const to = work[1 - pass % 2];
        for (std::size_t first = 0, row = stride, end = count - row; first < row; first += 4) {
            const Four inward = inwardness(first, side);
            for (std::size_t i = row + first; i < end; i += row) {
                const Four around = Four::at(from + i - row) + Four::at(from + i + row) + Four::at(from + i - 1) +
                                    Four::at(from + i + 1);
                const Four mean = around * 0.25f + Four::at(bend + i);
                if_less(0, inward, greater(mean, Four::at(least + i)), Four::at(from + i)).put(to + i);
            }
        }
    }
    for (std::size_t i = 0; i < count; i += 4) {
        foot.put(i, foot.at(i) + way.at(i) * Four::at(height + i));
    }
}

void Stalks::write(const Pose& frame, std::span<Vec3> vertices, std::span<Vec3> normals) const {
    const Four3 x = Four3::each(frame.rotation * unit_axes[0]), y = Four3::each(frame.rotation * unit_axes[1]),
                z = Four3::each(frame.rotation * unit_axes[2]), origin = Four3::each(frame.position);
    const Columns3 previous{foot.x - 1, foot.y - 1, foot.z - 1};
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t first = 0, i = row * stride; first < side; first += 4, i += 4) {
            const Four column = columns_from(first);
            const Four3 here = foot.at(i);
            const Four3 along_row = if_less(column, static_cast<float>(side - 1), foot.at(i + 1), here) -
                                    if_less(0, column, previous.at(i), here);
            const Four3 across = foot.at(row + 1 < side ? i + stride : i) - foot.at(row > 0 ? i - stride : i);
            const Four3 own = units(crosses(across, along_row));
            const Four3 point = x * here.x + y * here.y + z * here.z + origin,
                        normal = x * own.x + y * own.y + z * own.z;
            for (std::size_t lane = 0; lane < std::min<std::size_t>(4, side - first); ++lane) {
                vertices[row * side + first + lane] = point[lane];
                normals[row * side + first + lane] = normal[lane];
            }
        }
    }
}

}  // namespace spinneret
