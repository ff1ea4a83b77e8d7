#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace adjutant::training {

/// A MoveNetwork in floating point and of any size, which can learn.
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
    Weights settled;  ///< Their mean of late.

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

    /// Follows the pushes since the last step, by Kingma and Ba's Adam. The plain weights go `haste` times as fast.
    void step(float rate, float haste = 1) {
        ++steps_;
        const float pace = rate * std::sqrt(1 - std::pow(0.998F, steps_)) / (1 - std::pow(0.9F, steps_));
        each_row([&](auto row) {
            const float own_pace = row(weights).data() == weights.plain.data() ? pace * haste : pace;
            for (std::size_t i = 0; i < row(weights).size(); ++i) {
                const float slope = row(slopes_)[i];
                const float mean = row(means_)[i] += 0.1F * (slope - row(means_)[i]);
                const float square = row(squares_)[i] += 0.002F * (slope * slope - row(squares_)[i]);
                row(weights)[i] += own_pace * mean / (std::sqrt(square) + 1e-5F);
            }
        });
        slopes_ = {};
    }

    /// Moves `settled` this share of the way to the weights.
    void settle(float share) {
        each_row([&](auto row) {
            for (std::size_t i = 0; i < row(weights).size(); ++i)
                row(settled)[i] += share * (row(weights)[i] - row(settled)[i]);
        });
    }

private:
    /// Calls `visit` with a function that picks one row from any Weights, for each row.
    template <class Visit>
    static void each_row(Visit visit) {
        visit([](Weights& all) -> auto& { return all.plain; });
        visit([](Weights& all) -> auto& { return all.shares; });
        for (std::size_t each = 0; each < Patterns; ++each)
            visit([&](Weights& all) -> auto& { return all.patterns[each]; });
    }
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
