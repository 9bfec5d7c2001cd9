#include "core/mesh/formats/gltf_accessor.hpp"

#include "core/mesh/formats/scalar.hpp"

namespace weft::formats {
namespace {

struct ComponentType {
    Scalar scalar;
    double fullScale;  ///< the value that stands for 1 when normalised
};

ComponentType componentTypeOf(int code) {
    switch (code) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return {Scalar::Int8, INT8_MAX};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return {Scalar::Uint8, UINT8_MAX};
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return {Scalar::Int16, INT16_MAX};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return {Scalar::Uint16, UINT16_MAX};
        case TINYGLTF_COMPONENT_TYPE_INT:
            return {Scalar::Int32, INT32_MAX};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return {Scalar::Uint32, UINT32_MAX};
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return {Scalar::Float32, 1};
        case TINYGLTF_COMPONENT_TYPE_DOUBLE:
            return {Scalar::Float64, 1};
        default:
            throw FormatError("the component type " + std::to_string(code) + " is unknown");
    }
}

std::vector<double> readView(const tinygltf::Model& model, int viewIndex, std::size_t offset,
                             std::size_t count, std::size_t components, Scalar type) {
    const tinygltf::BufferView& view = gltfItem(model.bufferViews, viewIndex, "buffer view");
    const std::vector<unsigned char>& buffer = gltfItem(model.buffers, view.buffer, "buffer").data;
    if (count == 0) return {};
    const std::size_t itemBytes = components * sizeOf(type);
    const std::size_t stride = std::max(view.byteStride, itemBytes);
    // Written with differences and a quotient, which absurd sizes cannot overflow.
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset ||
        offset > view.byteLength || itemBytes > view.byteLength - offset ||
        count - 1 > (view.byteLength - offset - itemBytes) / stride) {
        throw FormatError("buffer view " + std::to_string(viewIndex) + " is too short for its " +
                          std::to_string(count) + " items");
    }
    std::vector<double> values;
    values.reserve(count * components);
    for (std::size_t item = 0; item < count; ++item) {
        const unsigned char* at = buffer.data() + view.byteOffset + offset + item * stride;
        for (std::size_t i = 0; i < components; ++i)
            values.push_back(loadScalar(at + i * sizeOf(type), type));
    }
    return values;
}

/// What an accessor without a buffer view starts from.
std::vector<double> zeros(const tinygltf::Model& model, std::size_t count, std::size_t components) {
    std::size_t stored = 0;
    for (const tinygltf::Buffer& buffer : model.buffers) stored += buffer.data.size();
    if (count > stored) throw FormatError("an accessor has " + std::to_string(count) + " items but no data");
    return std::vector<double>(count * components);
}

void applySparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor, std::size_t components,
                 std::vector<double>& values) {
    const auto& sparse = accessor.sparse;
    const std::vector<double> items =
        readView(model, sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count, 1,
                 componentTypeOf(sparse.indices.componentType).scalar);
    const std::vector<double> changes =
        readView(model, sparse.values.bufferView, sparse.values.byteOffset, sparse.count, components,
                 componentTypeOf(accessor.componentType).scalar);
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!(items[i] >= 0 && items[i] < static_cast<double>(accessor.count))) {
            throw FormatError("a sparse accessor changes an item that it does not have");
        }
        std::copy_n(&changes[i * components], components,
                    &values[static_cast<std::size_t>(items[i]) * components]);
    }
}

}  // namespace

std::vector<double> readAccessor(const tinygltf::Model& model, int index, std::size_t components) {
    const tinygltf::Accessor& accessor = gltfItem(model.accessors, index, "accessor");
    if (tinygltf::GetNumComponentsInType(accessor.type) != static_cast<int>(components)) {
        throw FormatError("accessor " + std::to_string(index) + " must have " + std::to_string(components) +
                          " numbers for each item");
    }
    const ComponentType type = componentTypeOf(accessor.componentType);
    std::vector<double> values = accessor.bufferView < 0
                                     ? zeros(model, accessor.count, components)
                                     : readView(model, accessor.bufferView, accessor.byteOffset,
                                                accessor.count, components, type.scalar);
    if (accessor.sparse.isSparse) applySparse(model, accessor, components, values);
    if (accessor.normalized && type.fullScale > 1) {
        for (double& value : values) value = std::max(value / type.fullScale, -1.0);
    }
    return values;
}

}  // namespace weft::formats
