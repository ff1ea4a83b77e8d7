#include "core/engine/dice/dice.h"

#include <pcg_random.hpp>

namespace adjutant {
namespace {

/// Streams with neighbouring numbers start alike in PCG, so the stream is stirred into the seed as well.
std::uint64_t stirred(std::uint64_t seed, std::uint64_t stream) {
    pcg64_once_insecure stirrer(seed);
    return pcg64_once_insecure(stirrer() ^ stream)();
}

}  // namespace

struct Dice::Generator {
    pcg32 next;
};

Dice::Dice(std::uint64_t seed, std::uint64_t stream)
    : generator_(std::make_unique<Generator>(Generator{pcg32(stirred(seed, stream), stream)})) {}

Dice::~Dice() = default;

int Dice::roll(int sides) {
    return static_cast<int>(generator_->next(static_cast<std::uint32_t>(sides))) + 1;
}

Outcome Dice::resolve(const Why& /*why*/, const Throw& what) {
    faces_.clear();
    if (const auto certain = foregone(what)) return *certain;
    return throw_dice(what, faces_, [this](int sides) { return roll(sides); });
}

}  // namespace adjutant
