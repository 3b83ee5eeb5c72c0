// EXT_meshopt_compression and KHR_meshopt_compression.
#include <meshoptimizer.h>

#include "assets/gltf/meshopt_khr.hpp"
#include "assets/gltf/reader.hpp"

namespace spinneret::gltf {
namespace {

void undo_filter(const Field& meshopt, std::string& bytes, std::size_t count, std::size_t stride) {
    const std::string filter = meshopt["filter"].text_or("NONE");
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter == "COLOR" && (stride == 4 || stride == 8)) {
        undo_color_filter(bytes, stride);
    } else if (filter != "NONE") {
        meshopt["filter"].must_be("a known one that suits a stride of " + std::to_string(stride));
    }
}

}  // namespace

std::string decode_meshopt(Reader& reader, const Field& meshopt, std::string_view packed) {
    const std::size_t count = meshopt["count"].whole();
    const std::size_t stride = meshopt["byteStride"].whole(256);
    const std::size_t mode = meshopt["mode"].choice({"ATTRIBUTES", "TRIANGLES", "INDICES"}, "mode");
    if (mode == 0 ? stride == 0 || stride % 4 != 0 : stride != 2 && stride != 4) {
        meshopt["byteStride"].must_be(mode == 0 ? "a multiple of 4" : "2 or 4");
    }
    if (mode == 1 && count % 3 != 0) {
        meshopt["count"].must_be("a multiple of 3");
    }
    reader.reserve(meshopt, count * stride);
    std::string bytes(count * stride, '\0');
    const auto* data = reinterpret_cast<const unsigned char*>(packed.data());
    const bool is_newer = mode == 0 && packed.starts_with(vertex_codec_1);
    const int status = is_newer    ? static_cast<int>(!decode_vertices(packed, stride, bytes))
                       : mode == 0 ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, data, packed.size())
                       : mode == 1 ? meshopt_decodeIndexBuffer(bytes.data(), count, stride, data, packed.size())
                                   : meshopt_decodeIndexSequence(bytes.data(), count, stride, data, packed.size());
    if (status != 0) {
        meshopt["buffer"].fail("the compressed data is damaged");
    }
    undo_filter(meshopt, bytes, count, stride);
    return bytes;
}

}  // namespace spinneret::gltf
