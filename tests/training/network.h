#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace adjutant::training {

/// A Judgement in floating point and of any size, which can learn.
template <std::size_t Inputs, std::size_t Patterns>
class Network {
public:
    using Input = std::array<float, Inputs>;

    struct Weights {
        Input plain{};
        std::array<Input, Patterns> patterns{};
        std::array<float, Patterns> shares{};
    };

    struct Reading {
        Input input;
        std::array<float, Patterns> patterns;
        float worth;
    };

    Weights weights;

    Reading read(const Input& input) const {
        Reading reading{input, {}, sum(weights.plain, input)};
        for (std::size_t each = 0; each < Patterns; ++each) {
            reading.patterns[each] = std::max(0.0F, sum(weights.patterns[each], input));
            reading.worth += reading.patterns[each] * weights.shares[each];
        }
        return reading;
    }

    /// Notes that it would be better by `slope` if this reading were worth 1 more.
    void push(const Reading& reading, float slope) {
        add(slopes_.plain, reading.input, slope);
        for (std::size_t each = 0; each < Patterns; ++each) {
            if (reading.patterns[each] <= 0) continue;
            slopes_.shares[each] += slope * reading.patterns[each];
            add(slopes_.patterns[each], reading.input, slope * weights.shares[each]);
        }
    }

    /// Follows the pushes since the last step, by Kingma and Ba's Adam.
    void step(float rate) {
        ++steps_;
        const float pace = rate * std::sqrt(1 - std::pow(0.998F, steps_)) / (1 - std::pow(0.9F, steps_));
        const auto follow = [&](auto part) {
            for (std::size_t i = 0; i < part(weights).size(); ++i) {
                const float slope = part(slopes_)[i];
                const float mean = part(means_)[i] += 0.1F * (slope - part(means_)[i]);
                const float square = part(squares_)[i] += 0.002F * (slope * slope - part(squares_)[i]);
                part(weights)[i] += pace * mean / (std::sqrt(square) + 1e-5F);
            }
        };
        follow([](Weights& all) -> auto& { return all.plain; });
        follow([](Weights& all) -> auto& { return all.shares; });
        for (std::size_t each = 0; each < Patterns; ++each)
            follow([&](Weights& all) -> auto& { return all.patterns[each]; });
        slopes_ = {};
    }

private:
    static float sum(const Input& a, const Input& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F); }
    static void add(Input& to, const Input& what, float times) {
        for (std::size_t i = 0; i < Inputs; ++i) to[i] += what[i] * times;
    }

    Weights slopes_;
    Weights means_;
    Weights squares_;
    float steps_ = 0;
};

}  // namespace adjutant::training
