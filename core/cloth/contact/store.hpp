#pragma once

#include <algorithm>

#include "core/cloth/contact/contact_model.hpp"
#include "core/cloth/contact/tree.hpp"
#include "core/io/errors.hpp"

namespace weft::cloth {

/// Owns the arrays of contact in some device's memory. `Memory` has a template `Array`, makes one with
/// `copyOf(vector)` or `zeros<T>(count)`, and can `copy(to, from, count)`.
template <class Memory>
class ContactStore {
    template <class T>
    using Array = typename Memory::template Array<T>;

public:
    ContactStore(const ContactModel& model, std::uint32_t crews, Memory memory)
        : constants(model.constants),
          traits(memory.copyOf(model.traits)),
          memory_(memory),
          crews_(crews),
          cells_(memory.copyOf(model.cells)),
          cellParts_(memory.copyOf(model.cellParts)),
          pieces_(memory.copyOf(model.pieces)),
          restPlaces_(memory.copyOf(model.restPlaces)),
          bodyShapes_(memory.copyOf(model.bodyShapes)),
          stitches_(memory.copyOf(model.stitches)),
          paths_(memory.copyOf(model.paths)),
          whereabouts_(memory.copyOf(model.whereabouts)),
          forecasts_(zeros<Forecast>(constants.movingNodes)),
          zoneMoves_(zeros<Vec3<float>>(constants.clothNodes)),
          sums_(zeros<NodeSums>(constants.clothNodes)),
          rounds_(zeros<std::uint8_t>(model.paths.size())),
          boxes_(zeros<MovingBox>(firstBoxOf(constants.cellCount, kMostLevels))),
          lengths_(zeros<Lengths>(5 * std::size_t{crews})),
          lastPush_(zeros<std::uint32_t>(4 * std::size_t{constants.pushLists})) {
        // Growing repeats a Drive, so a scene of modest size starts with room for a pile.
        const std::uint32_t cells = constants.clothCells / crews + 16;
        const std::uint32_t piled = std::min(constants.clothCells, 100000U) / crews + 16;
        grow({6 * cells, {cells / 4 + 4 * piled, cells / 2 + 12 * piled}, cells / 16 + piled});
        renew(savedPushes_, sizeOf(room_.pushes));
    }

    [[nodiscard]] ContactArrays arrays() {
        return {cells_.data(),
                cellParts_.data(),
                pieces_.data(),
                restPlaces_.data(),
                bodyShapes_.data(),
                stitches_.data(),
                traits.data(),
                paths_.data(),
                whereabouts_.data(),
                forecasts_.data(),
                zoneMoves_.data(),
                sums_.data(),
                rounds_.data(),
                boxes_.data(),
                candidates_.data(),
                lengths_.data(),
                {suspects_[0].data(), suspects_[1].data()},
                lengths_.data() + 4 * crews_,
                {pairs_[0].data(), pairs_[1].data()},
                {notes_[0].data(), notes_[1].data()},
                lengths_.data() + 2 * crews_,
                nearPairs_.data(),
                pushes_.data(),
                lengths_.data() + 3 * crews_,
                lastPush_.data(),
                crews_,
                room_};
    }

    /// Keeps all that later batches depend on. When a list fills up varies from run to run, so that must
    /// leave no trace.
    void save(const ContactProgress& progress) {
        savedParity_ = progress.parity;
        memory_.copy(savedPushes_.data(), pushesOf(arrays(), savedParity_ ^ 1U, 0), savedPushes_.size());
        memory_.copy(savedLastPush_.data(), lastPush_.data(), lastPush_.size());
        memory_.copy(savedTraits_.data(), traits.data(), traits.size());
    }

