#pragma once

#include "core/play/attempt.h"

namespace adjutant {

/// Writes down what a step does, in words, as it goes.
class StepRecorder final : public Narrator {
public:
    explicit StepRecorder(Attempt& attempt) : attempt_(attempt) {}

    void begin(const char* topic, const Phrase& heading, std::span<const UnitId> involved) override;
    void work(const Phrase& label, const Phrase& value, bool total) override;
    void chart(Grid grid) override { attempt_.page.charts.push_back(std::move(grid)); }
    void draw(Overlay overlay) override { attempt_.page.overlays.push_back(std::move(overlay)); }
    void forecast(Forecast forecast) override;
    void tell(const Phrase& line, std::optional<Side> secret_of) override;
    void move(UnitId unit, const Phrase& how) override;
    void record(const Happening& happening) override;

    /// `answer` is null for a throw that did not need making.
    void thrown(const Question& question, Outcome outcome, const Answer* answer);

private:
    Attempt& attempt_;
    std::string needed_;
    std::string thrown_;
};

}  // namespace adjutant
