// Forces against finite differences of their energies.

#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "core/cloth/math/bending.hpp"

namespace weft::cloth {
namespace {

using Offset = Vec3<float>;

void expectForceOf(const std::function<float()>& energy, Offset& moved, const Offset& force) {
    constexpr float kNudge = 2e-3F;
    for (float Offset::*axis : {&Offset::x, &Offset::y, &Offset::z}) {
        const float middle = moved.*axis;
        moved.*axis = middle + kNudge;
        const float above = energy();
        moved.*axis = middle - kNudge;
        const float below = energy();
        moved.*axis = middle;
        EXPECT_NEAR(force.*axis, (below - above) / (2 * kNudge), 2e-3);
    }
}

TEST(Forces, MembraneIsTheGradientOfItsEnergyAtLargeStrain) {
    const Elasticity moduli{3, 1, 0.4F, 0.2F};
    const MembraneRest<float> rest{0.9F, -0.3F, 0.2F, 1.2F, -0.44F};
    Offset first{1.5F, 0.4F, -0.3F};
    Offset second{0.6F, 0.5F, 0.4F};
    const auto energy = [&] {
        return membraneEnergy(moduli, rest.weight, deformation(rest, first, second).stretch);
    };
    const EdgeForces<float> forces = membraneForces(moduli, rest, first, second);
    expectForceOf(energy, first, forces.first);
    expectForceOf(energy, second, forces.second);
}

TEST(Forces, ATriangleSquashedToALineOrAPointStaysFinite) {
    const MembraneRest<float> rest{1, 0, 0, 1, -0.5F};
    for (const Offset& second : {Offset{2, 2, 2}, Offset{}}) {
        const EdgeForces<float> forces = membraneForces({1, 1, 0.3F, 0.7F}, rest, second * 0.5F, second);
        EXPECT_LT(largestComponent(forces.first) + largestComponent(forces.second), 10);
    }
}

TEST(Forces, CurvedBendingIsTheGradientOfItsEnergyAndExertsNoTorque) {
    const BendingRest<float> rest{{-1, 0.8F, 1.1F}, {0.9F, -1, 1}, {-2, -1, -1.5F, -0.3F, 0.2F, -0.4F}};
    const CurveRest<float> curve{{0.3F, -0.2F, 0.5F}, 1.1F};
    Offset first{1, 0.1F, 0.2F};
    Offset second{0.1F, 0.9F, -0.1F};
    Offset wings[3] = {{-0.8F, 0.7F, 0.5F}, {0.7F, -0.9F, 0.1F}, {1.2F, 1, -0.2F}};
    const auto energy = [&] {
        return bendingForces<true>(rest, curve, first, second, wings).twiceEnergy / 2;
    };
    const BendingForces<float> forces = bendingForces<true>(rest, curve, first, second, wings);
    expectForceOf(energy, first, forces.edges.first);
    expectForceOf(energy, second, forces.edges.second);
    Offset torque = cross(first, forces.edges.first) + cross(second, forces.edges.second);
    for (int i = 0; i < 3; ++i) {
        expectForceOf(energy, wings[i], forces.wings[i]);
        torque = torque + cross(wings[i], forces.wings[i]);
    }
    EXPECT_LT(largestComponent(torque), 1e-5);
}

}  // namespace
}  // namespace weft::cloth
