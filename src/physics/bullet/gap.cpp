// GJK in doubles: in floats, the normal of a crate on a wide floor is too rough to tell sliding from sinking.
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "physics/bullet/convex.hpp"

namespace spinneret::bullet {
namespace {

struct Wide {
    double x = 0, y = 0, z = 0;
    Wide operator+(Wide b) const { return {x + b.x, y + b.y, z + b.z}; }
    Wide operator-(Wide b) const { return {x - b.x, y - b.y, z - b.z}; }
    Wide operator*(double k) const { return {x * k, y * k, z * k}; }
    [[nodiscard]] double dot(Wide b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Wide cross(Wide b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
};

Wide widened(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
Vec3 narrowed(Wide v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

Wide core_support(const Convex& piece, Vec3 direction) {
    const btMatrix3x3& basis = piece.at.getBasis();
    const Wide local = widened(piece.shape.localGetSupportingVertexWithoutMargin(to_bullet(direction) * basis));
    return Wide{widened(basis[0]).dot(local), widened(basis[1]).dot(local), widened(basis[2]).dot(local)} +
           widened(piece.at.getOrigin());
}

/// Corners of the first core less the second, and their shares in the point that is nearest to the origin.
struct Simplex {
    struct Corner {
        Wide offset, on_second;
        double share = 1;
    };
    std::array<Corner, 4> corners;
    std::size_t size = 0;

    [[nodiscard]] Wide blend(Wide Corner::*field) const {
        Wide sum;
        for (const Corner& corner : std::span(corners).first(size)) {
            sum = sum + corner.*field * corner.share;
        }
        return sum;
    }

    /// Sets the shares for the nearest point of its whole line, plane or space. A flat simplex gets none.
    void project() {
        const auto at = [&](std::size_t i) { return corners[i % size].offset; };
        double total = 0;
        double scale = 0;
        for (std::size_t i = 0; i < size; ++i) {
            double& share = corners[i].share = 1;
            if (size == 2) {
                share = at(i + 1).dot(at(i + 1) - at(i));
            } else if (size == 3) {
                share = (at(1) - at(0)).cross(at(2) - at(0)).dot(at(i + 1).cross(at(i + 2)));
            } else if (size == 4) {
                share = at(i + 1).dot(at(i + 2).cross(at(i + 3))) * (i % 2 == 0 ? 1 : -1);
            }
            total += share;
            scale += std::abs(share);
        }
        const bool flat = !(std::abs(total) > 1e-9 * scale + 1e-20);
        for (Corner& corner : corners) {
            corner.share = flat ? 0 : corner.share / total;
        }
    }
};

/// The face that holds the nearest point.
Simplex nearest_face(Simplex simplex) {
    simplex.project();
    Simplex best = simplex;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < simplex.size; ++i) {
        if (simplex.corners[i].share > 0) {
            continue;
        }
        Simplex face;
        for (std::size_t j = 0; j < simplex.size; ++j) {
            if (j != i) {
                face.corners[face.size++] = simplex.corners[j];
            }
        }
        face = nearest_face(face);
        if (const Wide point = face.blend(&Simplex::Corner::offset); point.dot(point) < least) {
            least = point.dot(point);
            best = face;
        }
    }
    return best;
}

/// For pieces whose cores meet.
Gap deep_gap(const Convex& a, const Convex& b) {
    const Vec3 apart = normalized(center(a.bounds()) - center(b.bounds()), up);
    btGjkEpaSolver2::sResults result{};
    if (btGjkEpaSolver2::Penetration(&a.shape, a.at, &b.shape, b.at, to_bullet(apart), result)) {
        return {static_cast<float>(result.distance), from_bullet(result.witnesses[1]),
                normalized(from_bullet(a.at.getBasis() * result.normal), apart)};
    }
    return {-static_cast<float>(a.shape.getMargin() + b.shape.getMargin()), narrowed(core_support(a, -apart)), apart};
}

}  // namespace

float Convex::reach(Vec3 direction) const {
    return static_cast<float>(core_support(*this, direction).dot(widened(to_bullet(direction))) + shape.getMargin());
}

Gap gap_between(const Convex& a, const Convex& b) {
    constexpr int most_rounds = 48;
    constexpr double touching = 1e-6;
    Simplex simplex;
    Vec3 normal = normalized(from_bullet(a.at.getOrigin() - b.at.getOrigin()), up);
    double apart = std::numeric_limits<double>::infinity();
    for (int round = 0; round < most_rounds; ++round) {
        const Wide on_second = core_support(b, normal);
        Simplex next = simplex;
        next.corners[next.size++] = {core_support(a, -normal) - on_second, on_second};
        next = nearest_face(next);
        const Wide nearest = next.blend(&Simplex::Corner::offset);
        const double now = std::sqrt(nearest.dot(nearest));
        if (next.size == 4 || now < touching) {
            return deep_gap(a, b);
        }
        if (!(now < apart * (1 - 1e-10))) {
            break;
        }
        simplex = next;
        apart = now;
        normal = narrowed(nearest * (1 / now));
    }
    return {static_cast<float>(apart - a.shape.getMargin() - b.shape.getMargin()),
            narrowed(simplex.blend(&Simplex::Corner::on_second)) + normal * static_cast<float>(b.shape.getMargin()),
            normal};
}

}  // namespace spinneret::bullet
