#include <draco/compression/decode.h>

#include <algorithm>
#include <cmath>

#include "assets/gltf/reader.hpp"

namespace spinneret::gltf {
namespace {

Numbers read_attribute(Reader& reader, draco::Mesh& mesh, const Field& id, const Field& accessor) {
    const int slot = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (slot < 0 || mesh.attribute(slot)->num_components() == 0 || mesh.attribute(slot)->num_components() > 4) {
        id.must_be("an attribute of the compressed mesh");
    }
    draco::PointAttribute& attribute = *mesh.attribute(slot);
    attribute.set_normalized(accessor["normalized"].flag_or(false));
    Numbers numbers{static_cast<std::size_t>(attribute.num_components())};
    reader.reserve(id, mesh.num_points() * numbers.width * sizeof(float));
    numbers.values.resize(mesh.num_points() * numbers.width);
    for (std::uint32_t i = 0; i < mesh.num_points(); ++i) {
        const draco::AttributeValueIndex at = attribute.mapped_index(draco::PointIndex(i));
        float* element = &numbers.values[i * numbers.width];
        if (at.value() >= attribute.size() || !attribute.ConvertValue(at, element) ||
            !std::all_of(element, element + numbers.width, [](float value) { return std::isfinite(value); })) {
            id.fail("the Draco data of " + in_quotes(id.key()) + " is damaged");
        }
    }
    return numbers;
}

}  // namespace

DracoMesh decode_draco(Reader& reader, const Field& primitive, const Field& extension) {
    const std::string_view bytes = reader.view(extension["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh); !status.ok()) {
        extension["bufferView"].fail("the Draco data is damaged: " + status.error_msg_string());
    }
    DracoMesh result;
    reader.reserve(extension, std::size_t{mesh.num_faces()} * 3 * sizeof(std::uint32_t));
    for (std::uint32_t i = 0; i < mesh.num_faces(); ++i) {
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(i))) {
            result.indices.push_back(corner.value());
        }
    }
    for (const Field& id : extension["attributes"].members()) {
        if (const Field index = primitive["attributes"][id.key()]) {
            result.attributes.emplace(id.key(),
                                      read_attribute(reader, mesh, id, index.item_of(reader.root()["accessors"])));
        }
    }
    return result;
}

}  // namespace spinneret::gltf
