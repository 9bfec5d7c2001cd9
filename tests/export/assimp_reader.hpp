#pragma once

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <gtest/gtest.h>

#include <assimp/Importer.hpp>

#include "core/io/paths.hpp"
#include "core/mesh/mesh.hpp"

namespace weft {

class AssimpReader {
public:
    /// The scene lasts until the next call.
    const aiScene& read(const std::filesystem::path& file) {
        const aiScene* scene = importer_.ReadFile(utf8(file), aiProcess_ValidateDataStructure);
        if (scene == nullptr) throw std::runtime_error(importer_.GetErrorString());
        return *scene;
    }

private:
    Assimp::Importer importer_;
};

inline void expectNear(const aiVector3D& found, const Point& expected) {
    for (unsigned axis = 0; axis < 3; ++axis)
        EXPECT_NEAR(found[axis], expected[axis], 1e-6) << "axis " << axis;
}

}  // namespace weft