    /// Returns to what was saved, with the room that `progress` says is needed.
    void restoreWithRoom(ContactProgress& progress) {
        grow(progress.needed);
        progress.parity = savedParity_;
        memory_.copy(pushesOf(arrays(), savedParity_ ^ 1U, 0), savedPushes_.data(), savedPushes_.size());
        memory_.copy(lastPush_.data(), savedLastPush_.data(), lastPush_.size());
        memory_.copy(traits.data(), savedTraits_.data(), traits.size());
        if (savedPushes_.size() != sizeOf(room_.pushes)) renew(savedPushes_, sizeOf(room_.pushes));
    }

    /// Makes each list that was too short twice what is needed. Its contents are lost.
    void grow(const ListSizes& needed) {
        if (outgrown(room_.candidates, needed.candidates)) renew(candidates_, 2 * sizeOf(room_.candidates));
        for (std::size_t kind = 0; kind < 2; ++kind) {
            if (!outgrown(room_.pairs[kind], needed.pairs[kind])) continue;
            renew(suspects_[kind], sizeOf(room_.pairs[kind]));
            renew(pairs_[kind], sizeOf(room_.pairs[kind]));
            renew(notes_[kind], sizeOf(room_.pairs[kind]));
            renew(nearPairs_, sizeOf(room_.pairs[0] + room_.pairs[1]));
        }
        if (outgrown(room_.pushes, needed.pushes)) renew(pushes_, 3 * sizeOf(room_.pushes));
    }

    const ContactConstants constants;
    Array<NodeTraits> traits;

private:
    [[nodiscard]] std::size_t sizeOf(std::uint32_t room) const { return std::size_t{room} * crews_; }

    bool outgrown(std::uint32_t& room, std::uint32_t needed) const {
        // Places in three sets of sections must fit 32 bits, and so must 64 children for each entry of one.
        const std::uint32_t most = std::min((1U << 30U) / crews_, 1U << 25U);
        if (needed <= room) return false;
        if (needed > most) {
            throw RunFailure(
                "Too many pairs of triangles are near each other. Use a thinner fabric or a "
                "coarser mesh.");
        }
        room = std::min(2 * needed, most);
        return true;
    }

    template <class T>
    Array<T> zeros(std::size_t count) {
        return memory_.template zeros<T>(count);
    }

    template <class Some>
    void renew(Some& array, std::size_t count) {
        using T = std::remove_pointer_t<decltype(array.data())>;
        array = zeros<T>(0);  // frees the old one first
        array = zeros<T>(count);
    }

    Memory memory_;
    std::uint32_t crews_;
    ListSizes room_{};
    Array<NodeSet> cells_;
    Array<CellParts> cellParts_;
    Array<Piece> pieces_;
    Array<RestPlace> restPlaces_;
    Array<Vec3<float>> bodyShapes_;
    Array<SolverStitch> stitches_;
    Array<NodePath> paths_;
    Array<Vec3<float>> whereabouts_;
    Array<Forecast> forecasts_;
    Array<Vec3<float>> zoneMoves_;
    Array<NodeSums> sums_;
    Array<std::uint8_t> rounds_;
    Array<MovingBox> boxes_;
    Array<Lengths> lengths_;
    Array<std::uint32_t> lastPush_;
    Array<IndexPair> candidates_ = zeros<IndexPair>(0);
    Array<NodeSet> suspects_[2] = {zeros<NodeSet>(0), zeros<NodeSet>(0)};
    Array<NodeSet> pairs_[2] = {zeros<NodeSet>(0), zeros<NodeSet>(0)};
    Array<PairNotes> notes_[2] = {zeros<PairNotes>(0), zeros<PairNotes>(0)};
    Array<std::uint32_t> nearPairs_ = zeros<std::uint32_t>(0);
    Array<Push> pushes_ = zeros<Push>(0);

    std::uint32_t savedParity_ = 0;
    Array<Push> savedPushes_ = zeros<Push>(0);
    Array<std::uint32_t> savedLastPush_ = zeros<std::uint32_t>(lastPush_.size());
    Array<NodeTraits> savedTraits_ = zeros<NodeTraits>(traits.size());
};

}  // namespace weft::cloth
