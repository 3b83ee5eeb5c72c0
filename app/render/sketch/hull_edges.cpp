#include "render/sketch/hull_edges.hpp"

#include <map>

#include "core/geometry.hpp"

namespace spinneret::app {
namespace {

using Edge = std::pair<std::size_t, std::size_t>;

struct Face {
    std::array<std::size_t, 3> corners;
    Vec3 normal;
    [[nodiscard]] Edge edge(std::size_t i) const { return {corners[i], corners[(i + 1) % 3]}; }
};

template <class Measure>
std::size_t furthest(std::span<const Vec3> points, Measure measure) {
    return std::max_element(points.begin(), points.end(), [&](Vec3 a, Vec3 b) { return measure(a) < measure(b); }) -
           points.begin();
}

Face face_of(std::span<const Vec3> points, std::size_t a, std::size_t b, std::size_t c) {
    return {{a, b, c}, normalized(cross(normalized(points[b] - points[a]), normalized(points[c] - points[a])))};
}

/// Replaces the faces that a point lies outside with a fan from it to their rim.
void grow(std::vector<Face>& faces, std::span<const Vec3> points, std::size_t point, float tolerance) {
    const auto outside = std::partition(faces.begin(), faces.end(), [&](const Face& face) {
        return dot(face.normal, points[point] - points[face.corners[0]]) <= tolerance;
    });
    std::vector<Edge> rim;
    for (auto face = outside; face != faces.end(); ++face) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Edge edge = face->edge(i);
            if (std::erase(rim, Edge{edge.second, edge.first}) == 0) {
                rim.push_back(edge);
            }
        }
    }
    faces.erase(outside, faces.end());
    for (const Edge& edge : rim) {
        faces.push_back(face_of(points, edge.first, edge.second, point));
    }
}

}  // namespace

std::vector<std::pair<Vec3, Vec3>> hull_edges(std::span<const Vec3> points) {
    if (points.size() < 4) {
        return {};
    }
    const std::size_t a = furthest(points, [&](Vec3 p) { return distance(p, points[0]); });
    const std::size_t b = furthest(points, [&](Vec3 p) { return distance(p, points[a]); });
    const std::size_t c = furthest(points, [&](Vec3 p) { return length(cross(p - points[a], points[b] - points[a])); });
    const float tolerance = 1e-4f * distance(points[a], points[b]);
    std::vector<Face> faces{face_of(points, a, b, c), face_of(points, a, c, b)};
    // The point that is furthest outside a face is a true corner, so taking those keeps slivers out.
    for (std::size_t i = 0, grown = 0; i < faces.size() && grown < points.size();) {
        const Face face = faces[i];
        const auto height = [&](Vec3 p) { return dot(face.normal, p - points[face.corners[0]]); };
        const std::size_t corner = furthest(points, height);
        if (height(points[corner]) > tolerance) {
            grow(faces, points, corner, tolerance);
            ++grown;
        } else {
            ++i;
        }
    }

    std::vector<std::pair<Vec3, Vec3>> creases;
    std::map<Edge, Vec3> normals;
    for (const Face& face : faces) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Edge edge = face.edge(i);
            const auto other = normals.find({edge.second, edge.first});
            if (other != normals.end() && dot(other->second, face.normal) < 0.9995f) {
                creases.emplace_back(points[edge.first], points[edge.second]);
            }
            normals[edge] = face.normal;
        }
    }
    return creases;
}

}  // namespace spinneret::app
