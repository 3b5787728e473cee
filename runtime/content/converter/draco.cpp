#include "content/converter/draco.h"

#include "content/import/conversion.h"

#include <draco/compression/decode.h>

#include <cstring>
#include <stdexcept>

namespace {

template <typename Value> void append(std::string &output, const Value &value) {
    output.append(reinterpret_cast<const char *>(&value), sizeof value);
}

uint32_t component_type(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return 5120;
    case draco::DT_UINT8: return 5121;
    case draco::DT_INT16: return 5122;
    case draco::DT_UINT16: return 5123;
    case draco::DT_INT32:
    case draco::DT_UINT32: return 5125;
    case draco::DT_FLOAT32: return 5126;
    default: return 0;
    }
}

void append_mesh(std::string &output, const draco::Mesh &mesh) {
    append(output, DracoMesh{mesh.num_points(), 3 * mesh.num_faces(),
                             static_cast<uint32_t>(mesh.num_attributes())});
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh.face(face)) append(output, corner.value());
    }
    for (int i = 0; i < mesh.num_attributes(); i++) {
        const draco::PointAttribute &attribute = *mesh.attribute(i);
        const auto stride = static_cast<uint32_t>(attribute.byte_stride());
        append(output, DracoAttribute{attribute.unique_id(), component_type(attribute.data_type()),
                                      stride});
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            output.append(reinterpret_cast<const char *>(attribute.GetAddressOfMappedIndex(point)),
                          stride);
        }
    }
}

} // namespace

std::string decode_draco(const std::string &input) {
    std::string output;
    for (size_t at = 0; at + sizeof(uint32_t) <= input.size();) {
        uint32_t size = 0;
        memcpy(&size, &input[at], sizeof size);
        at += sizeof size;
        draco::DecoderBuffer buffer;
        buffer.Init(&input[at], std::min<size_t>(size, input.size() - at));
        at += size;
        const auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!mesh.ok()) {
            throw std::runtime_error("it is damaged: a Draco mesh cannot be decoded: " +
                                     mesh.status().error_msg_string());
        }
        append_mesh(output, *mesh.value());
    }
    return output;
}
